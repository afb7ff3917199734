//! Poisson and binomial counts of large mean, by Hörmann's transformed rejection with a squeeze.
//!
//! The hat is that of his BTRS, with a Poisson count as a binomial one of `p` 0. Its height is
//! here in units of probability, not of the mode's, so that building it takes no logarithm.

use worldfan_core::Stream;
use worldfan_float::exp;

use crate::mass::Mass;
use crate::unit::{STEP, fine_unit};

/// The least mean for which the hat covers the distribution.
pub(crate) const MEAN_MIN: f64 = 10.0;

/// The squeeze holds for points at least this far from an end of the unit interval.
const SQUEEZE_MARGIN: f64 = 0.07;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rejection {
    /// The mean's whole part. It is kept apart because a float cannot hold every large count.
    whole: u64,
    fraction: f64,
    /// Hörmann's a, the weight of the hat's tails.
    tails: f64,
    /// His b, the width of its middle.
    width: f64,
    /// The hat's area, which is the mean number of tries.
    area: f64,
    /// The share of the hat's height that is surely under the distribution.
    squeeze: f64,
}

impl Rejection {
    /// For a mean of `whole + fraction`, and a chance `p` of at most a half.
    #[inline]
    pub(crate) fn new(whole: u64, fraction: f64, variance: f64, p: f64) -> Self {
        let width = 1.15 + 2.53 * variance.sqrt();
        let (tails, inverse) = (-0.0873 + 0.0248 * width + 0.01 * p, 1.0 / width);
        let (area, squeeze) = (1.127 + 1.85 * inverse, 0.922 - 4.2 * inverse);
        Self { whole, fraction, tails, width, area, squeeze }
    }

    /// Draws a count of at most `greatest`. `mass` takes one and its excess over the mean.
    #[inline(always)]
    pub(crate) fn sample(
        &self,
        stream: &mut Stream,
        greatest: u64,
        mass: impl Fn(u64, f64) -> Mass,
    ) -> u64 {
        loop {
            let point = ((stream.bits() as i64 >> 11) | 1) as f64 * STEP;
            let (margin, level) = (0.5 - point.abs(), fine_unit(stream));
            let offset = self.offset(point);
            if (margin >= SQUEEZE_MARGIN) & (level <= self.squeeze) {
                return self.whole.wrapping_add_signed(offset);
            }
            let count = self.whole.checked_add_signed(offset).filter(|&count| count <= greatest);
            let Some(count) = count else { continue };
            if level < self.acceptance(margin, mass(count, offset as f64 - self.fraction)) {
                return count;
            }
        }
    }

    /// The count for a point between -½ and ½, less the mean's whole part.
    #[inline(always)]
    fn offset(&self, point: f64) -> i64 {
        let stretch = 2.0 * self.tails / (0.5 - point.abs()) + self.width;
        let offset = stretch * point + (self.fraction + 0.5);
        // `floor` is a call to the C library on x86-64.
        (offset as i64).saturating_sub(i64::from(offset < offset as i64 as f64))
    }

    /// The distribution's share of the hat's height.
    #[inline(always)]
    fn acceptance(&self, margin: f64, Mass { exponent, divisor }: Mass) -> f64 {
        let slope = self.tails / (margin * margin) + self.width;
        exp(exponent) * (slope / (self.area * divisor.sqrt()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Within one count's points, the hat's height is extreme at the two ends or at 0.
    fn check_hat(mean: f64, p: f64, greatest: u64, mass: impl Fn(u64, f64) -> Mass) {
        let hat = Rejection::new(mean as u64, mean.fract(), mean * (1.0 - p), p);
        assert!(hat.whole as i64 + hat.offset(SQUEEZE_MARGIN - 0.5) >= 0);
        assert!(hat.whole + hat.offset(0.5 - SQUEEZE_MARGIN) as u64 <= greatest);
        let margin_at = |distance: f64| {
            let sum = distance.abs() + 2.0 * hat.tails + 0.5 * hat.width;
            0.5 - distance.abs() / (sum + (sum * sum - 2.0 * hat.width * distance.abs()).sqrt())
        };
        let reach = 8.0 * mean.sqrt();
        let counts = (mean - reach) as u64..=greatest.min((mean + reach) as u64);
        for count in counts.step_by(1 + reach as usize / 500) {
            let excess = (count as i64 - hat.whole as i64) as f64 - hat.fraction;
            for distance in [excess - 0.5, excess + 0.5, 0.0_f64.clamp(excess - 0.5, excess + 0.5)]
            {
                let margin = margin_at(distance);
                let share = hat.acceptance(margin, mass(count, excess));
                assert!(share < 1.0, "the hat is low at {count} for {mean} and {p}");
                let is_squeezed = margin < SQUEEZE_MARGIN || share > hat.squeeze;
                assert!(is_squeezed, "the squeeze is high at {count} for {mean} and {p}");
            }
        }
    }

    /// With these and exact masses, every count has its exact chance. No sample could show that.
    #[test]
    fn the_hat_is_above_the_distribution_and_the_squeeze_below() {
        let mut mean = MEAN_MIN;
        while mean < 1e18 {
            check_hat(mean, 0.0, u64::MAX, Mass::poisson);
            for p in [0.5, 0.45, 0.35, 0.2, 0.1] {
                let trials = (mean / p).ceil() as u64;
                let mass = |count, excess| Mass::binomial(trials, count, excess);
                check_hat(mean, mean / trials as f64, trials, mass);
            }
            mean *= if mean < 300.0 { 1.001 } else { 1.3 };
        }
    }
}
