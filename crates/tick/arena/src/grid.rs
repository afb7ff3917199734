//! The enemies sorted into cells, anew in each tick.
//!
//! The horde's bounding box is cut into tall rows of narrow cells. A body that could touch one in
//! the next row has a *ghost* there, so all that a body overlaps follows it closely in one row.
//! The size of the cells and the order within one decide nothing.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x16};
use prefetch_index::prefetch_index;
use worldfan_fixed::{Fixed, Vec2};

use crate::batch::{BATCH, Batch, coarse};
use crate::limits::{CACHED_MAX, ENEMIES_MAX};
use crate::{Enemy, enemy};

/// How many stale bodies follow the last, so that a vector can be read from any place.
pub(crate) const PADDING: usize = 32;
/// A row is `1 << ROW_SHIFT` steps high. Taller rows have fewer ghosts, and more near misses.
const ROW_SHIFT: u32 = 18;
pub(crate) const ROW_HEIGHT: i32 = 1 << ROW_SHIFT;
const _: () = assert!(2 * enemy::RADIUS_MAX.to_bits() < ROW_HEIGHT / 2);
const COLUMN_SHIFT_MIN: u32 = 15;
/// Enough for the finest cells over a leashed horde, and over a crowd.
const CELLS_MIN: usize = 4096;
const CELLS_PER_ENEMY: usize = 2;
/// How many bodies early the sort fetches the memory that it will write. Writes that miss the
/// cache do not overlap as reads do.
const AHEAD: usize = 32;
const _: () = assert!(AHEAD <= BATCH);

/// A tag holds, from the top, whether the body is a ghost, its slot and its coarse radius.
pub(crate) const GHOST: u32 = 1 << 31;
/// Wide enough for the sum of two.
pub(crate) const RADIUS_MASK: u32 = 0x1ff;
/// One unit for the rounding of a radius, and one for that of a spot.
pub(crate) const RADIUS_SLACK: u32 = 2;
const SLOT_SHIFT: u32 = RADIUS_MASK.count_ones();
const _: () = assert!(2 * (coarse(enemy::RADIUS_MAX.to_bits()) + RADIUS_SLACK) <= RADIUS_MASK);
const _: () = assert!(2 * ENEMIES_MAX < GHOST >> SLOT_SHIFT);

/// What each row adds to a spot, so that bodies in neighbouring rows seem far apart.
const ROW_GAP: u32 = coarse(4 * ROW_HEIGHT) << 16;

#[inline(always)]
pub(crate) fn slot_of(tag: u32) -> usize {
    ((tag & !GHOST) >> SLOT_SHIFT) as usize
}

/// What the search for overlaps knows of the bodies, ghosts included.
#[derive(Debug)]
pub(crate) struct Bodies {
    /// The low 16 bits of each coarse coordinate, `y` above `x`, plus a [`ROW_GAP`] for each row.
    pub(crate) spots: Vec<u32>,
    pub(crate) tags: Vec<u32>,
}

impl Bodies {
    fn new(len: usize) -> Self {
        Self { spots: vec![0; len], tags: vec![0; len] }
    }
}

/// Where the cells lie. The last row holds only ghosts.
#[derive(Clone, Copy, Debug, Default)]
struct Frame {
    min: [i32; 2],
    max: [i32; 2],
    shifts: [u32; 2],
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
        let shifts = [COLUMN_SHIFT_MIN, ROW_SHIFT];
        let mut frame = Self { min, max, shifts, columns: 0, rows: 0 };
        loop {
            (frame.columns, frame.rows) = (frame.line(0, right) + 1, frame.line(1, top) + 2);
            if frame.cells() <= cells_max {
                return frame;
            }
            frame.shifts[0] += 1;
        }
    }

    /// The column or the row of a coordinate inside the frame.
    #[inline(always)]
    fn line(&self, axis: usize, steps: i32) -> u32 {
        steps.wrapping_sub(self.min[axis]).cast_unsigned() >> self.shifts[axis]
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
    bodies: Bodies,
    /// The cell of each body before the sort, and then its place.
    cells: Vec<u32>,
    /// Where the sort puts a spot and its tag: in one word, so that it misses the cache once.
    placed: Vec<u64>,
    len: usize,
}

impl Grid {
    pub(crate) fn new(enemies: usize) -> Self {
        // A ghost each, and room to write a whole batch after them.
        let bodies = 2 * enemies + BATCH;
        Self {
            frame: Frame::default(),
            starts: vec![0; CELLS_MIN.max(CELLS_PER_ENEMY * enemies) + PADDING],
            bodies: Bodies::new(bodies + PADDING),
            cells: vec![0; bodies],
            placed: vec![0; bodies],
            len: 0,
        }
    }

    pub(crate) fn rebuild(&mut self, level: Level, enemies: &[Enemy]) {
        dispatch!(level, simd => self.describe(simd, enemies));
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
        let tags = lines(1, center.y).flat_map(move |row| {
            let starts = &self.starts[row * frame.columns as usize..];
            &self.bodies.tags[starts[columns.start] as usize..starts[columns.end] as usize]
        });
        tags.filter(|&tag| tag & GHOST == 0).map(|&tag| slot_of(tag))
    }

    /// How many bodies there are, ghosts included.
    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// The bodies by row and then by column, and [`PADDING`] after them.
    #[inline(always)]
    pub(crate) fn bodies(&self) -> &Bodies {
        &self.bodies
    }

    /// The coarse width of a cell.
    #[inline(always)]
    pub(crate) fn cell_width(&self) -> u32 {
        coarse(1 << self.frame.shifts[0])
    }

    /// Lists the bodies and their cells, in no order.
    #[inline(always)]
    fn describe<S: Simd>(&mut self, simd: S, enemies: &[Enemy]) {
        let frame = Frame::around(enemies, self.starts.len() - PADDING);
        let (mut batch, mut len) = (Batch::new(), 0);
        let [mut cells, mut spots, mut tags] = [[0; BATCH]; 3];
        for (first, enemies) in (0..).step_by(BATCH).zip(enemies.chunks(BATCH)) {
            batch.load(enemies);
            let near_next_row = batch.select(simd, |lane| {
                let (x, y, radius) = (batch.x[lane], batch.y[lane], batch.status[lane].radius());
                // A stale lane can lie outside the frame.
                let row = frame.line(1, y);
                cells[lane] = row.wrapping_mul(frame.columns).wrapping_add(frame.line(0, x));
                let spot = coarse(x) & 0xffff | coarse(y) << 16;
                spots[lane] = spot.wrapping_add(row.wrapping_mul(ROW_GAP));
                tags[lane] = (first + lane as u32) << SLOT_SHIFT | (coarse(radius) + RADIUS_SLACK);
                frame.line(1, y + radius + enemy::RADIUS_MAX.to_bits()) != row
            });
            let room = len..len + enemies.len() + BATCH;
            let [all_cells, all_spots, all_tags] = [
                &mut self.cells[room.clone()],
                &mut self.bodies.spots[room.clone()],
                &mut self.bodies.tags[room],
            ];
            all_cells[..BATCH].copy_from_slice(&cells);
            all_spots[..BATCH].copy_from_slice(&spots);
            all_tags[..BATCH].copy_from_slice(&tags);
            len += enemies.len() + near_next_row.len();
            for (ghost, lane) in (enemies.len()..).zip(near_next_row) {
                all_cells[ghost] = cells[lane] + frame.columns;
                all_spots[ghost] = spots[lane].wrapping_add(ROW_GAP);
                all_tags[ghost] = tags[lane] | GHOST;
            }
        }
        (self.frame, self.len) = (frame, len);
    }

    /// A counting sort.
    #[inline(always)]
    fn sort<S: Simd>(&mut self, simd: S) {
        let (len, placed) = (self.len, &mut self.placed[..self.len]);
        let starts = &mut self.starts[..(self.frame.cells() + 1).next_multiple_of(16)];
        starts.fill(0);
        for &cell in &self.cells[..len] {
            starts[cell as usize] += 1;
        }
        // Each count becomes its cell's end, which placing the bodies moves to the cell's start.
        let mut before = u32x16::splat(simd, 0);
        for counts in starts.as_chunks_mut().0 {
            let mut sums = u32x16::load_array_ref(simd, counts);
            sums += sums.shift_elements_right::<1>(0);
            sums += sums.shift_elements_right::<2>(0);
            sums += sums.shift_elements_right::<4>(0);
            sums += sums.shift_elements_right::<8>(0);
            (before + sums).store_array(counts);
            before += sums[15];
        }
        let (spots, tags) = (&mut self.bodies.spots[..len], &mut self.bodies.tags[..len]);
        let bodies =
            spots.iter().zip(&*tags).map(|(&spot, &tag)| u64::from(spot) | u64::from(tag) << 32);
        let mut take_place = |cell: u32| {
            starts[cell as usize] -= 1;
            starts[cell as usize]
        };
        if len <= CACHED_MAX {
            for (&cell, body) in self.cells.iter().zip(bodies) {
                placed[take_place(cell) as usize] = body;
            }
        } else {
            self.cells[..len].iter_mut().for_each(|cell| *cell = take_place(*cell));
            for ((&place, &ahead), body) in self.cells.iter().zip(&self.cells[AHEAD..]).zip(bodies)
            {
                prefetch_index(&*placed, ahead as usize);
                placed[place as usize] = body;
            }
        }
        for ((spot, tag), &body) in spots.iter_mut().zip(tags).zip(&*placed) {
            (*spot, *tag) = (body as u32, (body >> 32) as u32);
        }
    }
}
