//! Why a run cannot be asked questions.

use std::path::PathBuf;

use worldfan_run::RunError;

/// Why a folder cannot be opened as a football run. Each message is complete in itself.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what its fields are")]
pub enum OpenError {
    #[error(transparent)]
    Run(#[from] RunError),
    #[error("{} holds worlds of the model {model:?}, and not of football", path.display())]
    #[non_exhaustive]
    OtherModel { path: PathBuf, model: String },
    #[error("{} is one shard of a run: merge the shards first", .0.display())]
    Shard(PathBuf),
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    Roster { path: PathBuf, cause: String },
    #[error("the run does not list its games and teams as worldfan's football does: {0}")]
    Games(String),
    #[error("a temporary folder could not be made for the worlds: {0}")]
    TemporaryFolder(std::io::Error),
}

impl OpenError {
    /// Whether the request was at fault. If not, a check or the system failed.
    pub fn is_bad_input(&self) -> bool {
        match self {
            Self::Run(error) => error.is_bad_input(),
            Self::OtherModel { .. } | Self::Shard(_) | Self::Roster { .. } | Self::Games(_) => true,
            Self::TemporaryFolder(_) => false,
        }
    }
}
