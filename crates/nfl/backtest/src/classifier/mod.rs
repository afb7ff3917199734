//! Whether a classifier can tell simulated games, and simulated drives, from real ones.

mod boosting;
mod box_scores;
mod drives;
mod validation;

use worldfan_fit::refit_kicks_and_fouls;
use worldfan_fit::statistics::Mean;

use self::boosting::Size;
use self::validation::{FOLDS, Rows, Validation, cross_validate};
use crate::BacktestError;
use crate::report::{Report, Row, Table, Unit, span};
use crate::trial::{Trial, lined, lines};
use crate::walk::Step;

const AUC_MAX: f64 = 0.55;
/// A classifier learns more from more rows, so the target means one thing only if the seasons and
/// the worlds are fixed.
const SEASONS: usize = 3;
const GAME_WORLDS: u64 = 20;
const DRIVE_WORLDS: u64 = 4;
const GAME_TREES: Size = Size { trees: 150, depth: 3 };
const DRIVE_TREES: Size = Size { trees: 100, depth: 5 };
const FEATURES_SHOWN: usize = 5;

pub(crate) fn score(trial: &Trial, report: &mut Report) -> Result<(), BacktestError> {
    let seasons = &report.seasons[report.seasons.len().saturating_sub(SEASONS)..];
    let weeks = (trial.walk)
        .each_week(|(season, _)| seasons.contains(&season), |it| week_rows(trial, &it))?;
    let (games, drives): (Vec<_>, Vec<_>) = weeks.into_iter().flatten().unzip();
    if games.len() < FOLDS {
        report.notices.push("classifier: too few games have plays and closing lines".into());
        return Ok(());
    }
    let [(game_aucs, game_features), (drive_aucs, drive_features)] = [
        judge("Games", &games, &box_scores::names(), GAME_TREES),
        judge("Drives", &drives, &drives::names(), DRIVE_TREES),
    ];
    let method = format!(
        "The AUC of gradient-boosted trees, in {FOLDS} folds by game, where 0.5 is chance. Each \
         regular-season game of {} is set against {GAME_WORLDS} worlds at its closing lines, and \
         its drives against those of {DRIVE_WORLDS}, by a league that knows only earlier weeks. \
         The cases are the real ones, and standard errors are clustered by game.",
        span(seasons),
    );
    let aucs = game_aucs.into_iter().chain(drive_aucs);
    report.tables.push(Table::new("classifier", "Telling our games from real ones", method, aucs));
    let method = "Each label has the AUC that is lost when the feature is shuffled. The figures \
                  are its means, for one team or one drive; lines are in half points.";
    let features = game_features.into_iter().chain(drive_features);
    let title = "What the classifiers lean on";
    report.tables.push(Table::new("classifier-features", title, method, features));
    Ok(())
}

/// The box scores and the drives of each regular-season game that has plays and closing lines.
fn week_rows(trial: &Trial, step: &Step) -> Result<Vec<(Rows, Rows)>, BacktestError> {
    if step.games.iter().all(|game| game.is_playoff) {
        return Ok(Vec::new());
    }
    let league = refit_kicks_and_fouls(trial.walk.archive, step.league)?;
    let games = step.plays.chunk_by(|left, right| left.game_id == right.game_id);
    let rows = games.filter_map(|plays| {
        let game = *step.games.iter().find(|game| *game.game_id == *plays[0].game_id)?;
        lines(game).filter(|_| !game.is_playoff)?;
        let matchup = lined(&league, game).build().ok()?;
        let drives = drives::rows(trial, (game, plays), &matchup, DRIVE_WORLDS);
        let box_scores = box_scores::rows(trial, (game, plays), &matchup, GAME_WORLDS);
        (!drives.real.is_empty()).then_some((box_scores, drives))
    });
    Ok(rows.collect())
}

/// The rows of the report for one classifier: its AUC, and the features that it leans on most.
fn judge(label: &str, games: &[Rows], names: &[&'static str], size: Size) -> ([Row; 2], Vec<Row>) {
    let Validation { auc, error, importances } = cross_validate(games, names, size);
    let cases = games.iter().map(|game| game.real.len()).sum();
    let aucs = [
        Row::new(label, auc, Unit::Number(3)).cases(cases).at_most(AUC_MAX),
        Row::new(format!("{label}: standard error"), error, Unit::Number(3)),
    ];
    let features = importances.into_iter().take(FEATURES_SHOWN).map(|(name, loss)| {
        let mean = |class: fn(&Rows) -> &[Vec<i32>]| {
            let values = games.iter().flat_map(class).flat_map(|row| row.iter().zip(names));
            values.filter(|it| *it.1 == name).map(|it| (*it.0, 1.0)).collect::<Mean>().get()
        };
        Row::new(format!("{label}: {name} ({loss:.3})"), mean(|it| &it.simulated), Unit::Number(2))
            .beside(mean(|it| &it.real))
    });
    (aucs, features.collect())
}
