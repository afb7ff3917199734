//! What one played game says of its teams: its closing lines, its score and its plays.

use std::collections::BTreeMap;

use worldfan_nflverse::{Game, Play, PlayType};

use crate::rosters::QUARTERBACK_DROPBACKS;
use crate::statistics::implied_chance;

/// A longer gain or loss says no more of a team than these.
const GAINS: (i32, i32) = (-10, 25);
const YARDS_PER_DROPBACK: f64 = 5.5;
const YARDS_PER_RUN: f64 = 4.0;
const INTERCEPTIONS_PER_DROPBACK: f64 = 0.022;

/// Points of margin for each unit of a moneyline's log odds.
const POINTS_PER_LOG_ODDS: f64 = 7.2;
/// A moneyline farther than this from the spread is a mistake in the file.
const LINES_APART_MAX: f64 = 4.0;
/// A wider miss of the line moves the next one no further.
const SURPRISE_MAX: f64 = 28.0;
/// How far a margin or total falls from what was expected.
pub(super) const RESULT_NOISE: f64 = 13.0;

/// What a game of the last week counts for, since many teams then have nothing to play for.
const LAST_WEEK_WEIGHT: f64 = 0.5;

/// A played game and its circumstances. Pairs are the visitors' and the hosts'.
pub(super) struct PlayedGame<'a> {
    pub(super) game: &'a Game,
    pub(super) plays: Option<&'a Plays<'a>>,
    pub(super) starters: [Option<&'a str>; 2],
    pub(super) handicaps: [f64; 2],
    pub(super) is_last_week: bool,
}

impl PlayedGame<'_> {
    /// How much it moves a team, against a game of late in the season.
    pub(super) fn weight(&self, early_gain: f64) -> f64 {
        let weight = 1.0 + early_gain / f64::from(self.game.week);
        if self.is_last_week { LAST_WEEK_WEIGHT * weight } else { weight }
    }
}

/// Sums over some runs and dropbacks. Yards and interceptions are those above the usual.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Output {
    pub(super) plays: f64,
    pub(super) passing_yards: f64,
    pub(super) rushing_yards: f64,
    pub(super) interceptions: f64,
}

/// One game's plays.
#[derive(Default)]
pub(super) struct Plays<'a> {
    /// The visitors' and the hosts'.
    pub(super) offences: [Output; 2],
    /// Each one's players' dropbacks.
    pub(super) passers: [BTreeMap<&'a str, Output>; 2],
    /// Who dropped back first for each.
    first_passers: [Option<&'a str>; 2],
}

/// By game id, for the games in which both teams ran a play.
pub(super) fn plays_by_game(plays: &[Play]) -> BTreeMap<&str, Plays<'_>> {
    let mut games: BTreeMap<&str, Plays> = BTreeMap::new();
    for rows in plays.chunk_by(|left, right| left.game_id == right.game_id) {
        let game = games.entry(&rows[0].game_id).or_default();
        rows.iter().for_each(|play| game.add(play));
    }
    games.retain(|_, game| game.offences.iter().all(|offence| offence.plays > 0.0));
    games
}

impl<'a> Plays<'a> {
    /// The quarterback whose game it was: the `listed` one if he dropped back first or most, or else
    /// the first to do so, unless that was a trick play.
    pub(super) fn starter(&self, side: usize, listed: Option<&'a str>) -> Option<&'a str> {
        let (passers, first) = (&self.passers[side], self.first_passers[side]);
        let busiest = passers.iter().max_by(|a, b| a.1.plays.total_cmp(&b.1.plays)).map(|it| *it.0);
        if listed.is_some() && [first, busiest].contains(&listed) {
            return listed;
        }
        first.filter(|id| passers[id].plays >= QUARTERBACK_DROPBACKS).or(busiest).or(listed)
    }

    fn add(&mut self, play: &'a Play) {
        let (PlayType::Pass | PlayType::Run, Some(_), Some(team)) =
            (play.play_type, play.down, play.posteam)
        else {
            return;
        };
        let gain = f64::from(play.yards_gained.unwrap_or(0).clamp(GAINS.0, GAINS.1));
        let side = usize::from(team == play.home_team);
        let offence = &mut self.offences[side];
        if play.play_type == PlayType::Run && !play.qb_scramble {
            offence.plays += 1.0;
            offence.rushing_yards += gain - YARDS_PER_RUN;
            return;
        }
        let passer = play.passer_player_id.as_deref().or(play.rusher_player_id.as_deref());
        self.first_passers[side] = self.first_passers[side].or(passer);
        let passer = passer.map(|id| self.passers[side].entry(id).or_default());
        for output in passer.into_iter().chain([offence]) {
            output.plays += 1.0;
            output.passing_yards += gain - YARDS_PER_DROPBACK;
            output.interceptions += f64::from(play.interception) - INTERCEPTIONS_PER_DROPBACK;
        }
    }
}

/// The home margin that the market closed at. Spreads stick at 3 and 7, and moneylines do not.
pub(super) fn closing_margin(game: &Game) -> Option<f64> {
    let odds = |line: Option<i32>| line.filter(|line| line.abs() >= 100).map(implied_chance);
    let chances = odds(game.home_moneyline).zip(odds(game.away_moneyline));
    let implied = chances.map(|(home, away)| POINTS_PER_LOG_ODDS * libm::log(home / away));
    match (game.spread_line, implied) {
        (Some(spread), Some(implied)) if (spread - implied).abs() <= LINES_APART_MAX => {
            Some((spread + implied) / 2.0)
        }
        (spread, implied) => spread.or(implied),
    }
}

/// The visitors' points and the hosts'.
pub(super) fn score(game: &Game) -> [f64; 2] {
    [game.away_score, game.home_score].map(|points| f64::from(points.unwrap_or(0)))
}

pub(super) fn surprise(real: f64, expected: f64) -> f64 {
    (real - expected).clamp(-SURPRISE_MAX, SURPRISE_MAX)
}
