//! Fantasy lineups: one to a row or to a cell, or a player to a row.

mod headings;
mod layout;
mod slot;

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use headings::{OTHER_MULTIPLE, SLOTS};
use layout::{Form, Layout};
pub use slot::LineupSlot;

use crate::table::{self, Column};
use crate::{Error, Line, Site};

/// The sites take 500 in a file.
const LINEUPS_MAX: usize = 20_000;
/// The first that a row has is its label. `lineup` may hold the players instead.
const LABELS: [&str; 4] = ["lineup", "lineup_id", "entry_id", "name"];
const LINEUP: Col = Col(0);
const PLAYERS: Col = Col(LABELS.len());
const MULTIPLE: Col = Col(LABELS.len() + 1);
const FIRST_SLOT: usize = LABELS.len() + 2;
const SLOTS_OF_A_KIND: usize = 24;
const SLOTS_MAX: usize = SLOTS.len() * SLOTS_OF_A_KIND;

/// A lineup of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LineupRow {
    /// Its `lineup`, `lineup_id`, `entry_id` or `name`, or else its number from 1.
    pub label: String,
    /// Those that are filled. From columns, the captain comes first, and the rest by position.
    pub slots: Vec<LineupSlot>,
    /// How many are not. A column `player` is not counted, since lineups may differ in length.
    pub empty_slots: usize,
    /// What it has in columns of unknown meaning, each with its column. If one of these is a
    /// player whom the slots lack, the lineup may not be whole.
    pub others: Vec<(Arc<str>, LineupSlot)>,
    /// From a column `week`.
    pub week: Option<u8>,
    /// The site that the slots' headings show, as `MVP` shows FanDuel.
    pub site: Option<Site>,
    /// Where the file has it, or its first player.
    pub line: Line,
}

/// A place among the labels and then the slots.
#[derive(Clone, Copy)]
struct Col(usize);

impl Column for Col {
    const NAMES: &'static [&'static str] = &{
        let mut names = [OTHER_MULTIPLE; FIRST_SLOT + SLOTS_MAX];
        names.split_at_mut(LABELS.len()).0.copy_from_slice(&LABELS);
        names[PLAYERS.0] = "players";
        let mut slot = 0;
        while slot < SLOTS_MAX {
            names[FIRST_SLOT + slot] = SLOTS[slot / SLOTS_OF_A_KIND];
            slot += 1;
        }
        names
    };
    const REQUIRED_COUNT: usize = 0;

    fn index(self) -> usize {
        self.0
    }

    fn alias(heading: &str) -> Option<&'static str> {
        headings::slot(heading)
    }
}

/// Reads lineups under the headings of their slots, as the sites' upload forms have them; in one
/// cell, as DraftKings' standings do; or as rows of `lineup`, `slot` and `player`.
///
/// # Errors
///
/// Beside unreadable files: no slot that is filled, over 20,000 lineups, a label given twice, two
/// captains, and a column that would multiply points.
pub fn read_lineups(path: impl AsRef<Path>) -> Result<Vec<LineupRow>, Error> {
    let path = path.as_ref();
    let kinds = (FIRST_SLOT..Col::NAMES.len()).step_by(SLOTS_OF_A_KIND).map(Col);
    let needed: Vec<_> = kinds.chain([LINEUP, PLAYERS]).collect();
    let (mut layout, mut lineups, mut places) = (None, Vec::<LineupRow>::new(), HashMap::new());
    table::read_in_template(path, &[&needed], |row| {
        let layout = match &mut layout {
            Some(layout) => layout,
            none => none.insert(Layout::new(row).map_err(|cause| Error::file(path, cause))?),
        };
        let refuse = |cause| Error::row(path, row.line(), cause);
        let Some(lineup) = layout.read(row, lineups.len() + 1, refuse)? else { return Ok(()) };
        let place = *places.entry(lineup.label.to_lowercase()).or_insert(lineups.len());
        match lineups.get_mut(place) {
            Some(first) if layout.form == Form::Rows && first.week == lineup.week => {
                first.slots.extend(lineup.slots);
                first.empty_slots += lineup.empty_slots;
                first.others.extend(lineup.others);
            }
            Some(LineupRow { line, .. }) => {
                let label = lineup.label;
                return Err(refuse(format!("lineup {label:?} is on {line} too; label each apart")));
            }
            None if place == LINEUPS_MAX => {
                let cause = format!("more than the limit of {LINEUPS_MAX} lineups");
                return Err(Error::file(path, cause));
            }
            None => lineups.push(lineup),
        }
        check_size(&lineups[place], layout.form).map_err(refuse)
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
