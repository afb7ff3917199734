//! The core's promises: pinned bits, fair samplers, and results that combine in any order.
//!
//! Pinned literals come from a separate implementation of docs/engine/determinism.md. If one moves, so
//! does every world that anyone has stored.

mod digests;
mod layouts;
mod models;
mod neighbours;
mod samplers;
mod summaries;

use proptest::test_runner::{Config, RngSeed};
use worldfan_core::{MatchupId, RunSeed, WorldId, WorldSeed};

fn config() -> Config {
    Config {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

fn seed(run: u64, matchup: u64, world: u64) -> WorldSeed {
    RunSeed::new(run).matchup(MatchupId::new(matchup)).world(WorldId::new(world))
}

/// How many deviations the chi-square of `counts` lies from its mean, if `weights` are the truth.
/// It is the Wilson-Hilferty approximation, which holds for a few bins too.
fn chi_square_deviations(counts: &[u64], weights: &[u32]) -> f64 {
    assert_eq!(counts.len(), weights.len());
    let scale = counts.iter().sum::<u64>() as f64
        / weights.iter().map(|&weight| f64::from(weight)).sum::<f64>();
    let expected = weights.iter().map(|&weight| f64::from(weight) * scale);
    let terms = counts.iter().zip(expected).map(|(&seen, due)| (seen as f64 - due).powi(2) / due);
    let freedom = (counts.len() - 1) as f64;
    let variance = 2.0 / (9.0 * freedom);
    (((terms.sum::<f64>() / freedom).cbrt() - 1.0 + variance) / variance.sqrt()).abs()
}

/// A fair source strays this many deviations about once in two million checks.
const DEVIATIONS_MAX: f64 = 5.0;
