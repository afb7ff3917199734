//! The standard normal distribution function and its inverse.

use crate::exponential::exp_wide;
use crate::logarithm::ln_wide;
use crate::polynomial::{piece, wide_polynomial};
use crate::tables::{NORMAL_TAIL, QUANTILE_CENTRE, QUANTILE_TAIL};
use crate::wide::{NAN, Wide};

/// The chance that a standard normal number is at most `x`, within 1.2 ulps.
///
/// For the upper tail use `normal_cdf(-x)`, which keeps the digits that `1.0 - normal_cdf(x)`
/// loses.
pub const fn normal_cdf(x: f64) -> f64 {
    if x.is_nan() {
        return NAN;
    } else if x == 0.0 {
        return 0.5;
    }
    // The tail beyond 39 is below the least subnormal.
    let size = x.abs().min(39.0);
    let (row, middle) = piece(size + 2.0, 2.0);
    let rest = wide_polynomial(size - (middle - 2.0), &NORMAL_TAIL[row]);
    let tail = exp_wide(Wide::product(size, -0.5 * size).plus(rest));
    if x < 0.0 { tail } else { 1.0 - tail }
}

/// The inverse of [`normal_cdf`], within 1 ulp. It is -∞ at 0, +∞ at 1 and NaN outside them.
pub const fn normal_quantile(probability: f64) -> f64 {
    if probability.is_nan() || probability < 0.0 || probability > 1.0 {
        return NAN;
    }
    let (offset, tail) = (probability - 0.5, probability.min(1.0 - probability));
    if tail >= 0.25 {
        return wide_polynomial(offset * offset, &QUANTILE_CENTRE).times(offset).round();
    } else if tail == 0.0 {
        return f64::INFINITY.copysign(offset);
    }
    let Wide { high, low } = ln_wide(tail);
    let (row, middle) = piece(-high, 1.0);
    wide_polynomial((-high - middle) - low, &QUANTILE_TAIL[row]).high.copysign(offset)
}
