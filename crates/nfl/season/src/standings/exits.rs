//! The rounds of the playoffs, and how far each club went.

use std::fmt;

/// A round of the playoffs. It displays as nflverse's `game_type`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Round {
    /// `WC`.
    WildCard,
    /// `DIV`.
    Divisional,
    /// `CON`.
    Conference,
    /// `SB`.
    SuperBowl,
}

impl Round {
    /// All four, in order. They take the four weeks after the regular season.
    pub const ALL: [Self; 4] =
        [Self::WildCard, Self::Divisional, Self::Conference, Self::SuperBowl];

    /// `WC`, `DIV`, `CON` or `SB`.
    pub const fn code(self) -> &'static str {
        ["WC", "DIV", "CON", "SB"][self as usize]
    }
}

/// How a club's season ended, in the order of the draft. It displays as nflseedR's `exit`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Exit {
    /// It missed the playoffs: `REG`.
    RegularSeason,
    /// It lost in this round.
    Lost(Round),
    /// It won the Super Bowl: `SB_WIN`.
    Champion,
}

impl Exit {
    /// `REG`, the code of a round, or `SB_WIN`.
    pub const fn code(self) -> &'static str {
        match self {
            Self::RegularSeason => "REG",
            Self::Lost(round) => round.code(),
            Self::Champion => "SB_WIN",
        }
    }
}

impl fmt::Display for Round {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.code())
    }
}

impl fmt::Display for Exit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.code())
    }
}
