//! Samples against exact quantiles from SciPy and mpmath.

use worldfan_core::Stream;

use crate::cases::*;

fn misfit_of(Case { name, parameters, quantiles }: &Case, draws: u64) -> f64 {
    let mut stream = stream(&format!("{name} {parameters:?}"));
    misfit(quantiles, draws, |batch| draw(name, *parameters, &mut stream, batch).unwrap())
}

fn case(name: &str, first: f64) -> Case {
    cases().find(|case| case.name == name && case.parameters[0] == first).unwrap()
}

/// `WORLDFAN_TEST_MILLIONS` gives the millions of draws for each case, to reach farther out.
#[test]
fn every_sampler_has_its_exact_quantiles() {
    let millions = std::env::var("WORLDFAN_TEST_MILLIONS").map_or(1, |text| text.parse().unwrap());
    for case in cases() {
        let errors = misfit_of(&case, millions * 1_000_000);
        println!("{errors:.2} standard errors: {} {:?}", case.name, case.parameters);
        assert!(errors < ERRORS_MAX, "{} {:?}", case.name, case.parameters);
    }
}

#[test]
fn a_mean_and_a_deviation_give_the_same_distributions() {
    let log_normal_mean = 12.0_f64.exp();
    for (name, [mean, sd], same) in [
        (
            "log_normal_by_mean",
            [log_normal_mean, log_normal_mean * 4.0_f64.exp_m1().sqrt()],
            ("log_normal", [10.0, 2.0]),
        ),
        ("exponential_by_mean", [4.0, 4.0], ("exponential", [0.25, 0.0])),
        ("pareto_by_mean", [1500.0, 750_000.0_f64.sqrt()], ("pareto", [1000.0, 3.0])),
        ("gamma_by_mean", [12.0, 6.0], ("gamma", [4.0, 3.0])),
        ("beta_by_mean", [2.0 / 7.0, (10.0_f64 / 392.0).sqrt()], ("beta", [2.0, 5.0])),
        ("negative_binomial_by_mean", [12.0, 60.0_f64.sqrt()], ("negative_binomial", [3.0, 0.2])),
    ] {
        let [found, expected] = [(name, [mean, sd]), same].map(|(name, [a, b])| {
            let mut draws = [0.0; 100];
            draw(name, [a, b, 0.0], &mut Stream::default(), &mut draws).unwrap();
            draws
        });
        for (found, expected) in found.into_iter().zip(expected) {
            assert!((found - expected).abs() <= 1e-12 * expected, "{name}");
        }
    }
}

#[test]
fn a_slightly_wrong_parameter_is_noticed() {
    for (name, first, parameters) in [
        ("normal", 0.0, [0.0, 1.01, 0.0]),
        ("gamma", 0.05, [0.051, 3.0, 0.0]),
        ("poisson", 800.0, [800.4, 0.0, 0.0]),
        ("poisson", 1e15, [1e15 + 4e5, 0.0, 0.0]),
    ] {
        assert!(misfit_of(&Case { parameters, ..case(name, first) }, 1_000_000) > ERRORS_MAX);
    }
}

#[test]
fn a_normal_that_stops_short_is_noticed() {
    let (quantiles, mut stream) = (case("normal", 0.0).quantiles, Stream::default());
    let clipped = |batch: &mut [f64]| {
        draw("normal", [0.0, 1.0, 0.0], &mut stream, batch).unwrap();
        batch.iter_mut().for_each(|value| *value = value.min(3.7));
    };
    assert!(misfit(&quantiles, 1_000_000, clipped) > ERRORS_MAX);
}

/// A sweep compares cases on one stream, so its differences are small only if this holds.
#[test]
fn a_count_rises_with_its_mean_and_leaves_the_stream_in_step() {
    for (name, rising) in [
        ("poisson", [[0.1, 0.0], [2.0, 0.0], [4.9, 0.0]]),
        ("poisson", [[5.0, 0.0], [5.1, 0.0], [800.0, 0.0]]),
        ("binomial", [[100.0, 0.49], [100.0, 0.51], [101.0, 0.51]]),
    ] {
        let counts = rising.map(|[a, b]| {
            let mut draws = vec![0.0; 20_000];
            draw(name, [a, b, 0.0], &mut Stream::default(), &mut draws).unwrap();
            draws
        });
        assert!((0..20_000).all(|index| counts.iter().map(|draws| draws[index]).is_sorted()));
    }
}
