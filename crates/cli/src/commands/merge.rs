//! `worldfan merge`.

use std::path::PathBuf;

use worldfan_nfl::Storage;
use worldfan_nfl::merge::MergeRequest;

use super::forecast::Forecast;
use crate::error::Error;
use crate::options::{FolderOptions, ServerOptions, Threads};
use crate::progress::with_bar;
use crate::terminal::Output;
use crate::{Answer, Caller};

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
    pub(super) fn run(&self) -> Result<(), Error> {
        with_bar(|caller| self.play(caller))?.print(&self.output, None)
    }

    pub(super) fn answer(&self, caller: &Caller) -> Result<Answer, Error> {
        self.play(caller).map(Forecast::answer)
    }

    fn play(&self, caller: &Caller) -> Result<Forecast, Error> {
        let storage = Storage { clickhouse: self.server.get(caller)?, ..self.folder.get() };
        let request =
            MergeRequest { shards: self.shards.clone(), storage: caller.storage(storage) };
        Ok(Forecast::Played(caller.control(self.threads.get(), |control| request.run(control))?))
    }
}
