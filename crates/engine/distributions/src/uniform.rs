//! The continuous uniform distribution.

use worldfan_core::Stream;

use crate::error::{Check, DistributionError};
use crate::unit::unit;

/// A number anywhere in an interval. For a whole number, use [`Stream::between`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Uniform {
    low: f64,
    width: f64,
    greatest: f64,
}

impl Uniform {
    /// At least 0 and below 1.
    pub const STANDARD: Self = Self { low: 0.0, width: 1.0, greatest: 1.0_f64.next_down() };

    /// At least `low` and below `high`; always `low` if the two are equal.
    #[inline]
    pub fn new(low: f64, high: f64) -> Result<Self, DistributionError> {
        Check("Uniform").interval(low, high)?;
        Ok(Self {
            low,
            width: high - low,
            greatest: if high > low { high.next_down() } else { low },
        })
    }

    /// Draws a number, with exactly one draw from the stream.
    #[inline]
    pub fn sample(&self, stream: &mut Stream) -> f64 {
        // The sum may round up to `high`.
        let value = self.low + self.width * unit(stream);
        if value < self.greatest { value } else { self.greatest }
    }
}
