//! The exponential function, as 2^(k/256) from a table times a short series in what is left.

use core::f64::consts::LOG2_E;

use crate::polynomial::polynomial;
use crate::tables::{EXP, EXP_M1, EXP_STEP, POWERS_OF_TWO};
use crate::wide::{NAN, Wide, two_to};

/// e to the power `x`, within 0.55 ulps.
#[inline]
pub const fn exp(x: f64) -> f64 {
    exp_wide(Wide::new(x))
}

/// `exp(x) - 1`, within 0.7 ulps even where `x` is near 0.
#[inline]
pub const fn exp_m1(x: f64) -> f64 {
    if x == 0.0 {
        x
    } else if x.abs() < 0.25 {
        x + x * x * polynomial(x, &EXP_M1)
    } else if x.abs() < 50.0 {
        let (scale, excess) = reduce(Wide::new(x));
        let scale = f64::from_bits(scale);
        let Wide { high, low } = Wide::sum(scale, -1.0);
        high + (low + scale * excess)
    } else if x < 0.0 {
        -1.0
    } else {
        exp(x)
    }
}

#[inline]
pub(crate) const fn exp_wide(x: Wide) -> f64 {
    // Below this size, the scale is far from overflow and from the subnormals.
    if x.high.abs() < 690.0 {
        let (scale, excess) = reduce(x);
        let scale = f64::from_bits(scale);
        scale + scale * excess
    } else {
        exp_extreme(x)
    }
}

/// `exp(x)` as `scale * (1 + excess)`. The scale is given by its bits, whose exponent may have
/// wrapped.
#[inline]
const fn reduce(x: Wide) -> (u64, f64) {
    // Adding this rounds to a whole number, which is then in the sum's lowest bits.
    const ROUNDER: f64 = 1.5 * two_to(52);
    let rounded = x.high * (256.0 * LOG2_E) + ROUNDER;
    let (step_bits, steps) = (rounded.to_bits(), rounded - ROUNDER);
    let r = (x.high - steps * EXP_STEP[0]) - steps * EXP_STEP[1] + x.low;
    let (power, error) = POWERS_OF_TWO[(step_bits % 256) as usize];
    let square = r * r;
    let excess = (error + r) + square * ((EXP[0] + r * EXP[1]) + square * EXP[2]);
    (power.wrapping_add(step_bits << 44), excess)
}

#[cold]
const fn exp_extreme(x: Wide) -> f64 {
    if x.high.is_nan() {
        return NAN;
    } else if x.high > 710.0 {
        return f64::INFINITY;
    } else if x.high < -746.0 {
        return 0.0;
    }
    let (scale, excess) = reduce(x);
    if x.high > 0.0 {
        let scale = f64::from_bits(scale.wrapping_sub(1022 << 52));
        return (scale + scale * excess) * two_to(1022);
    }
    let scale = f64::from_bits(scale.wrapping_add(1022 << 52));
    let scaled = Wide::ordered_sum(scale, scale * excess);
    if scaled.high >= 1.0 {
        return scaled.high * two_to(-1022);
    }
    // Adding 1 rounds at the last place of a subnormal, so that the result is rounded only once.
    (Wide::new(1.0).plus(scaled).round() - 1.0) * two_to(-1022)
}
