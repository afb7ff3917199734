//! Why a replay cannot be read, recorded or played, or why a check went red.

use worldfan_core::LayoutError;

use crate::{Mismatch, SettingsError};

/// A bad replay, a refusal to play one, or two runs that part.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what its fields are")]
pub enum ReplayError {
    /// Two runs that should agree do not.
    #[error("{0}")]
    Mismatch(Box<Mismatch>),
    /// The bytes do not start as a replay does.
    #[error("this is not a worldfan replay")]
    NotAReplay,
    /// The bytes do not start as a trace does.
    #[error("this is not a worldfan trace")]
    NotATrace,
    /// Two traces cannot be compared.
    #[error("the traces have no tick in common")]
    NoSharedTick,
    /// The file's format is not one that this release knows.
    #[error("the replay has format version {found}, and this build reads version {supported}")]
    #[non_exhaustive]
    UnknownFormat { found: u32, supported: u32 },
    /// The file ends early.
    #[error("the replay is truncated: it has {found} bytes and needs at least {expected}")]
    #[non_exhaustive]
    Truncated { found: u64, expected: u64 },
    /// The file is damaged.
    #[error("the replay is corrupt: {reason}")]
    #[non_exhaustive]
    Corrupt { reason: &'static str },
    /// The replay, being read or recorded, passes a limit of the format.
    #[error("the replay is too large: it may have at most {limit} {what}")]
    #[non_exhaustive]
    TooLarge { what: &'static str, limit: u64 },
    /// The replay is of another game.
    #[error("the replay is of the model {recorded:?}, not {this_build:?}")]
    #[non_exhaustive]
    OtherModel { recorded: String, this_build: &'static str },
    /// The replay is of another simulation version. It can still be read and diffed.
    #[error(
        "the replay was recorded by simulation version {recorded}, and this build is version \
         {this_build}: it can be read and diffed, but not played"
    )]
    #[non_exhaustive]
    OtherVersion { recorded: u32, this_build: u32 },
    /// The game that was asked to play the replay is set up differently.
    #[error("the replay has {name} {recorded:?}, and this game has {this_game:?}")]
    #[non_exhaustive]
    OtherSetting { name: String, recorded: String, this_game: String },
    /// No game can be built from the replay's settings.
    #[error("the replay's settings are refused: {0}")]
    Settings(#[from] SettingsError),
    /// A recording was given an input after its world had ended.
    #[error("the world is over and takes no more input")]
    WorldFinished,
    /// A check had no tick to compare.
    #[error("the world ended before its first tick")]
    NoTicks,
    /// A check or a replay would have no field to compare.
    #[error("`visit_state` shows no field")]
    NoState,
    /// The model's layout is invalid, so a check cannot take its outcome.
    #[error("the model's layout is invalid: {0}")]
    Layout(#[from] LayoutError),
}

impl ReplayError {
    /// The evidence, if the error is that two runs part.
    pub fn mismatch(&self) -> Option<&Mismatch> {
        match self {
            Self::Mismatch(mismatch) => Some(mismatch),
            _ => None,
        }
    }

    pub(crate) const fn corrupt(reason: &'static str) -> Self {
        Self::Corrupt { reason }
    }
}

impl From<Mismatch> for ReplayError {
    fn from(mismatch: Mismatch) -> Self {
        Self::Mismatch(Box::new(mismatch))
    }
}

/// The most of something that a replay may have. Writer and reader share each limit, so whatever
/// can be recorded can be read.
#[derive(Clone, Copy)]
pub(crate) struct Limit(u64, &'static str);

impl Limit {
    pub(crate) const BYTES: Self = Self(1 << 28, "bytes");
    pub(crate) const TICKS: Self = Self(1 << 22, "ticks");
    pub(crate) const SETTINGS: Self = Self(1 << 10, "settings");
    pub(crate) const TEXT: Self = Self(1 << 16, "bytes in a text");
    pub(crate) const NAME: Self = Self(1 << 8, "bytes in the name of a group or field");
    pub(crate) const NAMES: Self = Self(1 << 12, "names of groups and fields");
    pub(crate) const TICK_ITEMS: Self = Self(1 << 21, "entities and fields in one detailed tick");
    /// Unchanged fields cost no bytes, so the size of a file does not bound the time to decode it.
    pub(crate) const ITEMS: Self = Self(1 << 30, "entities and fields in all detailed ticks");

    pub(crate) const fn most(self) -> u64 {
        self.0
    }

    /// Passes a count that is within the limit, and so fits any `usize`.
    pub(crate) fn check(self, count: u64) -> Result<usize, ReplayError> {
        let Self(limit, what) = self;
        if count <= limit { Ok(count as usize) } else { Err(ReplayError::TooLarge { what, limit }) }
    }
}
