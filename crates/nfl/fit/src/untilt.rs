//! Takes out of the results what a game will put back.
//!
//! Real plays were run by good and bad teams, ahead and behind, and not evenly so: fourth downs are
//! mostly run by weak offences that trail. Tables of them as they stand would count that twice.

use worldfan_league::tables::cells::Call;
use worldfan_league::tables::{Form, Quantiles, RESULT_WIDTH, TILT_UNIT, Tables};
use worldfan_nflverse::Game;

use crate::history::History;
use crate::moments::{Moment, closing_edges};
use crate::statistics::Mean;
use crate::tables::{fit_results, result_tilt};

/// About what one offence gains, and the other loses, for a point of spread.
pub(crate) const LEVEL_PER_POINT: f64 = 550.0;
/// About what both gain for a point of total.
const LEVEL_PER_TOTAL: f64 = 800.0;
/// Several times a real league's. Only lines that are not football's come to it.
const TILT_VARIANCE_MAX: f64 = 0.15;

/// The results of an average offence on an average day. `tables` has those of all offences.
pub(crate) fn untilted_results(
    tables: &Tables,
    history: &History,
    moments: &[Moment],
) -> Quantiles<RESULT_WIDTH> {
    let edge = closing_edges(history);
    fit_results(moments, tilt_variance(tables.form, history), |moment| {
        let is_dropback = moment.call() != Some(Call::Run);
        let situation = tables.snaps.situation_tilts[moment.state.situation_cell()];
        let tilt = (edge(moment) * LEVEL_PER_POINT
            + f64::from(situation[usize::from(is_dropback)]))
            / f64::from(TILT_UNIT);
        // A tilt makes a result likelier by this share, to first order.
        let favour = tilt * result_tilt(&tables.snaps.results, moment).unwrap_or(0.0) / 3.0;
        1.0 - favour.clamp(-0.9, 0.9)
    })
}

/// About the variance of a play's tilt over a season's games: the form's, and the teams' own.
fn tilt_variance(form: Form, history: &History) -> f64 {
    let variance = |line: fn(&Game) -> Option<f64>| {
        let lines = history.games.iter().filter_map(line);
        let mean = lines.clone().map(|line| (line, 1.0)).collect::<Mean>().get();
        lines.map(|line| ((line - mean) * (line - mean), 1.0)).collect::<Mean>().get()
    };
    let teams = variance(|game| game.spread_line) * LEVEL_PER_POINT * LEVEL_PER_POINT
        + variance(|game| game.total_line) * LEVEL_PER_TOTAL * LEVEL_PER_TOTAL;
    // The air edge is split between runs and dropbacks.
    let deviations =
        [form.opposed_level, form.shared_level, form.air_edge.own / 2, form.air_edge.shared / 2];
    let form: f64 =
        deviations.iter().map(|&deviation| f64::from(deviation) * f64::from(deviation)).sum();
    ((form + teams) / f64::from(TILT_UNIT * TILT_UNIT)).min(TILT_VARIANCE_MAX)
}
