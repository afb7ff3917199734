//! `worldfan arena verify`.

use std::path::PathBuf;

use serde::Serialize;
use worldfan_arena::Arena;
use worldfan_replay::ReplayError;

use crate::arena::replay_file::{self, Description, FirstDifference};
use crate::error::Error;
use crate::terminal::Output;

const EXAMPLES: &str = "\
Examples:
  worldfan arena verify marathon.replay
  worldfan arena verify marathon.replay --json";

/// Play a replay again; exit 1 and say where if it plays differently
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Verify {
    /// A replay of this simulation version
    file: PathBuf,

    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Verdict {
    #[serde(flatten)]
    replay: Description,
    identical: bool,
    difference: Option<FirstDifference>,
}

impl Verify {
    pub(super) fn run(self) -> Result<(), Error> {
        let replay = replay_file::open(&self.file)?;
        let difference = match replay.verify::<Arena>() {
            Ok(()) => None,
            Err(ReplayError::Mismatch(mismatch)) => Some(FirstDifference::from(&*mismatch)),
            Err(refusal) => return Err(replay_file::fault(&self.file)(refusal)),
        };
        let identical = difference.is_none();
        let verdict = Verdict { replay: Description::of(&replay), identical, difference };
        self.output.print(&verdict, |verdict| {
            let finding = verdict.difference.as_ref().map(|first| first.message.as_str());
            let finding = finding.unwrap_or("plays exactly as recorded");
            format!("{}: {finding}.\n{}", self.file.display(), verdict.replay.line())
        })?;
        let fault = format!("this build does not play {} as it was recorded", self.file.display());
        if identical { Ok(()) } else { Err(Error::failure(fault)) }
    }
}
