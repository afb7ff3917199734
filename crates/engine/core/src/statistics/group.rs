//! Cells that are observed together: those of a world, or of one row of a varying table.

use std::ops::RangeInclusive;

use super::moments::Moments;
use super::sketch::{SLOT_BYTES, Sketch, Spare};
use crate::{ColumnKind, Table};

/// The slots of one cell's sketch, and of all of a group's unless that leaves each too few.
const SLOTS: RangeInclusive<usize> = 256..=8192;
const GROUP_SLOTS_MAX: usize = 1 << 21;

/// Beside each cell's pairs with its baseline and with the setting before. It is enough for every two
/// of 32 columns.
const PAIRS_MAX: usize = 512;

#[derive(Clone, Debug)]
pub(super) struct Group {
    /// Where each cell starts among the values, in order.
    pub(super) cells: Vec<(usize, ColumnKind)>,
    pub(super) count: u64,
    pub(super) moments: Moments,
    pub(super) sketches: Vec<Sketch>,
    spare: Spare,
}

/// A group's cells, and the pairs of them whose products it keeps.
#[derive(Default)]
pub(super) struct Plan {
    cells: Vec<(usize, ColumnKind)>,
    pairs: Vec<(u16, u16)>,
}

impl Plan {
    /// The count of a varying table's rows.
    pub(super) fn of_count() -> Self {
        Self { cells: vec![(0, ColumnKind::Integer)], pairs: Vec::new() }
    }

    /// Every row of fixed tables, or one row of a varying one.
    pub(super) fn of<'a>(tables: impl Iterator<Item = &'a Table>) -> Self {
        let mut plan = Self::default();
        let (mut by_row, mut by_column) = (Vec::<Vec<u16>>::new(), Vec::new());
        for table in tables {
            let (start, rows) =
                if table.is_varying() { (0, 1) } else { (table.offset, table.rows()) };
            let columns = Vec::from_iter(table.columns().iter().filter(|it| !it.is_parameter));
            let first = plan.cells.len();
            let cell = |row: usize, place: usize| (first + row * columns.len() + place) as u16;
            by_row.resize(by_row.len().max(rows), Vec::new());
            for (row, cells) in by_row[..rows].iter_mut().enumerate() {
                for (place, column) in columns.iter().enumerate() {
                    plan.cells.push((start + row * table.width() + column.offset, column.kind));
                    cells.push(cell(row, place));
                    let likes = [table.baseline(row)].into_iter().chain(table.row_before(row));
                    plan.pairs.extend(likes.map(|like| (cell(like, place), cell(row, place))));
                }
            }
            let column = |place| Vec::from_iter((0..rows).map(|row| cell(row, place)));
            by_column.extend((0..columns.len()).map(column));
        }
        plan.pairs.extend(pairs_within(&by_row).chain(pairs_within(&by_column)).take(PAIRS_MAX));
        plan.pairs.retain(|(one, other)| one != other);
        plan.pairs.sort_unstable();
        plan.pairs.dedup();
        plan
    }

    /// The most memory that its group takes.
    pub(super) fn bytes(&self) -> u64 {
        let slots = (self.cells.len() + self.cells.len().min(1)) as u64 * self.slots() as u64;
        Moments::bytes(self.cells.len(), self.pairs.len()) + slots * SLOT_BYTES as u64
    }

    fn slots(&self) -> usize {
        let each = GROUP_SLOTS_MAX / self.cells.len().max(1);
        1 << each.clamp(*SLOTS.start(), *SLOTS.end()).ilog2()
    }
}

/// Every two cells of each list. Those among the lists' first cells come first.
fn pairs_within(lists: &[Vec<u16>]) -> impl Iterator<Item = (u16, u16)> {
    let longest = lists.iter().map(Vec::len).max().unwrap_or(0);
    (1..longest).flat_map(move |last| {
        let lists = lists.iter().filter(move |list| last < list.len());
        lists.flat_map(move |list| list[..last].iter().map(move |&one| (one, list[last])))
    })
}

impl Group {
    pub(super) fn new(plan: Plan) -> Self {
        Self {
            count: 0,
            moments: Moments::new(plan.cells.len(), &plan.pairs),
            sketches: plan.cells.iter().map(|_| Sketch::new(plan.slots())).collect(),
            spare: Spare::new(plan.slots()),
            cells: plan.cells,
        }
    }

    #[inline]
    pub(super) fn add(&mut self, values: &[i32]) {
        self.count += 1;
        for (cell, (&(at, kind), sketch)) in self.cells.iter().zip(&mut self.sketches).enumerate() {
            let wide = || i64::from(values[at + 1]) << 32 | i64::from(values[at] as u32);
            let number = if kind == ColumnKind::Float {
                self.moments.set_float(cell, wide());
                f64::from_bits(wide() as u64)
            } else {
                let integer =
                    if kind == ColumnKind::Integer64 { wide() } else { values[at].into() };
                self.moments.set_integer(cell, integer);
                integer as f64
            };
            sketch.set(number);
        }
        self.moments.add();
        self.sketches.iter_mut().for_each(|sketch| sketch.add(&mut self.spare));
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.count += other.count;
        self.moments.merge(&other.moments);
        for (ours, theirs) in self.sketches.iter_mut().zip(&other.sketches) {
            ours.merge(theirs, &mut self.spare);
        }
    }

    /// The cell that starts at this value.
    pub(super) fn cell_at(&self, index: usize) -> Option<usize> {
        self.cells.binary_search_by_key(&index, |cell| cell.0).ok()
    }
}
