//! Fits a league to a folder of nflverse files.

use std::path::PathBuf;

use serde::Serialize;
use worldfan_fit::Fit;
use worldfan_football::{League, LeagueError};

use crate::destination::{Destination, FileKind};
use crate::error::{FileError, job_error};
use crate::run::inputs::LeagueDate;
use crate::{Control, Source};

/// A damaged league counts, since that is what a new fit is for. Notes may open with a league's
/// words, but have no zero byte, as the length after them has.
const LEAGUE: FileKind = FileKind {
    name: "a league file",
    starts_with: |start| {
        start.contains(&0) && League::from_bytes(start) != Err(LeagueError::NotALeague)
    },
};

/// The data to fit to.
#[derive(Clone, Debug, Default)]
pub struct FitRequest {
    /// A folder with `games.csv` and play-by-play, and any rosters.
    pub data: PathBuf,
    /// Tables to read in place of that folder, each with [its kind](Fit::tables).
    pub tables: Option<Vec<(String, Source)>>,
    /// The season and week before which all is known. By default it is the first week with a game
    /// still to play.
    pub as_of: Option<(u16, u8)>,
    /// A file to write. It may replace another league, and nothing else.
    pub out: Option<PathBuf>,
}

/// A fitted league.
#[derive(Debug, Serialize)]
pub struct Fitted {
    /// The league, for [`LeagueSource::Given`](crate::LeagueSource::Given).
    #[serde(skip)]
    pub league: League,
    /// What it knows.
    #[serde(flatten)]
    pub date: LeagueDate,
    /// The games of its season.
    pub fixtures: u64,
    /// The size of its file.
    pub bytes: u64,
}

job_error! {
    /// Why no league was fitted, or saved.
    FitError { Fit(worldfan_fit::FitError), File(FileError), }
}

impl FitRequest {
    /// Fits the league, on every core whatever the control's threads.
    pub fn run(&self, control: Control) -> Result<Fitted, FitError> {
        let destination = self.out.as_ref().map(|it| Destination::check(it, LEAGUE)).transpose()?;
        let fit = self.as_of.iter().fold(Fit::new(&self.data), |fit, it| fit.as_of(it.0, it.1));
        let league = self
            .tables
            .iter()
            .cloned()
            .fold(fit, Fit::tables)
            .run_unless(&|| control.is_cancelled())?;
        if control.is_cancelled() {
            return Err(worldfan_fit::FitError::Cancelled.into());
        }
        let bytes = league.to_bytes();
        destination.map(|file| file.save(&bytes)).transpose()?;
        let (fixtures, bytes) = (league.fixtures().len() as u64, bytes.len() as u64);
        Ok(Fitted { date: (&league).into(), league, fixtures, bytes })
    }
}
