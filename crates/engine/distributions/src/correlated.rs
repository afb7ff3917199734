//! The multivariate normal distribution.

use worldfan_core::Stream;

use crate::error::{Check, DistributionError, NO_OVERFLOW};
use crate::ziggurat::{NORMAL_REACH, standard_normal};

const CHECK: Check = Check("CorrelatedNormals");

/// How far a correlation that is drawn may be from the one that was asked for.
const TOLERANCE: f64 = 1e-9;

/// How a factorisation chooses its next variable.
struct Pivots {
    /// A variable keeps its turn unless it has less than this share of the largest variance left.
    share_min: f64,
    /// A variance that is left below this is taken for rounding error.
    variance_min: f64,
}

/// Few exchanges, so that nearby matrices mostly turn the same draws into nearby numbers.
const IN_ORDER: Pivots = Pivots { share_min: 0.01, variance_min: 1e-12 };
/// For a large singular matrix, whose rounding errors smaller pivots magnify past the tolerance.
const LARGEST: Pivots = Pivots { share_min: 1.0, variance_min: TOLERANCE / 2.0 };

/// Normal numbers with given correlations.
///
/// `V` is the type of the means: an array, or a `Vec` if their number is known only at run time.
///
/// ```
/// # use worldfan_distributions::CorrelatedNormals;
/// let returns = CorrelatedNormals::new([0.07, 0.03], &[0.18, 0.05], &[[1.0, -0.2], [-0.2, 1.0]])?;
/// let [shares, bonds] = returns.sample(&mut worldfan_core::Stream::default());
/// # Ok::<(), worldfan_distributions::DistributionError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct CorrelatedNormals<V = Vec<f64>> {
    means: V,
    /// The Cholesky factor of the reordered covariances: each row up to its diagonal.
    factor: Box<[f64]>,
    /// The exchanges that put the variables back in their own order.
    swaps: Box<[(usize, usize)]>,
}

impl<V: AsRef<[f64]>> CorrelatedNormals<V> {
    /// With these means, standard deviations and rows of correlations.
    ///
    /// The matrix may be singular, as with a correlation of 1. It is refused, not repaired, unless
    /// its factor gives back every entry to within 10⁻⁹. Factoring magnifies the rounding of a
    /// singular matrix, so give one all its digits. Building takes time in proportion to the cube
    /// of its size.
    pub fn new(
        means: V,
        sds: &[f64],
        correlations: &[impl AsRef<[f64]>],
    ) -> Result<Self, DistributionError> {
        check_margins(means.as_ref(), sds)?;
        let rows = || Vec::from_iter(correlations.iter().map(|row| row.as_ref().to_vec()));
        let mut matrix = rows();
        check_correlations(&matrix, sds.len())?;
        let mut swaps = factorise(&mut matrix, IN_ORDER).or_else(|_| {
            matrix = rows();
            factorise(&mut matrix, LARGEST)
        })?;
        let mut sds = sds.to_vec();
        swaps.iter().for_each(|&(one, other)| sds.swap(one, other));
        swaps.reverse();
        let rows = matrix.iter().zip(sds).enumerate();
        let factor = rows.flat_map(|(index, (row, sd))| row[..=index].iter().map(move |x| x * sd));
        Ok(Self { means, factor: factor.collect(), swaps: swaps.into() })
    }

    /// Draws a number for each mean. It fails only if `values` has another length.
    #[inline]
    pub fn sample_into(
        &self,
        stream: &mut Stream,
        values: &mut [f64],
    ) -> Result<(), DistributionError> {
        CHECK.list("values", values.len() == self.means.as_ref().len(), AS_LONG)?;
        self.fill(stream, values);
        Ok(())
    }

    #[inline(always)]
    fn fill(&self, stream: &mut Stream, values: &mut [f64]) {
        for value in &mut *values {
            *value = standard_normal(stream);
        }
        // From the last, so that each row still finds the independent numbers before it.
        for index in (0..values.len()).rev() {
            let row = &self.factor[index * (index + 1) / 2..][..=index];
            values[index] = dot(row, &values[..=index]);
        }
        self.swaps.iter().for_each(|&(one, other)| values.swap(one, other));
        values.iter_mut().zip(self.means.as_ref()).for_each(|(value, mean)| *value += mean);
    }
}

impl<const N: usize> CorrelatedNormals<[f64; N]> {
    /// Draws a number for each mean.
    #[inline]
    pub fn sample(&self, stream: &mut Stream) -> [f64; N] {
        let mut values = [0.0; N];
        self.fill(stream, &mut values);
        values
    }
}

const AS_LONG: &str = "have as many entries as there are means";

/// In four running sums, whose order is fixed here so that vectors cannot change the result.
#[inline(always)]
fn dot(one: &[f64], other: &[f64]) -> f64 {
    let ((ones, one_rest), (others, other_rest)) = (one.as_chunks::<4>(), other.as_chunks::<4>());
    let mut sums = [-0.0; 4];
    for (one, other) in ones.iter().zip(others) {
        sums = std::array::from_fn(|lane| sums[lane] + one[lane] * other[lane]);
    }
    let sum = (sums[0] + sums[2]) + (sums[1] + sums[3]);
    one_rest.iter().zip(other_rest).fold(sum, |sum, (one, other)| sum + one * other)
}

fn check_margins(means: &[f64], sds: &[f64]) -> Result<(), DistributionError> {
    CHECK.list("means", !means.is_empty(), "not be empty")?;
    CHECK.list("sds", sds.len() == means.len(), AS_LONG)?;
    means.iter().zip(sds).enumerate().try_for_each(|(index, (&mean, &sd))| {
        let stays_finite = (mean.abs() + NORMAL_REACH * sd).is_finite();
        (CHECK.finite("means", mean).and(CHECK.not_negative("sds", sd)))
            .and(CHECK.number("sds", sd, stays_finite, NO_OVERFLOW))
            .map_err(|error| error.at(index))
    })
}

fn check_correlations(matrix: &[Vec<f64>], size: usize) -> Result<(), DistributionError> {
    CHECK.list("correlations", matrix.len() == size, "have as many rows as there are means")?;
    for (row, entries) in matrix.iter().enumerate() {
        CHECK
            .list("correlations", entries.len() == size, AS_LONG)
            .map_err(|error| error.at(row))?;
        for (column, &value) in entries.iter().enumerate() {
            let check = |distance: f64, requirement| {
                let checked =
                    CHECK.number("correlations", value, distance <= TOLERANCE, requirement);
                checked.map_err(|error| error.at(row).at(column))
            };
            check(value.abs() - 1.0, "be from -1 to 1")?;
            if column == row {
                check(1.0 - value, "be 1, since it is on the diagonal")?;
            } else if column < row {
                check((value - matrix[column][row]).abs(), "equal the entry across the diagonal")?;
            }
        }
    }
    Ok(())
}

/// Turns the lower triangle into the Cholesky factor, and returns the exchanges of variables that
/// it made. Without them, a tiny pivot of a singular matrix would magnify rounding errors.
fn factorise(
    matrix: &mut [Vec<f64>],
    pivots: Pivots,
) -> Result<Vec<(usize, usize)>, DistributionError> {
    let (size, mut swaps) = (matrix.len(), Vec::new());
    for step in 0..size {
        let larger =
            |best: usize, at: usize| if matrix[at][at] > matrix[best][best] { at } else { best };
        let best = (step..size).fold(step, larger);
        // The entries of an impossible matrix can grow until they are NaN.
        if matrix[best][best] <= pivots.variance_min || matrix[best][best].is_nan() {
            let mut rest = matrix[step..].iter_mut().flat_map(|row| &mut row[step..]);
            let is_zero = rest.all(|entry| std::mem::take(entry).abs() <= TOLERANCE);
            let requirement = "be possible together (a positive semidefinite matrix)";
            CHECK.list("correlations", is_zero, requirement)?;
            break;
        }
        if matrix[step][step] < pivots.share_min * matrix[best][best] {
            matrix.swap(step, best);
            matrix.iter_mut().for_each(|row| row.swap(step, best));
            swaps.push((step, best));
        }
        let root = matrix[step][step].sqrt();
        let column: Vec<_> = matrix[step..].iter().map(|row| row[step] / root).collect();
        for (row, &weight) in matrix[step..].iter_mut().zip(&column) {
            row[step..].iter_mut().zip(&column).for_each(|(entry, other)| *entry -= weight * other);
            row[step] = weight;
        }
    }
    Ok(swaps)
}
