//! The visitors and the hosts.

use serde::{Deserialize, Serialize};

/// One of a game's two teams.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[repr(i16)]
pub enum Side {
    /// The team named first, which has the first row of each table.
    Away,
    /// The team named second, even at a neutral site.
    Home,
}

impl Side {
    /// Away, then home.
    pub const BOTH: [Self; 2] = [Self::Away, Self::Home];

    /// The opponent.
    #[inline]
    #[must_use]
    pub const fn other(self) -> Self {
        match self {
            Self::Away => Self::Home,
            Self::Home => Self::Away,
        }
    }

    /// 0 for away and 1 for home: its row in the `teams` table.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// This side's part of a pair, without the index that would stop a loop being vectorised.
    #[inline(always)]
    pub fn of<T: Copy>(self, [away, home]: [T; 2]) -> T {
        std::hint::select_unpredictable(self == Self::Home, home, away)
    }
}
