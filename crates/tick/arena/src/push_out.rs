//! Overlapping enemies push one another apart.
//!
//! Pushes are exact sums over where the bodies stood when the tick began, so the order in which
//! they are worked out decides nothing, and is chosen for the cache.

use fearless_simd::{Level, dispatch};
use prefetch_index::prefetch_index;
use worldfan_fixed::{Fixed, fixed};
use worldfan_pool::Scratch;

use crate::grid::Grid;
use crate::limits::{CACHED_MAX, HAS_ROOM};
use crate::overlaps::{PAIRS_MAX, Pair};
use crate::{Enemy, EnemyKind, enemy, overlaps};

/// The most that a crowd can push one body along an axis, in a tick.
const PUSH_MAX: Fixed = fixed!(0.15);
/// The gap, in steps, that is assumed between bodies on one spot.
const SEPARATION_STEPS: i32 = 1 << 12;

/// A gap, in steps, at which no bodies touch and no product overflows.
const APART: u32 = 1 << 17;
// A gap times its depth is at most 0.385 of the touch, with 16 fraction bits, and must fit an `i32`.
const _: () = assert!(2 * enemy::RADIUS_MAX.to_bits() * 385 / 1000 < 1 << 15);

/// `1 / touch²` in steps, for each pair of kinds.
const SOFTNESS: [[u32; 4]; 4] = {
    let mut table = [[0; 4]; 4];
    let mut pair = 0;
    while pair < 16 {
        let (first, second) = (EnemyKind::ALL[pair / 4], EnemyKind::ALL[pair % 4]);
        let touch = (first.radius().to_bits() + second.radius().to_bits()) as i64;
        // Rounded up, so that bodies that only touch get no push.
        table[pair / 4][pair % 4] = ((1 << 48) / (touch * touch)) as u32 + 1;
        pair += 1;
    }
    table
};

/// The sum of the gaps to other bodies, each times a depth with 16 fraction bits.
#[derive(Clone, Copy, Default)]
pub(crate) struct Push([i64; 2]);

impl Push {
    /// The displacement along an axis.
    #[inline(always)]
    pub(crate) fn steps(&self, axis: usize) -> i32 {
        let limit = PUSH_MAX.to_bits();
        // A body adds less than 2¹³ to the quotient, so that of any crowd fits.
        ((self.0[axis] / (4 << 16)) as i32).clamp(-limit, limit)
    }
}

/// Each enemy's push, by slot. The dead neither give nor get one.
pub(crate) fn pushes<'a>(
    level: Level,
    enemies: &[Enemy],
    grid: &Grid,
    scratch: &'a Scratch,
) -> &'a [Push] {
    let pushes = scratch.slice(enemies.len(), Push::default()).expect(HAS_ROOM);
    let mut contacts = Contacts { gaps: [[0; 2]; PAIRS_MAX], softness: [0; PAIRS_MAX] };
    let visit = |pairs: &[Pair]| contacts.separate(level, enemies, pushes, pairs);
    dispatch!(level, simd => overlaps::for_each(simd, grid, visit));
    pushes
}

/// Some pairs' measures, between the loops that work on them. Loops that read or write all over
/// the horde are kept short and free of branches, so that many cache misses overlap.
#[repr(align(64))]
struct Contacts {
    /// From the other body to the own, in steps; then that times the depth.
    gaps: [[i32; 2]; PAIRS_MAX],
    softness: [u32; PAIRS_MAX],
}

impl Contacts {
    /// Out of line, so that these loops and the search do not compete for registers.
    #[inline(never)]
    fn separate(&mut self, level: Level, enemies: &[Enemy], pushes: &mut [Push], pairs: &[Pair]) {
        dispatch!(level, _ => {
            if enemies.len() > CACHED_MAX {
                for &slot in pairs.as_flattened() {
                    prefetch_index(enemies, slot as usize);
                    prefetch_index(&*pushes, slot as usize);
                }
            }
            self.measure(enemies, pairs);
            self.weigh(pairs.len());
            for (&[own, other], gap) in pairs.iter().zip(&self.gaps) {
                let [x, y] = gap.map(i64::from);
                let Push([own_x, own_y]) = pushes[own as usize];
                pushes[own as usize] = Push([own_x + x, own_y + y]);
                let Push([other_x, other_y]) = pushes[other as usize];
                pushes[other as usize] = Push([other_x - x, other_y - y]);
            }
        });
    }

    #[inline(always)]
    fn measure(&mut self, enemies: &[Enemy], pairs: &[Pair]) {
        let measures = self.gaps.iter_mut().zip(&mut self.softness);
        for ((gap, softness), &[own_slot, other_slot]) in measures.zip(pairs) {
            let (own, other) = (&enemies[own_slot as usize], &enemies[other_slot as usize]);
            let between = |own: Fixed, other: Fixed| own.to_bits() - other.to_bits();
            *gap = [
                between(own.position.x, other.position.x),
                between(own.position.y, other.position.y),
            ];
            *softness = SOFTNESS[own.kind as usize][other.kind as usize];
            if !(own.is_alive() && other.is_alive()) {
                *gap = [0; 2];
            } else if *gap == [0; 2] {
                // Bodies on one spot separate by id, and slots are in that order.
                gap[0] = own_slot.cmp(&other_slot) as i32 * SEPARATION_STEPS;
            }
        }
    }

    /// Each of two bodies gets the gap between the centres times `(1 - distance² / touch²) / 4`,
    /// which needs no root and, for a shallow overlap, is its half of it.
    #[inline(always)]
    fn weigh(&mut self, len: usize) {
        let len = len.next_multiple_of(16).min(PAIRS_MAX);
        for (gap, &softness) in self.gaps[..len].iter_mut().zip(&self.softness) {
            let [x, y] = gap.map(|steps| u64::from(steps.unsigned_abs().min(APART)));
            let depth = ((1 << 48) - ((x * x + y * y) * u64::from(softness)).cast_signed()) >> 32;
            let depth = (depth as i32).max(0);
            *gap = gap.map(|steps| steps * depth);
        }
    }
}
