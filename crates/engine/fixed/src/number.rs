//! The two number types and their arithmetic.

use crate::exponential::{exp_steps, ln_steps};
use crate::root::{root_steps_32, root_steps_64};

/// A number from -32,768 to just under 32,768, in steps of 1/65,536.
///
/// Its operators are the `saturating_` methods, which also serve in a `const`. It can be
/// multiplied and divided by a plain `i32` too.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Fixed(i32);

/// A number from -2,147,483,648 to just under 2,147,483,648, in steps of 2⁻³², about 2.3e-10.
///
/// Its operators are the `saturating_` methods, which also serve in a `const`. It can be
/// multiplied and divided by a plain `i64` too.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Fixed64(i64);

/// Implements a number that is stored in `$bits`, computes in `$double` and has a `$half` for its
/// whole part. It is a macro because a `const fn` cannot be generic over integer types.
macro_rules! number {
    ($name:ident, $half:ident, $bits:ident, $double:ident, $root:ident) => {
        impl $name {
            /// How many of the bits are the fraction: half of them.
            pub const FRACTION_BITS: u32 = $bits::BITS / 2;
            /// 0.
            pub const ZERO: Self = Self(0);
            /// The smallest positive number.
            pub const STEP: Self = Self(1);
            /// 0.5.
            pub const HALF: Self = Self(Self::UNIT as $bits / 2);
            /// 1.
            pub const ONE: Self = Self(Self::UNIT as $bits);
            /// The least number.
            pub const MIN: Self = Self($bits::MIN);
            /// The greatest number.
            pub const MAX: Self = Self($bits::MAX);

            /// Steps in one whole unit.
            pub(crate) const UNIT: $double = 1 << Self::FRACTION_BITS;

            /// The number that is `bits` steps from zero.
            #[inline]
            pub const fn from_bits(bits: $bits) -> Self {
                Self(bits)
            }

            /// The number in steps: what to store or digest.
            #[inline]
            pub const fn to_bits(self) -> $bits {
                self.0
            }

            /// A whole number, saturating.
            #[inline]
            pub const fn from_int(whole: $bits) -> Self {
                Self::saturate(whole as $double * Self::UNIT)
            }

            /// A whole number; `None` if it is out of range.
            #[inline]
            pub const fn checked_from_int(whole: $bits) -> Option<Self> {
                Self::fit(whole as $double * Self::UNIT)
            }

            /// `numerator / denominator`, by the rules of [`saturating_div`](Self::saturating_div).
            /// Only the quotient needs to be in range.
            #[inline]
            pub const fn from_ratio(numerator: $bits, denominator: $bits) -> Self {
                Self::quotient(numerator as $double * Self::UNIT, denominator)
            }

            /// The greatest whole number that is not above this one.
            #[inline]
            pub const fn floor_to_int(self) -> $bits {
                self.0 >> Self::FRACTION_BITS
            }

            /// The least whole number that is not below this one.
            #[inline]
            pub const fn ceil_to_int(self) -> $bits {
                ((self.0 as $double + Self::UNIT - 1) >> Self::FRACTION_BITS) as $bits
            }

            /// The nearest whole number, with ties away from zero.
            #[inline]
            pub const fn round_to_int(self) -> $bits {
                ((self.0 as $double + self.0.signum() as $double * (Self::UNIT / 2)) / Self::UNIT)
                    as $bits
            }

            /// What is left above the floor: from 0 to just under 1, for negative numbers too.
            #[inline]
            pub const fn fraction(self) -> Self {
                Self(self.0 & (Self::UNIT as $bits - 1))
            }

            /// The nearest float, for drawing and reports. It is exact up to ±2,097,152, and so
            /// for every [`Fixed`].
            #[inline]
            #[expect(clippy::float_arithmetic, reason = "a conversion, which decides nothing")]
            pub const fn to_f64(self) -> f64 {
                self.0 as f64 / Self::UNIT as f64
            }

            /// The magnitude. That of [`MIN`](Self::MIN) is [`MAX`](Self::MAX).
            #[inline]
            pub const fn abs(self) -> Self {
                Self(self.0.saturating_abs())
            }

            /// The magnitude; `None` for [`MIN`](Self::MIN).
            #[inline]
            pub const fn checked_abs(self) -> Option<Self> {
                Self::fit((self.0 as $double).abs())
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
                Self::fit(-(self.0 as $double))
            }

            /// The sum, saturating.
            #[inline]
            pub const fn saturating_add(self, other: Self) -> Self {
                Self(self.0.saturating_add(other.0))
            }

            /// The sum; `None` if it is out of range.
            #[inline]
            pub const fn checked_add(self, other: Self) -> Option<Self> {
                Self::fit(self.0 as $double + other.0 as $double)
            }

            /// The difference, saturating.
            #[inline]
            pub const fn saturating_sub(self, other: Self) -> Self {
                Self(self.0.saturating_sub(other.0))
            }

            /// The difference; `None` if it is out of range.
            #[inline]
            pub const fn checked_sub(self, other: Self) -> Option<Self> {
                Self::fit(self.0 as $double - other.0 as $double)
            }

            /// The product, rounded toward zero and saturating.
            #[inline]
            pub const fn saturating_mul(self, other: Self) -> Self {
                Self::saturate(self.0 as $double * other.0 as $double / Self::UNIT)
            }

            /// The product, rounded toward zero; `None` if it is out of range.
            #[inline]
            pub const fn checked_mul(self, other: Self) -> Option<Self> {
                Self::fit(self.0 as $double * other.0 as $double / Self::UNIT)
            }

            /// The quotient, rounded toward zero and saturating. Division by zero gives
            /// [`MAX`](Self::MAX), [`MIN`](Self::MIN) or zero, by the sign of `self`.
            #[inline]
            pub const fn saturating_div(self, divisor: Self) -> Self {
                Self::from_ratio(self.0, divisor.0)
            }

            /// The quotient, rounded toward zero; `None` if it is out of range or `divisor` is 0.
            #[inline]
            pub const fn checked_div(self, divisor: Self) -> Option<Self> {
                if divisor.0 == 0 {
                    None
                } else {
                    Self::fit(self.0 as $double * Self::UNIT / divisor.0 as $double)
                }
            }

            /// The greatest number whose exact square is not above this one; 0 for a negative
            /// number.
            #[inline]
            pub const fn sqrt(self) -> Self {
                let steps = if self.0 < 0 { 0 } else { self.0 as u64 };
                Self($root(steps) as $bits)
            }

            /// The [`sqrt`](Self::sqrt); `None` for a negative number.
            #[inline]
            pub const fn checked_sqrt(self) -> Option<Self> {
                if self.0 < 0 { None } else { Some(self.sqrt()) }
            }

            /// e to the power of this number, saturating. It never decreases, and is within
            /// [the stated error](crate#exp-and-ln).
            #[inline]
            pub const fn exp(self) -> Self {
                match self.checked_exp() {
                    Some(power) => power,
                    None => Self::MAX,
                }
            }

            /// The [`exp`](Self::exp); `None` if it is out of range.
            #[inline]
            pub const fn checked_exp(self) -> Option<Self> {
                let steps = exp_steps::<{ Self::FRACTION_BITS }>(self.0 as i64);
                if steps <= $bits::MAX as u64 { Some(Self(steps as $bits)) } else { None }
            }

            /// The natural logarithm; [`MIN`](Self::MIN) for zero or a negative number. It never
            /// decreases, and is within [the stated error](crate#exp-and-ln).
            #[inline]
            pub const fn ln(self) -> Self {
                match self.checked_ln() {
                    Some(logarithm) => logarithm,
                    None => Self::MIN,
                }
            }

            /// The [`ln`](Self::ln); `None` for zero or a negative number.
            #[inline]
            pub const fn checked_ln(self) -> Option<Self> {
                if self.0 <= 0 {
                    return None;
                }
                Some(Self(ln_steps::<{ Self::FRACTION_BITS }>(self.0 as u64) as $bits))
            }

            #[inline]
            pub(crate) const fn quotient(steps: $double, divisor: $bits) -> Self {
                if divisor == 0 {
                    Self::saturate(steps.signum() << $bits::BITS)
                } else {
                    Self::saturate(steps / divisor as $double)
                }
            }

            #[inline]
            pub(crate) const fn saturate(steps: $double) -> Self {
                match Self::fit(steps) {
                    Some(number) => number,
                    None if steps < 0 => Self::MIN,
                    None => Self::MAX,
                }
            }

            #[inline]
            pub(crate) const fn fit(steps: $double) -> Option<Self> {
                if steps as $bits as $double == steps { Some(Self(steps as $bits)) } else { None }
            }
        }

        impl From<$half> for $name {
            #[inline]
            fn from(whole: $half) -> Self {
                Self::from_int(whole.into())
            }
        }
    };
}
number!(Fixed, i16, i32, i64, root_steps_32);
number!(Fixed64, i32, i64, i128, root_steps_64);
