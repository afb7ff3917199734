//! The negative binomial distribution.

use worldfan_core::Stream;

use crate::error::{Check, DistributionError};
use crate::gamma::{Gamma, SHAPE, is_shape, reach};
use crate::poisson::{MEAN_MAX, Poisson};

const CHECK: Check = Check("NegativeBinomial");
const NO_OVERFLOW: &str = "keep draws below 1e18";

/// A Poisson count whose mean is itself drawn from a gamma distribution, so that its variance is
/// above its mean.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NegativeBinomial {
    mean: Gamma,
}

impl NegativeBinomial {
    /// The failures before `r` successes, each of which has the chance `p`. The mean is
    /// `r * (1 - p) / p`, and `r` need not be whole.
    #[inline]
    pub fn new(r: f64, p: f64) -> Result<Self, DistributionError> {
        CHECK.number("r", r, is_shape(r), SHAPE)?;
        CHECK.number("p", p, p > 0.0 && p <= 1.0, "be above 0 and at most 1")?;
        let scale = (1.0 - p) / p;
        CHECK.number("p", p, reach(r, scale) <= MEAN_MAX, NO_OVERFLOW)?;
        Ok(Self { mean: Gamma::unchecked(r, scale) })
    }

    /// With this mean, and a standard deviation above its square root.
    #[inline]
    pub fn from_mean_sd(mean: f64, sd: f64) -> Result<Self, DistributionError> {
        CHECK.positive("mean", mean)?;
        CHECK.number("mean", mean, mean < MEAN_MAX / 2.0, NO_OVERFLOW)?;
        CHECK.positive("sd", sd)?;
        let scale = (sd * sd - mean) / mean;
        CHECK.number("sd", sd, scale > 0.0, "be above sqrt(mean), which is a Poisson count's")?;
        let shape = mean / scale;
        CHECK.number("sd", sd, reach(shape, scale) <= MEAN_MAX, NO_OVERFLOW)?;
        CHECK.number("sd", sd, is_shape(shape), "give an r from 1e-300 to 1e300")?;
        Ok(Self { mean: Gamma::unchecked(shape, scale) })
    }

    /// Draws a count.
    #[inline]
    pub fn sample(&self, stream: &mut Stream) -> u64 {
        Poisson::unchecked(self.mean.sample(stream)).sample(stream)
    }
}
