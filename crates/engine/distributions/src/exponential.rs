//! The exponential distribution.

use worldfan_core::Stream;

use crate::error::{Check, DistributionError, NO_OVERFLOW};
use crate::ziggurat::{EXPONENTIAL_REACH, standard_exponential};

const CHECK: Check = Check("Exponential");

/// The time until the next of some events that come at a constant rate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Exponential {
    mean: f64,
}

impl Exponential {
    /// With this many events in a unit of time, so with a mean of `1 / rate`.
    #[inline]
    pub fn new(rate: f64) -> Result<Self, DistributionError> {
        CHECK.positive("rate", rate)?;
        CHECK.number("rate", rate, rate >= EXPONENTIAL_REACH / f64::MAX, NO_OVERFLOW)?;
        Ok(Self { mean: 1.0 / rate })
    }

    /// With this mean, which is also its standard deviation.
    #[inline]
    pub fn from_mean(mean: f64) -> Result<Self, DistributionError> {
        CHECK.not_negative("mean", mean)?;
        CHECK.number("mean", mean, mean <= f64::MAX / EXPONENTIAL_REACH, NO_OVERFLOW)?;
        Ok(Self { mean })
    }

    /// Draws a number.
    #[inline(always)]
    pub fn sample(&self, stream: &mut Stream) -> f64 {
        self.mean * standard_exponential(stream)
    }
}
