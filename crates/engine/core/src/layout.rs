//! How a model declares its outcome: tables of labelled rows and typed columns.

use crate::error::{STATISTICS_CELLS_MAX, VALUES_MAX};
use crate::table::check_names;
use crate::{Column, ColumnKind, LayoutError, Table};

/// The shape of one world's outcome in one matchup.
///
/// The outcome is a flat `[i32]`: table after table, row after row, and within a row the columns
/// in the order declared. Stores add the matchup's name, `world` and the labels to each row.
/// [`Outcome`](crate::Outcome) derives a layout, and the values, from a struct.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    matchup_column: String,
    tables: Vec<Table>,
    value_count: usize,
    /// How many tables come before the varying ones, and their values.
    pub(crate) fixed_tables: usize,
    pub(crate) fixed_values: usize,
    pub(crate) bounds: Vec<Bound>,
}

/// A column that may not hold every value. Its last value's bits in `mask` must be below `end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bound {
    pub(crate) table: usize,
    pub(crate) place: usize,
    pub(crate) mask: u32,
    pub(crate) end: u32,
}

impl Layout {
    /// Checks and joins `tables`. `matchup_column` is what stores call the matchup's name, such
    /// as `game_id`.
    pub fn new(
        matchup_column: &str,
        tables: impl IntoIterator<Item = Table>,
    ) -> Result<Self, LayoutError> {
        let mut tables: Vec<Table> = tables.into_iter().collect();
        check_names(tables.iter().map(Table::name))?;
        let mut value_count = 0_usize;
        for table in &mut tables {
            table.check(matchup_column)?;
            table.offset = value_count;
            value_count = value_count.saturating_add(table.value_count());
        }
        let fixed_tables = tables.iter().take_while(|table| !table.is_varying()).count();
        let varying = &tables[fixed_tables..];
        match value_count {
            0 => Err(LayoutError::Empty),
            _ if value_count > VALUES_MAX => Err(LayoutError::TooLarge),
            _ if statistics_cells(&tables) > STATISTICS_CELLS_MAX => {
                Err(LayoutError::TooManyStatistics)
            }
            _ if !varying.iter().all(Table::is_varying) => {
                Err(LayoutError::Varying(varying[0].name().into()))
            }
            _ => Ok(Self {
                matchup_column: matchup_column.into(),
                value_count,
                fixed_tables,
                fixed_values: varying.first().map_or(value_count, |table| table.offset),
                bounds: bounds(&tables),
                tables,
            }),
        }
    }

    /// Has each table keep [statistics](Table::statistics), if that leaves no more than 16,384
    /// cells with them.
    #[must_use]
    pub fn with_statistics(mut self) -> Self {
        let mut room = STATISTICS_CELLS_MAX - statistics_cells(&self.tables);
        for table in self.tables.iter_mut().filter(|table| !table.has_statistics) {
            if let Some(left) = room.checked_sub(table.result_cells()) {
                (room, table.has_statistics) = (left, true);
            }
        }
        self
    }

    /// The name of the column that holds the matchup's name.
    pub fn matchup_column(&self) -> &str {
        &self.matchup_column
    }

    /// The tables, in the order of their values.
    pub fn tables(&self) -> &[Table] {
        &self.tables
    }

    /// The table with this name.
    pub fn table(&self, name: &str) -> Option<&Table> {
        self.tables.iter().find(|table| table.name() == name)
    }

    /// How many values one world has, or with a varying table, the most.
    pub fn value_count(&self) -> usize {
        self.value_count
    }

    /// Where one cell of a fixed table starts among a world's values.
    pub fn index(&self, table: &str, row: usize, column: &str) -> Option<usize> {
        let table = self.table(table).filter(|it| row < it.rows() && !it.is_varying())?;
        Some(table.offset + row * table.width() + table.column_named(column)?.offset)
    }

    /// The fixed table, row and column of the value at `index`: the inverse of
    /// [`index`](Self::index). [`cell`](Self::cell) also finds those of varying tables.
    pub fn locate(&self, index: usize) -> Option<(&Table, usize, &Column)> {
        let cell = self.cell(&[], index)?;
        Some((cell.table, cell.row, cell.column?))
    }
}

fn statistics_cells(tables: &[Table]) -> usize {
    tables.iter().filter(|table| table.has_statistics).map(Table::result_cells).sum()
}

fn bounds(tables: &[Table]) -> Vec<Bound> {
    /// In a float's high half. They are all set in an infinity and a NaN.
    const EXPONENT_BITS: u32 = 0x7ff0_0000;
    let bound = |table: usize, column: &Column| {
        let (mask, end) = match column.kind {
            ColumnKind::Boolean => (u32::MAX, 2),
            ColumnKind::Text => (u32::MAX, column.texts.len() as u32),
            ColumnKind::Float => (EXPONENT_BITS, EXPONENT_BITS),
            _ => return None,
        };
        Some(Bound { table, place: column.value_range().end - 1, mask, end })
    };
    let tables = tables.iter().enumerate();
    tables
        .flat_map(|(at, table)| table.columns().iter().filter_map(move |it| bound(at, it)))
        .collect()
}
