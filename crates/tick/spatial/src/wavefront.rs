//! Shortest paths on a grid whose steps have two costs.
//!
//! Cells are reached in order of cost, so a queue for each kind of step stays sorted by itself,
//! and Dijkstra's heap is not needed.

use alloc::vec;
use alloc::vec::Vec;

use worldfan_fixed::{Fixed, Vec2, fixed};

pub(crate) const STRAIGHT_COST: u32 = 10;
pub(crate) const DIAGONAL_COST: u32 = 14;

const WAY_BITS: u32 = 4;
const WAY_MASK: u32 = (1 << WAY_BITS) - 1;

/// The unit vector of each way. The last is the target's own.
const DIRECTIONS: [Vec2; 9] = {
    let (plus, minus): (Fixed, Fixed) = (fixed!(0.70710678), fixed!(-0.70710678));
    [
        Vec2::from_ints(1, 0),
        Vec2::from_ints(-1, 0),
        Vec2::from_ints(0, 1),
        Vec2::from_ints(0, -1),
        Vec2::new(plus, plus),
        Vec2::new(minus, plus),
        Vec2::new(plus, minus),
        Vec2::new(minus, minus),
        Vec2::ZERO,
    ]
};

/// What a cell knows: its cost, above the four bits of the way to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Route(u32);

impl Route {
    /// Less than any real route, so that none ever replaces it.
    pub(crate) const BLOCKED: Self = Self(0);
    pub(crate) const UNREACHED: Self = Self(u32::MAX);
    const TARGET: Self = Self(8);

    pub(crate) fn to_bits(self) -> u64 {
        self.0.into()
    }

    #[inline]
    pub(crate) fn cost(self) -> Option<u32> {
        (self != Self::BLOCKED && self != Self::UNREACHED).then_some(self.0 >> WAY_BITS)
    }

    #[inline]
    pub(crate) fn direction(self) -> Option<Vec2> {
        self.cost().filter(|&cost| cost > 0).map(|_| DIRECTIONS[(self.0 & WAY_MASK) as usize])
    }
}

/// The two queues. They are scratch: nothing in them outlives a search.
#[derive(Clone, Debug)]
pub(crate) struct Wavefront {
    entries: Vec<Entry>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    cost: u32,
    cell: u32,
}

struct Queue<'a> {
    entries: &'a mut [Entry],
    head: usize,
    tail: usize,
}

impl Queue<'_> {
    #[inline]
    fn front_cost(&self) -> u32 {
        if self.head < self.tail { self.entries[self.head].cost } else { u32::MAX }
    }

    #[inline]
    fn pop(&mut self) -> Entry {
        self.head += 1;
        self.entries[self.head - 1]
    }

    /// Gives `cell` this route and queues it, if it is cheaper. Of equal routes the first stays.
    #[inline]
    fn offer(&mut self, routes: &mut [Route], cell: usize, cost: u32, way: u32) {
        if (cost << WAY_BITS) | WAY_MASK < routes[cell].0 {
            routes[cell] = Route((cost << WAY_BITS) | way);
            self.entries[self.tail] = Entry { cost, cell: cell as u32 };
            self.tail += 1;
        }
    }
}

impl Wavefront {
    /// A queue's costs never fall, so a cell enters each at most once.
    pub(crate) fn new(cells: usize) -> Self {
        Self { entries: vec![Entry::default(); 2 * cells] }
    }

    /// Routes every unreached cell that can reach `target`. The grid's border must be blocked.
    pub(crate) fn spread(&mut self, routes: &mut [Route], stride: usize, target: usize) {
        let half = self.entries.len() / 2;
        let (first, second) = self.entries.split_at_mut(half);
        first[0] = Entry { cost: 0, cell: target as u32 };
        routes[target] = Route::TARGET;
        let mut straight = Queue { entries: first, head: 0, tail: 1 };
        let mut diagonal = Queue { entries: second, head: 0, tail: 0 };
        loop {
            let Entry { cost, cell } = match (straight.front_cost(), diagonal.front_cost()) {
                (u32::MAX, u32::MAX) => return,
                (first, second) if first <= second => straight.pop(),
                _ => diagonal.pop(),
            };
            let cell = cell as usize;
            let Route(route) = routes[cell];
            if route >> WAY_BITS != cost {
                continue;
            }
            // Most cells are reached diagonally. Only three steps lead on from those: the cell
            // before has a cheaper path to each other neighbour.
            if let way @ 4..8 = route & WAY_MASK {
                let (east, north) = (way & 1, way >> 1 & 1);
                let beside = cell - 1 + 2 * east as usize;
                let ahead = cell - stride + 2 * stride * north as usize;
                let is_open =
                    (routes[beside] != Route::BLOCKED) & (routes[ahead] != Route::BLOCKED);
                straight.offer(routes, beside, cost + STRAIGHT_COST, east);
                straight.offer(routes, ahead, cost + STRAIGHT_COST, 2 + north);
                if is_open {
                    diagonal.offer(routes, beside + ahead - cell, cost + DIAGONAL_COST, way);
                }
                continue;
            }
            // In the order of `DIRECTIONS`, which point back to `cell`.
            let sides = [cell - 1, cell + 1, cell - stride, cell + stride];
            let [west, east, south, north] = sides.map(|side| routes[side] != Route::BLOCKED);
            for (way, side) in (0..).zip(sides) {
                straight.offer(routes, side, cost + STRAIGHT_COST, way);
            }
            let mut offer_corner = |is_open: bool, corner: usize, way: u32| {
                if is_open {
                    diagonal.offer(routes, corner, cost + DIAGONAL_COST, way);
                }
            };
            offer_corner(west & south, cell - stride - 1, 4);
            offer_corner(east & south, cell - stride + 1, 5);
            offer_corner(west & north, cell + stride - 1, 6);
            offer_corner(east & north, cell + stride + 1, 7);
        }
    }
}
