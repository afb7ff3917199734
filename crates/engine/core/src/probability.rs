//! Chances as integers.

/// A chance from 0 to 1 inclusive, in steps of 2⁻³².
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Probability(u64);

impl Probability {
    /// Never.
    pub const ZERO: Self = Self(0);
    /// Always.
    pub const ONE: Self = Self(1 << 32);

    /// `numerator / denominator`, rounded down. A ratio of 1 or more, `n / 0` included, is
    /// [`ONE`](Self::ONE).
    #[inline]
    pub const fn from_ratio(numerator: u32, denominator: u32) -> Self {
        if numerator >= denominator {
            Self::ONE
        } else {
            Self(((numerator as u64) << 32) / denominator as u64)
        }
    }

    /// The number of steps, from 0 to 2³².
    #[inline]
    pub const fn to_bits(self) -> u64 {
        self.0
    }

    #[inline]
    pub(crate) const fn covers(self, draw: u32) -> bool {
        (draw as u64) < self.0
    }
}
