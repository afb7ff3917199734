//! A grid of points that is rebuilt every tick.
//!
//! The table of cells wraps in both directions, so it has no edge; far points that share a cell
//! of the table fail a query's exact test. A row is cut into strips of cells whose points lie
//! side by side, so a query reads a row as one or two slices, and a rebuild visits only the
//! strips that hold a point.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use worldfan_fixed::{Fixed, Vec2};

use crate::neighbors::Smallest;
use crate::prefilter::Marks;
use crate::shape::{Area, Circle, Shape};
use crate::{EntityId, Full, Neighbor, Neighbors, ShapeError, nearest_first};

const CAPACITY_MAX: usize = 1 << 24;
const STRIP_CELLS: usize = 32;
const TABLE_SIDE_MIN: usize = 64;

/// Cell `n` of a strip holds the points from `bounds[n]` up to `bounds[n + 1]`.
#[derive(Clone, Copy, Debug)]
struct Strip {
    bounds: [u32; STRIP_CELLS + 1],
}

impl Strip {
    const EMPTY: Self = Self { bounds: [0; STRIP_CELLS + 1] };
}

/// Finds the points near a place, anywhere in the range of [`Vec2`].
///
/// Queries give points in *cell order*: by row, then by column, then in the order of insertion.
/// Neither the capacity nor earlier use affects it. Edges count as inside.
///
/// A query that finds more than its buffer holds keeps the first ones, and returns [`Full`].
#[derive(Clone, Debug)]
pub struct SpatialIndex {
    /// A cell is `1 << cell_shift` steps wide.
    cell_shift: u32,
    /// The table is `1 << side_shift` cells wide and high.
    side_shift: u32,
    strips: Vec<Strip>,
    /// The first `occupied_len` are the strips that hold a point.
    occupied: Vec<u32>,
    occupied_len: usize,
    inserted: Vec<Neighbor>,
    by_cell: Vec<Neighbor>,
    marks: Marks,
    len: usize,
}

impl SpatialIndex {
    /// An empty index for exactly `capacity` points.
    ///
    /// `cell_size` is rounded up to a power of two. From one to two times the commonest query's
    /// radius is fastest.
    pub fn new(cell_size: Fixed, capacity: usize) -> Result<Self, ShapeError> {
        ShapeError::check_cell_size(cell_size)?;
        if capacity > CAPACITY_MAX {
            return Err(ShapeError::Capacity(capacity));
        }
        let side = (2 * capacity.isqrt()).next_power_of_two().max(TABLE_SIDE_MIN);
        let cell_shift = cell_size.to_bits().unsigned_abs().next_power_of_two().ilog2();
        Ok(Self {
            cell_shift,
            side_shift: side.ilog2(),
            strips: vec![Strip::EMPTY; side * side / STRIP_CELLS],
            occupied: vec![0; capacity],
            occupied_len: 0,
            inserted: vec![Neighbor::default(); capacity],
            by_cell: vec![Neighbor::default(); capacity],
            marks: Marks::new(cell_shift, capacity),
            len: 0,
        })
    }

    /// The width of a cell, after rounding.
    pub fn cell_size(&self) -> Fixed {
        Fixed::from_bits(1 << self.cell_shift)
    }

    /// How many points fit.
    pub fn capacity(&self) -> usize {
        self.inserted.len()
    }

    /// How many points it holds.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether it holds none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Removes every point, in time that depends only on the occupied cells.
    pub fn clear(&mut self) {
        for &strip in &self.occupied[..self.occupied_len] {
            self.strips[strip as usize] = Strip::EMPTY;
        }
        (self.occupied_len, self.len) = (0, 0);
    }

    /// Replaces the points, without allocating. Given too many, it holds the first ones and
    /// returns [`Full`].
    pub fn rebuild(
        &mut self,
        points: impl IntoIterator<Item = (EntityId, Vec2)>,
    ) -> Result<(), Full> {
        self.clear();
        let mut points = points.into_iter().fuse();
        let mut len = 0;
        for (place, (id, position)) in self.inserted.iter_mut().zip(&mut points) {
            *place = Neighbor { position, id, slot: len };
            len += 1;
        }
        self.len = len as usize;
        self.sort_by_cell();
        self.marks.set(self.by_cell[..self.len].iter().map(|point| point.position));
        Full::check(self.len + points.count(), self.capacity())
    }

    /// Finds the points at most `radius` from `center`, in cell order.
    #[inline]
    pub fn within_radius(
        &self,
        center: Vec2,
        radius: Fixed,
        found: &mut Neighbors,
    ) -> Result<(), Full> {
        self.collect(Circle::new(center, radius), found)
    }

    /// Finds the points from corner `min` to corner `max`, in cell order.
    #[inline]
    pub fn within_box(&self, min: Vec2, max: Vec2, found: &mut Neighbors) -> Result<(), Full> {
        self.collect(Area { min, max }, found)
    }

    /// Finds up to `count` points at most `radius` from `center`, [`nearest_first`].
    /// The buffer needs room for `count` only, however many are in range.
    pub fn nearest(
        &self,
        center: Vec2,
        radius: Fixed,
        count: usize,
        found: &mut Neighbors,
    ) -> Result<(), Full> {
        let room = count.min(found.capacity());
        found.fill(|items| {
            let key = |point: &Neighbor| nearest_first(center, point.position, point.id);
            let mut smallest = Smallest::new(&mut items[..room], |point| (key(point), point.slot));
            self.offer(Circle::new(center, radius), &mut smallest);
            smallest.finish().min(count)
        })
    }

    /// [`within_radius`](Self::within_radius) into a new vector, for use outside the tick.
    pub fn within_radius_to_vec(&self, center: Vec2, radius: Fixed) -> Vec<Neighbor> {
        collect_all(|found| self.within_radius(center, radius, found))
    }

    /// [`within_box`](Self::within_box) into a new vector, for use outside the tick.
    pub fn within_box_to_vec(&self, min: Vec2, max: Vec2) -> Vec<Neighbor> {
        collect_all(|found| self.within_box(min, max, found))
    }

    /// A counting sort. It is stable, which keeps the order of insertion within a cell.
    fn sort_by_cell(&mut self) {
        let (cell_shift, side_shift) = (self.cell_shift, self.side_shift);
        let place = |point: &Neighbor| locate(cell_of(point.position, cell_shift), side_shift);
        let (strips, occupied) = (&mut self.strips[..], &mut self.occupied[..]);
        let (inserted, by_cell) = (&self.inserted[..self.len], &mut self.by_cell[..]);

        // While counting, a strip's first bound marks it as seen.
        let mut occupied_len = 0;
        for (strip, cell) in inserted.iter().map(place) {
            let bounds = &mut strips[strip].bounds;
            occupied[occupied_len] = strip as u32;
            occupied_len += usize::from(bounds[0] == 0);
            bounds[0] = 1;
            bounds[cell + 1] += 1;
        }
        // Each count becomes its cell's start, which placing the points moves to the cell's end.
        let mut start = 0;
        for &strip in &occupied[..occupied_len] {
            let bounds = &mut strips[strip as usize].bounds;
            bounds[0] = start;
            for bound in &mut bounds[1..] {
                (*bound, start) = (start, start + *bound);
            }
        }
        for point in inserted {
            let (strip, cell) = place(point);
            let next = &mut strips[strip].bounds[cell + 1];
            by_cell[*next as usize] = *point;
            *next += 1;
        }
        self.occupied_len = occupied_len;
    }

    #[inline]
    fn collect(&self, shape: impl Shape, found: &mut Neighbors) -> Result<(), Full> {
        found.fill(|items| {
            if self.wraps_table(shape.bounds()) {
                return self.collect_wide(shape, items);
            }
            let (spare, mut needed) = (items.len() - 1, 0);
            self.scan(shape.bounds(), |point| {
                items[needed.min(spare)] = *point;
                needed += usize::from(shape.contains(point.position));
            });
            needed
        })
    }

    /// The table's order is not cell order for a shape that wraps around it, so this sorts.
    #[cold]
    fn collect_wide(&self, shape: impl Shape, items: &mut [Neighbor]) -> usize {
        let room = items.len() - 1;
        let mut smallest = Smallest::new(&mut items[..room], |point| {
            let (column, row) = cell_of(point.position, self.cell_shift);
            (row, column, point.slot)
        });
        self.offer(shape, &mut smallest);
        smallest.finish()
    }

    fn offer<K: Ord>(&self, shape: impl Shape, smallest: &mut Smallest<impl Fn(&Neighbor) -> K>) {
        self.scan(shape.bounds(), |point| {
            if shape.contains(point.position) {
                smallest.offer(*point);
            }
        });
    }

    /// Visits each point of `area` once, among others; in cell order unless it wraps the table.
    #[inline(always)]
    fn scan(&self, area: Area, mut visit: impl FnMut(&Neighbor)) {
        let points = &self.by_cell[..self.len];
        if self.wraps_table(area) {
            return points.iter().for_each(visit);
        }
        let mut prefilter = self.marks.prefilter(area, |place: usize| visit(&points[place]));
        let (left, bottom) = cell_of(area.min, self.cell_shift);
        let (right, top) = cell_of(area.max, self.cell_shift);
        let strip_end = |column: i32| column | (STRIP_CELLS as i32 - 1);
        if left > right {
            return;
        }
        // The commonest query needs no loop. A row too many only adds candidates.
        if right <= strip_end(left) && top.abs_diff(bottom) < 3 {
            let span = |row: i32| self.span(bottom.wrapping_add(row), left, right);
            if prefilter.try_short([span(0), span(1), span(2)]) {
                return prefilter.flush();
            }
        }
        for row in bottom..=top {
            let mut first = left;
            while strip_end(first) < right {
                prefilter.add(self.span(row, first, strip_end(first)));
                first = strip_end(first) + 1;
            }
            prefilter.add(self.span(row, first, right));
        }
        prefilter.flush();
    }

    /// Where the points of columns `first` to `last` are, which must share a strip.
    #[inline(always)]
    fn span(&self, row: i32, first: i32, last: i32) -> Range<u32> {
        let bounds = &self.strips[locate((first, row), self.side_shift).0].bounds;
        bounds[first as usize % STRIP_CELLS]..bounds[last as usize % STRIP_CELLS + 1]
    }

    /// Whether two cells of `area` share a cell of the table.
    #[inline]
    fn wraps_table(&self, area: Area) -> bool {
        let (left, bottom) = cell_of(area.min, self.cell_shift);
        let (right, top) = cell_of(area.max, self.cell_shift);
        (right.abs_diff(left) | top.abs_diff(bottom)) >> self.side_shift != 0
    }
}

/// The column and row in the world.
#[inline]
fn cell_of(position: Vec2, cell_shift: u32) -> (i32, i32) {
    (position.x.to_bits() >> cell_shift, position.y.to_bits() >> cell_shift)
}

/// The strip of the table, and the cell in that strip.
#[inline]
fn locate((column, row): (i32, i32), side_shift: u32) -> (usize, usize) {
    let mask = (1 << side_shift) - 1;
    let cell = (((row & mask) << side_shift) | (column & mask)) as u32 as usize;
    (cell / STRIP_CELLS, cell % STRIP_CELLS)
}

/// Runs a query, and again with the room it asks for if it needs more.
fn collect_all(query: impl Fn(&mut Neighbors) -> Result<(), Full>) -> Vec<Neighbor> {
    let mut found = Neighbors::new(32);
    while let Err(Full::Capacity { needed, .. }) = query(&mut found) {
        found = Neighbors::new(needed);
    }
    found.to_vec()
}
