//! Poisson and binomial counts of small mean, by a search of the distribution function.

use worldfan_core::Stream;

use crate::unit::{RARE, STEP, fine_unit};

/// A count whose chance of `k` is that of `k - 1` times `numerator / k - offset`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Inversion {
    pub(crate) chance_of_zero: f64,
    pub(crate) numerator: f64,
    pub(crate) offset: f64,
    pub(crate) greatest: u64,
}

impl Inversion {
    #[inline(always)]
    pub(crate) fn sample(&self, stream: &mut Stream) -> u64 {
        self.count_with_tail(fine_unit(stream))
    }

    /// The least count that is exceeded with a chance of at most `tail`.
    #[inline(always)]
    pub(crate) fn count_with_tail(&self, tail: f64) -> u64 {
        if tail < RARE {
            return self.count_with_far_tail(tail);
        }
        // Rounding errors are far below `RARE`, so the search ends.
        let (mut count, mut chance) = (0_u32, self.chance_of_zero);
        let mut rest = (1.0 - tail) - chance;
        while rest > 0.0 {
            count += 1;
            chance *= self.ratio(count);
            rest -= chance;
        }
        count.into()
    }

    /// Sums the tail from its far end, since 1 less the chances below has too few digits.
    #[cold]
    fn count_with_far_tail(&self, tail: f64) -> u64 {
        let (mut count, mut chance) = (0_u32, self.chance_of_zero);
        while u64::from(count) < self.greatest {
            let next = chance * self.ratio(count + 1);
            if next <= tail * STEP {
                break;
            }
            (count, chance) = (count + 1, next);
        }
        let mut sum = chance;
        while sum <= tail && count > 0 {
            chance /= self.ratio(count);
            sum += chance;
            count -= 1;
        }
        count.into()
    }

    #[inline(always)]
    fn ratio(&self, count: u32) -> f64 {
        self.numerator / f64::from(count) - self.offset
    }
}
