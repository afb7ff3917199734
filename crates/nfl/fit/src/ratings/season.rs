//! A season so far: who has started at quarterback, and what each team still has to play for.

use worldfan_league::{Race, Team};
use worldfan_nflverse::Game;

pub(super) struct Season<'a> {
    pub(super) year: u16,
    pub(super) race: Race,
    /// Each team's starter in each of its games.
    starters: [Vec<Option<&'a str>>; Team::COUNT],
}

impl<'a> Season<'a> {
    pub(super) fn new(year: u16) -> Self {
        Self { year, race: Race::new(year), starters: Default::default() }
    }

    pub(super) fn record(&mut self, game: &Game, starters: [Option<&'a str>; 2]) {
        self.race.record(game.teams(), game.home_score.unwrap_or(0) - game.away_score.unwrap_or(0));
        for (team, starter) in game.teams().into_iter().zip(starters) {
            self.starters[team.index()].push(starter);
        }
    }

    pub(super) fn starts(&self, team: Team, id: &str) -> usize {
        self.starters[team.index()].iter().filter(|starter| **starter == Some(id)).count()
    }

    /// The points that the occasion costs `team` in `week`, if `starter` starts.
    pub(super) fn handicap(&self, team: Team, week: u8, starter: Option<&str>) -> f64 {
        let hundredths = self.race.cost(team, week)
            + i16::from(self.is_resting(team, week, starter)) * Race::RESTING_COST
            + i16::from(self.is_new(team, starter)) * Race::NEW_STARTER_COST;
        f64::from(hundredths) / 100.0
    }

    /// Whether it is saving its usual starter for the playoffs.
    pub(super) fn is_resting(&self, team: Team, week: u8, starter: Option<&str>) -> bool {
        let games = self.starters[team.index()].len();
        self.race.may_rest(team, week)
            && self.is_new(team, starter)
            && starter.is_some_and(|id| 2 * self.starts(team, id) < games)
    }

    fn is_new(&self, team: Team, starter: Option<&str>) -> bool {
        self.starters[team.index()].last().is_some_and(|last| *last != starter)
    }
}
