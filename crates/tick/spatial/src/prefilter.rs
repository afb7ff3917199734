//! Discards most of a query's candidates eight at a time, with no branch.
//!
//! Each coordinate has a *mark*: seven of its bits, in a byte whose top bit is set. One `u64`
//! compares eight marks with those of a box. Marks repeat along an axis, so some points outside
//! the box pass too, but none inside it is lost.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use worldfan_fixed::{Fixed, Vec2};

use crate::shape::Area;

/// How many points are tested at a time.
const RUN: usize = 8;
const RUNS_PER_MASK: usize = u64::BITS as usize / RUN;
/// How many of a mark's bits are finer than a cell.
const FINE_BITS: u32 = 4;
const MARK_MAX: u8 = 0x7f;
const EACH_BYTE: u64 = u64::MAX / 0xff;
const TOP_BITS: u64 = 0x80 * EACH_BYTE;
/// The top bits of the first so many bytes.
const FIRST_TOP_BITS: [u64; RUN + 1] = {
    let (mut masks, mut len) = ([0; RUN + 1], 1);
    while len <= RUN {
        masks[len] = TOP_BITS >> (8 * (RUN - len));
        len += 1;
    }
    masks
};
/// Multiplying by this brings the top bit of every byte into the top byte.
const GATHER: u64 = 0x0002_0408_1020_4081;

/// The marks of an index's points, and a run more, since only whole runs are read.
#[derive(Clone, Debug)]
pub(crate) struct Marks {
    shift: u32,
    x: Vec<u8>,
    y: Vec<u8>,
}

impl Marks {
    pub(crate) fn new(cell_shift: u32, capacity: usize) -> Self {
        let blank = vec![u8::MAX; capacity + RUN];
        Self { shift: cell_shift.saturating_sub(FINE_BITS), x: blank.clone(), y: blank }
    }

    pub(crate) fn set(&mut self, positions: impl Iterator<Item = Vec2>) {
        let shift = self.shift;
        let mark = |axis: Fixed| (axis.to_bits() >> shift) as u8 | !MARK_MAX;
        for (position, (x, y)) in positions.zip(self.x.iter_mut().zip(&mut self.y)) {
            (*x, *y) = (mark(position.x), mark(position.y));
        }
    }

    /// A prefilter that gives `visit` the places of those that may be in `area`.
    #[inline(always)]
    pub(crate) fn prefilter<Visit>(&self, area: Area, visit: Visit) -> Prefilter<'_, Visit> {
        Prefilter {
            x: Axis::new(&self.x, self.shift, area.min.x, area.max.x),
            y: Axis::new(&self.y[..self.x.len()], self.shift, area.min.y, area.max.y),
            visit,
            passed: 0,
            runs: 0,
            offsets: [0; RUNS_PER_MASK],
        }
    }
}

/// One coordinate's marks, and in every byte the box's lowest mark and its width.
struct Axis<'a> {
    marks: &'a [u8],
    low: u64,
    width: u64,
}

impl<'a> Axis<'a> {
    #[inline(always)]
    fn new(marks: &'a [u8], shift: u32, min: Fixed, max: Fixed) -> Self {
        let (low, high) = (min.to_bits() >> shift, max.to_bits() >> shift);
        let width = (high.wrapping_sub(low) as u32).min(MARK_MAX.into());
        let low = u64::from(low as u8 & MARK_MAX) * EACH_BYTE;
        Self { marks, low, width: (u64::from(width) * EACH_BYTE) | TOP_BITS }
    }

    /// A byte's top bit says whether its mark is in range. That bit also absorbs each borrow.
    #[inline(always)]
    fn test(&self, start: usize) -> u64 {
        let mut run = [0; RUN];
        run.copy_from_slice(&self.marks[start..start + RUN]);
        self.width - ((u64::from_le_bytes(run) - self.low) & !TOP_BITS)
    }
}

/// Results gather in one mask, so that a small query has a single loop of unknown length.
pub(crate) struct Prefilter<'a, Visit> {
    x: Axis<'a>,
    y: Axis<'a>,
    visit: Visit,
    /// A bit for each point of the `runs` that wait for a visit, and for each run what
    /// turns a bit's number into its point's place.
    passed: u64,
    runs: usize,
    offsets: [u32; RUNS_PER_MASK],
}

impl<Visit: FnMut(usize)> Prefilter<'_, Visit> {
    /// Tests the points at these places.
    #[inline(always)]
    pub(crate) fn add(&mut self, Range { mut start, end }: Range<u32>) {
        loop {
            self.add_run(start, (end - start).min(RUN as u32));
            if self.runs == RUNS_PER_MASK {
                self.flush();
            }
            start += RUN as u32;
            if start >= end {
                return;
            }
        }
    }

    /// Adds three spans to an empty prefilter, unless one is longer than a run.
    #[inline(always)]
    pub(crate) fn try_short(&mut self, [first, second, third]: [Range<u32>; 3]) -> bool {
        let len = |span: &Range<u32>| span.end - span.start;
        if len(&first).max(len(&second)).max(len(&third)) > RUN as u32 {
            return false;
        }
        self.add_run(first.start, len(&first));
        self.add_run(second.start, len(&second));
        self.add_run(third.start, len(&third));
        true
    }

    #[inline(always)]
    fn add_run(&mut self, start: u32, len: u32) {
        let both = self.x.test(start as usize) & self.y.test(start as usize);
        let passed = (both & FIRST_TOP_BITS[len as usize]).wrapping_mul(GATHER) >> 56;
        self.passed |= passed << (self.runs * RUN);
        self.offsets[self.runs % RUNS_PER_MASK] = start.wrapping_sub((self.runs * RUN) as u32);
        self.runs += 1;
    }

    /// Visits, in order, those that passed and have not been visited.
    #[inline(always)]
    pub(crate) fn flush(&mut self) {
        while self.passed != 0 {
            let bit = self.passed.trailing_zeros() as usize;
            (self.visit)(self.offsets[bit / RUN].wrapping_add(bit as u32) as usize);
            self.passed &= self.passed - 1;
        }
        self.runs = 0;
    }
}
