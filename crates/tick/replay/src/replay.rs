//! A recorded game.

use worldfan_core::WorldSeed;

use crate::detail::Detail;
use crate::error::Limit;
use crate::{Input, Settings, StateDigest};

/// One playing of a game: seed, settings and inputs, with the digests that they must give.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    pub(crate) model_name: String,
    pub(crate) simulation_version: u32,
    /// At least 1.
    pub(crate) ticks_per_second: u32,
    pub(crate) seed: WorldSeed,
    pub(crate) settings: Settings,
    pub(crate) inputs: Vec<Input>,
    pub(crate) digests: Vec<StateDigest>,
    pub(crate) final_digest: StateDigest,
    pub(crate) detail: Option<Detail>,
}

impl Replay {
    /// The size of the largest replay: 256 MiB. Read no more than this, plus one byte, of a file.
    pub const MAX_BYTES: u64 = Limit::BYTES.most();

    /// The [`NAME`](worldfan_core::Model::NAME) of the model that recorded it.
    pub fn model_name(&self) -> &str {
        &self.model_name
    }

    /// The simulation version that recorded it.
    pub fn simulation_version(&self) -> u32 {
        self.simulation_version
    }

    /// How many ticks make a simulated second.
    pub fn ticks_per_second(&self) -> u32 {
        self.ticks_per_second
    }

    /// The run seed, matchup and world that were played.
    pub fn seed(&self) -> WorldSeed {
        self.seed
    }

    /// The settings from which the game is built.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// How many ticks were played.
    pub fn ticks(&self) -> u32 {
        self.inputs.len() as u32
    }

    /// The input of every tick, starting with tick 1.
    pub fn inputs(&self) -> &[Input] {
        &self.inputs
    }

    /// The digest at the end of each whole simulated second.
    pub fn digests(&self) -> &[StateDigest] {
        &self.digests
    }

    /// The digest after the last tick.
    pub fn final_digest(&self) -> StateDigest {
        self.final_digest
    }

    /// Whether it holds every field of every tick.
    pub fn is_detailed(&self) -> bool {
        self.detail.is_some()
    }

    /// The digest at `tick`, if one was kept.
    pub(crate) fn digest_at(&self, tick: u32) -> Option<StateDigest> {
        match &self.detail {
            Some(detail) => detail.digests.get(tick as usize).copied(),
            None if tick == self.ticks() => Some(self.final_digest),
            None if tick.is_multiple_of(self.ticks_per_second) => {
                self.digests.get((tick / self.ticks_per_second).checked_sub(1)? as usize).copied()
            }
            None => None,
        }
    }
}
