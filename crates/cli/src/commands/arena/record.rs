//! `worldfan arena record`.

use std::path::PathBuf;

use worldfan_arena::{Arena, Scenario};
use worldfan_core::{Model, RunSeed, WorldId};
use worldfan_nfl::destination::Destination;
use worldfan_replay::Replay;
use worldfan_run::WORLDS_MAX;

use crate::arena;
use crate::arena::replay_file::{self, REPLAY, Written};
use crate::error::Error;
use crate::numbers::whole;
use crate::options::Seed;
use crate::terminal::Output;

const EXAMPLES: &str = "\
Examples:
  worldfan arena record marathon --seed 7 --out marathon.replay
  worldfan arena record stress --world 412 --detailed --out stress.replay";

/// Play one world of a scenario and save its replay
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Record {
    /// baseline, idle-combat, marathon, ramp, stress or props
    #[arg(value_parser = arena::scenario)]
    scenario: Scenario,

    #[command(flatten)]
    seed: Seed,

    /// Which world of a sweep with that seed, counted from 0
    #[arg(long, value_name = "N", default_value = "0", allow_negative_numbers = true)]
    #[arg(value_parser = whole(0..=WORLDS_MAX - 1))]
    world: u64,

    /// Keep every field of every tick, so that any build can say exactly where it differs
    #[arg(long)]
    detailed: bool,

    /// The replay to write; it may replace another replay, and nothing else
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    #[command(flatten)]
    output: Output,
}

impl Record {
    pub(super) fn run(self) -> Result<(), Error> {
        let destination = Destination::check(&self.out, REPLAY)?;
        let arena = Arena::new(self.scenario);
        let worlds = RunSeed::new(self.seed.seed).matchup(arena.matchup_id());
        let record = if self.detailed { Replay::record_detailed } else { Replay::record };
        let replay = record(&arena, worlds.world(WorldId::new(self.world)))
            .map_err(replay_file::fault(&self.out))?;
        let bytes = replay.to_bytes();
        destination.save(&bytes)?;
        self.output.print(&Written::new(&replay, &bytes), |written| written.text(&self.out))
    }
}
