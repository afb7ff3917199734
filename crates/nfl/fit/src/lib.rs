//! Fits a football league to a folder of nflverse files.
//!
//! The league holds integer tables of what coaches choose and how plays go, each team's strength
//! and style, its players' shares, and the season's fixtures. The same files give the same bytes.
//! [`backtest`] scores such leagues against real seasons.
//!
//! ```
//! use worldfan_fit::Fit;
//!
//! // Only what was known before week 7 of 2024 kicked off.
//! match Fit::new("data/nflverse").as_of(2024, 7).run() {
//!     Ok(league) => std::fs::write("2024_07.league", league.to_bytes())?,
//!     Err(error) => assert!(error.to_string().contains("data/nflverse")),
//! }
//! # Ok::<(), std::io::Error>(())
//! ```

pub mod backtest;
mod error;
mod form;
mod history;
mod huddles;
mod league;
mod moments;
mod pace;
mod probe;
mod ratings;
mod response;
mod rosters;
mod statistics;
mod styles;
mod tables;
mod texture;
mod tries;
mod untilt;
mod walk;

use std::path::{Path, PathBuf};

pub use error::FitError;
use worldfan_football::League;

use crate::history::History;
use crate::moments::Moment;

/// The settings of one fit.
#[derive(Clone, Debug)]
#[must_use]
pub struct Fit {
    folder: PathBuf,
    as_of: Option<(u16, u8)>,
}

/// About one week of games.
const SNAPS_MIN: usize = 1500;

impl Fit {
    /// A fit to everything in `folder`: `games.csv`, play-by-play files, and any rosters, depth
    /// charts and injury reports. It is as of the first week with a game still to play, and knows
    /// none of that week's results.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), as_of: None }
    }

    /// Uses only what was known before this week kicked off.
    pub fn as_of(self, season: u16, week: u8) -> Self {
        Self { as_of: Some((season, week)), ..self }
    }

    /// Reads the files and fits the league.
    pub fn run(self) -> Result<League, FitError> {
        let history = History::load(&self.folder, self.as_of)?;
        let moments = enough_moments(&history, &self.folder)?;
        Ok(league::Foundation::fit(&history, &moments)?.league(&history, &moments)?)
    }
}

/// The history's moments, if tables can be fitted to them.
fn enough_moments<'a>(history: &'a History, folder: &Path) -> Result<Vec<Moment<'a>>, FitError> {
    let moments = moments::moments(history);
    match moments.iter().filter(|moment| moment.call().is_some()).count() {
        SNAPS_MIN.. => Ok(moments),
        found => Err(FitError::TooFewPlays { folder: folder.into(), found, needed: SNAPS_MIN }),
    }
}
