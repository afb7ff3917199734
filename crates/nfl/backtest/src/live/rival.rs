//! Our chances on every down of the files that carry nflfastR's.

use std::collections::BTreeMap;
use std::path::Path;

use worldfan_football::{League, Rules};
use worldfan_nflverse::{StateRow, read_states};

use crate::BacktestError;
use crate::report::{Report, Row, Table, Unit};
use crate::statistics::{clustered_error, outcome};
use crate::trial::Trial;
use crate::walk::in_parallel;

const FILES: [&str; 2] = ["play_by_play_2025_weeks01-02.parquet", "nyg_possessions_2024.csv.gz"];
const GAP_MAX: f64 = 0.05;

struct Case {
    ours: f64,
    theirs: f64,
    outcome: f64,
}

pub(super) fn score(trial: &Trial, report: &mut Report) -> Result<(), BacktestError> {
    let mut rows = Vec::new();
    for name in FILES {
        let Some(path) = trial.reference_file(name) else { continue };
        let games = price_file(trial, &path)?;
        if games.len() > 1 {
            rows.extend(compare(name, &games));
        }
    }
    if rows.is_empty() {
        report.notices.push(format!(
            "live: nflfastR's chances need {} in the reference folder, and its season walked",
            FILES.join(" or ")
        ));
        return Ok(());
    }
    let method = format!(
        "Every down of each file, in {} worlds, at the game's closing lines, by a league that \
         knows only earlier seasons. The gap is the mean distance from vegas_home_wp. The Brier \
         score may be worse than nflfastR's by two standard errors of the difference, clustered \
         by game. A tie is half a win.",
        worlds(trial)
    );
    let table = Table::new("live-nflfastr", "Live chances beside nflfastR's", method, rows);
    report.tables.push(table.against("nflfastR"));
    Ok(())
}

fn worlds(trial: &Trial) -> u64 {
    trial.worlds.div_ceil(5)
}

/// The cases of each game.
fn price_file(trial: &Trial, path: &Path) -> Result<Vec<Vec<Case>>, BacktestError> {
    let states = read_states(path)?;
    let mut games: BTreeMap<_, Vec<&StateRow>> = BTreeMap::new();
    for state in &states {
        games.entry((state.season, &state.game_id)).or_default().push(state);
    }
    let is_wanted = |(season, week)| week == 1 && games.keys().any(|key| key.0 == Some(season));
    let seasons = trial.walk.each_week(is_wanted, |step| {
        let games = games.iter().filter(|(key, _)| key.0 == Some(step.league.season()));
        in_parallel(&Vec::from_iter(games), |(_, states)| {
            Ok(Vec::from_iter(states.iter().filter_map(|state| case(trial, step.league, state))))
        })
    })?;
    Ok(seasons.into_iter().flatten().filter(|cases| !cases.is_empty()).collect())
}

fn case(trial: &Trial, league: &League, state: &StateRow) -> Option<Case> {
    let start = state.start.as_ref().filter(|start| start.is_down())?;
    let (theirs, outcome) = (state.vegas_home_wp?, outcome(state.result?));
    let rules = Rules::nearest(state.season?).playoff(state.is_playoff);
    let game = league.matchup(state.away_team, state.home_team).rules(rules);
    let line = |points: f64| ((100.0 * points).round() as i32).into();
    let lines = [state.spread_line.map(line), state.total_line.map(line)];
    let game = game.neutral(state.is_neutral).lines(lines);
    let matchup = game.build().ok()?.starting_at(start).ok()?;
    let name = format!("{} {}", state.game_id.as_ref()?, state.play_id.as_ref()?);
    Some(Case { ours: trial.home_chance(&matchup, &name, worlds(trial)), theirs, outcome })
}

fn compare(file: &str, games: &[Vec<Case>]) -> [Row; 2] {
    let count = games.iter().map(Vec::len).sum();
    let mean =
        |of: &dyn Fn(&Case) -> f64| games.iter().flatten().map(of).sum::<f64>() / count as f64;
    let brier = |chance: f64, case: &Case| (chance - case.outcome) * (chance - case.outcome);
    let (ours, theirs) = (|it: &Case| brier(it.ours, it), |it: &Case| brier(it.theirs, it));
    let gaps = games.iter().map(|game| game.iter().map(|it| ours(it) - theirs(it)).collect());
    let error = clustered_error(&Vec::from_iter(gaps));
    let (name, unit) = (file.split('.').next().unwrap_or(file), Unit::Number(4));
    let gap = mean(&|case| (case.ours - case.theirs).abs());
    [
        Row::new(format!("{name}: gap"), gap, unit).cases(count).at_most(GAP_MAX),
        Row::new(format!("{name}: Brier"), mean(&ours), unit)
            .cases(count)
            .beside(mean(&theirs))
            .at_most(mean(&theirs) + 2.0 * error),
    ]
}
