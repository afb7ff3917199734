//! What teams and quarterbacks add to a margin, and the home edge.
//!
//! The filter follows the market: a closing line measures it, and the game then moves it by as much
//! as such games have moved the next line.

use worldfan_league::Team;
use worldfan_nflverse::Game;

use super::evidence::{self, Output, PlayedGame, Plays, RESULT_NOISE};
use super::filter::Filter;
use super::quarterbacks::{self, Estimate, NEWCOMER, Quarterbacks};
use super::teams::{self, LEAGUE, Transition};

/// The share of a team's lasting strength that a week of the regular season keeps.
pub(super) const WEEKLY_KEPT: f64 = 0.978;
const WEEK: Transition =
    Transition { lasting: (WEEKLY_KEPT, 0.33), brief: (0.42, 0.76), league: 0.07 };
const PLAYOFF_WEEK: Transition = Transition { lasting: (1.0, 0.33), ..WEEK };
const OFFSEASON: Transition =
    Transition { lasting: (0.655, 1.43), brief: (0.0, 1.02), league: 0.28 };
const FIRST_HOME_EDGE: f64 = 2.5;

/// For each more day of rest than the opponent has, counting from 4 days to 14.
pub(super) const REST_EDGE: f64 = 0.115;
const REST_DAYS: (i32, i32) = (4, 14);
/// What a playoff game adds to the home edge.
pub(super) const PLAYOFF_EDGE: f64 = 0.8;

// How far a closing line strays from the ratings. The last week's price who will sit out.
const LINE_NOISE: f64 = 0.55;
const PLAYOFF_LINE_NOISE: f64 = 1.3;
const LAST_WEEK_LINE_NOISE: f64 = 5.3;

// What moves a team: each point by which it beats the line, with and without plays to go by, and
// each yard and play by which it leads. Favourites are expected to lead.
const GAIN_WITHOUT_PLAYS: f64 = 0.05;
const GAIN_WITH_PLAYS: f64 = 0.042;
const PASSING_YARD_GAIN: f64 = 0.0024;
const RUSHING_YARD_GAIN: f64 = 0.0031;
const PLAY_GAIN: f64 = 0.0047;
const LINE_GAIN: f64 = -0.015;
/// Week `w` moves a team by this over `w` more.
const EARLY_GAIN: f64 = 0.47;

// What moves a quarterback: his own dropbacks, against what the lines expected of his offence, and
// the points that it scored above them.
const OWN_YARD_GAIN: f64 = 0.0012;
const INTERCEPTION_GAIN: f64 = -0.031;
const EXPECTATION_GAIN: f64 = -0.000_18;
const POINT_GAIN: f64 = 0.008;
const USUAL_POINTS: f64 = 22.7;

pub(super) struct Margins<'a> {
    pub(super) filter: Filter,
    quarterbacks: Quarterbacks<'a>,
}

impl<'a> Margins<'a> {
    pub(super) fn new() -> Self {
        let filter = teams::begin(teams::SIZE + quarterbacks::SLOTS, FIRST_HOME_EDGE);
        Self { filter, quarterbacks: Quarterbacks::default() }
    }

    pub(super) fn pass_offseason(&mut self) {
        OFFSEASON.apply(&mut self.filter);
        self.quarterbacks.pass_week(&mut self.filter, true);
    }

    pub(super) fn pass_week(&mut self, is_playoff: bool) {
        (if is_playoff { PLAYOFF_WEEK } else { WEEK }).apply(&mut self.filter);
        self.quarterbacks.pass_week(&mut self.filter, false);
    }

    /// The figures that add up to a team's strength this week, which `starter` starts.
    pub(super) fn field(
        &mut self,
        team: Team,
        starter: Option<&'a str>,
        week: u8,
    ) -> Vec<(usize, f64)> {
        let slot = starter.map(|id| self.quarterbacks.start(&mut self.filter, id, team, week));
        teams::whole(team, 1.0).into_iter().chain(slot.map(|index| (index, 1.0))).collect()
    }

    /// Learns from a game's line, or from its result if it has none. Returns the margin that was
    /// expected at kickoff.
    pub(super) fn observe(
        &mut self,
        played: &PlayedGame<'a>,
        sides: &[Vec<(usize, f64)>; 2],
    ) -> f64 {
        let game = played.game;
        let at_home = f64::from(!game.is_neutral);
        let away = sides[0].iter().map(|&(index, weight)| (index, -weight));
        let weights: Vec<_> = away.chain(sides[1].clone()).chain([(LEAGUE, at_home)]).collect();
        let unnamed = played.starters.map(|id| f64::from(id.is_none()) * NEWCOMER.mean);
        let known = rest_edge(game)
            + at_home * f64::from(game.is_playoff) * PLAYOFF_EDGE
            + (unnamed[1] - unnamed[0])
            - (played.handicaps[1] - played.handicaps[0]);
        let Some(line) = evidence::closing_margin(game) else {
            let (expected, [away, home]) = (self.filter.mean(&weights), evidence::score(game));
            self.filter.observe(&weights, home - away - known, RESULT_NOISE);
            return expected + known;
        };
        let usual = if game.is_playoff { PLAYOFF_LINE_NOISE } else { LINE_NOISE };
        let noise = if played.is_last_week { LAST_WEEK_LINE_NOISE } else { usual };
        self.filter.observe(&weights, line - known, noise);
        line
    }

    /// Moves the teams and their quarterbacks by how the game went against what was expected.
    pub(super) fn react(&mut self, played: &PlayedGame, margin: f64, total: f64) {
        let (game, score) = (played.game, evidence::score(played.game));
        let surprise = evidence::surprise(score[1] - score[0], margin);
        let by_plays = |Plays { offences: [away, home], .. }: &Plays| {
            GAIN_WITH_PLAYS * surprise + worth(home) - worth(away) + LINE_GAIN * margin
        };
        let moved = played.plays.map_or(GAIN_WITHOUT_PLAYS * surprise, by_plays)
            * played.weight(EARLY_GAIN);
        for (side, (team, sign)) in game.teams().into_iter().zip([-1.0, 1.0]).enumerate() {
            self.filter.shift(teams::lasting(team), sign * moved);
            let Some(id) = played.starters[side] else { continue };
            let expected = (total + sign * margin) / 2.0;
            let own = played.plays.and_then(|plays| plays.passers[side].get(id));
            let own = own.copied().unwrap_or_default();
            let points = POINT_GAIN * (score[side] - expected)
                + OWN_YARD_GAIN * own.passing_yards
                + INTERCEPTION_GAIN * own.interceptions
                + EXPECTATION_GAIN * own.plays * (expected - USUAL_POINTS);
            self.quarterbacks.credit(&mut self.filter, id, points);
        }
    }

    pub(super) fn quarterback(&self, id: Option<&str>, team: Team) -> Estimate {
        id.map_or(NEWCOMER, |id| self.quarterbacks.value(&self.filter, id, team))
    }
}

fn worth(offence: &Output) -> f64 {
    PASSING_YARD_GAIN * offence.passing_yards
        + RUSHING_YARD_GAIN * offence.rushing_yards
        + PLAY_GAIN * offence.plays
}

fn rest_edge(game: &Game) -> f64 {
    let days = |days: i32| f64::from(days.clamp(REST_DAYS.0, REST_DAYS.1));
    game.home_rest
        .zip(game.away_rest)
        .map_or(0.0, |(home, away)| REST_EDGE * (days(home) - days(away)))
}
