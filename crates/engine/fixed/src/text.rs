//! Decimal text, read and written without floats.

use core::fmt;
use core::str::FromStr;

use crate::Fixed;
use crate::number::UNIT;

/// Decimal places that hold any number exactly: a step is 5¹⁶ / 10¹⁶.
const PLACES: u32 = Fixed::FRACTION_BITS;
const PRINTED_PLACES_MAX: usize = 32;
const WHOLE_DIGITS_MAX: usize = 5;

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

/// Why a text is not a [`Fixed`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseFixedError {
    /// It is not a sign, digits and at most one point.
    #[error("expected a plain decimal number, such as -12.5")]
    Malformed,
    /// It rounds to a number beyond [`Fixed::MIN`] or [`Fixed::MAX`].
    #[error("the number must be from -32768 to 32767.99998")]
    OutOfRange,
}

impl Fixed {
    /// Reads a decimal of any length, such as `-12.5`, `+3` or `.25`, to the nearest step, with
    /// ties away from zero. Spaces, separators and exponents are refused.
    pub const fn parse(text: &str) -> Result<Self, ParseFixedError> {
        let (sign, digits) = match text.as_bytes() {
            [b'-', rest @ ..] => (-1, rest),
            [b'+', rest @ ..] | rest => (1, rest),
        };
        if matches!(digits, [] | [b'.']) {
            return Err(ParseFixedError::Malformed);
        }
        // Every tie has 17 places, so later digits cannot change the rounding.
        let (mut whole, mut fraction, mut place) = (0, 0, 10_i64.pow(PLACES));
        let (mut index, mut is_past_point) = (0, false);
        while index < digits.len() {
            let digit = digits[index] as i64 - b'0' as i64;
            match (digits[index], is_past_point) {
                (b'.', false) => is_past_point = true,
                (b'0'..=b'9', false) if whole < UNIT => whole = whole * 10 + digit,
                // Already out of range, but the rest may yet be malformed.
                (b'0'..=b'9', false) => {}
                (b'0'..=b'9', true) => (fraction, place) = (fraction + digit * place, place / 10),
                _ => return Err(ParseFixedError::Malformed),
            }
            index += 1;
        }
        let half_steps = fraction / 5_i64.pow(PLACES + 1);
        match Self::fit(sign * (whole * UNIT + (half_steps + 1) / 2)) {
            Some(number) => Ok(number),
            None => Err(ParseFixedError::OutOfRange),
        }
    }
}

impl FromStr for Fixed {
    type Err = ParseFixedError;

    fn from_str(text: &str) -> Result<Self, ParseFixedError> {
        Self::parse(text)
    }
}

/// Prints the exact value, which parses back to the same number.
///
/// A precision (at most 32) rounds to nearest, with ties away from zero. Five places are enough
/// to parse back.
impl fmt::Display for Fixed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let exact_places = PLACES.saturating_sub(self.to_bits().trailing_zeros()) as usize;
        let places = formatter.precision().unwrap_or(exact_places).min(PRINTED_PLACES_MAX);
        let nonzero_places = places.min(exact_places);
        let scaled = u128::from(self.to_bits().unsigned_abs()) * 10_u128.pow(nonzero_places as u32);
        let mut digits = (scaled + UNIT as u128 / 2) >> Self::FRACTION_BITS;

        let mut text = [b'0'; WHOLE_DIGITS_MAX + 1 + PRINTED_PLACES_MAX];
        let point = WHOLE_DIGITS_MAX;
        text[point] = b'.';
        for index in (0..=point + nonzero_places).rev().filter(|&index| index != point) {
            text[index] += (digits % 10) as u8;
            digits /= 10;
        }
        let start = text[..point - 1].iter().take_while(|&&digit| digit == b'0').count();
        let end = if places == 0 { point } else { point + 1 + places };
        let text = str::from_utf8(&text[start..end]).map_err(|_| fmt::Error)?;
        formatter.pad_integral(self.to_bits() >= 0, "", text)
    }
}

impl fmt::Debug for Fixed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
