//! One fit, from a folder to a league.

use std::path::PathBuf;

use worldfan_football::League;

use crate::history::History;
use crate::{FitError, LeagueTables, moments, response};

/// The settings of one fit.
#[derive(Clone, Debug)]
#[must_use]
pub struct Fit {
    folder: PathBuf,
    as_of: Option<(u16, u8)>,
}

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
        let moments = moments::enough(&history, &self.folder)?;
        Ok(LeagueTables::fit(&history, &moments, response::GAMES)?.league(&history, &moments)?)
    }
}
