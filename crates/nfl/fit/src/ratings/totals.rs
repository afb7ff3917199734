//! What teams add to a game's total, and the league's level, followed as margins are.

use super::evidence::{self, Output, PlayedGame, Plays, RESULT_NOISE};
use super::filter::Filter;
use super::teams::{self, LEAGUE, Transition};

const WEEK: Transition = Transition { lasting: (0.978, 0.26), brief: (0.8, 0.27), league: 0.17 };
const OFFSEASON: Transition = Transition { lasting: (0.66, 0.92), brief: (0.0, 0.84), league: 0.5 };
const USUAL_TOTAL: f64 = 45.0;

/// The share of a quarterback's value that shows in the total.
pub(super) const QUARTERBACK_SHARE: f64 = 0.76;

// How far a closing total strays from the ratings, mostly for the weather.
const LINE_NOISE: f64 = 1.0;
const LAST_WEEK_LINE_NOISE: f64 = 1.5;

// What moves both teams: each point over the line, with and without plays to go by, and each yard
// and play above the usual. A high line expects more of them.
const GAIN_WITHOUT_PLAYS: f64 = 0.033;
const GAIN_WITH_PLAYS: f64 = 0.022;
const PASSING_YARD_GAIN: f64 = 0.0037;
const RUSHING_YARD_GAIN: f64 = 0.0024;
const PLAY_GAIN: f64 = 0.0075;
const LINE_GAIN: f64 = -0.027;
const USUAL_OFFENCE: Output =
    Output { plays: 62.5, passing_yards: 12.5, rushing_yards: 2.35, interceptions: 0.0 };
/// Week `w` moves a team by this over `w` more.
const EARLY_GAIN: f64 = 1.1;
/// The share of a move that lasts.
const LASTING_SHARE: f64 = 0.65;
const LEAGUE_GAIN: f64 = 0.003;

pub(super) struct Totals {
    pub(super) filter: Filter,
}

impl Totals {
    pub(super) fn new() -> Self {
        Self { filter: teams::begin(teams::SIZE, USUAL_TOTAL) }
    }

    pub(super) fn pass_offseason(&mut self) {
        OFFSEASON.apply(&mut self.filter);
    }

    pub(super) fn pass_week(&mut self) {
        WEEK.apply(&mut self.filter);
    }

    /// Learns from a game's line, or from its result if it has none, given the sum of its
    /// quarterbacks' values. Returns the total that was expected at kickoff.
    pub(super) fn observe(&mut self, played: &PlayedGame, quarterbacks: f64) -> f64 {
        let (game, known) = (played.game, QUARTERBACK_SHARE * quarterbacks);
        let sides = game.teams().map(|team| teams::whole(team, 1.0));
        let weights = [sides.as_flattened(), &[(LEAGUE, 1.0)]].concat();
        let Some(line) = game.total_line else {
            let (expected, [away, home]) = (self.filter.mean(&weights), evidence::score(game));
            self.filter.observe(&weights, away + home - known, RESULT_NOISE);
            return expected + known;
        };
        let noise = if played.is_last_week { LAST_WEEK_LINE_NOISE } else { LINE_NOISE };
        self.filter.observe(&weights, line - known, noise);
        line
    }

    /// Moves the teams and the league by how the game went against the `total` that was expected.
    pub(super) fn react(&mut self, played: &PlayedGame, total: f64) {
        let (game, [away, home]) = (played.game, evidence::score(played.game));
        let surprise = evidence::surprise(away + home, total);
        let by_plays = |Plays { offences: [away, home], .. }: &Plays| {
            let output = worth(away) + worth(home) - 2.0 * worth(&USUAL_OFFENCE);
            GAIN_WITH_PLAYS * surprise + output + LINE_GAIN * (total - USUAL_TOTAL)
        };
        let moved = played.plays.map_or(GAIN_WITHOUT_PLAYS * surprise, by_plays)
            * played.weight(EARLY_GAIN);
        for team in game.teams() {
            self.filter.shift(teams::lasting(team), LASTING_SHARE * moved);
            self.filter.shift(teams::brief(team), (1.0 - LASTING_SHARE) * moved);
        }
        self.filter.shift(LEAGUE, LEAGUE_GAIN * surprise);
    }
}

fn worth(offence: &Output) -> f64 {
    PASSING_YARD_GAIN * offence.passing_yards
        + RUSHING_YARD_GAIN * offence.rushing_yards
        + PLAY_GAIN * offence.plays
}
