//! Conversions between [`Fixed`], [`Fixed64`] and [`Wide`]. Each holds all of those before it.

use crate::{Fixed, Fixed64, Wide};

impl Fixed {
    /// The same number. Unlike `From`, this serves in a `const`.
    #[inline]
    pub const fn to_fixed64(self) -> Fixed64 {
        Fixed64::from_bits(self.to_bits() as i64 * Self::UNIT)
    }
}

impl Fixed64 {
    /// The number rounded toward zero, saturating.
    #[inline]
    pub const fn to_fixed(self) -> Fixed {
        Fixed::saturate(self.to_bits() / Fixed::UNIT)
    }

    /// The number rounded toward zero; `None` if it is out of range.
    #[inline]
    pub const fn checked_to_fixed(self) -> Option<Fixed> {
        Fixed::fit(self.to_bits() / Fixed::UNIT)
    }
}

impl Wide {
    /// The number rounded toward zero, saturating.
    #[inline]
    pub const fn to_fixed(self) -> Fixed {
        match self.checked_to_fixed() {
            Some(number) => number,
            None if self.to_bits() < 0 => Fixed::MIN,
            None => Fixed::MAX,
        }
    }

    /// The number rounded toward zero; `None` if it is out of range.
    #[inline]
    pub const fn checked_to_fixed(self) -> Option<Fixed> {
        match self.checked_to_fixed64() {
            Some(number) => number.checked_to_fixed(),
            None => None,
        }
    }

    /// The same number, saturating.
    #[inline]
    pub const fn to_fixed64(self) -> Fixed64 {
        Fixed64::saturate(self.to_bits())
    }

    /// The same number; `None` if it is out of range.
    #[inline]
    pub const fn checked_to_fixed64(self) -> Option<Fixed64> {
        Fixed64::fit(self.to_bits())
    }
}

impl From<Fixed> for Fixed64 {
    #[inline]
    fn from(number: Fixed) -> Self {
        number.to_fixed64()
    }
}

impl From<Fixed> for Wide {
    #[inline]
    fn from(number: Fixed) -> Self {
        number.wide_mul(Fixed::ONE)
    }
}

impl From<Fixed64> for Wide {
    #[inline]
    fn from(number: Fixed64) -> Self {
        Self::from_bits(number.to_bits().into())
    }
}
