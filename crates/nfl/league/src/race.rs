//! What a team still has to play for, judged by wins alone, and what having nothing costs it.

use crate::{Team, calendar};

const CONFERENCE_DIVISIONS: u8 = 4;

// In hundredths of a point of margin.
const ELIMINATED_COST: i16 = 40;
const ELIMINATED_LAST_WEEK_COST: i16 = 165;
const QUALIFIED_LAST_WEEK_COST: i16 = 240;

/// The race for the playoffs, from which the ratings learn who has little to play for.
#[derive(Clone, Debug)]
pub struct Race {
    season: u16,
    /// Two for a win and one for a tie.
    points: [i32; Team::COUNT],
    games: [i32; Team::COUNT],
}

impl Race {
    /// What a quarterback's first game after another's costs, in hundredths of a point.
    pub const NEW_STARTER_COST: i16 = 45;
    /// What a team that [may rest](Self::may_rest) loses beyond its quarterback if it does.
    pub const RESTING_COST: i16 = 420;

    /// The thousandths of a chance that a week brings back a quarterback who is not merely resting.
    pub const RETURN_CHANCE: u16 = 200;

    /// Before the season's first game.
    pub fn new(season: u16) -> Self {
        Self { season, points: [0; Team::COUNT], games: [0; Team::COUNT] }
    }

    /// Adds a game that the hosts, who come second, won by `margin`.
    pub fn record(&mut self, teams: [Team; 2], margin: i32) {
        for (team, sign) in teams.into_iter().zip([-1, 1]) {
            self.points[team.index()] += 1 + sign * margin.signum();
            self.games[team.index()] += 1;
        }
    }

    /// The regular season's last week.
    pub fn last_week(&self) -> u8 {
        calendar::regular_weeks(self.season)
    }

    /// The hundredths of a point that `team` loses in `week` by having little to play for.
    pub fn cost(&self, team: Team, week: u8) -> i16 {
        if self.may_rest(team, week) {
            QUALIFIED_LAST_WEEK_COST
        } else if week > self.last_week() || !self.is_eliminated(team) {
            0
        } else if week == self.last_week() {
            ELIMINATED_LAST_WEEK_COST
        } else {
            ELIMINATED_COST
        }
    }

    /// Whether it is the last week, and too few teams can pass it to keep it from the playoffs.
    pub fn may_rest(&self, team: Team, week: u8) -> bool {
        let can_pass = |other| self.most_points(other) > self.points[team.index()];
        week == self.last_week() && !self.is_shut_out(team, can_pass, can_pass)
    }

    /// It cannot win its division, and has no better than a tie for a wild card.
    fn is_eliminated(&self, team: Team) -> bool {
        let lead = |other: Team| self.points[other.index()] - self.most_points(team);
        self.is_shut_out(team, |other| lead(other) > 0, |other| lead(other) >= 0)
    }

    fn most_points(&self, team: Team) -> i32 {
        let left = i32::from(calendar::regular_games(self.season)) - self.games[team.index()];
        self.points[team.index()] + 2 * left.max(0)
    }

    /// Whether a rival takes its division, and those ahead of it that win none take every wild card.
    fn is_shut_out(
        &self,
        team: Team,
        takes_division: impl Fn(Team) -> bool,
        is_ahead: impl Fn(Team) -> bool,
    ) -> bool {
        let own = team.division_index();
        let first = own - own % CONFERENCE_DIVISIONS;
        let conference = first..first + CONFERENCE_DIVISIONS;
        let rivals =
            |division| Team::all().filter(move |it| *it != team && it.division_index() == division);
        let wild = |division| rivals(division).filter(|it| is_ahead(*it)).count().saturating_sub(1);
        let wild_cards = usize::from(calendar::playoff_seeds(self.season) - CONFERENCE_DIVISIONS);
        rivals(own).any(takes_division) && conference.map(wild).sum::<usize>() >= wild_cards
    }
}
