//! The logarithm of the gamma function.

use crate::logarithm::ln_wide;
use crate::polynomial::{polynomial, wide_polynomial};
use crate::tables::{LN_GAMMA, STIRLING};
use crate::wide::{NAN, Wide};

/// ln Γ(x), within 2 ulps. `ln_gamma(n + 1.0)` is the logarithm of n factorial.
///
/// It is +∞ at 0, and NaN below 0, where Γ takes both signs.
pub const fn ln_gamma(x: f64) -> f64 {
    if x.is_nan() || x < 0.0 {
        NAN
    } else if x == 0.0 {
        f64::INFINITY
    } else if x < 0.5 {
        near_two(x).minus(ln_of(Wide::sum(1.0, x))).minus(ln_wide(x)).round()
    } else if x < 1.5 {
        near_two(x - 1.0).minus(ln_wide(x)).round()
    } else if x < 10.0 {
        let (mut x, mut product) = (x, Wide::new(1.0));
        while x > 2.5 {
            x -= 1.0;
            product = product.times(x);
        }
        near_two(x - 2.0).plus(ln_of(product)).round()
    } else {
        stirling(x)
    }
}

/// ln Γ(2 + t). With `t` as a factor, it keeps its precision beside the zeros at 1 and 2.
const fn near_two(t: f64) -> Wide {
    wide_polynomial(t, &LN_GAMMA).times(t)
}

const fn ln_of(x: Wide) -> Wide {
    ln_wide(x.high).plus(Wide::new(x.low / x.high))
}

const fn stirling(x: f64) -> f64 {
    const HALF_LN_TWO_PI: f64 = 0.9189385332046728;
    /// The largest argument whose result is finite.
    const X_MAX: f64 = 2.5599833278516383e305;
    if x > X_MAX {
        return f64::INFINITY;
    }
    let (logarithm, inverse) = (ln_wide(x), 1.0 / x);
    let series = inverse * polynomial(inverse * inverse, &STIRLING);
    let leading = logarithm.minus(Wide::new(1.0)).times(x).minus(logarithm.times(0.5));
    leading.plus(Wide::new(HALF_LN_TWO_PI + series)).round()
}
