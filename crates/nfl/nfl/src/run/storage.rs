//! Where a run's worlds go.

use std::path::PathBuf;

use worldfan_clickhouse::Server;
use worldfan_core::{Model, Tally};
use worldfan_run::{Results, RunError, Runner, Shard, StoreKind};

use crate::{Control, JobError};

/// Where a run's worlds go. By default they are counted, and not kept.
#[derive(Clone, Debug, Default)]
pub struct Storage {
    /// Whether the result has the worlds as its `run`, to be priced, scored or reported on.
    /// Without `out` they lie in a temporary folder until that is dropped, so memory stays flat.
    pub keep: bool,
    /// Whether the result has a `recipe`, which stores the worlds later if they turn out to be
    /// wanted. A shard and a merge have none.
    pub recipe: bool,
    /// A new or empty folder, which gets every world as Parquet.
    pub out: Option<PathBuf>,
    /// Whether to finish the run in `out`, if it was interrupted.
    pub resume: bool,
    /// Whether to resume, and also to add to the run in `out` if it finished with fewer worlds.
    pub extend: bool,
    /// How worlds are held on their way. By default it goes by the run's size.
    pub store: Option<StoreKind>,
    /// Plays only this share of the worlds, for [`merge`](crate::merge) to join.
    pub shard: Option<Shard>,
    /// A server that gets every world.
    pub clickhouse: Option<Server>,
    /// Whether games also have tables of their teams' and players' statistics in each period.
    pub periods: bool,
}

/// Why worlds could not be played or stored.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what its fields are")]
pub enum StorageError {
    #[error(transparent)]
    Run(#[from] RunError),
    #[error("{cause}; {advice}")]
    Stopped { cause: RunError, advice: &'static str },
    #[error("{} holds an interrupted run: add --resume to finish it, or choose a new folder", .0.display())]
    Interrupted(PathBuf),
    #[error("--resume needs --out or --clickhouse, for without them nothing is kept")]
    NothingToResume,
    #[error("--extend needs --out, the folder of the run to add to")]
    NothingToExtend,
    #[error("--periods needs --out or --clickhouse, for without them nothing is kept")]
    PeriodsNotKept,
    #[error("a shard cannot be priced or scored: keep the run that `merge` makes of the shards")]
    ShardKept,
    #[error("--out -: a run is a folder, and cannot go to standard output")]
    StandardOutput,
}

impl Storage {
    /// Keeps the worlds for the result's `run`, and nowhere else.
    pub fn kept() -> Self {
        Self { keep: true, ..Self::default() }
    }

    /// What to tell a user who stops the run, if any of it outlasts that.
    pub fn advice(&self) -> Option<&'static str> {
        let again = self.clickhouse.as_ref().map(|_| "to finish, run the same command again");
        self.out.as_ref().map(|_| "to finish, run the same command with --resume").or(again)
    }

    /// Plays any model's matchups into this storage.
    pub fn play<M: Model>(
        &self,
        runner: Runner,
        matchups: &[M],
        control: Control,
    ) -> Result<Results, StorageError> {
        self.check()?;
        Ok(self.deliver(runner, matchups, |_| (), |_| Vec::new(), control)?.0)
    }

    pub(super) fn check(&self) -> Result<(), StorageError> {
        if self.out.as_ref().is_some_and(|folder| folder.as_os_str() == "-") {
            return Err(StorageError::StandardOutput);
        }
        if self.keep && self.shard.is_some() {
            return Err(StorageError::ShardKept);
        }
        if self.resume && self.advice().is_none() {
            return Err(StorageError::NothingToResume);
        }
        if self.periods && !self.keep && self.advice().is_none() {
            return Err(StorageError::PeriodsNotKept);
        }
        if self.extend && self.out.is_none() {
            return Err(StorageError::NothingToExtend);
        }
        Ok(())
    }

    /// The results, the tallies, and the run's id if it went to ClickHouse.
    pub(super) fn deliver<M: Model, T: Tally>(
        &self,
        runner: Runner,
        matchups: &[M],
        new_tally: impl Fn(&M) -> T + Sync,
        reports: impl FnOnce(&[T]) -> Vec<(String, Vec<u8>)>,
        control: Control,
    ) -> Result<(Results, Vec<T>, Option<String>), StorageError> {
        // Everybody played in the runs from before `active`.
        let sink = self.clickhouse.as_ref().map(|server| server.sink().true_by_default("active"));
        let sink = sink.map(|sink| sink.csv_table("roster").trust_rows());
        let runner = sink.iter().fold(runner, |runner, sink| runner.sink(sink));
        let runner = self.out.iter().fold(runner, Runner::output);
        let runner = self.store.into_iter().fold(runner, Runner::store);
        let runner = self.shard.into_iter().fold(runner, Runner::shard);
        let runner = if self.resume { runner.resume() } else { runner };
        let runner = if self.extend { runner.extend() } else { runner };
        let outcome = control.watch(runner, |it| it.run_tallied(matchups, new_tally, reports));
        let run_id = sink.as_ref().and_then(|sink| sink.run_id()).map(|id| id.to_string());
        let is_begun = run_id.is_some() || self.out.as_ref().is_some_and(|it| it.is_dir());
        match (outcome, self.advice().filter(|_| is_begun)) {
            (Ok((results, tallies)), _) => Ok((results, tallies, run_id)),
            (Err(RunError::Interrupted(path)), _) => Err(StorageError::Interrupted(path)),
            (Err(cause @ (RunError::Io { .. } | RunError::Sink(_))), Some(advice)) => {
                Err(StorageError::Stopped { cause, advice })
            }
            (Err(cause), _) => Err(cause.into()),
        }
    }
}

impl JobError for StorageError {
    fn is_bad_input(&self) -> bool {
        match self {
            Self::Run(RunError::Sink(error)) => {
                error.downcast_ref().is_some_and(worldfan_clickhouse::Error::is_bad_input)
            }
            Self::Run(error) => error.is_bad_input(),
            Self::Stopped { .. } => false,
            _ => true,
        }
    }
}
