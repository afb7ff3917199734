//! The binomial distribution.

use worldfan_core::Stream;
use worldfan_float::{exp, ln_1p};

use crate::error::{Check, DistributionError};
use crate::inversion::Inversion;
use crate::mass::Mass;
use crate::rejection::{MEAN_MIN, Rejection};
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
    Inversion(Inversion),
    Rejection(Rejection),
}

impl Binomial {
    /// With `n` trials, each of which succeeds with the chance `p`.
    #[inline]
    pub fn new(n: u64, p: f64) -> Result<Self, DistributionError> {
        Check("Binomial").probability("p", p)?;
        let counts_failures = p > 0.5;
        let p = if counts_failures { 1.0 - p } else { p };
        let (trials, mean) = (n as f64, n as f64 * p);
        let method = if mean < MEAN_MIN {
            let (chance_of_zero, odds) = (exp(trials * ln_1p(-p)), p / (1.0 - p));
            let numerator = (trials + 1.0) * odds;
            Method::Inversion(Inversion { chance_of_zero, numerator, offset: odds, greatest: n })
        } else {
            let (whole, fraction) = exact_mean(n, p);
            Method::Rejection(Rejection::new(whole, fraction, mean * (1.0 - p), p))
        };
        Ok(Self { trials: n, counts_failures, method })
    }

    /// Draws a count.
    #[inline]
    pub fn sample(&self, stream: &mut Stream) -> u64 {
        let trials = self.trials;
        let count = match &self.method {
            Method::Inversion(inversion) => inversion.sample(stream),
            Method::Rejection(rejection) => rejection
                .sample(stream, trials, |count, excess| Mass::binomial(trials, count, excess)),
        };
        if self.counts_failures { trials - count } else { count }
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

    /// Each is mpmath's chance of more than the count.
    #[test]
    fn far_tails_of_small_means_are_exact_and_end_at_n() {
        for (n, p, count, tail) in [
            (30, 0.25, 29, 8.6736173799e-19),
            (1_000_000_000_000_000_000, 3e-18, 100, 8.4139390632e-114),
        ] {
            let Method::Inversion(inversion) = Binomial::new(n, p).unwrap().method else {
                panic!()
            };
            assert_eq!(inversion.count_with_tail(tail * (1.0 + 1e-9)), count);
            assert_eq!(inversion.count_with_tail(tail * (1.0 - 1e-9)), count + 1);
            assert!(inversion.count_with_tail(1e-300) <= n);
        }
    }

    #[test]
    fn the_mean_keeps_every_digit() {
        assert_eq!(exact_mean(u64::MAX, 0.5), (u64::MAX / 2, 0.5));
        assert_eq!(exact_mean(u64::MAX, 1.0 / (1_u64 << 50) as f64), (16_383, 1.0 - 8.0 * STEP));
        assert_eq!(exact_mean(101, 0.375), (37, 0.875));
    }
}
