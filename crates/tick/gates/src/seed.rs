//! The seed of every gate.

use worldfan_core::{MatchupSeed, Model, RunSeed};

/// Every gate plays run seed 0, which is also the runner's default.
pub(crate) fn seed_of<M: Model>(model: &M) -> MatchupSeed {
    RunSeed::new(0).matchup(model.matchup_id())
}
