//! `worldfan arena sweep`.

use serde_json::json;
use worldfan_arena::{Arena, Scenario};
use worldfan_nfl::Control;

use crate::arena::sweep::SweepReport;
use crate::error::Error;
use crate::options::RunOptions;
use crate::progress::{explain_interruption, while_spinning};
use crate::{arena, text};

const EXAMPLES: &str = "\
Examples:
  worldfan arena sweep ramp --worlds 200
  worldfan arena sweep stress --worlds 5000 --seed 7 --out stress --json";

/// Play a scenario in many worlds: survival time and kills
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Sweep {
    /// baseline, idle-combat, marathon, ramp, stress or props
    #[arg(value_parser = arena::scenario)]
    scenario: Scenario,

    #[command(flatten)]
    options: RunOptions,
}

impl Sweep {
    pub(super) fn run(self) -> Result<(), Error> {
        let Self { scenario, options } = self;
        let (sampling, storage) = (options.sampling.get(), options.storage());
        let runner =
            sampling.runner().inputs(json!({ "inputs_version": 1, "scenario": scenario.name() }));
        explain_interruption(&storage);
        let control = Control { threads: options.sampling.threads.get(), ..Control::default() };
        // A block of these worlds takes so long that a bar would seem stuck.
        let results =
            while_spinning("Playing", |_| storage.play(runner, &[Arena::new(scenario)], control))?;
        let report = SweepReport::new(scenario, sampling.seed, &results.summaries()[0]);
        options.output.print(&report, text::sweep)
    }
}
