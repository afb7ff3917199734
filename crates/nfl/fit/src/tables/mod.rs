//! The league-wide tables, each fitted from the plays that it is to reproduce.

mod chances;
mod choices;
mod fouls;
mod kicks;
mod results;
mod snaps;
mod timing;

use worldfan_league::tables::Tables;

use crate::history::History;
use crate::huddles::{Huddle, huddles};
use crate::moments::Moment;

pub(crate) use chances::LASTING;
pub(crate) use fouls::foul_trial;
pub(crate) use results::{LEVEL_HALF_LIFE, fit_results, result_depth, result_tilt};

/// The tables, and the huddles that they imply.
pub(crate) fn fit_tables<'a>(
    history: &History,
    moments: &'a [Moment<'a>],
) -> (Tables, Vec<Huddle<'a>>) {
    let mut timing = timing::play_lengths(moments);
    let huddles = huddles(moments, &timing);
    timing::add_huddles(&mut timing, &huddles);
    let tables = Tables {
        choices: choices::fit(moments, &huddles),
        snaps: snaps::fit(history, moments),
        kicks: kicks::fit(moments),
        fouls: fouls::fit(history.season, moments),
        timing,
        ..Tables::default()
    };
    (tables, huddles)
}

/// Fits again the tables that move within a season: with new rules, with points of emphasis, and as
/// coaches grow bolder.
pub(crate) fn refit_kicks_and_fouls(tables: &mut Tables, season: u16, moments: &[Moment]) {
    kicks::add_free_kicks(&mut tables.kicks, moments);
    kicks::add_field_goals(&mut tables.kicks, moments);
    choices::add_kick_choices(&mut tables.choices, moments);
    tables.fouls = fouls::fit(season, moments);
}
