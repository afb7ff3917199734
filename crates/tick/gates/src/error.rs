//! Why a gate could not reach a verdict.

use std::io;
use std::path::{Path, PathBuf};

use worldfan_core::LayoutError;

/// A gate could not run, or a bless was refused. As a [`Verdict`](crate::Verdict) it is a failure.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what its fields are")]
pub enum GateError {
    /// A file or folder could not be read or written.
    #[error("{}: {source}", path.display())]
    #[non_exhaustive]
    Io { path: PathBuf, source: io::Error },
    /// A program is missing, failed, or printed something else than was expected.
    #[error("could not run `{command}`: {cause}")]
    #[non_exhaustive]
    Command { command: String, cause: String },
    /// A fixture, or what a leg printed, is not a list of digests.
    #[error("{place}:{line}: {cause}")]
    #[non_exhaustive]
    Syntax { place: String, line: usize, cause: String },
    /// A case cannot be digested as it was described.
    #[error("the case `{case}` {cause}")]
    #[non_exhaustive]
    Case { case: String, cause: String },
    /// A model's layout is invalid.
    #[error("the model's layout is invalid: {0}")]
    Layout(#[from] LayoutError),
    /// Blessing would move these fixtures within one simulation version.
    #[error("nothing was blessed:\n{0}")]
    Refused(String),
}

impl GateError {
    pub(crate) fn io(path: &Path) -> impl FnOnce(io::Error) -> Self {
        |source| Self::Io { path: path.into(), source }
    }
}
