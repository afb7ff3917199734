//! What can go wrong in making or reading a run.

use std::io;
#[cfg(feature = "parquet")]
use std::path::Path;
use std::path::PathBuf;

use worldfan_core::{LayoutError, WorldId, WorldRange};
use worldfan_store::StoreError;

use crate::limits::{FORMAT_VERSION, THREADS_MAX, WORLDS_MAX};

/// A sink's failure. Its message is shown as it is, so it should be complete in itself.
pub type SinkError = Box<dyn std::error::Error + Send + Sync>;

/// Why a run could not be made, opened or verified. Each message is complete in itself.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what its fields are")]
pub enum RunError {
    #[error("the number of worlds must be from 1 to {WORLDS_MAX}, not {0}")]
    WorldCount(u64),
    #[error("the number of threads must be from 1 to {THREADS_MAX}, not {0}")]
    ThreadCount(usize),
    #[error("{0:?} is not a store: use shared or per-worker")]
    UnknownStore(String),
    #[error("there is no matchup to play")]
    NoMatchups,
    #[error("the matchup {0:?} is listed twice")]
    DuplicateMatchup(String),
    #[error("the layout of {matchup:?} cannot be used: {cause}")]
    #[non_exhaustive]
    Layout { matchup: String, cause: LayoutError },
    #[error("{matchup:?} and {other:?} declare different tables or columns")]
    #[non_exhaustive]
    DifferentColumns { matchup: String, other: String },
    #[error("{name:?} cannot be attached: {cause}")]
    #[non_exhaustive]
    AttachmentName { name: String, cause: &'static str },
    #[error("{cause}: {advice}")]
    #[non_exhaustive]
    TooLarge { cause: StoreError, advice: &'static str },
    #[error("{} is not an empty folder: choose a new one for this run", .0.display())]
    OutputInUse(PathBuf),
    #[error("{} is not an empty folder: another process is writing a run there", .0.display())]
    OutputBusy(PathBuf),
    #[error("{} is inside the run in {}: choose a folder outside it", path.display(), run.display())]
    #[non_exhaustive]
    InsideRun { path: PathBuf, run: PathBuf },
    #[error(
        "the run needs about {} MB in {}, and its disk has {} MB free: keep fewer worlds, or \
         choose another disk",
        needed_bytes.div_ceil(1_000_000),
        path.display(),
        free_bytes / 1_000_000
    )]
    #[non_exhaustive]
    DiskTooSmall { path: PathBuf, needed_bytes: u64, free_bytes: u64 },
    #[error("{} holds an interrupted run: resume it, or choose a new folder", .0.display())]
    Interrupted(PathBuf),
    #[error("{} holds another run, so it cannot be resumed: it has {cause}", path.display())]
    #[non_exhaustive]
    OtherRun { path: PathBuf, cause: String },
    #[error("{0:?} is not a shard: write I/N, with I from 0 to N - 1 and N at most 1,048,576")]
    BadShard(String),
    #[error("the shards cannot be merged: {0}")]
    Unmergeable(String),
    #[error(
        "batches can be kept only of worlds that are played, so not in a merge or a resumed run"
    )]
    BatchesNotPlayed,
    #[error("the run cannot go on to that precision: {0}")]
    BadPrecision(String),
    #[error(
        "after {worlds} worlds the mean of {column} is not known that closely: it would take about \
         {needed:.1e}, and the run may have {ceiling}"
    )]
    #[non_exhaustive]
    Imprecise { column: String, worlds: u64, needed: f64, ceiling: u64 },

    #[error("the model panicked in world {world} of {matchup:?}: {message}")]
    #[non_exhaustive]
    Panic { matchup: String, world: WorldId, message: String },
    #[error("the model panicked while setting up {matchup:?}: {message}")]
    #[non_exhaustive]
    SetupPanic { matchup: String, message: String },
    #[error("world {world} of {matchup:?} has a bad outcome: {cause}")]
    #[non_exhaustive]
    BadOutcome { matchup: String, world: WorldId, cause: String },
    #[error("the run was cancelled")]
    Cancelled,
    #[error("the workers could not be started: {0}")]
    Workers(String),
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Sink(SinkError),
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    Io { path: PathBuf, cause: io::Error },

    #[error("{} is not a run: expected a folder with a manifest.json", .0.display())]
    NotARun(PathBuf),
    #[error(
        "{} is in format {version}, and this release reads up to {FORMAT_VERSION}: upgrade worldfan",
        path.display()
    )]
    #[non_exhaustive]
    NewerFormat { path: PathBuf, version: u64 },
    #[error("the run has no matchup {0:?}")]
    UnknownMatchup(String),
    #[error("the run has no world {world}: it holds {}", describe(*worlds))]
    #[non_exhaustive]
    UnknownWorld { world: WorldId, worlds: WorldRange },
    #[error("the run has no {column:?} in row {row} of a table {table:?}")]
    #[non_exhaustive]
    UnknownValue { table: String, row: usize, column: String },
    #[error("{column} cannot be picked that way: {advice}")]
    #[non_exhaustive]
    WrongPick { column: String, advice: &'static str },
    #[error("the run has no table {0:?}")]
    UnknownTable(String),
    #[error("the run's table {table} has no column {column:?}")]
    UnknownColumn { table: String, column: String },
    #[error("the run has no attachment {0:?}")]
    UnknownAttachment(String),
    #[error("{} is an incomplete run: it is still being written, or was stopped", .0.display())]
    Incomplete(PathBuf),
    #[error("{} fails its check: {cause}", path.display())]
    #[non_exhaustive]
    Damaged { path: PathBuf, cause: String },
    #[error("the run's outline cannot be read: {0}")]
    BadOutline(String),
}

fn describe(worlds: WorldRange) -> String {
    let last = worlds.iter().next_back();
    last.map_or("none".into(), |last| format!("worlds {} to {last}", worlds.start()))
}

impl RunError {
    /// Whether the request was at fault (exit 2 on a command line). If not, it was cancelled,
    /// or a check, the model or the system failed (exit 1).
    pub fn is_bad_input(&self) -> bool {
        !matches!(
            self,
            Self::Panic { .. }
                | Self::SetupPanic { .. }
                | Self::BadOutcome { .. }
                | Self::Cancelled
                | Self::Workers(_)
                | Self::Store(_)
                | Self::Sink(_)
                | Self::BadOutline(_)
                | Self::Io { .. }
                | Self::Incomplete(_)
                | Self::Damaged { .. }
        )
    }
}

#[cfg(feature = "parquet")]
impl RunError {
    pub(crate) fn io(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Io { path: path.into(), cause }
    }

    pub(crate) fn damaged(path: &Path, cause: impl ToString) -> Self {
        Self::Damaged { path: path.into(), cause: cause.to_string() }
    }

    pub(crate) fn writing(path: &Path) -> impl Fn(StoreError) -> Self {
        move |cause| match cause {
            StoreError::Io(cause) => Self::io(path)(cause),
            other => Self::Store(other),
        }
    }

    pub(crate) fn reading(path: &Path) -> impl Fn(StoreError) -> Self {
        move |cause| match cause {
            StoreError::Io(cause) => Self::io(path)(cause),
            other => Self::damaged(path, other),
        }
    }
}
