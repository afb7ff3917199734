//! Zeros, infinities, NaNs, exact results and the edges of overflow.

use std::f64::consts::PI;

use worldfan_float::*;

const INFINITY: f64 = f64::INFINITY;
const NAN: f64 = f64::from_bits(0x7ff8_0000_0000_0000);

fn specials() -> impl Iterator<Item = f64> {
    let odd_nan = f64::from_bits(0x7ff0_0000_0000_0123);
    let whole = [1.0, 2.0, 3.0, 1075.0, 9007199254740991.0, 9007199254740992.0, 1e19, f64::MAX];
    let others = [0.0, 5e-324, f64::MIN_POSITIVE, 1e-200, 0.5, 1.5, INFINITY, NAN, odd_nan];
    whole.into_iter().chain(others).flat_map(|x| [x, -x])
}

/// Holds zeros, infinities and signs to the platform's, and NaNs to the canonical one.
fn agrees(ours: f64, theirs: f64) -> bool {
    let slack = u64::from(theirs.is_normal() && theirs.abs() != 1.0);
    ours.to_bits().abs_diff(if theirs.is_nan() { NAN } else { theirs }.to_bits()) <= slack
}

#[test]
fn special_arguments_give_what_c_gives() {
    for x in specials() {
        assert!(agrees(exp(x), x.exp()), "exp {x:e}");
        assert!(agrees(exp_m1(x), x.exp_m1()), "exp_m1 {x:e}");
        assert!(agrees(ln(x), x.ln()), "ln {x:e}");
        assert!(agrees(ln_1p(x), x.ln_1p()), "ln_1p {x:e}");
        assert!(agrees(sin(x), x.sin()), "sin {x:e}");
        assert!(agrees(cos(x), x.cos()), "cos {x:e}");
        assert!(agrees(log2(x), x.log2()), "log2 {x:e}");
        assert!(agrees(log10(x), x.log10()), "log10 {x:e}");
        assert!(agrees(cbrt(x), x.cbrt()), "cbrt {x:e}");
        assert!(agrees(asin(x), x.asin()), "asin {x:e}");
        assert!(agrees(acos(x), x.acos()), "acos {x:e}");
        assert!(agrees(atan(x), x.atan()), "atan {x:e}");
        // C treats a signalling NaN apart from a quiet one.
        let quiet = |x: f64| if x.is_nan() { NAN } else { x };
        for y in specials() {
            assert!(agrees(powf(x, y), quiet(x).powf(quiet(y))), "powf {x:e} {y:e}");
            assert!(agrees(atan2(y, x), y.atan2(x)), "atan2 {y:e} {x:e}");
        }
        for power in [i32::MIN, -3, -1, 0, 1, 2, 3, i32::MAX] {
            assert!(agrees(powi(x, power), quiet(x).powf(power.into())), "powi {x:e} {power}");
        }
    }
}

#[test]
fn edges_have_their_exact_values() {
    let cases = [
        (exp(709.782712893384), 1.7976931348622732e308),
        (exp(709.7827128933841), INFINITY),
        (exp(-745.1332191019411), 5e-324),
        (exp(-745.1332191019412), 0.0),
        // The float that is nearest to a multiple of π/2.
        (cos(5.319372648326541e255), -4.687165924254628e-19),
        (sin(PI), 1.2246467991473532e-16),
        (atan2(0.0, -1.0), PI),
        (atan2(-3.0, 0.0), -PI / 2.0),
        (atan(1.0), PI / 4.0),
        (acos(-1.0), PI),
        (asin(1.0_f64.next_up()), NAN),
        (ln_gamma(1.0), 0.0),
        (ln_gamma(2.0), 0.0),
        (ln_gamma(0.0), INFINITY),
        (ln_gamma(-0.0), INFINITY),
        (ln_gamma(2.5599833278516383e305), f64::MAX),
        (ln_gamma(2.56e305), INFINITY),
        (ln_gamma(INFINITY), INFINITY),
        (ln_gamma(-0.5), NAN),
        (ln_gamma(-NAN), NAN),
        (normal_cdf(0.0), 0.5),
        (normal_cdf(-1e-300), 0.5),
        (normal_cdf(-38.47), 5e-324),
        (normal_cdf(-INFINITY), 0.0),
        (normal_cdf(INFINITY), 1.0),
        (normal_cdf(-NAN), NAN),
        (normal_quantile(0.5), 0.0),
        (normal_quantile(0.0), -INFINITY),
        (normal_quantile(1.0), INFINITY),
        (normal_quantile(-5e-324), NAN),
        (normal_quantile(1.0_f64.next_up()), NAN),
        (normal_quantile(-NAN), NAN),
    ];
    for (index, (found, exact)) in cases.into_iter().enumerate() {
        assert_eq!(found.to_bits(), exact.to_bits(), "case {index}: {found:e}");
    }
}

#[test]
fn powers_that_a_float_can_hold_are_exact_and_so_are_their_inverses() {
    let mut power_of_two = 5e-324;
    for power in -1074..1024 {
        assert_eq!(powi(2.0, power), power_of_two);
        assert_eq!(log2(power_of_two), f64::from(power));
        power_of_two *= 2.0;
    }
    for power in -307..=308 {
        assert_eq!(log10(format!("1e{power}").parse().unwrap()), f64::from(power));
    }
    for base in 2..500_i64 {
        for power in 0..=(1_i64 << 53).ilog(base) {
            assert_eq!(powi(-base as f64, power as i32), (-base).pow(power) as f64);
        }
        assert_eq!(powf((base * base) as f64, 0.5), base as f64);
        assert_eq!(cbrt(-base.pow(3) as f64), -base as f64);
    }
}
