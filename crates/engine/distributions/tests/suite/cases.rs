//! The scalar distributions by name, their exact quantiles, and the measure of a sample's fit.

use worldfan_core::{MatchupId, RunSeed, Stream, StreamName, WorldId};
use worldfan_distributions::*;

/// The most standard errors that a right sampler may be out by. Chance alone passes it once in 1.7
/// million, and the seeds are fixed.
pub(crate) const ERRORS_MAX: f64 = 5.0;

pub(crate) fn stream(name: &str) -> Stream {
    let seed = RunSeed::new(0).matchup(MatchupId::from_name(name)).world(WorldId::new(0));
    Stream::open(seed, StreamName::MAIN)
}

/// Builds the distribution of this name, and fills `draws` from it.
pub(crate) fn draw(
    name: &str,
    [a, b, c]: [f64; 3],
    stream: &mut Stream,
    draws: &mut [f64],
) -> Result<(), DistributionError> {
    macro_rules! fill {
        ($distribution:expr $(, $through:ty)?) => {{
            let distribution = $distribution?;
            draws.fill_with(|| distribution.sample(stream) $(as $through as f64)?)
        }};
    }
    match name {
        "normal" => fill!(Normal::new(a, b)),
        "log_normal" => fill!(LogNormal::new(a, b)),
        "exponential" => fill!(Exponential::new(a)),
        "pareto" => fill!(Pareto::new(a, b)),
        "uniform" => fill!(Uniform::new(a, b)),
        "triangular" => fill!(Triangular::new(a, b, c)),
        "gamma" => fill!(Gamma::new(a, b)),
        "beta" => fill!(Beta::new(a, b)),
        "bernoulli" => fill!(Bernoulli::new(a), u8),
        "poisson" => fill!(Poisson::new(a), u64),
        "binomial" => fill!(Binomial::new(a as u64, b), u64),
        "negative_binomial" => fill!(NegativeBinomial::new(a, b), u64),
        "log_normal_by_mean" => fill!(LogNormal::from_mean_sd(a, b)),
        "exponential_by_mean" => fill!(Exponential::from_mean(a)),
        "pareto_by_mean" => fill!(Pareto::from_mean_sd(a, b)),
        "gamma_by_mean" => fill!(Gamma::from_mean_sd(a, b)),
        "beta_by_mean" => fill!(Beta::from_mean_sd(a, b)),
        "negative_binomial_by_mean" => fill!(NegativeBinomial::from_mean_sd(a, b), u64),
        _ => panic!("no distribution is called {name}"),
    }
    Ok(())
}

/// A line of `quantiles.txt`, which `tools/quantiles.py` prints.
#[derive(Clone)]
pub(crate) struct Case {
    pub(crate) name: &'static str,
    pub(crate) parameters: [f64; 3],
    /// Each value with the chance of at most it, or minus the chance of more.
    pub(crate) quantiles: Vec<(f64, f64)>,
}

pub(crate) fn cases() -> impl Iterator<Item = Case> {
    include_str!("quantiles.txt").lines().map(|line| {
        let mut words = line.split(' ');
        let mut case =
            Case { name: words.next().unwrap(), parameters: [0.0; 3], quantiles: vec![] };
        for (index, word) in words.enumerate() {
            match word.split_once(':') {
                Some((x, chance)) => {
                    case.quantiles.push((x.parse().unwrap(), chance.parse().unwrap()))
                }
                None => case.parameters[index] = word.parse().unwrap(),
            }
        }
        case
    })
}

/// How many standard errors `found` in `draws` is from `chance`. As the root of a likelihood ratio,
/// it also holds where less than one is expected.
pub(crate) fn standard_errors(found: u64, draws: u64, chance: f64) -> f64 {
    let term = |count: u64, chance: f64| match count as f64 {
        0.0 => 0.0,
        count => count * (count / (draws as f64 * chance)).ln(),
    };
    (2.0 * (term(found, chance) + term(draws - found, 1.0 - chance))).abs().sqrt()
}

/// The most standard errors by which `draws` draws miss a quantile, or the span between two.
pub(crate) fn misfit(
    quantiles: &[(f64, f64)],
    draws: u64,
    mut fill: impl FnMut(&mut [f64]),
) -> f64 {
    let (mut counts, mut batch) = (vec![0; quantiles.len() + 1], [0.0; 1000]);
    for _ in 0..draws / 1000 {
        fill(&mut batch);
        for value in batch {
            assert!(value.is_finite());
            counts[quantiles.partition_point(|&(x, _)| x < value)] += 1;
        }
    }
    let (mut errors, mut below, mut last) = (Vec::new(), 0, 0.0);
    for (&(_, chance), count) in quantiles.iter().zip(counts) {
        below += count;
        let beyond = if chance < 0.0 { draws - below } else { below };
        errors.push(standard_errors(beyond, draws, chance.abs()));
        errors.push(standard_errors(count, draws, (chance - last).rem_euclid(1.0)));
        last = chance;
    }
    errors.into_iter().max_by(f64::total_cmp).unwrap()
}
