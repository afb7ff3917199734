//! The binomial distribution.

use worldfan_core::Stream;
use worldfan_float::{exp, ln_1p};

use crate::count::{LARGE_MEAN, Large, Small};
use crate::error::{Check, DistributionError};
use crate::tail::Terms;
use crate::unit::STEP;

/// The number of successes in some independent trials.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Binomial {
    trials: u64,
    /// The methods count whichever of successes and failures is rarer.
    counts_failures: bool,
    method: Method,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Method {
    Small(Small),
    Large(Large),
}

impl Binomial {
    /// With `n` trials, each of which succeeds with the chance `p`.
    #[inline]
    pub fn new(n: u64, p: f64) -> Result<Self, DistributionError> {
        Check("Binomial").probability("p", p)?;
        let counts_failures = p > 0.5;
        let p = if counts_failures { 1.0 - p } else { p };
        let mean = n as f64 * p;
        let method = if mean < LARGE_MEAN {
            Method::Small(Small::new(Terms::binomial(n, p), exp(n as f64 * ln_1p(-p))))
        } else {
            let (whole, fraction) = exact_mean(n, p);
            Method::Large(Large::new(whole, fraction, mean, Some((n, p))))
        };
        Ok(Self { trials: n, counts_failures, method })
    }

    /// Draws a count.
    #[inline(always)]
    pub fn sample(&self, stream: &mut Stream) -> u64 {
        let count = match &self.method {
            Method::Small(small) => small.sample(stream, self.counts_failures),
            Method::Large(large) => large.sample(stream, self.counts_failures),
        };
        if self.counts_failures { self.trials - count } else { count }
    }
}

/// The whole part and the fraction of `n * p`, which is at least 1, with `p` at most a half.
#[inline]
fn exact_mean(n: u64, p: f64) -> (u64, f64) {
    let mantissa = (p.to_bits() & ((1 << 52) - 1)) | (1 << 52);
    let places = 1075 - (p.to_bits() >> 52);
    let steps = (u128::from(n) * u128::from(mantissa)) >> (places - 53);
    ((steps >> 53) as u64, (steps as i64 & ((1 << 53) - 1)) as f64 * STEP)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mean_keeps_every_digit() {
        assert_eq!(exact_mean(u64::MAX, 0.5), (u64::MAX / 2, 0.5));
        assert_eq!(exact_mean(u64::MAX, 1.0 / (1_u64 << 50) as f64), (16_383, 1.0 - 8.0 * STEP));
        assert_eq!(exact_mean(101, 0.375), (37, 0.875));
    }
}
