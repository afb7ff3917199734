//! Where a run's worlds go, and what to say when it is stopped on the way.

use std::path::PathBuf;
use std::process;

use serde::Serialize;
use worldfan_core::{Model, Tally};
use worldfan_run::{Results, RunError, Runner, Shard};

use crate::clickhouse::ServerOptions;
use crate::error::Error;
use crate::terminal;

/// What a shell reports of a process that Ctrl-C ended.
const INTERRUPTED: i32 = 130;
const HOW_TO_RESUME: &str = "to finish, run the same command with --resume";

#[derive(Debug, clap::Args)]
pub(crate) struct FolderOptions {
    /// Keep every world as Parquet, in a new or empty folder
    #[arg(long, value_name = "DIR")]
    pub(crate) out: Option<PathBuf>,

    /// Finish the run in --out if it was interrupted; start it if it is missing
    #[arg(long)]
    resume: bool,
}

/// What a result says of a shard and of ClickHouse.
#[derive(Debug, Default, Serialize)]
pub(crate) struct Placement {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) shard: Option<Shard>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) run_id: Option<String>,
}

/// The results and tallies of a run that has reached its destinations.
pub(crate) struct Delivered<T> {
    pub(crate) results: Results,
    pub(crate) tallies: Vec<T>,
    pub(crate) run_id: Option<String>,
}

impl FolderOptions {
    /// Does the run, into this folder and `server` where they are given.
    pub(crate) fn deliver<M: Model, T: Tally>(
        &self,
        server: &ServerOptions,
        runner: Runner,
        matchups: &[M],
        new_tally: impl Fn(&M) -> T + Sync,
        reports: impl FnOnce(&[T]) -> Vec<(String, Vec<u8>)>,
    ) -> Result<Delivered<T>, Error> {
        if self.out.as_ref().is_some_and(|folder| folder.as_os_str() == "-") {
            let cause = "--out -: a run is a folder, and cannot go to standard output";
            return Err(Error::Refused(cause.into()));
        }
        let sink = server.open()?.map(|server| server.sink().csv_table("roster"));
        let mut runner = runner;
        if let Some(sink) = &sink {
            runner = runner.sink(sink);
        }
        if let Some(folder) = &self.out {
            runner = runner.output(folder);
        }
        if self.resume {
            runner = runner.resume();
        }
        let advice = match (&self.out, &sink) {
            (Some(_), _) => Some(HOW_TO_RESUME),
            (None, Some(_)) => Some("to finish, run the same command again"),
            (None, None) if self.resume => return Err(Error::NothingToResume),
            (None, None) => None,
        };
        advice.into_iter().for_each(explain_interruption);
        let outcome = runner.run_tallied(matchups, new_tally, reports);
        let run_id = sink.as_ref().and_then(|sink| sink.run_id()).map(|id| id.to_string());
        let is_begun = run_id.is_some() || self.out.as_ref().is_some_and(|it| it.is_dir());
        match (outcome, advice.filter(|_| is_begun)) {
            (Ok((results, tallies)), _) => Ok(Delivered { results, tallies, run_id }),
            (Err(RunError::Interrupted(path)), _) => Err(Error::Interrupted(path)),
            (Err(cause @ (RunError::Io { .. } | RunError::Sink(_))), Some(advice)) => {
                Err(Error::Stopped { cause, advice })
            }
            (Err(cause), _) => Err(cause.into()),
        }
    }
}

/// A run is safe against being killed at any moment, so Ctrl-C has nothing to wait for.
fn explain_interruption(advice: &'static str) {
    // Without a handler Ctrl-C still stops the run, only silently.
    let _ = ctrlc::set_handler(move || {
        terminal::wipe_progress();
        terminal::tell("interrupted", advice);
        process::exit(INTERRUPTED);
    });
}
