//! The figures that come from buckets.

use std::ops::{Bound, RangeBounds};

use super::figures::{Estimate, Statistics};
use super::sketch::Bucket;

/// A quantile's error is read off the numbers this many standard deviations of rank away.
const RANK_DEVIATIONS: f64 = 2.0;

/// A tail of fewer numbers says little of its own error.
const TAIL_COUNT_MIN: f64 = 4.0;

impl Statistics<'_> {
    /// The least number that at least `share` of them do not exceed, such as the value at risk at
    /// 0.995. It is `None` unless `share` is from 0 to 1.
    pub fn quantile(&self, share: f64) -> Option<Estimate> {
        let count = self.count() as f64;
        let rank = self.count_of(share)?.ceil().max(1.0);
        let (value, bucket_error) = self.at_rank(rank);
        let reach = (RANK_DEVIATIONS * (count * share * (1.0 - share)).sqrt()).ceil();
        let is_within = reach > 0.0 && rank - reach >= 1.0 && rank + reach <= count;
        let standard_error = (is_within && self.are_independent).then(|| {
            let per_rank =
                (self.at_rank(rank + reach).0 - self.at_rank(rank - reach).0) / reach / 2.0;
            per_rank * (count * share * (1.0 - share)).sqrt()
        });
        Some(Estimate { value, standard_error, bucket_error })
    }

    /// The mean of the numbers above the lowest `share` of them, such as the tail value at risk, or
    /// expected shortfall, at 0.995. It is `None` unless `share` is from 0 to below 1.
    pub fn mean_above(&self, share: f64) -> Option<Estimate> {
        let mirror = |it: &Bucket| Bucket { least: -it.greatest, greatest: -it.least, ..*it };
        let size = self.count() as f64 - self.count_of(share)?;
        let mirrored = self.lowest_mean(self.buckets.iter().rev().map(mirror), size)?;
        Some(Estimate { value: 0.0 - mirrored.value, ..mirrored })
    }

    /// The mean of the lowest `share` of the numbers. It is `None` unless `share` is from above 0
    /// to 1.
    pub fn mean_below(&self, share: f64) -> Option<Estimate> {
        self.lowest_mean(self.buckets.iter().copied(), self.count_of(share)?)
    }

    /// The share of the numbers within `range`, such as `1e6..` or `..=0.0`. A text's number is its
    /// position in its column's list.
    pub fn chance(&self, range: impl RangeBounds<f64>) -> Estimate {
        let end = |bound: Bound<&f64>, open: f64| match bound {
            Bound::Included(&end) | Bound::Excluded(&end) => end,
            Bound::Unbounded => open,
        };
        let (low, high) = (end(range.start_bound(), f64::MIN), end(range.end_bound(), f64::MAX));
        let (mut within, mut unsure) = (0.0, 0.0);
        for bucket in &self.buckets {
            let ends =
                [bucket.least, bucket.greatest].iter().filter(|it| range.contains(it)).count();
            let overlap = high.min(bucket.greatest) - low.max(bucket.least);
            if ends == 2 {
                within += bucket.count as f64;
            } else if bucket.width() > 0.0 && (ends == 1 || (overlap >= 0.0 && low >= bucket.least))
            {
                let (inner, share) = ((bucket.count - 2) as f64, overlap / bucket.width());
                within += ends as f64 + inner * share;
                unsure += inner * share.max(1.0 - share);
            }
        }
        let count = self.count() as f64;
        let value = within / count;
        let error = (value * (1.0 - value) / (count - 1.0)).sqrt();
        let standard_error = (count > 1.0 && self.are_independent).then_some(error);
        Estimate { value, standard_error, bucket_error: unsure / count }
    }

    /// `share` of the count. 0.995 is not a float, so what is whole but for that is made whole.
    fn count_of(&self, share: f64) -> Option<f64> {
        let count = self.count() as f64 * share;
        let is_whole = (count - count.round()).abs() <= 2.0 * f64::EPSILON * count;
        (0.0..=1.0).contains(&share).then(|| if is_whole { count.round() } else { count })
    }

    /// The number at `rank`, counted from 1, and how far it may be from the true one.
    fn at_rank(&self, rank: f64) -> (f64, f64) {
        let mut index = rank - 1.0;
        for bucket in &self.buckets {
            let last = (bucket.count - 1) as f64;
            if index <= last {
                let value = bucket.at(index);
                let error = (value - bucket.least).max(bucket.greatest - value);
                return (value, if index == 0.0 || index == last { 0.0 } else { error });
            }
            index -= last + 1.0;
        }
        (self.greatest(), 0.0)
    }

    /// The mean of the first `size` numbers, the last of which may count in part.
    fn lowest_mean(&self, buckets: impl Iterator<Item = Bucket>, size: f64) -> Option<Estimate> {
        // Each bucket's weight in the mean, and the mean of what it gives.
        let (mut parts, mut left, mut bucket_error, mut edge) = (Vec::new(), size, 0.0, 0.0);
        for bucket in buckets {
            let (count, taken) = (bucket.count as f64, left.min(bucket.count as f64));
            if taken <= 0.0 {
                break;
            }
            let (whole, part) = (taken.floor(), taken - taken.floor());
            edge = bucket.at(taken.ceil() - 1.0);
            parts.push((whole / size, bucket.at((whole - 1.0).max(0.0) / 2.0)));
            parts.push((part / size, edge));
            let unsure = if taken == count { (count - 2.0) / 2.0 } else { taken - 1.0 };
            bucket_error += unsure.max(0.0) / size * bucket.width();
            left -= taken;
        }
        // From the edge, so that a constant tail has exactly its value and no error.
        let shortfall: f64 = parts.iter().map(|(weight, mean)| weight * (mean - edge)).sum();
        let unit = (parts.first()?.1 - edge).abs().max(f64::MIN_POSITIVE);
        let square = |number: f64| (number / unit) * (number / unit);
        let second: f64 = parts.iter().map(|(weight, mean)| weight * square(mean - edge)).sum();
        let variance = (second - size / self.count() as f64 * square(shortfall)).max(0.0);
        let is_known = size >= TAIL_COUNT_MIN && self.are_independent;
        let standard_error = is_known.then(|| unit * (variance / size).sqrt());
        let value = edge + shortfall;
        value.is_finite().then_some(Estimate { value, standard_error, bucket_error })
    }
}
