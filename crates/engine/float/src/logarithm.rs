//! Logarithms, as one from a table plus a short series in what is left.

use crate::polynomial::polynomial;
use crate::tables::{LN, LN_2, LN_WIDE, LOG2_E, LOG10_E, LOGARITHMS};
use crate::wide::{NAN, Wide, leading_half, two_to};

/// The natural logarithm, within 0.51 ulps. It is -∞ at 0 and NaN below.
#[inline]
pub const fn ln(x: f64) -> f64 {
    if is_positive_normal(x) { ln_of_bits(x.to_bits()).round() } else { ln_extreme(x) }
}

/// `ln(1 + x)`, within 0.51 ulps even where `x` is near 0.
#[inline]
pub const fn ln_1p(x: f64) -> f64 {
    if x == 0.0 {
        return x;
    } else if x.abs() < two_to(-8) {
        return x + series(x);
    }
    let sum = Wide::sum(1.0, x);
    if !is_positive_normal(sum.high) {
        return ln_extreme(sum.high);
    }
    let Wide { high, low } = ln_of_bits(sum.high.to_bits());
    high + (low + sum.low / sum.high)
}

/// The logarithm to base 2, within 0.51 ulps, so it is exact at a power of 2.
#[inline]
pub const fn log2(x: f64) -> f64 {
    ln_times(x, LOG2_E)
}

/// The logarithm to base 10, within 0.51 ulps, so it is exact at a power of 10.
#[inline]
pub const fn log10(x: f64) -> f64 {
    ln_times(x, LOG10_E)
}

#[inline]
const fn ln_times(x: f64, factor: [f64; 2]) -> f64 {
    if x > 0.0 && x < f64::INFINITY {
        ln_wide(x).times_wide(Wide::of_parts(factor)).round()
    } else {
        ln_extreme(x)
    }
}

/// The logarithm of a positive finite number, to about 67 bits.
#[inline]
pub(crate) const fn ln_wide(x: f64) -> Wide {
    let (base, r) = reduce(if is_positive_normal(x) { x.to_bits() } else { subnormal_bits(x) });
    let linear = Wide::ordered_sum(base.high, r);
    // The square's leading part is exact, and the rest of it is small.
    let r_high = leading_half(r);
    let quadratic = Wide::ordered_sum(linear.high, -0.5 * r_high * r_high);
    let rest = r * r * r * polynomial(r, &LN_WIDE) - 0.5 * (r - r_high) * (r + r_high);
    Wide::ordered_sum(quadratic.high, (base.low + linear.low + quadratic.low) + rest)
}

#[inline]
const fn is_positive_normal(x: f64) -> bool {
    (x.to_bits() >> 52).wrapping_sub(1) < 0x7fe
}

/// The bits that a subnormal would have if exponents went below 0.
#[inline]
const fn subnormal_bits(x: f64) -> u64 {
    (x * two_to(52)).to_bits().wrapping_sub(52 << 52)
}

#[cold]
const fn ln_extreme(x: f64) -> f64 {
    if x == 0.0 {
        f64::NEG_INFINITY
    } else if x == f64::INFINITY {
        x
    } else if x > 0.0 {
        ln_of_bits(subnormal_bits(x)).round()
    } else {
        NAN
    }
}

#[inline]
const fn ln_of_bits(bits: u64) -> Wide {
    let (base, r) = reduce(bits);
    let Wide { high, low } = Wide::ordered_sum(base.high, r);
    Wide { high, low: (low + base.low) + series(r) }
}

/// `ln(x)` as `base + ln(1 + r)`, with `r` exact. Near 1 the base is 0, so nothing cancels.
#[inline]
const fn reduce(bits: u64) -> (Wide, f64) {
    // About √½, and half a row of the table away from a multiple of a row.
    const LEAST_MANTISSA: u64 = 0x3fe6_b000_0000_0000;
    let offset = bits.wrapping_sub(LEAST_MANTISSA);
    let exponent = (offset as i64 >> 52) as f64;
    let mantissa = f64::from_bits(bits.wrapping_sub(offset & (u64::MAX << 52)));
    let [inverse, high, low] = LOGARITHMS[((offset >> 45) % 128) as usize];
    let leading = leading_half(mantissa);
    let r = (leading * inverse - 1.0) + (mantissa - leading) * inverse;
    (Wide { high: exponent * LN_2[0] + high, low: exponent * LN_2[1] + low }, r)
}

/// `ln(1 + r) - r`, in pairs of terms that the processor can work on at once.
#[inline]
const fn series(r: f64) -> f64 {
    let square = r * r;
    let upper = (LN[2] + r * LN[3]) + square * (LN[4] + r * LN[5]);
    square * (LN[0] + r * LN[1]) + (square * square) * upper
}
