//! Parameters that are refused, and those at the edge of what is not.

use std::collections::BTreeSet;

use worldfan_core::Stream;
use worldfan_distributions::*;

use crate::cases::{cases, draw};

const BY_MEAN: [&str; 6] = [
    "log_normal_by_mean",
    "exponential_by_mean",
    "pareto_by_mean",
    "gamma_by_mean",
    "beta_by_mean",
    "negative_binomial_by_mean",
];

fn support(name: &str, [a, b, c]: [f64; 3]) -> [f64; 2] {
    match name {
        "normal" => [f64::MIN, f64::MAX],
        "pareto" => [a, f64::MAX],
        "uniform" => [a, b.next_down().max(a)],
        "triangular" => [a, c],
        "beta" | "beta_by_mean" | "bernoulli" => [0.0, 1.0],
        "binomial" => [0.0, a as u64 as f64],
        _ if name.starts_with("negative_binomial") || name == "poisson" => [0.0, 1.1e18],
        _ => [0.0, f64::MAX],
    }
}

#[test]
fn any_parameters_are_refused_or_give_draws_in_range() {
    let small = [0.0, 5e-324, 1e-300, 1e-150, 1e-17, 0.1, 0.5, 1.0_f64.next_down(), 1.0];
    let large = [1.0_f64.next_up(), 10.0, 700.0, 1e9, 1e18, 2e19, 1e300, 1e307, f64::MAX];
    let sizes = small.into_iter().chain(large).chain([f64::INFINITY, f64::NAN]);
    let numbers: Vec<_> = sizes.flat_map(|size| [size, -size]).collect();
    let (mut stream, mut draws) = (Stream::default(), [0.0; 200]);
    for name in cases().map(|case| case.name).chain(BY_MEAN).collect::<BTreeSet<_>>() {
        let thirds = if name == "triangular" { &numbers[..] } else { &[0.0] };
        let pairs = numbers.iter().flat_map(|&a| numbers.iter().map(move |&b| (a, b)));
        let mut accepted = 0;
        for parameters in pairs.flat_map(|(a, b)| thirds.iter().map(move |&c| [a, b, c])) {
            if draw(name, parameters, &mut stream, &mut draws).is_ok() {
                let [low, high] = support(name, parameters);
                assert!(draws.iter().all(|x| (low..=high).contains(x)), "{name} {parameters:?}");
                accepted += 1;
            }
        }
        assert!(accepted > 5, "{name}");
    }
}

#[test]
fn a_certain_result_is_drawn_exactly() {
    for (name, parameters, result) in [
        ("normal", [2.5, 0.0, 0.0], 2.5),
        ("log_normal", [0.0; 3], 1.0),
        ("pareto_by_mean", [7.0, 0.0, 0.0], 7.0),
        ("triangular", [3.0; 3], 3.0),
        ("bernoulli", [0.0; 3], 0.0),
        ("bernoulli", [1.0; 3], 1.0),
        ("poisson", [0.0; 3], 0.0),
        ("binomial", [0.0, 0.5, 0.0], 0.0),
        ("binomial", [1e15, 0.0, 0.0], 0.0),
        ("binomial", [1e15, 1.0, 0.0], 1e15),
        ("negative_binomial", [3.0, 1.0, 0.0], 0.0),
        ("beta", [1e300, 1e300, 0.0], 0.5),
    ] {
        let mut draws = [f64::NAN; 1000];
        draw(name, parameters, &mut Stream::default(), &mut draws).unwrap();
        assert_eq!(draws, [result; 1000], "{name}");
    }
}

/// A count that went through a float would be a multiple of 128 or more here.
#[test]
fn huge_counts_have_random_last_digits() {
    let (poisson, binomial) = (Poisson::new(1e18).unwrap(), Binomial::new(u64::MAX, 0.4).unwrap());
    let (mut stream, mut counts) = (Stream::default(), [[0; 8]; 2]);
    for _ in 0..8000 {
        counts[0][(poisson.sample(&mut stream) % 8) as usize] += 1;
        counts[1][(binomial.sample(&mut stream) % 8) as usize] += 1;
    }
    assert!(counts.as_flattened().iter().all(|count| (880..1120).contains(count)), "{counts:?}");
}

#[test]
fn a_refusal_names_the_parameter_and_the_cause() {
    for (refusal, message) in [
        (Normal::new(f64::NAN, 1.0).err(), "Normal: mean is NaN, but must be finite"),
        (Normal::new(0.0, -1.0).err(), "Normal: sd is -1.0, but must be finite and at least 0"),
        (
            LogNormal::new(25_000.0, 2.0).err(),
            "LogNormal: mu is 25000.0, but must be at most 709.78, since it is a logarithm",
        ),
        (
            LogNormal::new(10.0, 60.0).err(),
            "LogNormal: sigma is 60.0, but must keep draws from overflowing",
        ),
        (
            Pareto::new(1.0, 0.09).err(),
            "Pareto: shape is 0.09, but must keep draws from overflowing",
        ),
        (Poisson::new(2e18).err(), "Poisson: mean is 2e18, but must be from 0 to 1e18"),
        (Binomial::new(5, 1.5).err(), "Binomial: p is 1.5, but must be from 0 to 1"),
        (
            Triangular::new(0.0, 9.0, 4.0).err(),
            "Triangular: mode is 9.0, but must be from low to high",
        ),
        (
            Beta::from_mean_sd(0.5, 0.5).err(),
            "Beta: sd is 0.5, but must be below sqrt(mean * (1 - mean))",
        ),
        (
            NegativeBinomial::from_mean_sd(100.0, 9.0).err(),
            "NegativeBinomial: sd is 9.0, but must be above sqrt(mean), which is a Poisson count's",
        ),
        (
            AliasTable::new(&[1.0, -2.0]).err(),
            "AliasTable: weights[1] is -2.0, but must be finite and at least 0",
        ),
        (AliasTable::new(&[0.0]).err(), "AliasTable: weights must have one above 0"),
        (Empirical::new(&[]).err(), "Empirical: observations must not be empty"),
        (
            Empirical::from_quantiles(&[(0.0, 5.0), (0.99, 9.0)]).err(),
            "Empirical: points must start at probability 0 and end at 1",
        ),
        (
            Empirical::from_quantiles(&[(0.0, 5.0), (1.0, 4.0)]).err(),
            "Empirical: points[1] is 4.0, but must be at least the value before it",
        ),
        (
            CorrelatedNormals::new([0.0; 2], &[1.0; 2], &[[1.0, 0.5], [0.4, 1.0]]).err(),
            "CorrelatedNormals: correlations[1][0] is 0.4, but must equal the entry across the \
             diagonal",
        ),
    ] {
        assert_eq!(refusal.expect(message).to_string(), message);
    }
}
