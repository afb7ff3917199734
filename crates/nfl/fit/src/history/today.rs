//! Which week it is, by a folder's files alone. The clock is never read.

use worldfan_league::calendar;
use worldfan_nflverse::{Game, Play};

use super::Archive;
use super::weeks::{Week, played_in, week_of};

/// A game's last play begins with fewer seconds left than this.
const LAST_SECONDS: i32 = 120;

/// The first week with a game still to play. `None` if there are no plays.
///
/// The search starts at the last plays, since a schedule may lack the scores of older games.
pub(super) fn current_week(archive: &Archive) -> Option<Week> {
    let first = played_in(archive.plays().last()?);
    let games = &archive.schedule[archive.schedule.partition_point(|game| week_of(game) < first)..];
    let last_result = games.iter().rfind(|game| game.home_score.is_some()).map(week_of);
    let mut weeks = games.chunk_by(|left, right| week_of(left) == week_of(right));
    let open = weeks.find(|week| is_open(week, last_result, archive));
    let unpublished = || week_after(games.last().map_or(first, week_of));
    Some(open.map_or_else(unpublished, |week| week_of(&week[0])))
}

/// Whether one of a week's `games` is still to play. Once half of them are over, one that the
/// season has gone past is taken to be cancelled, or put off to another week.
fn is_open(games: &[Game], last_result: Option<Week>, archive: &Archive) -> bool {
    let week = week_of(&games[0]);
    let plays = archive.plays_of(week, week);
    let (over, left): (Vec<_>, Vec<_>) = games.iter().partition(|game| is_over(game, plays));
    let last_day = over.iter().filter_map(|game| game.gameday).max();
    let is_passed = |game: &&Game| {
        last_result > Some(week)
            || game.gameday.is_some_and(|day| Some(day) < last_day)
            || reports_for_next_week(game, archive)
    };
    left.len() > over.len() || !left.iter().all(is_passed)
}

/// By its score, or else by the plays of its week. Files that were cut down to snaps lack `END GAME`.
fn is_over(game: &Game, plays: &[Play]) -> bool {
    let is_late = |play: &Play| {
        play.qtr >= 4 && play.quarter_seconds_remaining.is_some_and(|left| left < LAST_SECONDS)
    };
    let own = || plays.iter().filter(|play| game.teams().contains(&play.home_team));
    // Where other games have a final score, this one would have it too.
    let are_ends_marked = || plays.iter().any(|play| play.final_score.is_some());
    game.home_score.is_some() || (own().any(is_late) && !are_ends_marked())
}

/// Whether the newest injury reports are next week's, and one of the game's teams has filed one.
/// Reports that run further ahead of the results are no sign of the date.
fn reports_for_next_week(game: &Game, archive: &Archive) -> bool {
    let next = (game.season, game.week + 1);
    let mut newest = archive.injuries.iter().rev().take_while(|it| (it.season, it.week) == next);
    newest.any(|injury| game.teams().contains(&injury.team))
}

fn week_after((season, week): Week) -> Week {
    if week >= calendar::final_week(season) { (season + 1, 1) } else { (season, week + 1) }
}
