//! What can go wrong in a fit.

use std::path::PathBuf;

use worldfan_league::LeagueError;
use worldfan_nflverse as nflverse;

/// Why no league was fitted.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say what the fields are")]
pub enum FitError {
    /// A file or the folder could not be read.
    #[error(transparent)]
    Read(#[from] nflverse::Error),
    /// The schedule lacks the week asked for.
    #[error("{}: no game in week {week} of {season}", schedule.display())]
    #[non_exhaustive]
    NoSuchWeek { schedule: PathBuf, season: u16, week: u8 },
    /// There is nothing to fit.
    #[error("{}: no plays{}", folder.display(), before(*as_of))]
    #[non_exhaustive]
    NoPlays { folder: PathBuf, as_of: Option<(u16, u8)> },
    /// A game's plays would count twice.
    #[error("{}: game {game_id} is also in {}", second.display(), first.display())]
    #[non_exhaustive]
    RepeatedGame { game_id: String, first: PathBuf, second: PathBuf },
    /// A file's name gives a season that none of its rows is of.
    #[error("{}: has rows of {found} and none of {named}; fetch it again or rename it", file.display())]
    #[non_exhaustive]
    WrongSeason { file: PathBuf, named: u16, found: u16 },
    /// A game's rows are repeated or not in the order of time, and nothing numbers them.
    #[error(
        "{}: the plays of game {game_id} are repeated or out of order, and have no play_id to sort by",
        file.display()
    )]
    #[non_exhaustive]
    PlaysOutOfOrder { file: PathBuf, game_id: String },
    /// The schedule has gone on into a season whose players no file names.
    #[error(
        "{}: nothing says who plays in {season}, since the plays end in {last_with_plays}; add \
         the later seasons' plays or rosters, or fit as of week 1 of {}",
        folder.display(),
        last_with_plays + 1
    )]
    #[non_exhaustive]
    NoPlayers { folder: PathBuf, season: u16, last_with_plays: u16 },
    /// The files have too few plays to say how football is played.
    #[error(
        "{}: only {found} runs and passes are known by then, and a fit needs {needed}; \
         add earlier seasons",
        folder.display()
    )]
    #[non_exhaustive]
    TooFewPlays { folder: PathBuf, found: usize, needed: usize },
    /// The plays gave a league that games cannot be played from.
    #[error(transparent)]
    League(#[from] LeagueError),
    /// The tables that were given in place of a folder are not those of a fit.
    #[error("{}: {cause}", name.display())]
    #[non_exhaustive]
    Tables { name: PathBuf, cause: String },
    /// The caller stopped it.
    #[error("the fit was cancelled")]
    Cancelled,
}

fn before(as_of: Option<(u16, u8)>) -> String {
    as_of.map(|(season, week)| format!(" before week {week} of {season}")).unwrap_or_default()
}

impl FitError {
    /// Whether the input is at fault. Otherwise the system failed to read it, or it was cancelled.
    pub fn is_bad_input(&self) -> bool {
        match self {
            Self::Read(error) => error.is_bad_input(),
            Self::Cancelled => false,
            _ => true,
        }
    }
}
