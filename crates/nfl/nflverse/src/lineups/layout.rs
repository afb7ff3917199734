//! Which columns of a file hold a lineup's players, and what its other columns could change.

use std::sync::Arc;

use super::headings::{self, OTHER_MULTIPLE, Other, PLAYER};
use super::{
    Col, FIRST_SLOT, LABELS, LINEUP, LineupRow, LineupSlot, MULTIPLE, PLAYERS, SLOTS_OF_A_KIND,
    slot,
};
use crate::salaries::digits;
use crate::season::WEEKS;
use crate::table::{self, Column, Row};
use crate::{Error, Site, find_team};

/// A label such as `QB and WR stack` lists fewer.
const LISTED_MIN: usize = 4;
/// Slots that score nothing.
const BENCH: [&str; 5] = ["bench", "bn", "be", "ir", "reserve"];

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
    slots: Vec<Col>,
    /// Each with its place, and its name for messages.
    others: Vec<(Other, usize, Arc<str>)>,
    site: Option<Site>,
}

impl Layout {
    pub(super) fn new(row: &Row<Col>) -> Result<Self, String> {
        if row.has(MULTIPLE) {
            let cause = "its MVP's multiple is not 1.5; head that column MVP, and set `captain` \
                         in a scoring file";
            return Err(cause.into());
        }
        let slots: Vec<_> =
            (FIRST_SLOT..Col::NAMES.len()).map(Col).filter(|&it| row.has(it)).collect();
        let others = row.other_columns().map(|(place, heading)| {
            let name = if heading.is_empty() { (place + 1).to_string() } else { heading.into() };
            (headings::other(heading), place, name.into())
        });
        let others: Vec<_> = others.collect();
        let is_lone = matches!(slots[..], [only] if Col::NAMES[only.0] == PLAYER);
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
    pub(super) fn read(
        &self,
        row: &Row<Col>,
        number: usize,
        refuse: impl Fn(String) -> Error,
    ) -> Result<Option<LineupRow>, Error> {
        let cell = if row.has(PLAYERS) { PLAYERS } else { LINEUP };
        let is_list = |it: &Col| {
            it.0 == LINEUP.0 && (is_listed(row) || (self.form, cell.0) == (Form::Cell, LINEUP.0))
        };
        let mut labels = (0..LABELS.len()).map(Col).filter(|it| !is_list(it));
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
            (Form::Rows, _) => self.lone_slot(row, slot_place, &refuse)?,
            (Form::Columns, _) => self.slots_in_columns(row)?,
        };
        let label = match label {
            Some(label) => {
                label.strip_suffix(".0").and_then(digits).unwrap_or_else(|| label.into())
            }
            None if self.form != Form::Rows => number.to_string(),
            None if (0..LABELS.len()).any(|it| row.has(Col(it))) => {
                return Err(refuse("the player has no lineup; label every row".into()));
            }
            None => if slot_place.is_some() { 1 } else { number }.to_string(),
        };
        Ok(Some(LineupRow {
            label,
            empty_slots: slots.iter().filter(|slot| slot.is_none()).count(),
            slots: slots.into_iter().flatten().collect(),
            others: self.others(row).map_err(&refuse)?,
            week: self.week(row).map_err(&refuse)?,
            site: self.site,
            line: row.line(),
        }))
    }

    fn slots_in_columns(&self, row: &Row<Col>) -> Result<Vec<Option<LineupSlot>>, Error> {
        let mut slots = Vec::new();
        for (column, heading) in self.slots.iter().map(|&it| (it, Col::NAMES[it.0])) {
            let slot = row.name(column)?.and_then(|text| LineupSlot::new(heading, &text));
            slots.extend((slot.is_some() || heading != PLAYER).then_some(slot));
        }
        Ok(slots)
    }

    /// The row's one slot, unless it is on the bench.
    fn lone_slot(
        &self,
        row: &Row<Col>,
        slot_place: Option<usize>,
        refuse: impl Fn(String) -> Error,
    ) -> Result<Vec<Option<LineupSlot>>, Error> {
        let heading = match slot_place.and_then(|place| row.text_at(place)) {
            Some(text) if BENCH.contains(&&*headings::words(&text).concat()) => {
                return Ok(Vec::new());
            }
            Some(text) => headings::slot(text.strip_suffix("/FLEX").unwrap_or(&text))
                .filter(|&slot| slot != OTHER_MULTIPLE)
                .ok_or_else(|| refuse(format!("{text:?} is not a slot, such as QB or CPT")))?,
            None => PLAYER,
        };
        let team = self.place(Other::Team).and_then(|place| find_team(&row.text_at(place)?));
        let slot = row.name(self.slots[0])?.and_then(|text| LineupSlot::new(heading, &text));
        Ok(vec![slot.map(|slot| LineupSlot { team: slot.team.or(team), ..slot })])
    }

    fn others(&self, row: &Row<Col>) -> Result<Vec<(Arc<str>, LineupSlot)>, String> {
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

    fn week(&self, row: &Row<Col>) -> Result<Option<u8>, String> {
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
fn check_side_table(row: &Row<Col>, slots: &[Col]) -> Result<(), String> {
    let places = slots.iter().filter_map(|&column| Some((row.place(column)?, column)));
    let Some((last, column)) = places.clone().max_by_key(|it| it.0) else { return Ok(()) };
    let before = places.map(|it| it.0).filter(|&place| place < last).max().unwrap_or(last);
    let is_apart = row.headings()[before..last].iter().any(|it| headings::is_gap(it));
    if is_apart && Col::NAMES[column.0] == PLAYER {
        let place = last + 1;
        return Err(format!(
            "column {place} could be a slot or a table at the side; remove the table, or the empty \
             column before the slot"
        ));
    }
    Ok(())
}

/// Whether the column `lineup` lists players, and so is no label.
fn is_listed(row: &Row<Col>) -> bool {
    let slots = row.text(LINEUP).ok().flatten().and_then(|text| slot::listed(&text));
    slots.is_some_and(|slots| slots.len() >= LISTED_MIN)
}
