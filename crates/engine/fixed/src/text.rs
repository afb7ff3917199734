//! Decimal text, read and written without floats.

use core::fmt;
use core::str::FromStr;

use crate::{Fixed, Fixed64};

const PRINTED_PLACES_MAX: usize = 32;
const WHOLE_DIGITS_MAX: usize = 10;

/// A [`Fixed`](crate::Fixed) constant from a decimal literal, read at compile time.
///
/// ```
/// # use worldfan_fixed::{Fixed, fixed};
/// assert_eq!(fixed!(-1.25), Fixed::from_ratio(-5, 4));
/// ```
///
/// A literal that [`Fixed::parse`](crate::Fixed::parse) refuses does not compile:
///
/// ```compile_fail,E0080
/// let too_far = worldfan_fixed::fixed!(32768);
/// ```
#[macro_export]
macro_rules! fixed {
    ($number:literal) => {
        const {
            match $crate::Fixed::parse(::core::stringify!($number)) {
                ::core::result::Result::Ok(number) => number,
                _ => ::core::panic!("expected a plain decimal from -32768 to 32767.99998"),
            }
        }
    };
}

/// A [`Fixed64`](crate::Fixed64) constant from a decimal literal, read at compile time. A literal
/// that [`Fixed64::parse`](crate::Fixed64::parse) refuses does not compile.
#[macro_export]
macro_rules! fixed64 {
    ($number:literal) => {
        const {
            match $crate::Fixed64::parse(::core::stringify!($number)) {
                ::core::result::Result::Ok(number) => number,
                _ => ::core::panic!(
                    "expected a plain decimal from -2147483648 to 2147483647.9999999998"
                ),
            }
        }
    };
}

/// Defines the text of a number that computes in `$double`.
macro_rules! text {
    ($name:ident, $double:ident, $error:ident, $range:literal) => {
        #[doc = concat!("Why a text is not a [`", stringify!($name), "`].")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
        #[non_exhaustive]
        pub enum $error {
            /// It is not a sign, digits and at most one point.
            #[error("expected a plain decimal number, such as -12.5")]
            Malformed,
            /// It rounds to a number beyond the type's `MIN` or `MAX`.
            #[error("the number must be from {}", $range)]
            OutOfRange,
        }

        impl $name {
            /// Reads a decimal of any length, such as `-12.5`, `+3` or `.25`, to the nearest step,
            /// with ties away from zero. Spaces, separators and exponents are refused.
            pub const fn parse(text: &str) -> Result<Self, $error> {
                let (sign, digits) = match text.as_bytes() {
                    [b'-', rest @ ..] => (-1, rest),
                    [b'+', rest @ ..] | rest => (1, rest),
                };
                if matches!(digits, [] | [b'.']) {
                    return Err($error::Malformed);
                }
                // Every tie has one more place than there are fraction bits, so later digits cannot
                // change the rounding.
                let (mut whole, mut fraction, mut place) =
                    (0, 0, $double::pow(10, Self::FRACTION_BITS));
                let (mut index, mut is_past_point) = (0, false);
                while index < digits.len() {
                    let digit = digits[index] as $double - b'0' as $double;
                    match (digits[index], is_past_point) {
                        (b'.', false) => is_past_point = true,
                        (b'0'..=b'9', false) if whole < Self::UNIT => whole = whole * 10 + digit,
                        // Already out of range, but the rest may yet be malformed.
                        (b'0'..=b'9', false) => {}
                        (b'0'..=b'9', true) => {
                            (fraction, place) = (fraction + digit * place, place / 10)
                        }
                        _ => return Err($error::Malformed),
                    }
                    index += 1;
                }
                let half_steps = fraction / $double::pow(5, Self::FRACTION_BITS + 1);
                match Self::fit(sign * (whole * Self::UNIT + (half_steps + 1) / 2)) {
                    Some(number) => Ok(number),
                    None => Err($error::OutOfRange),
                }
            }
        }

        impl FromStr for $name {
            type Err = $error;

            fn from_str(text: &str) -> Result<Self, $error> {
                Self::parse(text)
            }
        }

        /// Prints the exact value, which parses back to the same number.
        ///
        /// A precision (at most 32) rounds to nearest, with ties away from zero. Enough to parse
        /// back are 5 places for a [`Fixed`], and 10 for a [`Fixed64`].
        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                print(self.to_bits().into(), Self::FRACTION_BITS, formatter)
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, formatter)
            }
        }
    };
}
text!(Fixed, i64, ParseFixedError, "-32768 to 32767.99998");
text!(Fixed64, i128, ParseFixed64Error, "-2147483648 to 2147483647.9999999998");

fn print(steps: i64, fraction_bits: u32, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
    // Each fraction bit takes one decimal place, as 2⁻ⁿ is 5ⁿ / 10ⁿ.
    let exact_places = fraction_bits.saturating_sub(steps.trailing_zeros()) as usize;
    let places = formatter.precision().unwrap_or(exact_places).min(PRINTED_PLACES_MAX);
    let split = |steps: u64| (steps >> fraction_bits, steps & ((1 << fraction_bits) - 1));
    let (mut whole, mut fraction) = split(steps.unsigned_abs());

    let mut text = [b'0'; WHOLE_DIGITS_MAX + 1 + PRINTED_PLACES_MAX];
    let point = WHOLE_DIGITS_MAX;
    text[point] = b'.';
    let decimals = &mut text[point + 1..][..places];
    for decimal in decimals.iter_mut() {
        let (digit, rest) = split(10 * fraction);
        (*decimal, fraction) = (b'0' + digit as u8, rest);
    }
    if 2 * fraction >= 1 << fraction_bits {
        let raised = decimals.iter().rposition(|&decimal| decimal != b'9');
        decimals[raised.map_or(0, |index| index + 1)..].fill(b'0');
        match raised {
            Some(index) => decimals[index] += 1,
            None => whole += 1,
        }
    }
    let start = point - 1 - whole.checked_ilog10().unwrap_or(0) as usize;
    for digit in text[start..point].iter_mut().rev() {
        (*digit, whole) = (b'0' + (whole % 10) as u8, whole / 10);
    }
    let end = if places == 0 { point } else { point + 1 + places };
    let text = str::from_utf8(&text[start..end]).map_err(|_| fmt::Error)?;
    formatter.pad_integral(steps >= 0, "", text)
}
