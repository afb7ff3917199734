//! Powers, as the exponential of a logarithm that is carried in two floats.

use crate::exponential::exp_wide;
use crate::logarithm::ln_wide;
use crate::wide::{NAN, Wide, two_to};

/// `x` to the power `y`, within 0.56 ulps, so a result that a float can hold is exact.
///
/// Zeros, infinities and negative bases give what C's `pow` gives: `powf(x, 0.0)` and
/// `powf(1.0, y)` are always 1, and a negative `x` with a fractional `y` is NaN.
#[inline]
pub const fn powf(x: f64, y: f64) -> f64 {
    if x > 0.0 && x < f64::INFINITY && y.abs() < f64::INFINITY {
        exp_wide(ln_wide(x).times(y))
    } else {
        powf_special(x, y)
    }
}

/// `x` to a whole power, within 0.56 ulps however large the power is.
#[inline]
pub const fn powi(x: f64, power: i32) -> f64 {
    if power == 2 && !x.is_nan() { x * x } else { powf(x, power as f64) }
}

/// The cube root, within 0.56 ulps, so it is exact at a cube.
#[inline]
pub const fn cbrt(x: f64) -> f64 {
    if x.is_nan() {
        NAN
    } else if x == 0.0 || x.is_infinite() {
        x
    } else {
        exp_wide(ln_wide(x.abs()).over(Wide::new(3.0))).copysign(x)
    }
}

const fn powf_special(x: f64, y: f64) -> f64 {
    if y == 0.0 || x == 1.0 {
        return 1.0;
    } else if x.is_nan() || y.is_nan() {
        return NAN;
    }
    // From 2^53 on, every float is even.
    let (size, is_huge) = (x.abs(), y.abs() >= two_to(53));
    let is_whole = is_huge || y as i64 as f64 == y;
    let power = if size == 0.0 || size == f64::INFINITY || (y.is_infinite() && size != 1.0) {
        if (size > 1.0) == (y > 0.0) { f64::INFINITY } else { 0.0 }
    } else if is_whole {
        powf(size, y)
    } else {
        return NAN;
    };
    if is_whole && !is_huge && y as i64 % 2 != 0 { power.copysign(x) } else { power }
}
