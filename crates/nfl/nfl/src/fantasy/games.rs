//! Which of a run's games are scored.

use std::collections::BTreeSet;

use worldfan_analysis::fantasy::{Pool, PoolGame};
use worldfan_football::Team;
use worldfan_nflverse::{LineupRow, Salary};

use crate::error::{InputError, refusal};
use crate::words::some_of;

/// Applies `--week` and `--game`.
pub(super) fn choose(
    pool: &mut Pool,
    weeks: Option<[u8; 2]>,
    ids: &[String],
) -> Result<(), InputError> {
    if let Some([first, last]) = weeks {
        let held: BTreeSet<_> = pool.games().iter().filter_map(|game| game.week).collect();
        pool.retain(|game| game.week.is_some_and(|week| (first..=last).contains(&week)));
        if pool.games().is_empty() {
            let held: Vec<_> = held.iter().map(u8::to_string).collect();
            let cause =
                format!("no game of the run is in --week: its weeks are {}", held.join(", "));
            return Err(refusal(cause));
        }
    }
    let is_game = |game: &PoolGame, id: &str| game.game_id.eq_ignore_ascii_case(id.trim());
    if let Some(id) = ids.iter().find(|id| !pool.games().iter().any(|game| is_game(game, id))) {
        let games = some_of(pool.games().iter().map(|game| &game.game_id));
        let place = if weeks.is_some() { "--week" } else { "the run" };
        return Err(refusal(format!("{place} has no game {id:?} with players: it has {games}")));
    }
    pool.retain(|game| ids.is_empty() || ids.iter().any(|id| is_game(game, id)));
    Ok(())
}

/// A salary buys one game, so of several weeks only the file's games are kept.
pub(super) fn follow_salaries(
    pool: &mut Pool,
    salaries: &[Salary],
    notices: &mut Vec<String>,
) -> Result<(), InputError> {
    let teams: BTreeSet<Team> = salaries.iter().map(|salary| salary.team).collect();
    let listed: BTreeSet<[Team; 2]> = salaries.iter().filter_map(|salary| salary.game).collect();
    let busy_team = |pool: &Pool| {
        let mut entrants = pool.entrants().iter();
        entrants.find(|it| it.games() > 1 && teams.contains(&it.team)).map(|it| it.team)
    };
    if busy_team(pool).is_some() && pool.games().iter().any(|game| listed.contains(&game.teams)) {
        pool.retain(|game| listed.contains(&game.teams));
        let weeks: BTreeSet<_> = pool.games().iter().filter_map(|game| game.week).collect();
        if weeks.len() > 1 {
            let weeks = some_of(weeks);
            notices.push(format!("the salaries' games are in weeks {weeks} of the run"));
        }
    }
    if let Some(team) = busy_team(pool) {
        return Err(refusal(format!(
            "a salary is for one game, and {team} has several in the run: choose with --week or \
             --game"
        )));
    }
    Ok(())
}

/// Points against one opponent are not those against another, unless the user `is_choosing` them.
pub(super) fn check_opponents(
    pool: &Pool,
    salaries: &[Salary],
    is_choosing: bool,
    notices: &mut Vec<String>,
) -> Result<(), InputError> {
    let listed: BTreeSet<_> =
        salaries.iter().filter_map(|it| Some((it.team, it.opponent?))).collect();
    let is_other = |game: &&PoolGame| {
        let has = |team| game.teams.contains(team);
        listed.iter().any(|(team, opponent)| has(team) && !has(opponent))
    };
    let others: Vec<_> = pool.games().iter().filter(is_other).map(|game| &game.game_id).collect();
    if others.is_empty() {
        return Ok(());
    }
    let fault = format!("the salaries list other opponents than the run's {}", some_of(others));
    if !is_choosing {
        return Err(refusal(format!(
            "{fault}: store the salaries' own week, or name these games with --week or --game to \
             score them all the same"
        )));
    }
    notices.push(fault);
    Ok(())
}

/// Keeps the week that the lineups name, if they do. A game on no schedule is of any week.
pub(super) fn follow_lineups(pool: &mut Pool, lineups: &[LineupRow]) -> Result<(), InputError> {
    let weeks: BTreeSet<_> = lineups.iter().filter_map(|lineup| lineup.week).collect();
    let Some(&week) = weeks.first() else { return Ok(()) };
    if weeks.len() > 1 {
        let weeks = some_of(weeks);
        return Err(refusal(format!(
            "the lineups are of weeks {weeks}; give each week its own file"
        )));
    }
    pool.retain(|game| game.week.is_none_or(|own| own == 0 || own == week));
    if pool.games().is_empty() {
        return Err(refusal(format!(
            "the lineups are of week {week}, and no game that is scored is"
        )));
    }
    Ok(())
}
