//! The Poisson distribution.

use worldfan_core::Stream;
use worldfan_float::exp;

use crate::count::{LARGE_MEAN, Large, Small};
use crate::error::{Check, DistributionError};
use crate::tail::Terms;

pub(crate) const MEAN_MAX: f64 = 1e18;

/// The number of independent events in a period, such as claims in a year.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Poisson(Method);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Method {
    Small(Small),
    Large(Large),
}

impl Poisson {
    /// With a mean from 0 to 10¹⁸.
    #[inline]
    pub fn new(mean: f64) -> Result<Self, DistributionError> {
        let is_held = (0.0..=MEAN_MAX).contains(&mean);
        Check("Poisson").number("mean", mean, is_held, "be from 0 to 1e18")?;
        Ok(Self::unchecked(mean))
    }

    #[inline]
    pub(crate) fn unchecked(mean: f64) -> Self {
        Self(if mean < LARGE_MEAN {
            Method::Small(Small::new(Terms::poisson(mean), exp(-mean)))
        } else {
            let whole = mean as i64;
            Method::Large(Large::new(whole as u64, mean - whole as f64, mean, None))
        })
    }

    /// Draws a count.
    #[inline(always)]
    pub fn sample(&self, stream: &mut Stream) -> u64 {
        match &self.0 {
            Method::Small(small) => small.sample(stream, false),
            Method::Large(large) => large.sample(stream, false),
        }
    }
}
