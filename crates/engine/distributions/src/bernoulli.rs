//! The Bernoulli distribution.

use worldfan_core::Stream;

use crate::error::{Check, DistributionError};

/// One trial, which succeeds or fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bernoulli {
    /// The chance in steps of 2⁻⁶³, so that certainty fits too.
    threshold: u64,
}

impl Bernoulli {
    /// True with the chance `p`, which is rounded down to a multiple of 2⁻⁶³ (about 10⁻¹⁹).
    #[inline]
    pub fn new(p: f64) -> Result<Self, DistributionError> {
        Check("Bernoulli").probability("p", p)?;
        Ok(Self { threshold: (p * (1_u64 << 63) as f64) as u64 })
    }

    /// Makes a trial, with exactly one draw from the stream.
    #[inline]
    pub fn sample(&self, stream: &mut Stream) -> bool {
        stream.bits() >> 1 < self.threshold
    }
}
