//! A team's current roster and depth chart.

use worldfan_league::{Position, Team};
use worldfan_nflverse::{DepthEntry, Role, RosterEntry, RosterStatus};

use super::directory::position_of;
use super::game_logs::GameLogs;
use crate::history::History;

/// A roster or chart is out of date once the team has played more games than this since.
const GAMES_SINCE_MAX: usize = 2;
/// Charts list fullbacks apart. They get the ball about as often as a back of this rank.
const FULLBACK_DEPTH: u16 = 4;
/// Stands for a returner's rank in the job that the chart does not give him.
const UNLISTED_RETURN_DEPTH: u16 = 4;

/// A team's latest roster and chart of this season. Each is empty if absent or out of date.
pub(super) struct Lists<'a> {
    pub(super) roster: Vec<&'a RosterEntry>,
    pub(super) chart: Vec<&'a DepthEntry>,
    /// Those whom a roster that is out of date had on a reserve list, and who have not played since.
    pub(super) still_on_reserve: Vec<&'a RosterEntry>,
}

impl<'a> Lists<'a> {
    pub(super) fn current(history: &'a History, logs: &GameLogs, team: Team) -> Self {
        let is_ours = |season, other| (season, other) == (history.season, team);
        let games_from = |week| {
            logs.games.iter().filter(|it| is_ours(it.season, it.team) && it.week >= week).count()
        };
        let rosters = history.rosters.iter().filter(|it| is_ours(it.season, it.team));
        let mut roster = latest(rosters, |entry| entry.week);
        let mut still_on_reserve = Vec::new();
        if roster.first().is_some_and(|entry| games_from(entry.week) > GAMES_SINCE_MAX) {
            still_on_reserve.extend(roster.drain(..).filter(|it| is_still_on_reserve(it, logs)));
        }
        let charts = history.depth_charts.iter().filter(|it| is_ours(it.season, it.team));
        let mut chart = latest(charts, |entry| (entry.dt, entry.week));
        let games_since = chart.first().map_or(0, |entry| match entry.dt {
            Some(dt) => (history.games.iter())
                .filter(|game| game.gameday >= Some(dt.date()))
                .filter(|game| game.teams().contains(&team))
                .count(),
            None => games_from(entry.week.unwrap_or(0)),
        });
        if games_since > GAMES_SINCE_MAX {
            chart.clear();
        }
        Self { roster, chart, still_on_reserve }
    }

    fn ranks(&self, id: &str) -> impl Iterator<Item = (Role, u16)> {
        let his = self.chart.iter().filter(move |entry| entry.gsis_id.as_deref() == Some(id));
        his.map(|entry| (entry.role, entry.rank.into()))
    }

    /// His position and rank. The chart overrules his `usual` position only where it does not list
    /// him at it, as with a cornerback who also starts at receiver.
    pub(super) fn job(&self, id: &str, usual: Option<Position>) -> Option<(Position, Option<u16>)> {
        let jobs = self.ranks(id).filter_map(|(role, rank)| match role {
            Role::Fullback => Some((usual.or(position_of(role))?, Some(FULLBACK_DEPTH))),
            _ => Some((position_of(role)?, Some(rank))),
        });
        let charted = jobs.min_by_key(|&(position, depth)| (Some(position) != usual, depth));
        charted.or(usual.map(|position| (position, None)))
    }

    pub(super) fn return_depth(&self, id: &str) -> Option<u16> {
        let ranks = [Role::KickReturner, Role::PuntReturner]
            .map(|job| self.ranks(id).filter(|(role, _)| *role == job).map(|it| it.1).min());
        let sum = ranks.iter().map(|rank| rank.unwrap_or(UNLISTED_RETURN_DEPTH)).sum();
        ranks.iter().any(Option::is_some).then_some(sum)
    }
}

fn is_still_on_reserve(entry: &RosterEntry, logs: &GameLogs) -> bool {
    let last_game = entry.gsis_id.as_deref().and_then(|id| logs.career(id).next());
    entry.status == RosterStatus::Unavailable
        && last_game.is_none_or(|(game, _)| (game.season, game.week) < (entry.season, entry.week))
}

/// The entries with the greatest `time`.
fn latest<'a, T, Time: Ord>(
    entries: impl Iterator<Item = &'a T> + Clone,
    time: impl Fn(&T) -> Time,
) -> Vec<&'a T> {
    let last = entries.clone().map(&time).max();
    entries.filter(|entry| Some(time(entry)) == last).collect()
}
