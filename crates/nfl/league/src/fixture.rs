//! A scheduled game, and what a schedule says of it.

use serde::{Deserialize, Serialize};

use crate::Team;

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

impl Fixture {
    /// An unplayed regular-season game at the home team's ground.
    pub fn new(game_id: impl Into<String>, week: u8, away: Team, home: Team) -> Self {
        let (game_id, is_neutral, is_playoff) = (game_id.into(), false, false);
        Self { game_id, week, away, home, is_neutral, is_playoff, rest: [7; 2], score: None }
    }
}

/// What a schedule says of one game of a league's season.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameNews {
    /// The game, with its score if it has been played.
    pub fixture: Fixture,
    /// Its day, as `YYYY-MM-DD`.
    pub date: Option<String>,
    /// The hundredths of a point by which its closing line favoured the home team.
    pub spread: Option<i32>,
    /// Its closing total, in hundredths of a point.
    pub total: Option<i32>,
    /// The ids of the visitors' and the hosts' starting quarterbacks.
    pub starter_ids: [Option<String>; 2],
    /// Their names, for one whom the league does not know.
    pub starter_names: [Option<String>; 2],
}

impl GameNews {
    /// A game of which nothing more is known.
    pub fn new(fixture: Fixture) -> Self {
        let (date, spread, total, starter_ids, starter_names) = Default::default();
        Self { fixture, date, spread, total, starter_ids, starter_names }
    }

    /// Sorts by week, and then by all else, so that the order given never matters.
    pub(crate) fn key(&self) -> impl Ord {
        let Fixture { game_id, week, away, home, is_neutral, is_playoff, rest, score } =
            &self.fixture;
        let game = (week, home, away, score, game_id, is_neutral, is_playoff, rest);
        (game, self.spread, self.total, &self.starter_ids, &self.starter_names, &self.date)
    }
}
