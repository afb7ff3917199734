//! The sine and cosine. Angles of any size are reduced in integers (Payne and Hanek's method).

use core::f64::consts::FRAC_PI_4;

use crate::polynomial::polynomial;
use crate::tables::{COS, SIN, TWO_OVER_PI};
use crate::wide::{NAN, Wide, two_to};

/// The sine of an angle in radians, within 0.8 ulps for any finite angle.
pub const fn sin(x: f64) -> f64 {
    if !x.is_finite() {
        return NAN;
    }
    let (quadrant, angle) = reduce(x.abs());
    sine_from(quadrant + 2 * x.is_sign_negative() as u32, angle)
}

/// The cosine of an angle in radians, within 0.8 ulps for any finite angle.
pub const fn cos(x: f64) -> f64 {
    if !x.is_finite() {
        return NAN;
    }
    let (quadrant, angle) = reduce(x.abs());
    sine_from(quadrant + 1, angle)
}

/// The sine of `quadrant` right angles plus `angle`.
#[inline]
const fn sine_from(quadrant: u32, Wide { high, low }: Wide) -> f64 {
    let square = high * high;
    let value = if quadrant.is_multiple_of(2) {
        high + (high * square * polynomial(square, &SIN) + low * (1.0 - 0.5 * square))
    } else {
        let leading = Wide::ordered_sum(1.0, -0.5 * square);
        leading.high + (leading.low + (square * square * polynomial(square, &COS) - high * low))
    };
    if quadrant % 4 < 2 { value } else { -value }
}

/// A positive angle as a number of right angles, modulo 4, and a rest within π/4 of 0.
#[inline]
const fn reduce(x: f64) -> (u32, Wide) {
    /// π/2 in steps of 2^-63.
    const RIGHT_ANGLE: u128 = 0xc90f_daa2_2168_c235;
    if x <= FRAC_PI_4 {
        return (0, Wide::new(x));
    }
    let mantissa = ((x.to_bits() & ((1 << 52) - 1)) | (1 << 52)) as u128;
    // Earlier digits of 2/π would only add whole turns.
    let start = (x.to_bits() >> 52) as usize - 1013;
    let upper = (digits(start) << 64) | digits(start + 64);
    // Right angles, in steps of 2^-126. No float is nearer to a whole number of them than 2^-62.
    let angle = mantissa.wrapping_mul(upper).wrapping_add((mantissa * digits(start + 128)) >> 64);
    let quadrant = (angle.wrapping_add(1 << 125) >> 126) as u32;
    let rest = (angle << 2) as i128;
    let zeros = rest.unsigned_abs().leading_zeros();
    let radians = (((rest.unsigned_abs() << zeros) >> 64) * RIGHT_ANGLE) >> 22;
    let (high, low) = ((radians >> 53) as i64 as f64, (radians as i64 & ((1 << 53) - 1)) as f64);
    let unit = two_to(-52 - zeros as i32) * rest.signum() as i32 as f64;
    (quadrant, Wide::ordered_sum(high * unit, low * unit * two_to(-53)))
}

/// The 64 bits of the table of 2/π from bit `start` on.
#[inline]
const fn digits(start: usize) -> u128 {
    let pair = ((TWO_OVER_PI[start / 64] as u128) << 64) | TWO_OVER_PI[start / 64 + 1] as u128;
    (pair << (start % 64)) >> 64
}
