//! What the review gates hold this workspace to.

use worldfan_gates::SimulationRules;

const FIXED: &str = "worldfan-fixed";
const INVARIANTS: &str = "worldfan-invariants";
const CORE: &str = "worldfan-core";
const DERIVE: &str = "worldfan-derive";
const FLOAT: &str = "worldfan-float";
const DISTRIBUTIONS: &str = "worldfan-distributions";
const MAIN: &str = "worldfan-main";
const ROLLBACK: &str = "worldfan-rollback";
const POOL: &str = "worldfan-pool";
const SPATIAL: &str = "worldfan-spatial";
const REPLAY: &str = "worldfan-replay";
const PROBE: &str = "worldfan-probe";
const GATES: &str = "worldfan-gates";
const STORE: &str = "worldfan-store";
const RUN: &str = "worldfan-run";
const CLICKHOUSE: &str = "worldfan-clickhouse";
const LEAGUE: &str = "worldfan-league";
const FOOTBALL: &str = "worldfan-football";
const MATCHING: &str = "worldfan-matching";
const SEASON: &str = "worldfan-season";
const ARENA: &str = "worldfan-arena";
const NFLVERSE: &str = "worldfan-nflverse";
const FIT: &str = "worldfan-fit";
const BACKTEST: &str = "worldfan-backtest";
const NFL: &str = "worldfan-nfl";
const ANALYSIS: &str = "worldfan-analysis";
const REPORT: &str = "worldfan-report";
const CLI: &str = "worldfan-cli";
const CASES: &str = "xtask-cases";

/// Each crate with those that it may use, as in `docs/architecture.md`.
pub(crate) const LAYERS: &[(&str, &[&str])] = &[
    (FIXED, &[]),
    (INVARIANTS, &[]),
    (FLOAT, &[]),
    (DERIVE, &[]),
    (CORE, &[DERIVE, INVARIANTS]),
    (DISTRIBUTIONS, &[CORE, FLOAT]),
    (POOL, &[]),
    (SPATIAL, &[FIXED]),
    (REPLAY, &[CORE, DERIVE, FIXED, POOL, SPATIAL]),
    (PROBE, &[CORE]),
    (GATES, &[CORE, PROBE, REPLAY]),
    ("worldfan-test", &[CORE, GATES, PROBE, REPLAY]),
    (ROLLBACK, &[CORE, REPLAY]),
    (STORE, &[CORE, POOL]),
    (RUN, &[CORE, POOL, STORE]),
    (MAIN, &[CORE, RUN]),
    (CLICKHOUSE, &[CORE, RUN]),
    (LEAGUE, &[CORE]),
    (FOOTBALL, &[CORE, LEAGUE]),
    (MATCHING, &[CORE, FIXED, FOOTBALL, LEAGUE]),
    (SEASON, &[CORE, FOOTBALL, LEAGUE]),
    (ARENA, &[CORE, FIXED, POOL, REPLAY, SPATIAL]),
    (NFLVERSE, &[LEAGUE]),
    (FIT, &[CORE, FOOTBALL, LEAGUE, NFLVERSE]),
    (ANALYSIS, &[CORE, LEAGUE, NFLVERSE, RUN]),
    (BACKTEST, &[ANALYSIS, CORE, FIT, FOOTBALL, LEAGUE, NFLVERSE, SEASON]),
    (REPORT, &[]),
    (
        NFL,
        &[
            ANALYSIS, BACKTEST, CLICKHOUSE, CORE, FIT, FOOTBALL, LEAGUE, MATCHING, NFLVERSE,
            REPORT, RUN, SEASON,
        ],
    ),
    (CLI, &[ARENA, CLICKHOUSE, CORE, FIXED, LEAGUE, MAIN, NFL, REPLAY, REPORT, RUN]),
    ("worldfan-python", &[CLI, NFL, NFLVERSE, RUN]),
    (CASES, &[ARENA, CORE, DISTRIBUTIONS, FIXED, FLOAT, FOOTBALL, GATES, LEAGUE, MATCHING, SEASON]),
    ("xtask", &[ARENA, CASES, CORE, FOOTBALL, GATES, PROBE, REPLAY, SEASON]),
];

/// The crates that decide simulated bits.
pub(crate) fn simulation() -> SimulationRules {
    SimulationRules::new(&[
        FIXED,
        INVARIANTS,
        CORE,
        POOL,
        SPATIAL,
        REPLAY,
        LEAGUE,
        FOOTBALL,
        MATCHING,
        SEASON,
        ARENA,
        FLOAT,
        DISTRIBUTIONS,
    ])
    .portable_floats(&[
        FLOAT,
        DISTRIBUTIONS,
        "crates/engine/core/src/outcome",
        "crates/engine/core/src/statistics",
        "crates/engine/core/src/summary.rs",
        "crates/engine/core/src/values.rs",
        "crates/tick/replay/src/state/floats.rs",
    ])
    .trust(&[
        DERIVE,
        "arrayvec",
        "bumpalo",
        "bytemuck",
        "fearless_simd",
        "postcard",
        "prefetch-index",
        "rand_xoshiro",
        "serde",
        "thiserror",
        "twox-hash",
    ])
    .except("crates/engine/fixed/src/number.rs", "to_f64", "for display")
}
