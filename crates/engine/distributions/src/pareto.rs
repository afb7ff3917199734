//! The Pareto distribution.

use worldfan_core::Stream;
use worldfan_float::exp;

use crate::error::{Check, DistributionError, NO_OVERFLOW};
use crate::ziggurat::{EXPONENTIAL_REACH, standard_exponential};

const CHECK: Check = Check("Pareto");

/// The single-parameter (type I) Pareto: above `x` with the chance `(scale / x)^shape`.
///
/// Subtract `scale` from a draw for the Pareto that starts at 0 (type II, or Lomax).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pareto {
    scale: f64,
    inverse_shape: f64,
}

impl Pareto {
    /// With the least value `scale` and the tail index `shape`. A shape below about 0.1 is
    /// refused, since its draws could overflow.
    #[inline]
    pub fn new(scale: f64, shape: f64) -> Result<Self, DistributionError> {
        CHECK.positive("scale", scale)?;
        CHECK.positive("shape", shape)?;
        let pareto = Self { scale, inverse_shape: 1.0 / shape };
        CHECK.number("shape", shape, pareto.stays_finite(), NO_OVERFLOW)?;
        Ok(pareto)
    }

    /// With this mean and standard deviation. The shape is then above 2.
    #[inline]
    pub fn from_mean_sd(mean: f64, sd: f64) -> Result<Self, DistributionError> {
        CHECK.positive("mean", mean)?;
        CHECK.not_negative("sd", sd)?;
        let inverse_shape = 1.0 / (1.0 + (1.0 + (mean / sd) * (mean / sd)).sqrt());
        let pareto = Self { scale: mean * (1.0 - inverse_shape), inverse_shape };
        CHECK.number("mean", mean, pareto.stays_finite(), NO_OVERFLOW)?;
        Ok(pareto)
    }

    #[inline]
    fn stays_finite(&self) -> bool {
        (self.scale * exp(EXPONENTIAL_REACH * self.inverse_shape)).is_finite()
    }

    /// Draws a number.
    #[inline(always)]
    pub fn sample(&self, stream: &mut Stream) -> f64 {
        self.scale * exp(standard_exponential(stream) * self.inverse_shape)
    }
}
