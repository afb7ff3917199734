//! The figures that come from exact sums.

use super::exact::{Exact, Scaled};
use super::group::Group;
use super::moments::UNIT_EXPONENT;
use super::sketch::Bucket;

/// The distribution of one cell over a summary's worlds.
///
/// Means, variances, correlations and differences come from exact sums, and are rounded only at the
/// end, to within a few units in the last place. Quantiles, tail means and chances come from up to
/// 4,096 buckets, and each says how far that can put it off. All are the same for any number of
/// threads and any order of merging.
#[derive(Clone, Debug)]
pub struct Statistics<'a> {
    group: &'a Group,
    cell: usize,
    scale: f64,
    /// Rows of one world need not be independent, so they give no standard error.
    pub(super) are_independent: bool,
    /// Lowest first. There is at least one.
    pub(super) buckets: Vec<Bucket>,
}

/// A figure that was found by simulation, with its errors.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The figure.
    pub value: f64,
    /// Its standard deviation from seed to seed. It is `None` if there are too few worlds to tell,
    /// and for the rows of a varying table.
    pub standard_error: Option<f64>,
    /// The most by which it differs from what sorting these same worlds would give.
    pub bucket_error: f64,
}

impl<'a> Statistics<'a> {
    /// `None` without a number, or with one that is not finite.
    pub(super) fn new(
        group: &'a Group,
        cell: usize,
        scale: f64,
        are_independent: bool,
    ) -> Option<Self> {
        let mut buckets = group.sketches[cell].buckets();
        for bucket in &mut buckets {
            (bucket.least, bucket.greatest) = (bucket.least / scale, bucket.greatest / scale);
        }
        let is_finite = buckets.first()?.least.is_finite() && buckets.last()?.greatest.is_finite();
        is_finite.then_some(Self { group, cell, scale, are_independent, buckets })
    }

    /// How many numbers there were: one for each world, or for each row of a varying table.
    pub fn count(&self) -> u64 {
        self.group.count
    }

    /// The least number.
    pub fn least(&self) -> f64 {
        self.buckets[0].least
    }

    /// The greatest number.
    pub fn greatest(&self) -> f64 {
        self.buckets[self.buckets.len() - 1].greatest
    }

    /// The sum of the numbers.
    pub fn total(&self) -> f64 {
        self.sum().scaled(UNIT_EXPONENT).over(self.scale).get()
    }

    /// The mean.
    pub fn mean(&self) -> Estimate {
        let mean = self.mean_of(self.sum(), self.spread());
        Estimate { value: mean.value.clamp(self.least(), self.greatest()), ..mean }
    }

    /// The sample variance; `None` of a single number.
    pub fn variance(&self) -> Option<f64> {
        self.covariance(self)
    }

    /// The square root of the [variance](Self::variance).
    pub fn standard_deviation(&self) -> Option<f64> {
        Some(self.per_pair(self.spread())?.sqrt().over(self.scale).get())
    }

    /// The sample covariance with another cell of the same summary, if their products are kept.
    ///
    /// They are kept for two cells in rows of the same number, and for two in one column, up to 512
    /// pairs with the first columns and rows first. A cell's with its
    /// [baseline](crate::Table::baseline), and with its like in a sweep's previous setting, always is.
    pub fn covariance(&self, other: &Self) -> Option<f64> {
        Some(self.per_pair(self.joint_spread(other)?)?.over(self.scale * other.scale).get())
    }

    /// Pearson's correlation; `None` without a [covariance](Self::covariance), or if either cell is
    /// constant. Its standard error is about `(1 - r²) / √n`, and more if the tails are heavy.
    pub fn correlation(&self, other: &Self) -> Option<f64> {
        let joint = self.joint_spread(other)?.scaled(0);
        let [ours, theirs] = [self, other].map(|it| it.spread().scaled(0).sqrt());
        let correlation = (joint / ours / theirs).get();
        correlation.is_finite().then(|| correlation.clamp(-1.0, 1.0))
    }

    /// The mean of this cell less `other`, world by world. With common random numbers its error is
    /// far below either mean's. It is `None` without a [covariance](Self::covariance), or if their
    /// decimal places differ.
    pub fn difference(&self, other: &Self) -> Option<Estimate> {
        let joint = self.joint_spread(other).filter(|_| self.scale == other.scale)?;
        let spread = (self.spread() - joint) - (joint - other.spread());
        Some(self.mean_of(self.sum() - other.sum(), spread))
    }

    fn sum(&self) -> Exact {
        self.group.moments.sum(self.cell)
    }

    fn spread(&self) -> Exact {
        self.joint_spread(self).expect("every square is kept")
    }

    /// The count times the sum of the products of the deviations from the means.
    fn joint_spread(&self, other: &Self) -> Option<Exact> {
        std::ptr::eq(self.group, other.group).then_some(())?;
        let products = self.group.moments.product(self.cell, other.cell)?;
        Some(Exact::from(self.count()) * products - self.sum() * other.sum())
    }

    /// A spread as a sample variance.
    fn per_pair(&self, spread: Exact) -> Option<Scaled> {
        let count = self.count() as f64;
        (count > 1.0).then(|| spread.scaled(2 * UNIT_EXPONENT).over(count * (count - 1.0)))
    }

    fn mean_of(&self, sum: Exact, spread: Exact) -> Estimate {
        let count = self.count() as f64;
        let variance = self.per_pair(spread).filter(|_| self.are_independent);
        Estimate {
            value: sum.scaled(UNIT_EXPONENT).over(count * self.scale).get(),
            standard_error: variance.map(|it| it.over(count).sqrt().over(self.scale).get()),
            bucket_error: 0.0,
        }
    }
}
