//! Why a round did not go on.

use std::io;
use std::path::{Path, PathBuf};

/// A failure of a project's own code: its gates, its build or an instrument.
pub type Cause = Box<dyn std::error::Error + Send + Sync>;

/// A refusal or a failure. No leg is written or changed by a command that gives one.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what its fields are")]
pub enum ProtocolError {
    /// The name of a round or a case cannot be that of one file.
    #[error(
        "{0:?} is not a usable name: give up to 64 letters, digits, '-', '_' or '.', starting \
         and ending with a letter or digit"
    )]
    Name(String),
    /// Some files differ from the last commit.
    #[error("the tree is dirty, and only commits are measured; commit or remove:\n{0}")]
    Dirty(String),
    /// The project's gates did not pass.
    #[error("verify is red: {0}")]
    Red(Cause),
    /// The leg was taken already.
    #[error("{} exists: name another round, or remove it to measure again", .0.display())]
    LegExists(PathBuf),
    /// The leg has not been taken.
    #[error("{} does not exist: check the round's name, or take that leg first", .0.display())]
    NoLeg(PathBuf),
    /// The before leg is not in the history as it was taken.
    #[error("the before leg must be committed first, and stay unmodified: {0}")]
    NotCommitted(String),
    /// The legs would not measure the same thing.
    #[error("the legs differ in their {what}\n  before: {before}\n  after:  {after}")]
    #[non_exhaustive]
    Differs { what: String, before: String, after: String },
    /// Some fixtures were changed or removed during the round.
    #[error("a round may not change results, but fixtures moved:\n{0}")]
    FixtureMoved(String),
    /// A case gave another result.
    #[error("a round may not change results, but the digest of {case} moved: {evidence}")]
    #[non_exhaustive]
    DigestMoved { case: String, evidence: String },
    /// So few repeats could show no change, however large.
    #[error("{repeats} repeats cannot bound {cases} cases at once; take at least {needed}")]
    #[non_exhaustive]
    TooFewRepeats { repeats: usize, cases: usize, needed: usize },
    /// More repeats than a leg may hold.
    #[error("{0} repeats are too many; a leg holds at most 200")]
    TooManyRepeats(usize),
    /// A file is damaged, is of a newer format, or lists what a round may not hold.
    #[error("{}, line {line}: {cause}", .file.display())]
    #[non_exhaustive]
    Invalid { file: PathBuf, line: u64, cause: String },
    /// A file could not be read or written.
    #[error("{}: {cause}", .file.display())]
    #[non_exhaustive]
    Io { file: PathBuf, cause: io::Error },
    /// Git, the build or an instrument failed.
    #[error("could not {action}: {cause}")]
    #[non_exhaustive]
    Failed { action: String, cause: Cause },
}

pub(super) type Result<T, E = ProtocolError> = std::result::Result<T, E>;

pub(super) fn at(file: &Path) -> impl FnOnce(io::Error) -> ProtocolError {
    move |cause| ProtocolError::Io { file: file.into(), cause }
}

pub(super) fn failed(action: impl Into<String>) -> impl FnOnce(Cause) -> ProtocolError {
    move |cause| ProtocolError::Failed { action: action.into(), cause }
}

pub(super) fn invalid(file: &Path, line: u64, cause: impl Into<String>) -> ProtocolError {
    ProtocolError::Invalid { file: file.into(), line, cause: cause.into() }
}

pub(super) fn require_same(what: &str, before: &str, after: &str) -> Result<()> {
    if before == after {
        return Ok(());
    }
    Err(ProtocolError::Differs { what: what.into(), before: before.into(), after: after.into() })
}
