//! `worldfan merge`.

use std::path::PathBuf;

use worldfan_nfl::Storage;
use worldfan_nfl::merge::{MergeRequest, Merged};

use crate::error::Error;
use crate::options::{FolderOptions, ServerOptions, Threads};
use crate::progress::{explain_interruption, with_bar};
use crate::terminal::Output;
use crate::text;

const EXAMPLES: &str = "\
Examples:
  worldfan season --worlds 1e6 --shard 0/2 --out shard-0
  worldfan season --worlds 1e6 --shard 1/2 --out shard-1
  worldfan merge shard-0 shard-1 --out season
  worldfan merge season --clickhouse http://127.0.0.1:8123";

/// Join shards into the run that one machine would have made
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Merge {
    /// The folders of runs made with --shard, in any order
    #[arg(value_name = "SHARD", required = true)]
    shards: Vec<PathBuf>,

    #[command(flatten)]
    threads: Threads,

    #[command(flatten)]
    folder: FolderOptions,

    #[command(flatten)]
    server: ServerOptions,

    #[command(flatten)]
    output: Output,
}

impl Merge {
    pub(super) fn run(self) -> Result<(), Error> {
        let storage = Storage { clickhouse: self.server.get()?, ..self.folder.get() };
        explain_interruption(&storage);
        let request = MergeRequest { shards: self.shards, storage };
        let merged = with_bar(self.threads.control(), |control| request.run(control))?;
        self.output.print(&merged, |merged| match merged {
            Merged::Game(report) => text::game(report),
            Merged::Slate(report) => text::slate(report),
            Merged::Season(report) => text::season(report),
        })
    }
}
