//! Chances by cell, from logistic regressions whose terms pool neighbouring cells.

use std::collections::BTreeMap;

use worldfan_league::tables::Grid;
use worldfan_league::tables::classes::{
    LEAD, STAGE_FOURTH, STAGE_OVERTIME, STAGE_SECOND, STAGE_THIRD,
};

use crate::moments::Moment;
use crate::statistics::{Link, Mean, Regression, Terms, to_chance};

/// Half-lives, in seasons: for what is common and drifts, and for what is rare.
pub(super) const RECENT: f64 = 1.0;
pub(crate) const LASTING: f64 = 6.0;

/// How far, in log-odds, a league-wide habit is expected to move from one season to the next.
const SEASON_DRIFT: f64 = 0.12;

/// The chance of something in each cell of `grid`, at the level of the newest season.
/// Each trial is a play, its cell, and whether the thing happened. With no trial it never does.
pub(super) fn fit_chances<'a, const AXES: usize>(
    grid: Grid<AXES>,
    trials: impl Iterator<Item = (&'a Moment<'a>, usize, bool)>,
    terms: impl Fn(Terms, [usize; AXES]) -> Terms,
) -> Vec<u16> {
    fit_moving_chances(grid, trials, |level, classes, _| terms(level, classes))
}

/// The chances of a habit with a course of its own: `terms` also gets how many seasons back a trial is.
pub(super) fn fit_moving_chances<'a, const AXES: usize>(
    grid: Grid<AXES>,
    mut trials: impl Iterator<Item = (&'a Moment<'a>, usize, bool)>,
    terms: impl Fn(Terms, [usize; AXES], usize) -> Terms,
) -> Vec<u16> {
    fit_cells(grid.cells(), &mut trials, &|level, cell, back| {
        terms(level, grid.classes(cell), back)
    })
}

/// It is not generic, so that it is compiled once.
fn fit_cells<'a>(
    cells: usize,
    trials: &mut dyn Iterator<Item = (&'a Moment<'a>, usize, bool)>,
    terms: &dyn Fn(Terms, usize, usize) -> Terms,
) -> Vec<u16> {
    let mut rates: BTreeMap<(usize, usize), Mean> = BTreeMap::new();
    for (moment, cell, happened) in trials {
        rates.entry((cell, moment.seasons_back)).or_default().add(happened, moment.weight(LASTING));
    }
    if rates.is_empty() {
        return vec![0; cells];
    }
    let terms = |cell: usize, seasons_back: usize| {
        let level = Terms::default().group(10.0, &[]).steps(SEASON_DRIFT, seasons_back);
        terms(level, cell, seasons_back)
    };
    let observations =
        rates.iter().map(|(&(cell, back), rate)| (terms(cell, back), rate.get(), rate.weight));
    let regression = Regression::fit(Link::Logit, observations);
    (0..cells).map(|cell| to_chance(regression.predict(&terms(cell, 0)))).collect()
}

/// Neighbouring stages in which football is played alike.
pub(super) fn broad_stage(stage: usize) -> usize {
    let starts = [
        STAGE_SECOND + 2,
        STAGE_THIRD - 2,
        STAGE_THIRD,
        STAGE_FOURTH + 1,
        STAGE_FOURTH + 4,
        STAGE_FOURTH + 6,
        STAGE_OVERTIME - 2,
        STAGE_OVERTIME,
    ];
    starts.iter().filter(|&&start| start <= stage).count()
}

/// Two scores down, a touchdown down, a kick down, level, a score up, or more.
pub(super) fn broad_lead(lead: usize) -> usize {
    [-9, -4, -1, 0, 8].iter().filter(|&&highest| highest < LEAD.highest(lead)).count()
}

/// Terms for how stage and lead matter together, each about `deviation` in size.
pub(super) fn situation_terms(terms: Terms, deviation: f64, stage: usize, lead: usize) -> Terms {
    let (era, standing) = (broad_stage(stage), broad_lead(lead));
    terms
        .group(deviation, &[stage])
        .group(2.0 * deviation, &[era, standing])
        .group(deviation, &[stage, standing])
        .group(deviation, &[era, lead])
        .group(deviation / 2.0, &[stage, lead])
}
