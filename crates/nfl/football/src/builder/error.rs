//! Why a matchup cannot be played.

use worldfan_league::Team;

/// Why a matchup cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MatchupError {
    /// Both sides are the same franchise.
    #[error("{0} cannot play itself")]
    SameTeam(Team),
    /// No tilt of the teams gives the line.
    #[error(
        "the line is out of the model's reach; it matches spreads up to 23 with totals from 27 to 65"
    )]
    LineOutOfReach,
    /// A line's prices are not American odds, or not those of one bet's two sides.
    #[error(
        "the line's two prices cannot be a book's American odds; a favourite's needs its minus"
    )]
    Prices,
}
