//! Dense weighted least squares with a normal prior on every coefficient, solved exactly.

use super::regression::dot;

/// A term's value in one observation, and the deviation of its coefficient's prior.
pub(crate) type Term = (f64, f64);

pub(crate) struct LeastSquares(Vec<f64>);

impl LeastSquares {
    /// Each observation is the same terms in the same order, a mean, and that mean's precision.
    pub(crate) fn fit(observations: impl Iterator<Item = (Vec<Term>, f64, f64)>) -> Self {
        // The normal equations' lower triangle, in coefficients over their priors' deviations.
        let (mut rows, mut sums) = (Vec::<Vec<f64>>::new(), Vec::new());
        for (terms, mean, precision) in observations {
            let values: Vec<f64> =
                terms.iter().map(|(value, deviation)| value * deviation).collect();
            while rows.len() < values.len() {
                rows.push([vec![0.0; rows.len()], vec![1.0]].concat());
                sums.push(0.0);
            }
            for ((row, sum), value) in rows.iter_mut().zip(&mut sums).zip(&values) {
                *sum += precision * value * mean;
                row.iter_mut()
                    .zip(&values)
                    .for_each(|(entry, other)| *entry += precision * value * other);
            }
        }
        Self(solve(rows, sums))
    }

    /// Terms beyond those given count as zero.
    pub(crate) fn predict(&self, terms: &[Term]) -> f64 {
        terms
            .iter()
            .zip(&self.0)
            .map(|((value, deviation), scaled)| value * deviation * scaled)
            .sum()
    }
}

/// By Cholesky's method. The priors make the matrix positive definite.
fn solve(mut rows: Vec<Vec<f64>>, mut values: Vec<f64>) -> Vec<f64> {
    for row in 0..rows.len() {
        for column in 0..=row {
            let rest = rows[row][column] - dot(&rows[row][..column], &rows[column]);
            rows[row][column] =
                if column == row { rest.sqrt() } else { rest / rows[column][column] };
        }
        values[row] = (values[row] - dot(&rows[row][..row], &values)) / rows[row][row];
    }
    for (index, row) in rows.iter().enumerate().rev() {
        values[index] /= row[index];
        let solved = values[index];
        values[..index].iter_mut().zip(row).for_each(|(value, entry)| *value -= entry * solved);
    }
    values
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_curve_is_recovered_and_a_tight_prior_holds_a_term_back() {
        let terms = |x: f64, prior| vec![(1.0, 100.0), (x, 100.0), (x * x, prior)];
        let fit = |prior| {
            let points = (-3..=3).map(f64::from);
            LeastSquares::fit(points.map(|x| (terms(x, prior), 2.0 - x + 0.5 * x * x, 1e4)))
        };
        assert!((fit(100.0).predict(&terms(10.0, 100.0)) - 42.0).abs() < 1e-3);
        assert!((fit(1e-9).predict(&terms(10.0, 1e-9)) + 6.0).abs() < 1e-3);
    }
}
