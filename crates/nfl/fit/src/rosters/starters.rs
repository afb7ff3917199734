//! Which quarterback starts this week, by the schedule, the last games and the depth chart.
//!
//! The schedule's listing is the first to know of a change, but at times it is
//! left standing for weeks after another man has the job.

use worldfan_league::{Position, Team, calendar};
use worldfan_nflverse::{DepthEntry, Role};

use super::game_logs::GameLogs;
use super::member::Member;
use super::reports::Reports;
use super::snaps::letters;
use crate::history::{History, listing};

/// One of a team's games of this season.
struct Start<'a> {
    week: u8,
    listed: Option<&'a str>,
    /// Who dropped back first, and who the most. With no plays, both are the listed one.
    first: Option<&'a str>,
    busiest: &'a str,
}

/// What one team's season says of its quarterbacks.
pub(super) struct Starts<'r, 'a> {
    history: &'a History,
    team: Team,
    /// Newest first.
    games: Vec<Start<'a>>,
    reports: &'r Reports<'a>,
}

impl<'r, 'a> Starts<'r, 'a> {
    pub(super) fn new(
        history: &'a History,
        logs: &GameLogs<'a>,
        reports: &'r Reports<'a>,
        team: Team,
    ) -> Self {
        let start = |week| {
            let (listed, key) = (listed(history, week, team), (history.season, week, team));
            let side = logs.games.iter().rfind(|it| (it.season, it.week, it.team) == key);
            let (first, busiest) = side.map_or((listed, listed), |it| (it.starter, it.quarterback));
            Some(Start { week, listed, first, busiest: busiest? })
        };
        // Playoff teams rest their starters in the last week.
        let last_week = calendar::regular_weeks(history.season);
        let weeks = (1..history.week).rev().filter(|week| *week != last_week);
        let games = weeks.filter_map(start).collect();
        Self { history, team, games, reports }
    }

    /// The week's listed starter, unless he was listed for the last game too, was fit and sat, and
    /// the chart has not promoted him since.
    pub(super) fn listed(&self) -> Option<&'a str> {
        let id = listed(self.history, self.history.week, self.team)?;
        let is_disproved = |last: &Start| {
            let has_played = last.first == Some(id) || last.busiest == id;
            last.listed == Some(id)
                && !has_played
                && !self.reports.was_hurt(last.week, id)
                && !self.is_promoted(id, last.week)
        };
        (!self.games.first().is_some_and(is_disproved)).then_some(id)
    }

    /// Whether the chart has him first, and had another there for the game of `week`.
    fn is_promoted(&self, id: &str, week: u8) -> bool {
        let History { season, fixtures, depth_charts, .. } = self.history;
        let game =
            fixtures.iter().find(|game| game.week == week && game.teams().contains(&self.team));
        let was_known = |entry: &&DepthEntry| match entry.dt {
            Some(dt) => Some(dt.date()) <= game.and_then(|game| game.gameday),
            None => entry.week <= Some(week),
        };
        let job = (*season, self.team, Role::Quarterback, 1);
        let firsts =
            || depth_charts.iter().filter(|it| (it.season, it.team, it.role, it.rank) == job);
        let is_he = |entry: &DepthEntry| entry.gsis_id.as_deref() == Some(id);
        firsts().next_back().is_some_and(is_he)
            && firsts().rfind(was_known).is_some_and(|it| !is_he(it))
    }

    /// Who starts if no listing holds: the last game's quarterback, unless the first choice was
    /// hurt then and is back. `fit` are those who can play, in the chart's order.
    pub(super) fn incumbent(&self, fit: &[&Member<'a>]) -> Option<&'a str> {
        let last = self.games.first()?;
        let first_choice = match fit.first() {
            Some(member) if member.depth.is_some() => Some(member.id),
            _ => self.games.iter().map(|game| game.busiest).find(|id| *id != last.busiest),
        };
        let returning = first_choice.filter(|id| self.reports.was_hurt(last.week, id));
        let choices = returning.into_iter().chain([last.busiest]);
        choices.filter_map(|id| fit.iter().find(|member| member.id == id)).map(|it| it.id).next()
    }
}

/// The schedule's id, which at times it lacks, or else that of the team's quarterback of its name.
pub(crate) fn listed(history: &History, week: u8, team: Team) -> Option<&str> {
    let [id, name] = listing(&history.fixtures, week, team)?;
    id.or_else(|| {
        let name = letters(name?);
        let entries = history.rosters.iter().rev().take_while(|it| it.season == history.season);
        entries
            .filter(|it| it.team == team && it.position == Some(Position::Quarterback))
            .find(|it| it.full_name.as_deref().is_some_and(|his| letters(his) == name))?
            .gsis_id
            .as_deref()
    })
}
