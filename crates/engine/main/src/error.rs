//! Why a command failed.

use std::path::PathBuf;

use worldfan_core::WorldId;
use worldfan_run::RunError;

/// Why a command failed. Each message is complete in itself.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The run failed, or was refused.
    #[error(transparent)]
    Run(#[from] RunError),
    /// A run that was finished with this many worlds could not be extended, and is interrupted.
    #[error("{0}; to have the finished run back, give --extend --worlds {1}")]
    Extension(RunError, u64),
    /// The options do not suit the model or the folder.
    #[error("{0}")]
    Request(String),
    /// A world that was played alone has no usable layout or outcome.
    #[error("{0}")]
    Model(String),
    /// A world that was played again is not the one in the folder.
    #[error("world {0} is not as {path} has it, so the model has changed", path = .1.display())]
    Changed(WorldId, PathBuf),
}

impl Error {
    /// Whether the request was at fault.
    pub fn is_bad_input(&self) -> bool {
        match self {
            Self::Run(cause) | Self::Extension(cause, _) => cause.is_bad_input(),
            Self::Request(_) => true,
            Self::Model(_) | Self::Changed(..) => false,
        }
    }
}
