//! The 32 franchises and the codes they go by.

use std::fmt;
use std::str::FromStr;

/// One of the 32 franchises, whichever city it played in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Team(u8);

/// A code that names no franchise.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown team {code:?}; the teams are {}", CODES.join(" "))]
#[non_exhaustive]
pub struct UnknownTeam {
    /// The code as it was given.
    pub code: String,
}

/// In alphabetical order, which is also the order of teams in a league file.
const CODES: [&str; Team::COUNT] = [
    "ARI", "ATL", "BAL", "BUF", "CAR", "CHI", "CIN", "CLE", "DAL", "DEN", "DET", "GB", "HOU",
    "IND", "JAX", "KC", "LA", "LAC", "LV", "MIA", "MIN", "NE", "NO", "NYG", "NYJ", "PHI", "PIT",
    "SEA", "SF", "TB", "TEN", "WAS",
];

/// Former cities, and other sources' spellings.
const ALIASES: [(&str, &str); 22] = [
    ("ARZ", "ARI"),
    ("AZ", "ARI"),
    ("BLT", "BAL"),
    ("CLV", "CLE"),
    ("GNB", "GB"),
    ("HST", "HOU"),
    ("JAC", "JAX"),
    ("KAN", "KC"),
    ("KCC", "KC"),
    ("LAR", "LA"),
    ("LVR", "LV"),
    ("NOR", "NO"),
    ("NWE", "NE"),
    ("OAK", "LV"),
    ("RAM", "LA"),
    ("SD", "LAC"),
    ("SDG", "LAC"),
    ("SFO", "SF"),
    ("SL", "LA"),
    ("STL", "LA"),
    ("TAM", "TB"),
    ("WSH", "WAS"),
];

impl Team {
    /// How many franchises there are.
    pub const COUNT: usize = 32;

    /// Each one's division by its index: the AFC's East, North, South and West, then the NFC's.
    /// `worldfan-season` names them, and has a test that spells them out.
    #[doc(hidden)]
    pub const DIVISIONS: [u8; Self::COUNT] = [
        7, 6, 1, 0, 6, 5, 1, 1, 4, 3, 5, 5, 2, 2, 2, 3, 7, 3, 3, 0, 5, 0, 6, 4, 0, 4, 1, 7, 7, 6,
        2, 4,
    ];

    /// Every franchise, in the order of their codes.
    pub fn all() -> impl ExactSizeIterator<Item = Self> + Clone {
        (0..Self::COUNT as u8).map(Self)
    }

    /// Its place in [`all`](Self::all).
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Its nflverse code today.
    pub const fn code(self) -> &'static str {
        CODES[self.index()]
    }
}

/// Takes a code or an alias, in any case.
impl FromStr for Team {
    type Err = UnknownTeam;

    fn from_str(text: &str) -> Result<Self, UnknownTeam> {
        let given = text.trim();
        let alias = ALIASES.iter().find(|(alias, _)| alias.eq_ignore_ascii_case(given));
        let code = alias.map_or(given, |(_, code)| code);
        Self::all()
            .find(|team| team.code().eq_ignore_ascii_case(code))
            .ok_or_else(|| UnknownTeam { code: text.into() })
    }
}

impl fmt::Display for Team {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.code())
    }
}

impl fmt::Debug for Team {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl serde::Serialize for Team {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.code())
    }
}

impl<'de> serde::Deserialize<'de> for Team {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
