//! The lognormal distribution.

use worldfan_core::Stream;
use worldfan_float::{exp, ln, ln_1p};

use crate::error::{Check, DistributionError, NO_OVERFLOW};
use crate::ziggurat::{NORMAL_REACH, standard_normal};

const CHECK: Check = Check("LogNormal");

/// Just under the logarithm of the largest float.
const EXPONENT_MAX: f64 = 709.78;

/// The distribution of a number whose logarithm is normal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LogNormal {
    mu: f64,
    sigma: f64,
}

impl LogNormal {
    /// With the mean `mu` and standard deviation `sigma` of the logarithm. The median is `exp(mu)`.
    #[inline]
    pub fn new(mu: f64, sigma: f64) -> Result<Self, DistributionError> {
        CHECK.finite("mu", mu)?;
        CHECK.number("mu", mu, mu <= EXPONENT_MAX, "be at most 709.78, since it is a logarithm")?;
        CHECK.not_negative("sigma", sigma)?;
        CHECK.number("sigma", sigma, mu + NORMAL_REACH * sigma <= EXPONENT_MAX, NO_OVERFLOW)?;
        Ok(Self { mu, sigma })
    }

    /// With the mean and standard deviation of the numbers themselves.
    #[inline]
    pub fn from_mean_sd(mean: f64, sd: f64) -> Result<Self, DistributionError> {
        CHECK.positive("mean", mean)?;
        CHECK.not_negative("sd", sd)?;
        let variance = ln_1p((sd / mean) * (sd / mean));
        CHECK.number("sd", sd, variance.is_finite(), "be less than 1e154 times the mean")?;
        let (mu, sigma) = (ln(mean) - 0.5 * variance, variance.sqrt());
        CHECK.number("mean", mean, mu + NORMAL_REACH * sigma <= EXPONENT_MAX, NO_OVERFLOW)?;
        Ok(Self { mu, sigma })
    }

    /// Draws a number.
    #[inline(always)]
    pub fn sample(&self, stream: &mut Stream) -> f64 {
        exp(self.mu + self.sigma * standard_normal(stream))
    }
}
