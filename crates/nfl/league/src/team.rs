//! The 32 franchises with their names and divisions.

use std::fmt;
use std::str::FromStr;

/// One of the 32 franchises, whichever city it played in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Team(u8);

/// A code that names no franchise.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown team {code:?}; the teams are {}", TEAMS.map(|team| team.0).join(" "))]
#[non_exhaustive]
pub struct UnknownTeam {
    /// The code as it was given.
    pub code: String,
}

/// Each team's code, division, places and nicknames. The order, which is that of the codes, is also
/// that of the teams in a league file.
const TEAMS: [(&str, u8, &[&str], &[&str]); Team::COUNT] = [
    ("ARI", 7, &["Arizona", "Phoenix"], &["Cardinals", "Cards"]),
    ("ATL", 6, &["Atlanta"], &["Falcons"]),
    ("BAL", 1, &["Baltimore"], &["Ravens"]),
    ("BUF", 0, &["Buffalo"], &["Bills"]),
    ("CAR", 6, &["Carolina"], &["Panthers"]),
    ("CHI", 5, &["Chicago"], &["Bears"]),
    ("CIN", 1, &["Cincinnati"], &["Bengals"]),
    ("CLE", 1, &["Cleveland"], &["Browns"]),
    ("DAL", 4, &["Dallas"], &["Cowboys"]),
    ("DEN", 3, &["Denver"], &["Broncos"]),
    ("DET", 5, &["Detroit"], &["Lions"]),
    ("GB", 5, &["Green Bay"], &["Packers"]),
    ("HOU", 2, &["Houston"], &["Texans"]),
    ("IND", 2, &["Indianapolis"], &["Colts"]),
    ("JAX", 2, &["Jacksonville"], &["Jaguars", "Jags"]),
    ("KC", 3, &["Kansas City"], &["Chiefs"]),
    ("LA", 7, &["Los Angeles", "St. Louis"], &["Rams"]),
    ("LAC", 3, &["Los Angeles", "LA", "San Diego"], &["Chargers"]),
    ("LV", 3, &["Las Vegas", "Vegas", "Oakland"], &["Raiders"]),
    ("MIA", 0, &["Miami"], &["Dolphins"]),
    ("MIN", 5, &["Minnesota"], &["Vikings"]),
    ("NE", 0, &["New England"], &["Patriots", "Pats"]),
    ("NO", 6, &["New Orleans"], &["Saints"]),
    ("NYG", 4, &["New York", "NY"], &["Giants"]),
    ("NYJ", 0, &["New York", "NY"], &["Jets"]),
    ("PHI", 4, &["Philadelphia"], &["Eagles"]),
    ("PIT", 1, &["Pittsburgh"], &["Steelers"]),
    ("SEA", 7, &["Seattle"], &["Seahawks"]),
    ("SF", 7, &["San Francisco"], &["49ers", "Niners"]),
    ("TB", 6, &["Tampa Bay", "Tampa"], &["Buccaneers", "Bucs"]),
    ("TEN", 2, &["Tennessee"], &["Titans", "Oilers"]),
    ("WAS", 4, &["Washington"], &["Commanders", "Football Team", "Redskins"]),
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

    /// Every franchise, in the order of their codes.
    pub fn all() -> impl ExactSizeIterator<Item = Self> + Clone {
        (0..Self::COUNT as u8).map(Self)
    }

    /// The team at a place in [`all`](Self::all).
    pub const fn from_index(index: usize) -> Option<Self> {
        if index < Self::COUNT { Some(Self(index as u8)) } else { None }
    }

    /// Its place in [`all`](Self::all).
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Its nflverse code today.
    pub const fn code(self) -> &'static str {
        TEAMS[self.index()].0
    }

    /// Its division, from 0: the AFC's East, North, South and West, and then the NFC's.
    pub const fn division_index(self) -> u8 {
        TEAMS[self.index()].1
    }

    /// Its nickname today, such as `Chiefs`.
    pub const fn nickname(self) -> &'static str {
        self.nicknames()[0]
    }

    /// Its nicknames, today's first, and then former and short ones.
    pub const fn nicknames(self) -> &'static [&'static str] {
        TEAMS[self.index()].3
    }

    /// The places that it has been named for, today's first.
    pub const fn places(self) -> &'static [&'static str] {
        TEAMS[self.index()].2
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
