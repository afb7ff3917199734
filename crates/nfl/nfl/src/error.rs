//! What jobs' errors share.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use worldfan_analysis::OpenError;
use worldfan_football::{LeagueError, MatchupError, StartError, UnknownSeason};
use worldfan_nflverse::Line;
use worldfan_run::RunError;

use crate::words::file_name;

/// The error of any job. Its message is complete in itself.
pub trait JobError: std::error::Error {
    /// Whether the request was at fault. If not, a check or the system failed.
    fn is_bad_input(&self) -> bool;
}

/// Why a file cannot be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what its fields are")]
pub enum FileError {
    #[error("cannot {action} {}: {cause}", path.display())]
    Io { action: &'static str, path: PathBuf, cause: io::Error },
    #[error("{} is not {kind}, so it is left alone: choose another {option}", path.display())]
    NotReplaceable { path: PathBuf, kind: &'static str, option: &'static str },
    #[error("this cannot go to standard output: give a path, not -")]
    StandardOutput,
    #[error(
        "{} is in the run {}, where a changed file or a stray table would fail `worldfan check`: \
         choose a path outside it",
        path.display(),
        run.display()
    )]
    InsideRun { path: PathBuf, run: PathBuf },
}

/// Declares a job's error: the errors of its steps, and then its own with whether each is bad input.
macro_rules! job_error {
    (
        $(#[$doc:meta])* $name:ident { $($step:ident($source:ty),)* }
        $(#[error $message:tt] $own:ident $fields:tt => $is_bad_input:literal,)*
    ) => {
        $(#[$doc])*
        #[derive(Debug, thiserror::Error)]
        #[non_exhaustive]
        #[expect(missing_docs, reason = "each variant's message says what its fields are")]
        pub enum $name {
            $(#[error(transparent)] $step(#[from] $source),)*
            $(#[error $message] $own $fields,)*
        }

        impl $crate::error::JobError for $name {
            fn is_bad_input(&self) -> bool {
                match self {
                    $(Self::$step(error) => error.is_bad_input(),)*
                    $(Self::$own { .. } => $is_bad_input,)*
                }
            }
        }
    };
}
pub(crate) use job_error;

job_error! {
    /// Why a request, or a file or stored run that it names, cannot be used.
    InputError { File(FileError), Table(worldfan_nflverse::Error), Run(RunError), Open(OpenError), }
    #[error("{}: {cause}", path.display())] League { path: PathBuf, cause: LeagueError } => true,
    #[error("{0}")] Rules(#[from] UnknownSeason) => true,
    #[error("{0}")] Matchup(#[from] MatchupError) => true,
    #[error("{0}")] Start(#[from] StartError) => true,
    #[error("{place} has no games in {wanted}: {hint}")]
    NoGames { place: String, wanted: String, hint: String } => true,
    #[error("{file}, {line}: {cause}")] Row { file: String, line: Line, cause: String } => true,
    #[error("{0}")] Refused(String) => true,
}

impl FileError {
    /// For `map_err`. `action` is a verb, such as `read`.
    pub fn io(action: &'static str, path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Io { action, path: path.into(), cause }
    }
}

impl InputError {
    /// Blames a row of a table.
    pub(crate) fn row(path: &Path, line: Line, cause: impl ToString) -> Self {
        Self::Row { file: file_name(path), line, cause: cause.to_string() }
    }
}

pub(crate) fn refusal(cause: impl Into<String>) -> InputError {
    InputError::Refused(cause.into())
}

impl JobError for FileError {
    fn is_bad_input(&self) -> bool {
        use ErrorKind::{InvalidFilename, IsADirectory, NotADirectory, NotFound};
        let Self::Io { cause, .. } = self else { return true };
        matches!(cause.kind(), NotFound | IsADirectory | NotADirectory | InvalidFilename)
    }
}

impl JobError for RunError {
    fn is_bad_input(&self) -> bool {
        self.is_bad_input()
    }
}

impl JobError for OpenError {
    fn is_bad_input(&self) -> bool {
        self.is_bad_input()
    }
}
