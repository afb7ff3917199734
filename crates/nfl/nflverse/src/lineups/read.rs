//! Fantasy lineups: one to a row or to a cell, or a player to a row.

use std::collections::HashMap;

use super::headings;
use super::layout::{Form, Layout, LineupRow, SLOTS_OF_A_KIND, column_names, needed_columns};
use crate::table::{Columns, OtherColumns};
use crate::{Error, Source};

/// The sites take 500 in a file.
const LINEUPS_MAX: usize = 20_000;

/// Reads lineups under the headings of their slots, as the sites' upload forms have them; in one
/// cell, as DraftKings' standings do; or as rows of `lineup`, `slot` and `player`.
///
/// # Errors
///
/// Beside unreadable files: no slot that is filled, over 20,000 lineups, a label given twice, two
/// captains, and a column that would multiply points.
pub fn read_lineups(path: impl Into<Source>) -> Result<Vec<LineupRow>, Error> {
    let path = &path.into();
    let (names, needed) = (column_names(), needed_columns());
    let (groups, others) = (&[&needed[..]], OtherColumns::InTemplate);
    let columns = Columns { groups, alias: headings::slot, others, ..Columns::new(&names, 0) };
    let (mut layout, mut lineups, mut places) = (None, Vec::<LineupRow>::new(), HashMap::new());
    columns.visit(path, &mut |row| {
        let layout = match &mut layout {
            Some(layout) => layout,
            none => none.insert(Layout::new(row).map_err(|cause| Error::file(path, cause))?),
        };
        let Some(lineup) = layout.read(row, lineups.len() + 1)? else { return Ok(()) };
        let place = *places.entry(lineup.label.to_lowercase()).or_insert(lineups.len());
        match lineups.get_mut(place) {
            Some(first) if layout.form == Form::Rows && first.week == lineup.week => {
                first.slots.extend(lineup.slots);
                first.empty_slots += lineup.empty_slots;
                first.others.extend(lineup.others);
            }
            Some(LineupRow { line, .. }) => {
                let label = lineup.label;
                return Err(
                    row.row_error(format!("lineup {label:?} is on {line} too; label each apart"))
                );
            }
            None if place == LINEUPS_MAX => {
                let cause = format!("more than the limit of {LINEUPS_MAX} lineups");
                return Err(Error::file(path, cause));
            }
            None => lineups.push(lineup),
        }
        check_size(&lineups[place], layout.form).map_err(|cause| row.row_error(cause))
    })?;
    if lineups.iter().all(|lineup| lineup.slots.is_empty()) {
        return Err(Error::file(path, "no lineup is filled in"));
    }
    Ok(lineups)
}

fn check_size(lineup: &LineupRow, form: Form) -> Result<(), String> {
    let LineupRow { label, slots, .. } = lineup;
    if slots.iter().filter(|slot| slot.is_captain()).count() > 1 {
        return Err(format!("lineup {label:?} has two captains"));
    }
    if form != Form::Columns && slots.len() > SLOTS_OF_A_KIND {
        return Err(format!(
            "lineup {label:?} has more than the limit of {SLOTS_OF_A_KIND} players"
        ));
    }
    Ok(())
}
