//! `worldfan arena diff`.

use std::path::PathBuf;

use serde::Serialize;
use worldfan_arena::Arena;

use crate::arena::replay_file::{self, Description, FirstDifference};
use crate::error::Error;
use crate::terminal::Output;

const EXAMPLES: &str = "\
Examples:
  worldfan arena diff before.replay after.replay
  worldfan arena diff before.replay after.replay --json";

/// Compare two replays; exit 1 and say where if they differ
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Diff {
    /// A replay of any simulation version
    first: PathBuf,

    /// Another
    second: PathBuf,

    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Comparison<'a> {
    identical: bool,
    setup: &'a [String],
    difference: Option<FirstDifference>,
    replays: [Description; 2],
}

impl Diff {
    pub(super) fn run(self) -> Result<(), Error> {
        let (first, second) = (replay_file::open(&self.first)?, replay_file::open(&self.second)?);
        let both = format!("{} and {}", self.first.display(), self.second.display());
        let diff = first
            .diff_playing::<Arena>(&second)
            .map_err(|cause| Error::bad_input(format!("{both} cannot be compared: {cause}")))?;
        let comparison = Comparison {
            identical: diff.is_identical(),
            setup: diff.setup(),
            difference: diff.mismatch().map(FirstDifference::from),
            replays: [&first, &second].map(Description::of),
        };
        self.output.print(&comparison, |_| diff.to_string())?;
        if diff.is_identical() { Ok(()) } else { Err(Error::failure(format!("{both} differ"))) }
    }
}
