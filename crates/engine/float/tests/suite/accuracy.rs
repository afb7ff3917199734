//! Errors against mpmath's values, and against the platform's functions.

use std::collections::BTreeMap;
use std::{env, fs};

use worldfan_float::*;

type Function = fn(f64, f64) -> f64;

/// Each function, and the error in ulps that its documentation states.
const FUNCTIONS: [(&str, Function, f64); 18] = [
    ("exp", |x, _| exp(x), 0.55),
    ("exp_m1", |x, _| exp_m1(x), 0.7),
    ("ln", |x, _| ln(x), 0.51),
    ("ln_1p", |x, _| ln_1p(x), 0.51),
    ("log2", |x, _| log2(x), 0.51),
    ("log10", |x, _| log10(x), 0.51),
    ("cbrt", |x, _| cbrt(x), 0.56),
    ("powf", powf, 0.56),
    ("powi", |x, y| powi(x, y as i32), 0.56),
    ("sin", |x, _| sin(x), 0.8),
    ("cos", |x, _| cos(x), 0.8),
    ("asin", |x, _| asin(x), 0.51),
    ("acos", |x, _| acos(x), 0.51),
    ("atan", |x, _| atan(x), 0.51),
    ("atan2", atan2, 0.51),
    ("ln_gamma", |x, _| ln_gamma(x), 2.0),
    ("normal_cdf", |x, _| normal_cdf(x), 1.2),
    ("normal_quantile", |x, _| normal_quantile(x), 1.0),
];

/// The largest error of one function over the lines that `tools/reference.py` printed.
fn largest_error(reference: &str, name: &str, function: impl Fn(f64, f64) -> f64) -> f64 {
    let lines = reference.lines().filter_map(|line| line.strip_prefix(name)?.strip_prefix(' '));
    let errors = lines.map(|line| {
        let numbers: Vec<f64> = line.split(' ').map(|word| word.parse().unwrap()).collect();
        let &[.., nearest, rest] = &numbers[..] else { panic!("{line}") };
        let ulp = nearest.abs().next_up() - nearest.abs();
        ((function(numbers[0], numbers[1]) - nearest) / ulp - rest).abs()
    });
    // This order puts NaN above every number.
    errors.max_by(f64::total_cmp).expect("the function has reference values")
}

/// `WORLDFAN_FLOAT_REFERENCE` names a longer file of exact values, to measure the errors anew.
#[test]
fn every_function_is_within_its_stated_error() {
    let reference = match env::var_os("WORLDFAN_FLOAT_REFERENCE") {
        Some(path) => fs::read_to_string(path).unwrap(),
        None => include_str!("reference.txt").into(),
    };
    let errors =
        FUNCTIONS.map(|(name, function, _)| (name, largest_error(&reference, name, function)));
    println!("{:#.3?}", BTreeMap::from(errors));
    for ((name, error), (_, _, bound)) in errors.into_iter().zip(FUNCTIONS) {
        assert!(error <= bound, "{name} is {error} ulps out");
    }
}

#[test]
fn a_shift_by_the_stated_error_is_noticed() {
    for (name, function, bound) in FUNCTIONS {
        let shifted = |x, y| (0..bound.ceil() as u8).fold(function(x, y), |z: f64, _| z.next_up());
        assert!(largest_error(include_str!("reference.txt"), name, shifted) > bound, "{name}");
    }
}

/// Reaches every row of every table, which the few exact values do not.
#[test]
fn the_platform_agrees_to_an_ulp_or_two() {
    for step in 1..100_000_u64 {
        let bits = step.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let (any, unit) = (f64::from_bits(bits), (bits >> 11) as f64 / (1_u64 << 53) as f64);
        for x in [any, 4.0 * unit - 2.0, 1500.0 * unit - 750.0] {
            let pairs = [
                (exp(x), x.exp()),
                (exp_m1(x), x.exp_m1()),
                (ln(x), x.ln()),
                (ln_1p(x), x.ln_1p()),
                (powf(x, 3.0 * unit), x.powf(3.0 * unit)),
                (powf(2.0 * unit, x), (2.0 * unit).powf(x)),
                (sin(x), x.sin()),
                (cos(x), x.cos()),
                (asin(x), x.asin()),
                (acos(x), x.acos()),
                (atan2(x, unit - 0.5), x.atan2(unit - 0.5)),
            ];
            for (index, (ours, theirs)) in pairs.into_iter().enumerate() {
                let is_near = ours.to_bits().abs_diff(theirs.to_bits()) <= 2;
                assert!(is_near || (ours.is_nan() && theirs.is_nan()), "pair {index} at {x:e}");
            }
        }
    }
}

#[test]
fn the_normal_quantile_inverts_the_distribution_function() {
    for step in 1..37_000 {
        let x = f64::from(-step) / 1000.0;
        assert!((normal_quantile(normal_cdf(x)) - x).abs() < 5e-16 * (1.0 - x), "{x}");
    }
}
