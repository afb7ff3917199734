//! Exact products.

use crate::Fixed;
use crate::root::floor_root;

/// An exact product of [`Fixed`] numbers, or a sum of them: an `i128` with 32 fraction bits.
///
/// Squared distances are of this type, so two that differ never compare as equal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Wide(i128);

impl Wide {
    /// 0.
    pub const ZERO: Self = Self(0);
    /// A number above every product, to start a search for the nearest.
    pub const MAX: Self = Self(i128::MAX);

    /// The number `bits / 2³²`.
    #[inline]
    pub const fn from_bits(bits: i128) -> Self {
        Self(bits)
    }

    /// The number times 2³².
    #[inline]
    pub const fn to_bits(self) -> i128 {
        self.0
    }

    /// The floor of the square root, saturating; 0 for a negative number.
    #[inline]
    pub const fn sqrt(self) -> Fixed {
        match self.checked_sqrt() {
            Some(root) => root,
            None if self.0 < 0 => Fixed::ZERO,
            None => Fixed::MAX,
        }
    }

    /// The floor of the square root; `None` if it is out of range or the number is negative.
    #[inline]
    pub const fn checked_sqrt(self) -> Option<Fixed> {
        if self.0 >> 62 == 0 { Some(Fixed::from_bits(self.sqrt_steps() as i32)) } else { None }
    }

    /// The floor of the square root in [steps](Fixed::STEP), which is never out of range; 0 for
    /// a negative number.
    #[inline]
    pub const fn sqrt_steps(self) -> u64 {
        match self.0 >> 64 {
            0 => floor_root(self.0 as u64) as u64,
            ..0 => 0,
            1.. => (self.0 as u128).isqrt() as u64,
        }
    }
}

impl Fixed {
    /// The exact product.
    #[inline]
    pub const fn wide_mul(self, other: Self) -> Wide {
        Wide::from_bits((self.to_bits() as i64 * other.to_bits() as i64) as i128)
    }

    /// The exact square, to compare with [`Vec2::distance_squared`](crate::Vec2::distance_squared).
    #[inline]
    pub const fn squared(self) -> Wide {
        self.wide_mul(self)
    }
}
