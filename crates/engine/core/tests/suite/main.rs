//! The core's promises: pinned bits, fair samplers, and results that combine in any order.
//!
//! Pinned literals come from a separate implementation of docs/engine/determinism.md. If one moves, so
//! does every world that anyone has stored.

mod digests;
mod layouts;
mod models;
mod neighbours;
mod outcomes;
mod samplers;
mod statistics;
mod summaries;
mod sweeps;

use proptest::test_runner::{Config, RngSeed};
use worldfan_core::{MatchupId, Model, RunSeed, Summary, WorldId, WorldRange, WorldSeed};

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

fn summarise(model: &impl Model, worlds: u64) -> Summary {
    let layout = model.layout().unwrap();
    let (mut summary, mut values) = (Summary::new("main", &layout), vec![0; layout.value_count()]);
    let (seed, worlds) = (RunSeed::new(0).matchup(model.matchup_id()), WorldRange::first(worlds));
    let mut add = |world, values: &[i32]| summary.add(world, layout.check(values).unwrap());
    model.play_block(&mut model.new_context(), seed, worlds, &mut values, &mut add);
    summary
}

/// From 0 to 1.
fn uniform(stream: &mut worldfan_core::Stream) -> f64 {
    (stream.bits() >> 11) as f64 / (1_u64 << 53) as f64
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
