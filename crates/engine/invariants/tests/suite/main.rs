//! Seeds against pinned vectors, and world ranges against their properties.

mod ranges;
mod seeds;

use proptest::test_runner::{Config, RngSeed};

fn config() -> Config {
    Config {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}
