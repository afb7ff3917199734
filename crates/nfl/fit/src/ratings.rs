//! Teams' and quarterbacks' ratings in points a game, by Kalman filters over earlier games.
//!
//! `docs/ratings.md` gives the method, and how the constants were settled.

mod absences;
mod evidence;
mod filter;
mod margins;
mod publish;
mod quarterbacks;
mod season;
mod teams;
#[cfg(test)]
mod tests;
mod totals;

use std::collections::BTreeMap;

use worldfan_football::{Baseline, Club, Team};
use worldfan_nflverse::Game;

use self::absences::Absences;
use self::evidence::Plays;
use self::margins::Margins;
use self::season::Season;
use self::totals::Totals;
use crate::history::History;

/// Older seasons no longer move any rating.
const SEASONS_BACK: u16 = 10;
/// How far a margin or total falls from what was expected.
const RESULT_NOISE: f64 = 13.0;
/// What a game of the last week counts for, since many teams then have nothing to play for.
const LAST_WEEK_WEIGHT: f64 = 0.5;

/// Rates `clubs`, which are in the order of [`Team::all`], and their quarterbacks.
pub(crate) fn rate(history: &History, clubs: &mut [Club]) -> Baseline {
    let first = history.season.saturating_sub(SEASONS_BACK);
    let games = &history.games[history.games.partition_point(|game| game.season < first)..];
    let plays = &history.plays[history.plays.partition_point(|play| play.season < first)..];
    let plays = evidence::plays_by_game(plays);
    let starters: Vec<String> = clubs.iter().map(|club| club.quarterback().id().into()).collect();
    let year = games.first().map_or(history.season, |game| game.season);
    let mut ratings = Ratings::new(year, Absences::new(history));
    for week in games.chunk_by(|left, right| (left.season, left.week) == (right.season, right.week))
    {
        ratings.move_to(week[0].season, week[0].week);
        ratings.learn(week, &plays);
    }
    ratings.move_to(history.season, history.week);
    publish::publish(ratings, &starters, clubs)
}

struct Ratings<'a> {
    margins: Margins<'a>,
    totals: Totals,
    season: Season<'a>,
    absences: Absences,
    /// Zero before any.
    week: u8,
    /// Who last started for each team.
    starters: [Option<&'a str>; Team::COUNT],
}

/// A played game and its circumstances. Pairs are the visitors' and the hosts'.
struct Meeting<'a> {
    game: &'a Game,
    plays: Option<&'a Plays<'a>>,
    starters: [Option<&'a str>; 2],
    handicaps: [f64; 2],
    is_last_week: bool,
}

impl<'a> Ratings<'a> {
    fn new(year: u16, absences: Absences) -> Self {
        let (margins, totals, season) = (Margins::new(), Totals::new(), Season::new(year));
        Self { margins, totals, season, absences, week: 0, starters: [None; Team::COUNT] }
    }

    fn move_to(&mut self, year: u16, week: u8) {
        if year > self.season.year {
            self.season = Season::new(year);
            self.margins.pass_offseason();
            self.totals.pass_offseason();
        } else if self.week > 0 {
            self.margins.pass_week(week > self.season.last_week());
            self.totals.pass_week();
        }
        self.week = week;
    }

    /// A week's lines were all set before its games were played, so they are all learnt first.
    fn learn(&mut self, games: &'a [Game], plays: &'a BTreeMap<&str, Plays>) {
        let mut expected = Vec::with_capacity(games.len());
        for game in games {
            let meeting = self.meeting(game, plays.get(&*game.game_id));
            let sides =
                [(game.away_team, meeting.starters[0]), (game.home_team, meeting.starters[1])];
            let figures = sides.map(|(team, id)| self.margins.field(team, id, game.week));
            let [away, home] = sides.map(|(team, id)| self.margins.quarterback(id, team).mean);
            let margin = self.margins.observe(&meeting, &figures);
            let total = self.totals.observe(&meeting, away + home);
            expected.push((meeting, margin, total));
        }
        for (meeting, margin, total) in expected {
            self.margins.react(&meeting, margin, total);
            self.totals.react(&meeting, total);
            self.season.record(meeting.game, meeting.starters);
        }
    }

    /// The plays say who started. Without them the schedule does, or else he is the last one.
    fn meeting(&mut self, game: &'a Game, plays: Option<&'a Plays>) -> Meeting<'a> {
        let (teams, listed) =
            ([game.away_team, game.home_team], [&game.away_qb_id, &game.home_qb_id]);
        let starters = [0, 1].map(|side| {
            let last = &mut self.starters[teams[side].index()];
            let listed = listed[side].as_deref();
            *last = plays.map_or(listed, |plays| plays.starter(side, listed)).or(*last);
            *last
        });
        let handicaps = [0, 1].map(|side| {
            let loss = self.absences.of(teams[side], (game.season, game.week));
            self.season.handicap(teams[side], game.week, starters[side]) + loss.lasting + loss.brief
        });
        let is_last_week = game.week == self.season.last_week();
        Meeting { game, plays, starters, handicaps, is_last_week }
    }
}

impl Meeting<'_> {
    /// How much it moves a team, against a game of late in the season.
    fn weight(&self, early_gain: f64) -> f64 {
        let weight = 1.0 + early_gain / f64::from(self.game.week);
        if self.is_last_week { LAST_WEEK_WEIGHT * weight } else { weight }
    }
}
