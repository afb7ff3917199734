//! `worldfan check`.

use std::path::PathBuf;

use worldfan_nfl::check::{CheckRequest, Checked};
use worldfan_nfl::words::counted;

use crate::error::Error;
use crate::options::ServerOptions;
use crate::progress::while_spinning;
use crate::terminal::Output;
use crate::text;
use crate::{Answer, Caller};

const EXAMPLES: &str = "\
Examples:
  worldfan check kc-buf
  worldfan check kc-buf --json
  worldfan check RUN_ID --clickhouse http://127.0.0.1:8123";

/// Verify that a stored run is complete and matches its digest
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Check {
    /// A run's folder, of any model and simulation version; with --clickhouse, also its run_id
    run: PathBuf,

    #[command(flatten)]
    server: ServerOptions,

    #[command(flatten)]
    output: Output,
}

impl Check {
    pub(super) fn run(&self) -> Result<(), Error> {
        self.output
            .print(&while_spinning("Checking", |caller| self.check(caller))?, |it| self.text(it))
    }

    pub(super) fn answer(&self, caller: &Caller) -> Result<Answer, Error> {
        self.check(caller).map(|it| Answer::new("check", &it, &[]).text(self.text(&it)))
    }

    fn check(&self, caller: &Caller) -> Result<Checked, Error> {
        let (run, clickhouse) = (self.run.clone(), self.server.get(caller)?);
        Ok(CheckRequest { run, clickhouse, is_cancelled: caller.is_cancelled.clone() }.run()?)
    }

    fn text(&self, Checked { receipt, model, simulation_version, matchups }: &Checked) -> String {
        format!(
            "{} is complete and matches its digest.\n\
             Model {model}, simulation version {simulation_version}, {}.\n{}",
            self.run.display(),
            counted(*matchups, "matchup"),
            text::dated_footer(receipt)
        )
    }
}
