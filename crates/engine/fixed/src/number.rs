//! The number type and its arithmetic.

use crate::root::floor_root_narrow;

/// Steps in one whole unit.
pub(crate) const UNIT: i64 = 1 << Fixed::FRACTION_BITS;

/// A number from -32,768 to just under 32,768, in steps of 1/65,536.
///
/// Its operators are the `saturating_` methods, which also serve in a `const`. It can be
/// multiplied and divided by a plain `i32` too.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Fixed(i32);

impl Fixed {
    /// How many of the 32 bits are the fraction.
    pub const FRACTION_BITS: u32 = 16;
    /// 0.
    pub const ZERO: Self = Self(0);
    /// The smallest positive number, 1/65,536.
    pub const STEP: Self = Self(1);
    /// 0.5.
    pub const HALF: Self = Self(UNIT as i32 / 2);
    /// 1.
    pub const ONE: Self = Self(UNIT as i32);
    /// -32,768.
    pub const MIN: Self = Self(i32::MIN);
    /// One step less than 32,768.
    pub const MAX: Self = Self(i32::MAX);

    /// The number that is `bits` steps from zero.
    #[inline]
    pub const fn from_bits(bits: i32) -> Self {
        Self(bits)
    }

    /// The number in steps: what to store or digest.
    #[inline]
    pub const fn to_bits(self) -> i32 {
        self.0
    }

    /// A whole number, saturating.
    #[inline]
    pub const fn from_int(whole: i32) -> Self {
        Self::saturate(whole as i64 * UNIT)
    }

    /// A whole number; `None` if it is out of range.
    #[inline]
    pub const fn checked_from_int(whole: i32) -> Option<Self> {
        Self::fit(whole as i64 * UNIT)
    }

    /// `numerator / denominator`, by the rules of [`saturating_div`](Self::saturating_div).
    /// Only the quotient needs to be in range.
    #[inline]
    pub const fn from_ratio(numerator: i32, denominator: i32) -> Self {
        Self::quotient(numerator as i64 * UNIT, denominator)
    }

    /// The greatest whole number that is not above this one.
    #[inline]
    pub const fn floor_to_int(self) -> i32 {
        self.0 >> Self::FRACTION_BITS
    }

    /// The least whole number that is not below this one.
    #[inline]
    pub const fn ceil_to_int(self) -> i32 {
        ((self.0 as i64 + UNIT - 1) >> Self::FRACTION_BITS) as i32
    }

    /// The nearest whole number, with ties away from zero.
    #[inline]
    pub const fn round_to_int(self) -> i32 {
        ((self.0 as i64 + self.0.signum() as i64 * (UNIT / 2)) / UNIT) as i32
    }

    /// What is left above the floor: from 0 to just under 1, for negative numbers too.
    #[inline]
    pub const fn fraction(self) -> Self {
        Self(self.0 & (UNIT as i32 - 1))
    }

    /// Exactly the same number, for drawing and reports.
    #[inline]
    #[expect(clippy::float_arithmetic, reason = "an exact conversion, which decides nothing")]
    pub const fn to_f64(self) -> f64 {
        self.0 as f64 / UNIT as f64
    }

    /// The magnitude. That of [`MIN`](Self::MIN) is [`MAX`](Self::MAX).
    #[inline]
    pub const fn abs(self) -> Self {
        Self(self.0.saturating_abs())
    }

    /// The magnitude; `None` for [`MIN`](Self::MIN).
    #[inline]
    pub const fn checked_abs(self) -> Option<Self> {
        Self::fit((self.0 as i64).abs())
    }

    /// -1, 0 or 1.
    #[inline]
    pub const fn signum(self) -> Self {
        Self::from_int(self.0.signum())
    }

    /// The negation. That of [`MIN`](Self::MIN) is [`MAX`](Self::MAX).
    #[inline]
    pub const fn saturating_neg(self) -> Self {
        Self(self.0.saturating_neg())
    }

    /// The negation; `None` for [`MIN`](Self::MIN).
    #[inline]
    pub const fn checked_neg(self) -> Option<Self> {
        Self::fit(-(self.0 as i64))
    }

    /// The sum, saturating.
    #[inline]
    pub const fn saturating_add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }

    /// The sum; `None` if it is out of range.
    #[inline]
    pub const fn checked_add(self, other: Self) -> Option<Self> {
        Self::fit(self.0 as i64 + other.0 as i64)
    }

    /// The difference, saturating.
    #[inline]
    pub const fn saturating_sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }

    /// The difference; `None` if it is out of range.
    #[inline]
    pub const fn checked_sub(self, other: Self) -> Option<Self> {
        Self::fit(self.0 as i64 - other.0 as i64)
    }

    /// The product, rounded toward zero and saturating.
    #[inline]
    pub const fn saturating_mul(self, other: Self) -> Self {
        Self::saturate(self.0 as i64 * other.0 as i64 / UNIT)
    }

    /// The product, rounded toward zero; `None` if it is out of range.
    #[inline]
    pub const fn checked_mul(self, other: Self) -> Option<Self> {
        Self::fit(self.0 as i64 * other.0 as i64 / UNIT)
    }

    /// The quotient, rounded toward zero and saturating. Division by zero gives
    /// [`MAX`](Self::MAX), [`MIN`](Self::MIN) or zero, by the sign of `self`.
    #[inline]
    pub const fn saturating_div(self, divisor: Self) -> Self {
        Self::from_ratio(self.0, divisor.0)
    }

    /// The quotient, rounded toward zero; `None` if it is out of range or `divisor` is zero.
    #[inline]
    pub const fn checked_div(self, divisor: Self) -> Option<Self> {
        if divisor.0 == 0 { None } else { Self::fit(self.0 as i64 * UNIT / divisor.0 as i64) }
    }

    /// The greatest number whose exact square is not above this one; 0 for a negative number.
    #[inline]
    pub const fn sqrt(self) -> Self {
        let steps = if self.0 < 0 { 0 } else { self.0 as u64 };
        Self(floor_root_narrow(steps << Self::FRACTION_BITS) as i32)
    }

    /// The [`sqrt`](Self::sqrt); `None` for a negative number.
    #[inline]
    pub const fn checked_sqrt(self) -> Option<Self> {
        if self.0 < 0 { None } else { Some(self.sqrt()) }
    }

    #[inline]
    pub(crate) const fn quotient(steps: i64, divisor: i32) -> Self {
        if divisor == 0 {
            Self::saturate(steps.signum() << 32)
        } else {
            Self::saturate(steps / divisor as i64)
        }
    }

    #[inline]
    pub(crate) const fn saturate(steps: i64) -> Self {
        match Self::fit(steps) {
            Some(number) => number,
            None if steps < 0 => Self::MIN,
            None => Self::MAX,
        }
    }

    #[inline]
    pub(crate) const fn fit(steps: i64) -> Option<Self> {
        if steps as i32 as i64 == steps { Some(Self(steps as i32)) } else { None }
    }
}

impl From<i16> for Fixed {
    #[inline]
    fn from(whole: i16) -> Self {
        Self::from_int(whole.into())
    }
}
