//! How often each value of one cell came up.

use std::ops::RangeInclusive;

/// Where a percentile is among `count` sorted values, counted from 1: the nearest rank, which is
/// the first that has at least `percent` of the values at or below it.
///
/// It is beyond `count` if there are no values, or if `percent` is above 100.
///
/// ```
/// let ranks = [0, 50, 51, 100].map(|percent| worldfan_core::percentile_rank(4, percent));
/// assert_eq!(ranks, [1, 2, 3, 4]);
/// ```
pub fn percentile_rank(count: u64, percent: u8) -> u64 {
    let rank = (u128::from(count) * u128::from(percent)).div_ceil(100);
    rank.clamp(1, u64::MAX.into()) as u64
}

/// How often each value of one cell came up. Values beyond the declared range are counted apart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Histogram {
    pub(crate) cell: usize,
    low: i32,
    counts: Vec<u64>,
    /// Below the range, and above it.
    tails: [Tail; 2],
}

/// The worlds on one side of the range. Without any, `least` is above `greatest`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Tail {
    count: u64,
    least: i32,
    greatest: i32,
}

impl Histogram {
    pub(crate) fn new(cell: usize, range: RangeInclusive<i32>) -> Self {
        let (low, high) = range.into_inner();
        let tails = [Tail { count: 0, least: i32::MAX, greatest: i32::MIN }; 2];
        Self { cell, low, counts: vec![0; high.abs_diff(low) as usize + 1], tails }
    }

    #[inline]
    pub(crate) fn add(&mut self, value: i32) {
        // A value below the range wraps to beyond it.
        match self.counts.get_mut(value.wrapping_sub(self.low).cast_unsigned() as usize) {
            Some(count) => *count += 1,
            None => {
                let one = Tail { count: 1, least: value, greatest: value };
                self.tails[usize::from(value > self.low)].merge(one);
            }
        }
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        self.counts.iter_mut().zip(&other.counts).for_each(|(count, more)| *count += more);
        self.tails.iter_mut().zip(other.tails).for_each(|(tail, more)| tail.merge(more));
    }

    /// Every value of the range with its count, lowest first. The worlds [`below`](Self::below)
    /// and [`above`](Self::above) it are not among them.
    pub fn counts(&self) -> impl DoubleEndedIterator<Item = (i32, u64)> + Clone + '_ {
        self.counts.iter().enumerate().map(|(bin, &count)| (self.low + bin as i32, count))
    }

    /// How many worlds had a value below the range.
    pub fn below(&self) -> u64 {
        self.tails[0].count
    }

    /// How many worlds had a value above the range.
    pub fn above(&self) -> u64 {
        self.tails[1].count
    }

    /// How many worlds had a value that `accept`s.
    ///
    /// # Panics
    /// If [`checked_count_where`](Self::checked_count_where) has no answer.
    #[track_caller]
    pub fn count_where(&self, accept: impl Fn(i32) -> bool) -> u64 {
        self.checked_count_where(accept)
            .expect("the count depends on values beyond the histogram's range: widen the range")
    }

    /// How many worlds had a value that `accept`s; `None` if it tells apart values that came up on
    /// one side of the range, of which only the least and the greatest are known.
    pub fn checked_count_where(&self, accept: impl Fn(i32) -> bool) -> Option<u64> {
        let mut count = self.counts().filter(|&(value, _)| accept(value)).map(|it| it.1).sum();
        for tail in self.tails.iter().filter(|tail| tail.count > 0) {
            let is_accepted = accept(tail.least);
            (tail.least..=tail.greatest).all(|value| accept(value) == is_accepted).then_some(())?;
            count += if is_accepted { tail.count } else { 0 };
        }
        Some(count)
    }

    /// The lowest value that at least `percent` of the worlds do not exceed; `None` without
    /// worlds, above 100, or if that value is beyond the range.
    pub fn percentile(&self, percent: u8) -> Option<i32> {
        let worlds = self.below() + self.counts.iter().sum::<u64>() + self.above();
        let (rank, mut seen) = (percentile_rank(worlds, percent), self.below());
        (seen < rank).then_some(())?;
        let reached = self.counts().find(|&(_, count)| {
            seen += count;
            seen >= rank
        });
        reached.map(|(value, _)| value)
    }
}

impl Tail {
    fn merge(&mut self, other: Self) {
        self.count += other.count;
        self.least = self.least.min(other.least);
        self.greatest = self.greatest.max(other.greatest);
    }
}
