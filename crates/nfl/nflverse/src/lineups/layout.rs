//! Which columns of a file hold a lineup's players, and what its other columns could change.

use std::ops::Range;
use std::sync::Arc;

use super::headings::{self, OTHER_MULTIPLE, Other, PLAYER, SLOTS};
use super::slot::{self, LineupSlot};
use crate::salaries::digits;
use crate::table::{self, Column, Row, WEEKS};
use crate::{Error, Line, Site, find_team};

/// The first that a row has is its label. `lineup` may hold the players instead.
const LABELS: [&str; 4] = ["lineup", "lineup_id", "entry_id", "name"];
const LINEUP: Column = Column(0);
const PLAYERS: Column = Column(LABELS.len());
const MULTIPLE: Column = Column(LABELS.len() + 1);
const FIRST_SLOT: usize = LABELS.len() + 2;
pub(super) const SLOTS_OF_A_KIND: usize = 24;
const SLOT_COLUMNS: Range<usize> = FIRST_SLOT..FIRST_SLOT + SLOTS.len() * SLOTS_OF_A_KIND;
/// A label such as `QB and WR stack` lists fewer.
const LISTED_MIN: usize = 4;
/// Slots that score nothing.
const BENCH: [&str; 5] = ["bench", "bn", "be", "ir", "reserve"];

/// A lineup of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LineupRow {
    /// Its `lineup`, `lineup_id`, `entry_id` or `name`, or else its number from 1.
    pub label: String,
    /// The slots that are filled. From columns, the captain comes first, and the rest by position.
    pub slots: Vec<LineupSlot>,
    /// How many slots are empty. A column `player` is not counted, since lineups may differ in length.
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

/// Where a lineup's players are.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    Columns,
    /// In the column `players`, or else `lineup`.
    Cell,
    Rows,
}

pub(super) struct Layout {
    pub(super) form: Form,
    slots: Vec<Column>,
    /// Each other column's kind, its place, and its name for messages.
    others: Vec<(Other, usize, Arc<str>)>,
    site: Option<Site>,
}

/// The labels, `players`, a captain of another multiple, and then each kind of slot many times.
pub(super) fn column_names() -> Vec<&'static str> {
    let slots = SLOT_COLUMNS.map(Column).map(slot_name);
    LABELS.into_iter().chain(["players", OTHER_MULTIPLE]).chain(slots).collect()
}

/// The columns of which a file needs one.
pub(super) fn needed_columns() -> Vec<Column> {
    SLOT_COLUMNS.step_by(SLOTS_OF_A_KIND).map(Column).chain([LINEUP, PLAYERS]).collect()
}

fn slot_name(column: Column) -> &'static str {
    SLOTS[(column.0 - FIRST_SLOT) / SLOTS_OF_A_KIND]
}

impl Layout {
    pub(super) fn new(row: &Row) -> Result<Self, String> {
        if row.has(MULTIPLE) {
            let cause = "its MVP's multiple is not 1.5; head that column MVP, and set `captain` \
                         in a scoring file";
            return Err(cause.into());
        }
        let slots: Vec<_> = SLOT_COLUMNS.map(Column).filter(|&it| row.has(it)).collect();
        let others = row.other_columns().map(|(place, heading)| {
            let name = if heading.is_empty() { (place + 1).to_string() } else { heading.into() };
            (headings::other(heading), place, name.into())
        });
        let others: Vec<_> = others.collect();
        let is_lone = matches!(slots[..], [only] if slot_name(only) == PLAYER);
        let has = |kind| others.iter().any(|other| other.0 == kind);
        let form = if slots.is_empty() || (is_lone && (has(Other::Drafted) || is_listed(row))) {
            Form::Cell
        } else if is_lone {
            Form::Rows
        } else {
            check_side_table(row, &slots)?;
            Form::Columns
        };
        let mut titles = slots.iter().filter_map(|&it| Some(&row.headings()[row.place(it)?]));
        Ok(Self { form, site: titles.find_map(|it| headings::site(it)), slots, others })
    }

    fn place(&self, kind: Other) -> Option<usize> {
        self.others.iter().find(|other| other.0 == kind).map(|other| other.1)
    }

    /// `None` for a row that only a table at the side reaches.
    pub(super) fn read(&self, row: &Row, number: usize) -> Result<Option<LineupRow>, Error> {
        let refuse = |cause: String| row.row_error(cause);
        let cell = if row.has(PLAYERS) { PLAYERS } else { LINEUP };
        let is_list = |it: &Column| {
            *it == LINEUP && (is_listed(row) || (self.form, cell) == (Form::Cell, LINEUP))
        };
        let mut labels = (0..LABELS.len()).map(Column).filter(|it| !is_list(it));
        let label = labels.find_map(|column| row.name(column).transpose()).transpose()?;
        let slot_place = self.place(Other::Slot).or(self.place(Other::Position));
        let slots = match (self.form, row.text(cell)?) {
            (Form::Cell, None) if label.is_none() => return Ok(None),
            (Form::Cell, None) => Vec::new(),
            (Form::Cell, Some(text)) => slot::listed(&text).ok_or_else(|| {
                let cause = "expected players, as in \"QB Al Smith RB Bo Jones\" or \"Al Smith; Bo \
                             Jones\", or else a column for each slot, such as QB, RB and FLEX";
                row.error(cell, cause)
            })?,
            (Form::Rows, _) => self.lone_slot(row, slot_place)?,
            (Form::Columns, _) => self.slots_in_columns(row)?,
        };
        let label = match label {
            Some(label) => {
                label.strip_suffix(".0").and_then(digits).unwrap_or_else(|| label.into())
            }
            None if self.form != Form::Rows => number.to_string(),
            None if (0..LABELS.len()).any(|it| row.has(Column(it))) => {
                return Err(refuse("the player has no lineup; label every row".into()));
            }
            None => if slot_place.is_some() { 1 } else { number }.to_string(),
        };
        Ok(Some(LineupRow {
            label,
            empty_slots: slots.iter().filter(|slot| slot.is_none()).count(),
            slots: slots.into_iter().flatten().collect(),
            others: self.others(row).map_err(refuse)?,
            week: self.week(row).map_err(refuse)?,
            site: self.site,
            line: row.line(),
        }))
    }

    fn slots_in_columns(&self, row: &Row) -> Result<Vec<Option<LineupSlot>>, Error> {
        let mut slots = Vec::new();
        for (column, heading) in self.slots.iter().map(|&it| (it, slot_name(it))) {
            let slot = row.name(column)?.and_then(|text| LineupSlot::new(heading, &text));
            slots.extend((slot.is_some() || heading != PLAYER).then_some(slot));
        }
        Ok(slots)
    }

    /// The row's one slot, unless it is on the bench.
    fn lone_slot(
        &self,
        row: &Row,
        slot_place: Option<usize>,
    ) -> Result<Vec<Option<LineupSlot>>, Error> {
        let heading = match slot_place.and_then(|place| row.text_at(place)) {
            Some(text) if BENCH.contains(&&*headings::words(&text).concat()) => {
                return Ok(Vec::new());
            }
            Some(text) => headings::slot(text.strip_suffix("/FLEX").unwrap_or(&text))
                .filter(|&slot| slot != OTHER_MULTIPLE)
                .ok_or_else(|| {
                    row.row_error(format!("{text:?} is not a slot, such as QB or CPT"))
                })?,
            None => PLAYER,
        };
        let team = self.place(Other::Team).and_then(|place| find_team(&row.text_at(place)?));
        let slot = row.name(self.slots[0])?.and_then(|text| LineupSlot::new(heading, &text));
        Ok(vec![slot.map(|slot| LineupSlot { team: slot.team.or(team), ..slot })])
    }

    fn others(&self, row: &Row) -> Result<Vec<(Arc<str>, LineupSlot)>, String> {
        let mut found = Vec::new();
        for (kind, place, name) in &self.others {
            let Some(text) = row.text_at(*place) else { continue };
            match kind {
                Other::Multiplier => {
                    return Err(format!(
                        "column {name} may multiply a player's points; put a captain in a slot \
                         CPT, and remove the column"
                    ));
                }
                Other::Team if self.form == Form::Rows => {}
                Other::Unknown | Other::Team => {
                    let pieces = text.split([';', '|', ',']).chain([&*text]).take(SLOTS_OF_A_KIND);
                    let pieces = pieces.filter(|it| it.len() <= table::NAME_BYTES_MAX);
                    let slots = pieces.filter_map(|piece| LineupSlot::new(PLAYER, piece));
                    // No id has a fraction, and projections fill many columns.
                    let is_figure = |id: &String| id.contains(['.', '%']) && !id.contains("nfl");
                    let slots =
                        slots.filter(|it| it.name.is_some() || !it.id.iter().any(is_figure));
                    found.extend(slots.map(|slot| (Arc::clone(name), slot)));
                }
                _ => {}
            }
        }
        found.dedup();
        Ok(found)
    }

    fn week(&self, row: &Row) -> Result<Option<u8>, String> {
        let Some(text) = self.place(Other::Week).and_then(|it| row.text_at(it)) else {
            return Ok(None);
        };
        let number = text.trim_start_matches(|it: char| it.is_alphabetic() || it == ' ');
        let week = digits(number).and_then(|it| it.parse().ok());
        let week = week.filter(|week| WEEKS.contains(week));
        week.map(Some).ok_or_else(|| format!("{text:?} is not a week"))
    }
}

/// A `player` beyond an empty column may be a slot, or head a list of players beside the lineups.
fn check_side_table(row: &Row, slots: &[Column]) -> Result<(), String> {
    let places = slots.iter().filter_map(|&column| Some((row.place(column)?, column)));
    let Some((last, column)) = places.clone().max_by_key(|it| it.0) else { return Ok(()) };
    let before = places.map(|it| it.0).filter(|&place| place < last).max().unwrap_or(last);
    let is_apart = row.headings()[before..last].iter().any(|it| headings::is_gap(it));
    if is_apart && slot_name(column) == PLAYER {
        let place = last + 1;
        return Err(format!(
            "column {place} could be a slot or a table at the side; remove the table, or the empty \
             column before the slot"
        ));
    }
    Ok(())
}

/// Whether the column `lineup` lists players, and so is no label.
fn is_listed(row: &Row) -> bool {
    let slots = row.text(LINEUP).ok().flatten().and_then(|text| slot::listed(&text));
    slots.is_some_and(|slots| slots.len() >= LISTED_MIN)
}
