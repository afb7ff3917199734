//! Poisson and binomial counts, by inverting the distribution function at one random number.
//!
//! So among small means, and among large ones, a count rises with its mean and takes the same draws
//! from the stream. Common random numbers depend on both.

use worldfan_core::Stream;
use worldfan_float::normal_cdf;

use crate::mass::mass;
use crate::tail::{Side, Term, Terms};
use crate::unit::{RARE, fine_unit_from};
use crate::ziggurat::standard_normal;

/// The least mean of a [`Large`] count.
pub(crate) const LARGE_MEAN: f64 = 5.0;

/// Above this variance the expansion is as exact as its own rounding, and a search would be long.
const SEARCHED_VARIANCE_MAX: f64 = 1e10;

/// A count of small mean, which is found by adding up chances from 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Small {
    terms: Terms,
    chance_of_zero: f64,
    /// A tail above this gives 0 at once. It is out of reach unless that is easy to predict.
    shortcut: f64,
}

impl Small {
    #[inline]
    pub(crate) fn new(terms: Terms, chance_of_zero: f64) -> Self {
        let shortcut = if chance_of_zero > 0.7 { 1.0 - chance_of_zero + RARE } else { 1.0 };
        Self { terms, chance_of_zero, shortcut }
    }

    /// The count at the quantile of a uniform draw, or of 1 minus it.
    #[inline(always)]
    pub(crate) fn sample(&self, stream: &mut Stream, is_mirrored: bool) -> u64 {
        let bits = stream.bits();
        self.count_at(fine_unit_from(if is_mirrored { !bits } else { bits }, stream))
    }

    /// The least count that is exceeded with a chance of at most `tail`.
    #[inline(always)]
    fn count_at(&self, tail: f64) -> u64 {
        if tail > self.shortcut { 0 } else { self.sum_from_zero(tail) }
    }

    #[inline]
    fn sum_from_zero(&self, tail: f64) -> u64 {
        /// Counts that are tried with no branch, since the end of a loop would be mispredicted.
        const UNROLLED: u32 = 8;
        let (level, mut chance) = (1.0 - tail, self.chance_of_zero);
        if tail < RARE {
            // A sum from 0 has too few digits left here.
            return self.terms.search(Side::Upper, Term { count: 0, chance }, tail);
        }
        let (mut count, mut sum) = (0, chance);
        for next in 1..=UNROLLED {
            count += u32::from(sum < level);
            chance *= self.terms.ratio(1.0 / f64::from(next));
            sum += chance;
        }
        // Rounding errors are far below `RARE`, so this ends.
        while sum < level {
            count += 1;
            chance *= self.terms.ratio(1.0 / f64::from(count));
            sum += chance;
        }
        count.into()
    }
}

/// A count of large mean, which is found from a normal number by Cornish and Fisher's expansion,
/// as in Giles's inverse Poisson. Where the expansion's error could change it, a search decides.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Large {
    /// The mean's whole part. It is kept apart because a float cannot hold every large count.
    whole: u64,
    fraction: f64,
    /// The count less `whole`, as a cubic in the normal number, from the lowest power up.
    cubic: [f64; 4],
    /// The scale of the cubic's error.
    error: f64,
    /// A binomial count's `n` and `p`.
    binomial: Option<(u64, f64)>,
}

impl Large {
    /// With the mean `whole + fraction`. A Poisson count is a binomial one whose `p` is 0.
    #[inline]
    pub(crate) fn new(whole: u64, fraction: f64, mean: f64, binomial: Option<(u64, f64)>) -> Self {
        let p = binomial.map_or(0.0, |(_, p)| p);
        let (variance, skew, pq) = (mean * (1.0 - p), (1.0 - 2.0 * p) * (1.0 / 6.0), p * (1.0 - p));
        let (sd, inverse) = (variance.sqrt(), 1.0 / variance);
        let step = sd * (inverse * (1.0 / 72.0));
        let cubic =
            [fraction - skew, sd + (14.0 * pq - 2.0) * step, skew, -(1.0 + 2.0 * pq) * step];
        let error = if variance < SEARCHED_VARIANCE_MAX { inverse } else { 0.0 };
        Self { whole, fraction, cubic, error, binomial }
    }

    /// The count at the quantile of a normal draw, or of minus it.
    #[inline(always)]
    pub(crate) fn sample(&self, stream: &mut Stream, is_mirrored: bool) -> u64 {
        let normal = standard_normal(stream);
        self.count_at(if is_mirrored { -normal } else { normal })
    }

    #[inline(always)]
    fn count_at(&self, normal: f64) -> u64 {
        // Adding this rounds to a whole number, which is then in the sum's lowest bits.
        const ROUNDER: f64 = (3_u64 << 51) as f64;
        let ([a, b, c, d], square) = (self.cubic, normal * normal);
        let offset = (a + b * normal) + square * (c + d * normal);
        let error = self.error * (0.025 + square * (0.0125 + square * 0.01));
        let rounded = offset + ROUNDER;
        let is_sure = (offset - (rounded - ROUNDER)).abs() + error <= 0.5;
        let offset = rounded.to_bits().wrapping_sub(ROUNDER.to_bits()) as i64;
        let greatest = self.binomial.map_or(u64::MAX, |(n, _)| n);
        let count = self.whole.saturating_add_signed(offset).min(greatest);
        if is_sure { count } else { self.search(count, normal) }
    }

    #[cold]
    fn search(self, count: u64, normal: f64) -> u64 {
        let excess = count.wrapping_sub(self.whole) as i64 as f64 - self.fraction;
        let chance = mass(self.binomial.map(|(n, _)| n), count, excess);
        let terms = match self.binomial {
            Some((n, p)) => Terms::binomial(n, p),
            None => Terms::poisson(self.whole as f64 + self.fraction),
        };
        let side = if normal < 0.0 { Side::Lower } else { Side::Upper };
        terms.search(side, Term { count, chance }, normal_cdf(-normal.abs()))
    }
}

#[cfg(test)]
mod tests {
    use worldfan_float::normal_quantile;

    use super::*;

    fn large(mean: f64, n: Option<u64>) -> Large {
        Large::new(mean as u64, mean.fract(), mean, n.map(|n| (n, mean / n as f64)))
    }

    /// Each is mpmath's chance of more than the count.
    #[test]
    fn far_tails_of_small_means_are_exact() {
        let poisson = |mean: f64| Small::new(Terms::poisson(mean), (-mean).exp());
        for (small, count, tail) in [
            (poisson(1e-12), 0, 1e-12),
            (poisson(0.001), 2, 1.6654171665e-10),
            (poisson(0.001), 40, 2.9863941151e-173),
            (poisson(0.7), 25, 1.1866453585e-31),
            (Small::new(Terms::binomial(18, 0.25), 0.75_f64.powi(18)), 17, 0.25_f64.powi(18)),
            (
                Small::new(Terms::binomial(1 << 60, 3.0 / (1_u64 << 60) as f64), (-3.0_f64).exp()),
                100,
                8.4139390632e-114,
            ),
        ] {
            assert_eq!(small.count_at(tail * (1.0 + 1e-9)), count);
            assert_eq!(small.count_at(tail * (1.0 - 1e-9)), count + 1);
        }
    }

    /// Each is mpmath's normal number at the chance of at most the count.
    #[test]
    fn far_tails_of_large_means_are_exact() {
        for (mean, n, count, normal) in [
            (5.0, None, 0, -2.4709386372615882),
            (5.0, None, 60, 13.851131464860972),
            (800.0, None, 500, -11.374647272535496),
            (800.0, None, 1_150, 11.626448197240546),
            (1_000_000.0, None, 1_011_000, 10.980589746924524),
            (1_000_000_000_000_000.0, None, 1_000_000_300_000_000, 9.486832527245339),
            (1e18, None, 999_999_990_000_000_000, -10.000000016),
            (15.0, Some(30), 29, 6.009353565530744),
            (250.0, Some(1_000), 110, -11.084595068488794),
            (32.0, Some(1_152_921_504_606_846_976), 110, 10.834255364003821),
            (
                2.8823037615171174e17,
                Some(1_152_921_504_606_846_976),
                288_230_381_151_711_744,
                10.753986763659077,
            ),
        ] {
            let step = 1e-12;
            assert_eq!(large(mean, n).count_at(normal - step), count, "{mean}");
            assert_eq!(large(mean, n).count_at(normal + step), count + 1, "{mean}");
        }
    }

    /// A bound on the expansion's error that is too low shows first where one count ends and the
    /// next starts. No sample could be large enough to find that.
    #[test]
    fn every_count_starts_and_ends_where_it_should() {
        let mut mean = LARGE_MEAN;
        while mean < 3000.0 {
            let trials = [0.5, 0.3, 0.1].map(|p| Some((mean / p).ceil() as u64));
            for n in trials.into_iter().chain([None]) {
                let (large, reach) = (large(mean, n), 15.0 * mean.sqrt() + 40.0);
                let counts =
                    (mean - reach) as u64..=n.unwrap_or(u64::MAX).min((mean + reach) as u64);
                let chances: Vec<_> = counts.clone().map(|k| mass(n, k, k as f64 - mean)).collect();
                for (count, split) in counts.zip(1..) {
                    let (below, above) = chances.split_at(split);
                    let [below, above] = [below, above].map(|side| side.iter().sum::<f64>());
                    let end = normal_quantile(below.min(above)).copysign(below - above);
                    if end.abs() < 12.0 {
                        assert_eq!(large.count_at(end - 1e-9), count, "{mean} {n:?}");
                        assert_eq!(large.count_at(end + 1e-9), count + 1, "{mean} {n:?}");
                    }
                }
                let counts = (-120..=120).map(|step| large.count_at(f64::from(step) / 10.0));
                assert!(counts.is_sorted(), "{mean} {n:?}");
            }
            mean *= if mean < 50.0 { 1.01 } else { 1.3 };
        }
    }
}
