//! Why a season cannot be played.

use worldfan_core::LayoutError;
use worldfan_football::{MatchupError, UnknownSeason};
use worldfan_league::Team;

use crate::NotPaired;

/// The latest week that a regular-season game can be put off to.
pub(super) const REGULAR_WEEKS_MAX: u8 = 25;

/// Why a season cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say what the fields are")]
pub enum SeasonError {
    #[error(transparent)]
    Rules(#[from] UnknownSeason),
    #[error("the schedule has no regular-season game")]
    NoGames,
    #[error("game {game_id}: {cause}")]
    Matchup { game_id: String, cause: MatchupError },
    #[error("game {game_id} is listed twice, or has the id of a playoff game")]
    Duplicate { game_id: String },
    #[error("game {game_id} is not in weeks 1 to {REGULAR_WEEKS_MAX}")]
    Week { game_id: String },
    #[error("game {game_id} is {team}'s second in its week")]
    TwiceInWeek { game_id: String, team: Team },
    #[error("playoff game {game_id} cannot end in a tie")]
    TiedPlayoff { game_id: String },
    #[error("playoff game {game_id} has a result, but {unplayed} has none and is not cancelled")]
    EarlyPlayoff { game_id: String, unplayed: String },
    #[error("playoff game {game_id}: {cause}")]
    NotPaired { game_id: String, cause: NotPaired },
    #[error("the season has no game {game_id:?}")]
    UnknownGame { game_id: String },
    #[error("game {game_id} has been played, so its result stands")]
    AlreadyPlayed { game_id: String },
    #[error("{team} does not play in game {game_id}")]
    NotInGame { game_id: String, team: Team },
    #[error("both teams cannot win game {game_id}")]
    TwoWinners { game_id: String },
    #[error("the league from week {week} is not of the same fit as the season's")]
    OtherFit { week: u8 },
    #[error(transparent)]
    Layout(#[from] LayoutError),
}

impl SeasonError {
    /// The game that is at fault, if one is.
    pub fn game_id(&self) -> Option<&str> {
        match self {
            Self::Rules(_) | Self::NoGames | Self::OtherFit { .. } | Self::Layout(_) => None,
            Self::Matchup { game_id, .. }
            | Self::Duplicate { game_id }
            | Self::Week { game_id }
            | Self::TwiceInWeek { game_id, .. }
            | Self::TiedPlayoff { game_id }
            | Self::EarlyPlayoff { game_id, .. }
            | Self::NotPaired { game_id, .. }
            | Self::UnknownGame { game_id }
            | Self::AlreadyPlayed { game_id }
            | Self::NotInGame { game_id, .. }
            | Self::TwoWinners { game_id } => Some(game_id),
        }
    }
}
