//! The normal distribution.

use worldfan_core::Stream;

use crate::error::{Check, DistributionError, NO_OVERFLOW};
use crate::ziggurat::{NORMAL_REACH, standard_normal};

const CHECK: Check = Check("Normal");

/// The normal (Gaussian) distribution.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Normal {
    mean: f64,
    sd: f64,
}

impl Normal {
    /// Mean 0 and standard deviation 1.
    pub const STANDARD: Self = Self { mean: 0.0, sd: 1.0 };

    /// With this mean and standard deviation, which may be 0.
    #[inline]
    pub fn new(mean: f64, sd: f64) -> Result<Self, DistributionError> {
        CHECK.finite("mean", mean)?;
        CHECK.not_negative("sd", sd)?;
        CHECK.number("sd", sd, mean.abs() + NORMAL_REACH * sd <= f64::MAX, NO_OVERFLOW)?;
        Ok(Self { mean, sd })
    }

    /// Draws a number.
    #[inline(always)]
    pub fn sample(&self, stream: &mut Stream) -> f64 {
        self.mean + self.sd * standard_normal(stream)
    }
}
