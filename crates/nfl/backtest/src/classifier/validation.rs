//! How well a classifier tells real rows from simulated ones, in games that it has not seen.

use std::collections::BTreeSet;

use rayon::prelude::*;
use worldfan_core::Stream;

use super::boosting::{Booster, Size, bin};

pub(super) const FOLDS: usize = 5;
/// Every feature has these scored again, and a sample is enough to rank them.
const SHUFFLED_CASES_MAX: usize = 25_000;

/// One game's rows of features. A fold has all of them or none.
#[derive(Default)]
pub(super) struct Rows {
    pub(super) real: Vec<Vec<i32>>,
    pub(super) simulated: Vec<Vec<i32>>,
}

/// What cross-validation found.
pub(super) struct Validation {
    /// The chance that a real row scores above a simulated one, with a tie as half.
    pub(super) auc: f64,
    /// The AUC's standard error, clustered by game, with the classifiers taken as given.
    pub(super) error: f64,
    /// Each feature's name and the AUC that is lost when it is shuffled, from most to least.
    pub(super) importances: Vec<(&'static str, f64)>,
}

struct Case {
    game: usize,
    is_real: bool,
    bins: Vec<u8>,
}

/// Needs a game for each fold. Features that share one of `names` are shuffled together.
pub(super) fn cross_validate(games: &[Rows], names: &[&'static str], size: Size) -> Validation {
    let cases = cases(games);
    let boosters = Vec::from_par_iter((0..FOLDS).into_par_iter().map(|fold| {
        let training = cases.iter().filter(|case| case.game % FOLDS != fold);
        Booster::fit(training.map(|case| (&case.bins[..], case.is_real)), size)
    }));
    let score = |case: &Case, bins: &[u8]| boosters[case.game % FOLDS].score(bins);
    let scores = Vec::from_iter(cases.iter().map(|case| score(case, &case.bins)));
    let (auc, error) = area_under_curve(&Vec::from_iter(&cases), &scores);
    Validation { auc, error, importances: importances(&cases, names, score) }
}

fn importances(
    cases: &[Case],
    names: &[&'static str],
    score: impl Fn(&Case, &[u8]) -> f64 + Sync,
) -> Vec<(&'static str, f64)> {
    let cases = Vec::from_iter(cases.iter().step_by(cases.len().div_ceil(SHUFFLED_CASES_MAX)));
    let mut donors = cases.clone();
    Stream::default().shuffle(&mut donors);
    let auc = |shuffled: Option<&str>| {
        let features = Vec::from_iter((0..names.len()).filter(|&it| Some(names[it]) == shuffled));
        let scores = Vec::from_iter(cases.iter().zip(&donors).map(|(case, donor)| {
            let mut bins = case.bins.clone();
            features.iter().for_each(|&feature| bins[feature] = donor.bins[feature]);
            score(case, &bins)
        }));
        area_under_curve(&cases, &scores).0
    };
    let (unshuffled, distinct) = (auc(None), BTreeSet::from_iter(names.iter().copied()));
    let losses = distinct.into_par_iter().map(|name| (name, unshuffled - auc(Some(name))));
    let mut losses = Vec::from_par_iter(losses);
    losses.sort_by(|left, right| right.1.total_cmp(&left.1));
    losses
}

fn cases(games: &[Rows]) -> Vec<Case> {
    let (mut labels, mut values) = (Vec::new(), Vec::new());
    for (game, rows) in games.iter().enumerate() {
        for (is_real, rows) in [(true, &rows.real), (false, &rows.simulated)] {
            labels.extend(rows.iter().map(|_| (game, is_real)));
            values.extend(rows.iter().map(Vec::as_slice));
        }
    }
    let case = |((game, is_real), bins)| Case { game, is_real, bins };
    labels.into_iter().zip(bin(&values)).map(case).collect()
}

/// The AUC and its standard error, by DeLong's method with each game's terms added up first.
fn area_under_curve(cases: &[&Case], scores: &[f64]) -> (f64, f64) {
    let sorted = [false, true].map(|is_real| {
        let scores = cases.iter().zip(scores).filter(|(case, _)| case.is_real == is_real);
        let mut scores = Vec::from_iter(scores.map(|(_, score)| *score));
        scores.sort_by(f64::total_cmp);
        scores
    });
    let count = |case: &Case| sorted[usize::from(case.is_real)].len() as f64;
    // The share of the other class that each case is rightly ordered against.
    let placements = Vec::from_iter(cases.iter().zip(scores).map(|(case, score)| {
        let others = &sorted[usize::from(!case.is_real)];
        let below = others.partition_point(|it| it < score);
        let share =
            (below + others.partition_point(|it| it <= score)) as f64 / (2 * others.len()) as f64;
        (case, if case.is_real { share } else { 1.0 - share })
    }));
    let auc = placements.iter().map(|(case, it)| it / count(case)).sum::<f64>() / 2.0;
    let games = placements.chunk_by(|left, right| left.0.game == right.0.game);
    let gaps = games.map(|game| game.iter().map(|(case, it)| (it - auc) / count(case)).sum());
    (auc, gaps.map(|gap: f64| gap * gap).sum::<f64>().sqrt())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Validates 1,000 games of three uniform features, after `plant` has changed the real rows.
    fn check(plant: impl Fn(&mut [i32])) -> Validation {
        let mut stream = Stream::default();
        let mut row = || Vec::from_iter((0..3).map(|_| stream.between(0, 999)));
        let games = Vec::from_iter((0..1000).map(|_| {
            let mut real = row();
            plant(&mut real);
            Rows { real: vec![real], simulated: (0..4).map(|_| row()).collect() }
        }));
        cross_validate(&games, &["first", "second", "third"], Size { trees: 60, depth: 3 })
    }

    #[test]
    fn two_samples_of_one_distribution_are_not_told_apart() {
        let Validation { auc, error, .. } = check(|_| {});
        assert!((auc - 0.5).abs() < 3.0 * error, "{auc}");
        // The Mann-Whitney statistic's deviation, for 1,000 and 4,000 cases.
        assert!((error - 0.0102).abs() < 0.0005, "{error}");
    }

    #[test]
    fn a_planted_shift_is_found_and_named() {
        let Validation { auc, importances, .. } = check(|row| row[1] += 150);
        // No classifier can beat 1 - 0.85² / 2, which is 0.639.
        assert!((0.61..0.67).contains(&auc), "{auc}");
        assert_eq!(importances[0].0, "second");
    }

    #[test]
    fn a_planted_dependence_is_found_though_each_feature_alone_is_unchanged() {
        let Validation { auc, importances, .. } =
            check(|row| row[2] = row[2] % 500 + row[0] / 500 * 500);
        // The best possible is 0.75.
        assert!((0.71..0.78).contains(&auc), "{auc}");
        assert_eq!(importances[2].0, "second");
    }

    #[test]
    fn a_game_is_never_scored_by_a_classifier_that_saw_it() {
        // Each game's real rows are copies of one, which a leak between folds would give away.
        let mut stream = Stream::default();
        let mut rows = || vec![Vec::from_iter((0..3).map(|_| stream.between(0, 999))); 20];
        let games = Vec::from_iter((0..200).map(|_| Rows { real: rows(), simulated: rows() }));
        let Validation { auc, error, .. } =
            cross_validate(&games, &["any"; 3], Size { trees: 60, depth: 4 });
        assert!((auc - 0.5).abs() < 3.0 * error, "{auc}");
        assert!(error > 0.02, "copies must not shrink the error: {error}");
    }
}
