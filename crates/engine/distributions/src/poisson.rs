//! The Poisson distribution.

use worldfan_core::Stream;
use worldfan_float::exp;

use crate::error::{Check, DistributionError};
use crate::inversion::Inversion;
use crate::mass::Mass;
use crate::rejection::{MEAN_MIN, Rejection};

pub(crate) const MEAN_MAX: f64 = 1e18;

/// The number of independent events in a period, such as claims in a year.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Poisson(Method);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Method {
    Inversion(Inversion),
    Rejection(Rejection),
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
        Self(if mean < MEAN_MIN {
            let chance_of_zero = exp(-mean);
            Method::Inversion(Inversion {
                chance_of_zero,
                numerator: mean,
                offset: 0.0,
                greatest: u64::MAX,
            })
        } else {
            let whole = mean as i64;
            Method::Rejection(Rejection::new(whole as u64, mean - whole as f64, mean, 0.0))
        })
    }

    /// Draws a count.
    #[inline]
    pub fn sample(&self, stream: &mut Stream) -> u64 {
        match &self.0 {
            Method::Inversion(inversion) => inversion.sample(stream),
            Method::Rejection(rejection) => rejection.sample(stream, u64::MAX, Mass::poisson),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each is mpmath's chance of more than the count.
    #[test]
    fn far_tails_of_small_means_are_exact() {
        for (mean, count, tail) in [
            (1e-12, 0, 1e-12),
            (0.001, 2, 1.6654171665e-10),
            (0.001, 40, 2.9863941151e-173),
            (0.7, 25, 1.1866453585e-31),
            (9.99, 30, 7.8143385479e-8),
            (9.99, 200, 2.4888475669e-181),
        ] {
            let Method::Inversion(inversion) = Poisson::unchecked(mean).0 else { panic!() };
            assert_eq!(inversion.count_with_tail(tail * (1.0 + 1e-9)), count);
            assert_eq!(inversion.count_with_tail(tail * (1.0 - 1e-9)), count + 1);
        }
    }
}
