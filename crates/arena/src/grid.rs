//! The enemies sorted into cells, anew in each tick.
//!
//! Cells cover the horde's bounding box row by row, and none is narrower than two of the largest
//! bodies, so bodies that overlap are in the same or adjacent cells. The size of the cells and the
//! order within one decide nothing.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x16};
use worldfan_fixed::{Fixed, Vec2};

use crate::batch::{BATCH, Batch};
use crate::{Arena, Enemy, enemy};

/// How many bodies may be read at once, from any place up to the last.
pub(crate) const RUN: usize = 16;
/// A coarse length is in units of `1 << COARSE_SHIFT` steps.
const COARSE_SHIFT: u32 = 8;
/// The finest grid has 13 cells to 16 metres.
const CELLS_PER_16_METRES: u32 = 13;
const _: () = assert!(
    ((2 * enemy::RADIUS_MAX.to_bits() as u32 >> COARSE_SHIFT) + 1) * CELLS_PER_16_METRES <= 1 << 12
);
/// Enough for the finest grid over a leashed horde, and over a crowd.
const CELLS_MIN: usize = 4096;
const CELLS_PER_ENEMY: usize = 4;

/// A tag is a slot, under a coarse radius.
pub(crate) const SLOT_BITS: u32 = 24;
const _: () = assert!(2 * Arena::CROWD_MAX < 1 << SLOT_BITS);

#[inline(always)]
pub(crate) fn slot_of(tag: u32) -> usize {
    (tag & ((1 << SLOT_BITS) - 1)) as usize
}

/// A column for each thing that the search for overlaps knows of a body.
#[derive(Debug)]
pub(crate) struct Bodies {
    pub(crate) cells: Vec<u32>,
    /// The low 16 bits of each coarse coordinate.
    pub(crate) spots: Vec<u32>,
    pub(crate) tags: Vec<u32>,
}

impl Bodies {
    fn new(len: usize) -> Self {
        Self { cells: vec![0; len], spots: vec![0; len], tags: vec![0; len] }
    }
}

/// Where the cells lie. The last column and the last row stay empty.
#[derive(Clone, Copy, Debug, Default)]
struct Frame {
    min: [i32; 2],
    max: [i32; 2],
    shift: u32,
    columns: u32,
    rows: u32,
}

impl Frame {
    /// The finest frame around `enemies` that has at most `cells_max` cells.
    #[inline(always)]
    fn around(enemies: &[Enemy], cells_max: usize) -> Self {
        let [mut left, mut bottom, mut right, mut top] = [i32::MAX, i32::MAX, i32::MIN, i32::MIN];
        for enemy in enemies {
            let (x, y) = (enemy.position.x.to_bits(), enemy.position.y.to_bits());
            (left, bottom, right, top) = (left.min(x), bottom.min(y), right.max(x), top.max(y));
        }
        let (min, max) = ([left.min(right), bottom.min(top)], [right, top]);
        let mut frame = Self { min, max, shift: COARSE_SHIFT, columns: 0, rows: 0 };
        loop {
            (frame.columns, frame.rows) = (frame.line(0, right) + 2, frame.line(1, top) + 2);
            if frame.cells() <= cells_max {
                return frame;
            }
            frame.shift += 1;
        }
    }

    /// The column or the row of a coordinate inside the frame.
    #[inline(always)]
    fn line(&self, axis: usize, steps: i32) -> u32 {
        ((steps.wrapping_sub(self.min[axis]).cast_unsigned() >> self.shift) * CELLS_PER_16_METRES)
            >> 12
    }

    #[inline(always)]
    fn cells(&self) -> usize {
        self.columns as usize * self.rows as usize
    }
}

#[derive(Debug)]
pub(crate) struct Grid {
    frame: Frame,
    /// Cell `n` holds the places from `starts[n]` up to `starts[n + 1]`.
    starts: Vec<u32>,
    by_slot: Bodies,
    by_cell: Bodies,
    len: usize,
}

impl Grid {
    pub(crate) fn new(enemies: usize) -> Self {
        Self {
            frame: Frame::default(),
            starts: vec![0; CELLS_MIN.max(CELLS_PER_ENEMY * enemies) + RUN],
            by_slot: Bodies::new(enemies),
            by_cell: Bodies::new(enemies + RUN),
            len: 0,
        }
    }

    pub(crate) fn rebuild(&mut self, level: Level, enemies: &[Enemy]) {
        self.len = enemies.len();
        dispatch!(level, _ => self.describe(enemies));
        dispatch!(level, simd => self.sort(simd));
    }

    /// The slots of the enemies within `reach` of `center` along both axes, and of some others.
    pub(crate) fn around(&self, center: Vec2, reach: Fixed) -> impl Iterator<Item = usize> {
        let frame = &self.frame;
        let lines = |axis: usize, middle: Fixed| {
            let [first, last] = [middle - reach, middle + reach].map(|edge| {
                frame.line(axis, edge.to_bits().clamp(frame.min[axis], frame.max[axis]))
            });
            first as usize..last as usize + 1
        };
        let columns = lines(0, center.x);
        lines(1, center.y).flat_map(move |row| {
            let starts = &self.starts[row * frame.columns as usize..];
            let places = starts[columns.start] as usize..starts[columns.end] as usize;
            self.by_cell.tags[places].iter().map(|&tag| slot_of(tag))
        })
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// The bodies by place, and a [`RUN`] of stale ones after them.
    #[inline(always)]
    pub(crate) fn bodies(&self) -> &Bodies {
        &self.by_cell
    }

    /// The places after `place` that its body can touch: in its own row, and in the next.
    #[inline(always)]
    pub(crate) fn ahead_of(&self, place: u32, cell: u32) -> [Range<u32>; 2] {
        let (cell, columns) = (cell as usize, self.frame.columns as usize);
        let above = &self.starts[cell + columns - 1..][..4];
        [place + 1..self.starts[cell + 2], above[0]..above[3]]
    }

    #[inline(always)]
    fn describe(&mut self, enemies: &[Enemy]) {
        let frame = Frame::around(enemies, self.starts.len() - RUN);
        self.frame = frame;
        let mut batch = Batch::new();
        for (first, enemies) in (0..).step_by(BATCH).zip(enemies.chunks(BATCH)) {
            batch.load(enemies);
            let (len, Bodies { cells, spots, tags }) =
                (enemies.len().min(BATCH), &mut self.by_slot);
            let (cells, spots) = (&mut cells[first..][..len], &mut spots[first..][..len]);
            let tags = &mut tags[first..][..len];
            for lane in 0..len {
                let (x, y) = (batch.x[lane], batch.y[lane]);
                cells[lane] = frame.line(1, y) * frame.columns + frame.line(0, x);
                let coarse = |steps: i32| (steps >> COARSE_SHIFT).cast_unsigned();
                spots[lane] = coarse(x) & 0xffff | coarse(y) << 16;
                // One unit for its own rounding, and one for that of the spot.
                let radius = coarse(batch.status[lane].radius()) + 2;
                tags[lane] = radius << SLOT_BITS | (first as u32 + lane as u32);
            }
        }
    }

    /// A counting sort.
    #[inline(always)]
    fn sort<S: Simd>(&mut self, simd: S) {
        let (len, from, to) = (self.len, &self.by_slot, &mut self.by_cell);
        let starts = &mut self.starts[..(self.frame.cells() + 1).next_multiple_of(RUN)];
        starts.fill(0);
        for &cell in &from.cells[..len] {
            starts[cell as usize] += 1;
        }
        // Each count becomes its cell's end, which placing the bodies moves to the cell's start.
        let mut before = u32x16::splat(simd, 0);
        for counts in starts.as_chunks_mut::<RUN>().0 {
            let mut sums = u32x16::load_array_ref(simd, counts);
            sums += sums.shift_elements_right::<1>(0);
            sums += sums.shift_elements_right::<2>(0);
            sums += sums.shift_elements_right::<4>(0);
            sums += sums.shift_elements_right::<8>(0);
            (before + sums).store_array(counts);
            before += sums[RUN - 1];
        }
        let (cells, spots, tags) =
            (&mut to.cells[..len], &mut to.spots[..len], &mut to.tags[..len]);
        for ((&cell, &spot), &tag) in from.cells[..len].iter().zip(&from.spots).zip(&from.tags) {
            let start = &mut starts[cell as usize];
            *start -= 1;
            let place = *start as usize;
            (cells[place], spots[place], tags[place]) = (cell, spot, tag);
        }
    }
}
