//! The league that a request names.

use std::path::PathBuf;

use worldfan_football::League;

use crate::destination::read_start;
use crate::error::{FileError, InputError};

/// A hundred times a real league, so that a wrong path cannot fill memory.
const LEAGUE_BYTES_MAX: u64 = 64 << 20;

/// Where a league comes from. A league that is named is used whatever the season.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum LeagueSource {
    /// The bundled league, for its own season alone.
    #[default]
    Default,
    /// The bundled league, on purpose.
    Bundled,
    /// A file that `fit` wrote.
    File(PathBuf),
    /// A league in memory.
    Given(Box<League>),
}

impl LeagueSource {
    /// Reads the league.
    pub fn open(&self) -> Result<League, InputError> {
        let path = match self {
            Self::Default | Self::Bundled => return Ok(League::bundled()),
            Self::Given(league) => return Ok(*league.clone()),
            Self::File(path) => path,
        };
        let bytes = read_start(path, LEAGUE_BYTES_MAX).map_err(FileError::io("read", path))?;
        League::from_bytes(&bytes).map_err(|cause| InputError::League { path: path.clone(), cause })
    }
}

/// Takes a path, or the word `bundled`.
impl From<PathBuf> for LeagueSource {
    fn from(path: PathBuf) -> Self {
        if path.as_os_str() == "bundled" { Self::Bundled } else { Self::File(path) }
    }
}
