//! A fitted league: the tables, the clubs and the fixtures.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::rating::Baseline;
use crate::shares::Rotation;
use crate::tables::{Lookups, Tables};
use crate::{Club, LeagueError, Team};

/// Everything that games are drawn from, as it was known on one date.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct League {
    pub(crate) parts: LeagueParts,
    /// These and the rotations follow from the parts. They are megabytes, so clones share them.
    pub(crate) lookups: Arc<Lookups>,
    /// One for each club.
    pub(crate) rotations: Arc<[Rotation]>,
}

/// A league before it has been checked. Its fields, in order, are the league file's format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LeagueParts {
    /// The season that it forecasts.
    pub season: u16,
    /// The first week that it knows nothing of.
    pub week: u8,
    /// The date that it is as of, as `YYYY-MM-DD`.
    pub date: String,
    /// What holds for every team.
    pub baseline: Baseline,
    /// One for each team, in the order of [`Team::all`].
    pub clubs: Vec<Club>,
    /// The season's games.
    pub fixtures: Vec<Fixture>,
    /// The league-wide tables.
    pub tables: Tables,
    /// The week, team and id of each listed starter whom the fit weighed. Format 1 has none.
    pub listed_starters: Vec<(u8, Team, String)>,
}

/// A scheduled game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fixture {
    /// nflverse's id, such as `2025_07_TB_DET`.
    pub game_id: String,
    /// The week of the season.
    pub week: u8,
    /// The visitors.
    pub away: Team,
    /// The hosts, in name at least.
    pub home: Team,
    /// Whether neither is at home.
    pub is_neutral: bool,
    /// Whether it is a playoff game.
    pub is_playoff: bool,
    /// Days since the visitors, and the hosts, last played.
    pub rest: [u8; 2],
    /// The away and home scores, if it had been played by the league's date.
    pub score: Option<[u8; 2]>,
}

impl League {
    /// Checks that games can be played from `parts`.
    #[doc(hidden)]
    pub fn from_parts(parts: LeagueParts) -> Result<Self, LeagueError> {
        let has_every_club = parts.clubs.iter().map(Club::team).eq(Team::all());
        let fault = (parts.tables.fault()).or((!has_every_club).then_some("clubs")).or((!parts
            .clubs
            .iter()
            .all(Club::can_play))
        .then_some("rosters"));
        match fault {
            Some(part) => Err(LeagueError::Inconsistent { part }),
            None => Ok(Self {
                lookups: Arc::new(Lookups::new(&parts.tables)),
                rotations: parts.clubs.iter().map(Rotation::new).collect(),
                parts,
            }),
        }
    }

    /// The parts again, to be changed.
    #[doc(hidden)]
    pub fn into_parts(self) -> LeagueParts {
        self.parts
    }

    /// The season that it forecasts.
    pub fn season(&self) -> u16 {
        self.parts.season
    }

    /// The first week of that season that it knows nothing of.
    pub fn week(&self) -> u8 {
        self.parts.week
    }

    /// The date that it is as of, as `YYYY-MM-DD`.
    pub fn date(&self) -> &str {
        &self.parts.date
    }

    /// What holds for every team.
    pub fn baseline(&self) -> Baseline {
        self.parts.baseline
    }

    /// One team's rating, style and players.
    pub fn club(&self, team: Team) -> &Club {
        &self.parts.clubs[team.index()]
    }

    /// The season's games, by week and id.
    pub fn fixtures(&self) -> &[Fixture] {
        &self.parts.fixtures
    }
}

impl Fixture {
    /// An unplayed regular-season game at the home team's ground.
    pub fn new(game_id: impl Into<String>, week: u8, away: Team, home: Team) -> Self {
        let game_id = game_id.into();
        Self {
            game_id,
            week,
            away,
            home,
            is_neutral: false,
            is_playoff: false,
            rest: [7; 2],
            score: None,
        }
    }
}
