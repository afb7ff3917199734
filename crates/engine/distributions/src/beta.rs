//! The beta distribution.

use worldfan_core::Stream;
use worldfan_float::exp;

use crate::error::{Check, DistributionError};
use crate::gamma::{SHAPE, StandardGamma, is_shape};

const CHECK: Check = Check("Beta");

/// A share from 0 to 1, with mean `alpha / (alpha + beta)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Beta {
    alpha: StandardGamma,
    beta: StandardGamma,
}

impl Beta {
    /// With two shapes from 10⁻³⁰⁰ to 10³⁰⁰. At small ones, many draws round to 0 or 1.
    #[inline]
    pub fn new(alpha: f64, beta: f64) -> Result<Self, DistributionError> {
        CHECK.number("alpha", alpha, is_shape(alpha), SHAPE)?;
        CHECK.number("beta", beta, is_shape(beta), SHAPE)?;
        Ok(Self { alpha: StandardGamma::new(alpha), beta: StandardGamma::new(beta) })
    }

    /// With this mean, and a standard deviation below `sqrt(mean * (1 - mean))`.
    #[inline]
    pub fn from_mean_sd(mean: f64, sd: f64) -> Result<Self, DistributionError> {
        CHECK.number("mean", mean, mean > 0.0 && mean < 1.0, "be above 0 and below 1")?;
        CHECK.positive("sd", sd)?;
        let total = (mean / sd) * ((1.0 - mean) / sd) - 1.0;
        CHECK.number("sd", sd, total > 0.0, "be below sqrt(mean * (1 - mean))")?;
        let (alpha, beta) = (mean * total, (1.0 - mean) * total);
        let is_held = is_shape(alpha) && is_shape(beta);
        CHECK.number("sd", sd, is_held, "give shapes from 1e-300 to 1e300")?;
        Self::new(alpha, beta)
    }

    /// Draws a number.
    #[inline]
    pub fn sample(&self, stream: &mut Stream) -> f64 {
        let mut parts = [self.alpha.factor(stream), self.beta.factor(stream)];
        if self.alpha.has_exponent() || self.beta.has_exponent() {
            // Only the difference matters, so the two parts cannot both underflow.
            let difference = self.alpha.exponent(stream) - self.beta.exponent(stream);
            parts[usize::from(difference > 0.0)] *= exp(-difference.abs());
        }
        // The smaller share has all its digits, so a draw near 1 is rounded only once.
        let smaller = usize::from(parts[1] < parts[0]);
        (smaller as f64 - parts[smaller] / (parts[0] + parts[1])).abs()
    }
}
