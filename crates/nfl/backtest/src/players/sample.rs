//! The statistics that players' forecasts are scored by.

use worldfan_core::percentile_rank;

use crate::statistics::{log_odds, recalibration};

/// Equally likely values, in rising order. There is at least one.
pub(super) struct Sample(Vec<f64>);

impl Sample {
    pub(super) fn new(values: impl Iterator<Item = i32>) -> Self {
        let mut values: Vec<_> = values.collect();
        values.sort_unstable();
        Self(values.into_iter().map(f64::from).collect())
    }

    /// The least value that this many hundredths of the sample are at or under.
    pub(super) fn percentile(&self, percent: u8) -> f64 {
        self.0[percentile_rank(self.0.len() as u64, percent) as usize - 1]
    }

    /// The continuous ranked probability score of whatever the sample was drawn from, without the
    /// penalty for its being small.
    pub(super) fn fair_crps(&self, outcome: f64) -> f64 {
        let count = self.0.len() as f64;
        let error = self.0.iter().map(|value| (value - outcome).abs()).sum::<f64>() / count;
        // Each value is the greater of as many pairs as there are values before it.
        let ranked = self.0.iter().enumerate();
        let gaps: f64 = ranked.map(|(rank, value)| value * (2.0 * rank as f64 + 1.0 - count)).sum();
        error - gaps / (count * (count - 1.0)).max(1.0)
    }
}

/// The means of two variables, of their squares and of their product.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pairs([f64; 5]);

impl Pairs {
    /// Of several sets together, each counting the same.
    pub(super) fn pooled(sets: impl Iterator<Item = Self>) -> Self {
        let (mut sums, mut count) = ([0.0; 5], 0.0);
        for set in sets {
            sums.iter_mut().zip(set.0).for_each(|(sum, mean)| *sum += mean);
            count += 1.0;
        }
        Self(sums.map(|sum| sum / count))
    }

    pub(super) fn means(self) -> [f64; 2] {
        [self.0[0], self.0[1]]
    }

    /// These pairs, each less their means.
    pub(super) fn centred(self) -> Self {
        let [x, y, xx, yy, xy] = self.0;
        Self([0.0, 0.0, xx - x * x, yy - y * y, xy - x * y])
    }

    pub(super) fn correlation(self) -> f64 {
        let [_, _, xx, yy, xy] = self.centred().0;
        xy / (xx * yy).sqrt()
    }
}

impl FromIterator<[f64; 2]> for Pairs {
    fn from_iter<I: IntoIterator<Item = [f64; 2]>>(pairs: I) -> Self {
        Self::pooled(pairs.into_iter().map(|[x, y]| Self([x, y, x * x, y * y, x * y])))
    }
}

/// The slope of a logistic regression of what happened on the log odds that it was given.
pub(super) fn calibration_slope(cases: &[(f64, bool)]) -> f64 {
    let at = recalibration(cases.iter().map(|&(chance, happened)| (log_odds(chance), happened)));
    at(0.0) - at(-1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fair_crps_is_the_mean_error_less_half_the_mean_gap_between_two_others() {
        // The errors are 4, 2 and 6, and the gaps 2, 10 and 8.
        let crps = Sample::new([10, 0, 2].into_iter()).fair_crps(4.0);
        assert!((crps - (4.0 - 20.0 / 6.0)).abs() < 1e-12, "{crps}");
        assert_eq!(Sample::new([7].into_iter()).fair_crps(4.0), 3.0);
    }

    #[test]
    fn percentiles_are_values_of_the_sample() {
        let sample = Sample::new((1..=20).rev());
        assert_eq!(
            [0, 10, 90, 100].map(|percent| sample.percentile(percent)),
            [1.0, 2.0, 18.0, 20.0]
        );
    }

    #[test]
    fn centring_takes_out_what_games_differ_by() {
        let games =
            [0.0, 100.0].map(|base| Pairs::from_iter([[base + 1.0, base], [base, base + 1.0]]));
        assert!(Pairs::pooled(games.into_iter()).correlation() > 0.99);
        assert_eq!(Pairs::pooled(games.into_iter().map(Pairs::centred)).correlation(), -1.0);
    }

    #[test]
    fn chances_that_are_too_bold_have_a_slope_under_one() {
        let slope = |low: f64| {
            let cases =
                (0..400).flat_map(|case| [(low, case % 4 == 0), (1.0 - low, case % 4 != 0)]);
            calibration_slope(&Vec::from_iter(cases))
        };
        // Odds of 1 to 9 are the square of the true 1 to 3.
        assert!((slope(0.25) - 1.0).abs() < 0.001 && (slope(0.1) - 0.5).abs() < 0.001);
    }
}
