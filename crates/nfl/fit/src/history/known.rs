//! What a forecast of one week may know.

use worldfan_nflverse::{Date, DepthEntry, Game, Injury, Play, RosterEntry, SnapCount};

use super::Files;
use super::archive::{Archive, Plays};
use super::weeks::{Week, week_of};
use super::{lists, today};
use crate::FitError;

/// Weeks into a season for which last season's players will do.
const WEEKS_WITHOUT_PLAYERS_MAX: u8 = 2;

/// All that was known when one week kicked off, in an order that the files' own does not affect.
pub(crate) struct History {
    pub(crate) season: u16,
    pub(crate) week: u8,
    /// The day of the week's first game. With no week asked for, that of the latest game or chart
    /// that it knows.
    pub(crate) date: Date,
    /// Of earlier weeks: games by week and id, and each game's rows in file order.
    pub(crate) plays: Plays,
    /// With no week asked for, those of its games that have begun. They are for totals alone.
    pub(crate) this_weeks_plays: Vec<Play>,
    /// Played in earlier weeks, with results and lines, by season, week and id.
    pub(crate) games: Vec<Game>,
    /// The season's games, without later playoff pairings, by week and id. From this week on they
    /// have no results or lines, and after it no starters.
    pub(crate) fixtures: Vec<Game>,
    /// Up to this week, in which the game-day inactives count as active. Sorted.
    pub(crate) rosters: Vec<RosterEntry>,
    /// Up to this week or its kickoff, for the jobs that touch the ball. Sorted.
    pub(crate) depth_charts: Vec<DepthEntry>,
    /// Up to this week, with last week's absences where the report is not final. Sorted.
    pub(crate) injuries: Vec<Injury>,
    /// Of earlier weeks, without those who only played on special teams. Sorted.
    pub(crate) snap_counts: Vec<SnapCount>,
}

impl History {
    /// Reads `files` as of a season and week, or else as of the first with a game still to play.
    pub(crate) fn load(files: &Files, as_of: Option<Week>) -> Result<Self, FitError> {
        let history = Self::cut(&Archive::read(files, as_of)?, as_of)?;
        match history.plays.last() {
            Some(last) if history.lacks_players(last.season) => Err(FitError::NoPlayers {
                folder: files.folder.clone(),
                season: history.season,
                last_with_plays: last.season,
            }),
            _ => Ok(history),
        }
    }

    /// The part of `archive` that was known by then. The plays are shared and not copied.
    pub(crate) fn cut(archive: &Archive, as_of: Option<Week>) -> Result<Self, FitError> {
        let no_plays = || FitError::NoPlays { folder: archive.folder.clone(), as_of };
        let now = as_of.or_else(|| today::current_week(archive)).ok_or_else(no_plays)?;
        let (schedule, plays) = (&archive.schedule, archive.plays_before(now));
        if plays.is_empty() {
            return Err(FitError::NoPlays { folder: archive.folder.clone(), as_of: Some(now) });
        }
        let is_played = |game: &&Game| week_of(game) < now && game.home_score.is_some();
        let games: Vec<Game> = schedule.iter().filter(is_played).cloned().collect();
        let fixtures: Vec<Game> = schedule.iter().filter_map(|it| as_fixture(it, now)).collect();
        let last_gameday = games.iter().filter_map(|game| game.gameday).max();
        let this_week = archive.games_of(now);
        let days = || this_week.iter().filter_map(|game| game.gameday);
        // An undated week that was asked for can only be sure of charts older than the last game.
        let asked_day = as_of.map(|_| days().min().or(last_gameday).unwrap_or(start_of(now.0)));
        // Otherwise Thursday's game must not hide Saturday's chart of a team that plays on Sunday.
        let own_day = |team| this_week.iter().find(|game| game.teams().contains(&team))?.gameday;
        let deadline = |team| asked_day.or_else(|| own_day(team)).or_else(|| days().max());
        let depth_charts = lists::depth_charts(&archive.depth_charts, now, deadline);
        let last_chart = depth_charts.iter().filter_map(|entry| Some(entry.dt?.date())).max();
        let date = asked_day.or(last_gameday.max(last_chart));
        let is_past = |count: &&SnapCount| (count.season, count.week) < now;
        Ok(Self {
            season: now.0,
            week: now.1,
            date: date.unwrap_or(start_of(now.0)),
            plays,
            this_weeks_plays: if as_of.is_none() { archive.plays_of(now, now) } else { &[] }.into(),
            games,
            rosters: lists::rosters(&archive.rosters, now),
            depth_charts,
            injuries: lists::injuries(&archive.injuries, now, &fixtures),
            fixtures,
            snap_counts: archive.snap_counts.iter().filter(is_past).cloned().collect(),
        })
    }

    /// Whether the results have left the plays a season behind, with no list to name today's players.
    fn lacks_players(&self, last_with_plays: u16) -> bool {
        let limit = (last_with_plays + 1, WEEKS_WITHOUT_PLAYERS_MAX);
        self.games.last().is_some_and(|game| week_of(game) > limit)
            && self.rosters.last().is_none_or(|entry| entry.season < self.season)
            && self.depth_charts.last().is_none_or(|entry| entry.season < self.season)
    }
}

/// Stands in for a date where the files have none.
fn start_of(season: u16) -> Date {
    Date::new(season, 9, 1).expect("the readers keep seasons within the calendar")
}

fn as_fixture(game: &Game, (season, week): Week) -> Option<Game> {
    if game.season != season || (game.is_playoff && game.week > week) {
        return None;
    }
    let mut game = game.clone();
    if game.week >= week {
        (game.away_score, game.home_score) = (None, None);
        (game.spread_line, game.total_line) = (None, None);
        (game.away_moneyline, game.home_moneyline) = (None, None);
    }
    if game.week > week {
        (game.away_qb_id, game.home_qb_id) = (None, None);
        (game.away_qb_name, game.home_qb_name) = (None, None);
    }
    Some(game)
}
