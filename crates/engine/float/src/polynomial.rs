//! Polynomials, with their coefficients from the lowest power up.

use crate::wide::Wide;

/// Horner's rule.
#[inline]
pub(crate) const fn polynomial(x: f64, coefficients: &[f64]) -> f64 {
    let mut power = coefficients.len() - 1;
    let mut sum = coefficients[power];
    while power > 0 {
        power -= 1;
        sum = sum * x + coefficients[power];
    }
    sum
}

/// A polynomial whose first two coefficients are the two parts of its constant.
#[inline]
pub(crate) const fn wide_polynomial(x: f64, coefficients: &[f64]) -> Wide {
    let (constant, rest) = coefficients.split_at(2);
    Wide::sum(constant[0], constant[1] + x * polynomial(x, rest))
}

/// Which half of a binade holds `x`, counted from `first`, and the middle of that half.
#[inline]
pub(crate) const fn piece(x: f64, first: f64) -> (usize, f64) {
    let half = x.to_bits() >> 51;
    ((half - (first.to_bits() >> 51)) as usize, f64::from_bits((half << 51) | (1 << 50)))
}
