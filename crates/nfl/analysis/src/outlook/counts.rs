//! In how many worlds a whole number took each value.

use std::collections::BTreeMap;

use worldfan_core::percentile_rank;

/// Every football figure is in this span, a season's passing yards included.
const DENSE_LOWEST: i32 = -128;
const DENSE_LENGTH_MAX: usize = 1 << 14;

/// How a whole number varies over the worlds, of which there is at least one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counts(
    /// Each value in rising order, and its worlds after the first: 32 bits then hold all of a run's.
    pub(crate) Vec<(i32, u32)>,
);

impl Counts {
    /// Each value that came up and its worlds, lowest first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (i32, u64)> + Clone + '_ {
        self.0.iter().map(|&(value, more)| (value, u64::from(more) + 1))
    }

    /// All the worlds.
    pub fn worlds(&self) -> u64 {
        self.count_where(|_| true)
    }

    /// The worlds whose value is accepted.
    pub fn count_where(&self, accept: impl Fn(i32) -> bool) -> u64 {
        self.iter().filter(|&(value, _)| accept(value)).map(|(_, count)| count).sum()
    }

    /// The mean over the worlds.
    pub fn mean(&self) -> f64 {
        self.moment(1) as f64 / self.worlds() as f64
    }

    /// The sum over the worlds of their values to a power.
    pub(crate) fn moment(&self, power: u32) -> i128 {
        self.iter().map(|(value, count)| i128::from(value).pow(power) * i128::from(count)).sum()
    }

    /// The lowest value that at least `percent` of the worlds do not exceed. Above 100 it is the
    /// highest.
    pub fn percentile(&self, percent: u8) -> i32 {
        let (needed, mut seen) = (percentile_rank(self.worlds(), percent.min(100)), 0);
        let reached = self.iter().find(|&(_, count)| {
            seen += count;
            seen >= needed
        });
        reached.map_or(0, |(value, _)| value)
    }
}

/// Counts in the making.
#[derive(Clone, Debug, Default)]
pub(super) struct Counter {
    /// From `DENSE_LOWEST` to the highest value so far.
    dense: Vec<u64>,
    /// So that one wild value cannot ask for gigabytes.
    others: BTreeMap<i32, u64>,
}

impl Counter {
    #[inline]
    pub(super) fn add(&mut self, value: i32, worlds: u64) {
        let place = value.wrapping_sub(DENSE_LOWEST) as u32 as usize;
        if let Some(count) = self.dense.get_mut(place) {
            *count += worlds;
        } else if place < DENSE_LENGTH_MAX {
            self.dense.resize(place, 0);
            self.dense.push(worlds);
        } else {
            *self.others.entry(value).or_default() += worlds;
        }
    }

    pub(super) fn merge(&mut self, other: Self) {
        other.finish().iter().for_each(|(value, worlds)| self.add(value, worlds));
    }

    pub(super) fn finish(self) -> Counts {
        let dense = (DENSE_LOWEST..).zip(self.dense).filter(|&(_, count)| count > 0);
        let mut counts: Vec<_> =
            dense.chain(self.others).map(|(it, worlds)| (it, (worlds - 1) as u32)).collect();
        counts.sort_unstable();
        Counts(counts)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_values_are_counted_as_a_sorted_list_would_be() {
        let mut values = [7, i32::MAX, -128, 7, -129, 16_255, 16_256, i32::MIN, 0, 7];
        let (mut counter, mut other) = (Counter::default(), Counter::default());
        values[..4].iter().for_each(|&value| counter.add(value, 1));
        values[4..].iter().for_each(|&value| other.add(value, 1));
        counter.merge(other);
        let counts = counter.finish();
        values.sort();
        assert_eq!(
            [10, 20, 30, 40, 50, 60, 70, 80, 90, 100].map(|it| counts.percentile(it)),
            values
        );
        assert_eq!([0, 11, 255].map(|it| counts.percentile(it)), [i32::MIN, -129, i32::MAX]);
        assert_eq!((counts.worlds(), counts.count_where(|value| value == 7)), (10, 3));
        assert_eq!(counts.mean(), values.map(f64::from).iter().sum::<f64>() / 10.0);
    }
}
