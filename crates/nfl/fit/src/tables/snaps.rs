//! How runs and passes go.

use std::collections::BTreeMap;

use worldfan_league::tables::cells::{self, Call};
use worldfan_league::tables::{Quantiles, RESULT_WIDTH, SnapKind, Snaps, TILT_UNIT};

use super::chances::{LASTING, RECENT, fit_chances, situation_terms};
use super::results::{fit_results, result_tilt};
use crate::history::History;
use crate::moments::{Action, Moment, closing_edges};
use crate::statistics::{Link, Mean, Regression, Terms};

pub(super) fn fit(history: &History, moments: &[Moment]) -> Snaps {
    let results = fit_results(moments, 0.0, |_| 1.0);
    let [runs, dropbacks] = [false, true].map(|is_dropback| {
        let moments = moments
            .iter()
            .filter(|it| it.call().map(|call| call != Call::Run) == Some(is_dropback));
        situation_tilts(history, moments, &results)
    });
    let mut fumbles = [Mean::default(); 8];
    for moment in moments {
        if let Action::Snap(kind, _) = moment.action
            && has_runner(kind)
            && !moment.is_offensive_touchdown()
        {
            fumbles[kind as usize].add(moment.play.fumble, moment.weight(RECENT));
        }
    }
    let failed_tries = (moments.iter())
        .filter(|moment| moment.action == Action::TwoPoint && !moment.play.two_point_success)
        .map(|moment| (moment.play.defensive_two_point_conv, 1.0));
    Snaps {
        situation_tilts: runs.into_iter().zip(dropbacks).map(<[i16; 2]>::from).collect(),
        results,
        out_of_bounds: out_of_bounds(moments),
        fumble: fumbles.map(Mean::chance),
        two_point_return: failed_tries.collect::<Mean>().chance(),
    }
}

fn has_runner(kind: SnapKind) -> bool {
    matches!(kind, SnapKind::Run | SnapKind::Scramble | SnapKind::Catch | SnapKind::Sack)
}

/// What score and clock do to results. Teams that lead are mostly better teams, so each game's
/// closing line takes up what is due to the teams.
fn situation_tilts<'a>(
    history: &History,
    moments: impl Iterator<Item = &'a Moment<'a>>,
    results: &Quantiles<RESULT_WIDTH>,
) -> Vec<i16> {
    // A rank's variance is 1/12, so that of the tilt that it suggests is 3.
    const TILT_PRECISION: f64 = 1.0 / 3.0;
    let edge = closing_edges(history);
    let mut tilts: BTreeMap<(usize, i32), Mean> = BTreeMap::new();
    for moment in moments {
        let Some(tilt) = result_tilt(results, moment) else { continue };
        let key = (moment.state.situation_cell(), edge(moment).round() as i32);
        tilts.entry(key).or_default().add(tilt, moment.weight(LASTING));
    }
    // Older plays are ranked in newer tables, so the league's drift is taken out.
    let drift = tilts.values().map(|tilt| (tilt.get(), tilt.weight)).collect::<Mean>().get();
    let terms = |cell: usize, edge: i32| {
        let [stage, lead] = cells::SITUATION.classes(cell);
        let terms = Terms::default().slope(0.1, edge.into()).steps(0.02, lead).group(0.1, &[]);
        situation_terms(terms, 0.025, stage, lead)
    };
    let observations = (tilts.iter()).map(|(&(cell, edge), tilt)| {
        (terms(cell, edge), tilt.get() - drift, tilt.weight * TILT_PRECISION)
    });
    let regression = Regression::fit(Link::Identity, observations);
    (0..cells::SITUATION.cells())
        .map(|cell| (regression.predict(&terms(cell, 0)) * f64::from(TILT_UNIT)).round() as i16)
        .collect()
}

fn out_of_bounds(moments: &[Moment]) -> Vec<u16> {
    let trials = moments.iter().filter_map(|moment| match moment.action {
        Action::Snap(kind, gain) if has_runner(kind) && !moment.is_offensive_touchdown() => {
            let cell = cells::sideline(moment.state.urgency(), kind, gain);
            Some((moment, cell, moment.play.out_of_bounds))
        }
        _ => None,
    });
    let mut chances = fit_chances(cells::SIDELINE, trials, |terms, [urgency, kind, gain]| {
        terms
            .group(2.0, &[kind, gain])
            .group(1.0, &[urgency, kind])
            .group(0.3, &[urgency, kind, gain])
    });
    for (cell, chance) in chances.iter_mut().enumerate() {
        if cells::SIDELINE.classes(cell)[1] > SnapKind::Sack as usize {
            *chance = 0;
        }
    }
    chances
}
