//! Takes the filters through the earlier games, week by week.

use std::collections::BTreeMap;

use worldfan_league::Team;
use worldfan_nflverse::Game;

use super::absences::Absences;
use super::evidence::{PlayedGame, Plays};
use super::margins::Margins;
use super::season::Season;
use super::totals::Totals;

pub(super) struct Ratings<'a> {
    pub(super) margins: Margins<'a>,
    pub(super) totals: Totals,
    pub(super) season: Season<'a>,
    pub(super) absences: Absences,
    /// Zero before any.
    pub(super) week: u8,
    /// Who last started for each team.
    starters: [Option<&'a str>; Team::COUNT],
}

impl<'a> Ratings<'a> {
    pub(super) fn new(year: u16, absences: Absences) -> Self {
        let (margins, totals, season) = (Margins::new(), Totals::new(), Season::new(year));
        Self { margins, totals, season, absences, week: 0, starters: [None; Team::COUNT] }
    }

    pub(super) fn move_to(&mut self, year: u16, week: u8) {
        if year > self.season.year {
            self.season = Season::new(year);
            self.margins.pass_offseason();
            self.totals.pass_offseason();
        } else if self.week > 0 {
            self.margins.pass_week(week > self.season.race.last_week());
            self.totals.pass_week();
        }
        self.week = week;
    }

    /// A week's lines were all set before its games were played, so they are all learnt first.
    pub(super) fn learn(&mut self, games: &'a [Game], plays: &'a BTreeMap<&str, Plays>) {
        let mut expected = Vec::with_capacity(games.len());
        for game in games {
            let played = self.played(game, plays.get(&*game.game_id));
            let sides = [0, 1].map(|side| (game.teams()[side], played.starters[side]));
            let figures = sides.map(|(team, id)| self.margins.field(team, id, game.week));
            let [away, home] = sides.map(|(team, id)| self.margins.quarterback(id, team).mean);
            let margin = self.margins.observe(&played, &figures);
            let total = self.totals.observe(&played, away + home);
            expected.push((played, margin, total));
        }
        for (played, margin, total) in expected {
            self.margins.react(&played, margin, total);
            self.totals.react(&played, total);
            self.season.record(played.game, played.starters);
        }
    }

    /// The plays say who started. Without them the schedule does, or else he is the last one.
    fn played(&mut self, game: &'a Game, plays: Option<&'a Plays>) -> PlayedGame<'a> {
        let (teams, listed) = (game.teams(), [&game.away_qb_id, &game.home_qb_id]);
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
        let is_last_week = game.week == self.season.race.last_week();
        PlayedGame { game, plays, starters, handicaps, is_last_week }
    }
}
