//! How a model declares its outcome: tables of labelled rows and typed columns.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use crate::{Column, ColumnKind};

/// The name of the column that stores give the world's number.
const WORLD_COLUMN: &str = "world";
const VALUES_MAX: usize = 1 << 24;
const HISTOGRAM_BINS_MAX: i64 = 1 << 16;
/// With more, an `i32` could not hold the number 1.
const DECIMAL_PLACES_MAX: u8 = 9;

/// The shape of one world's outcome in one matchup.
///
/// The outcome is a flat `[i32]`: table after table, row after row, and within a row the columns
/// in the order declared. Stores add the matchup's name, `world` and the labels to each row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    matchup_column: String,
    tables: Vec<Table>,
    value_count: usize,
}

/// A table with the same rows in every world, such as one row for each player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    name: String,
    rows: usize,
    labels: Vec<Label>,
    columns: Vec<Column>,
    offset: usize,
}

/// A text column that names a table's rows. It is the same in every world.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    name: String,
    texts: Vec<String>,
}

/// Why a layout cannot be stored.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LayoutError {
    /// Names become folders and SQL columns, so they are kept plain.
    #[error("{0:?} is not a usable name: use a-z, 0-9 and _, starting with a letter")]
    BadName(String),
    /// Two tables, or two columns of a table, share a name.
    #[error("the name {0:?} is used twice")]
    DuplicateName(String),
    /// There is no table, or a table has no row or no value column.
    #[error("a layout needs a table, and every table needs a row and a value column")]
    Empty,
    /// A label does not have one text for each row.
    #[error("the label {0:?} needs exactly one text for each row of its table")]
    LabelLength(String),
    /// A histogram is empty or too wide.
    #[error("the histogram of {0:?} must have from 1 to {HISTOGRAM_BINS_MAX} values")]
    HistogramRange(String),
    /// A decimal column has too many places.
    #[error("the column {0:?} may have at most {DECIMAL_PLACES_MAX} decimal places")]
    DecimalPlaces(String),
    /// A text column has no texts, or one of them twice.
    #[error("the column {0:?} needs at least one text, and none twice")]
    Texts(String),
    /// One world has too many values.
    #[error("a world may have at most {VALUES_MAX} values")]
    TooLarge,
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
            value_count =
                value_count.saturating_add(table.rows.saturating_mul(table.columns.len()));
        }
        match value_count {
            0 => Err(LayoutError::Empty),
            1..=VALUES_MAX => {
                Ok(Self { matchup_column: matchup_column.into(), tables, value_count })
            }
            _ => Err(LayoutError::TooLarge),
        }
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
        self.tables.iter().find(|table| table.name == name)
    }

    /// How many values one world has.
    pub fn value_count(&self) -> usize {
        self.value_count
    }

    /// Where one cell is among a world's values.
    pub fn index(&self, table: &str, row: usize, column: &str) -> Option<usize> {
        let table = self.table(table).filter(|table| row < table.rows)?;
        let column = table.columns.iter().position(|candidate| candidate.name == column)?;
        Some(table.offset + row * table.columns.len() + column)
    }

    /// The table, row and column of the value at `index`: the inverse of [`index`](Self::index).
    pub fn locate(&self, index: usize) -> Option<(&Table, usize, &Column)> {
        let table = self.tables.iter().find(|table| table.value_range().contains(&index))?;
        let (cell, width) = (index - table.offset, table.columns.len());
        Some((table, cell / width, &table.columns[cell % width]))
    }
}

impl Table {
    /// Starts a table with `rows` rows in each world.
    pub fn new(name: &str, rows: usize) -> Self {
        Self { name: name.into(), rows, labels: Vec::new(), columns: Vec::new(), offset: 0 }
    }

    /// Adds a label, with one text for each row.
    #[must_use]
    pub fn label(mut self, name: &str, texts: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let texts = texts.into_iter().map(Into::into).collect();
        self.labels.push(Label { name: name.into(), texts });
        self
    }

    /// Adds an integer column. A [`Summary`](crate::Summary) keeps its sum.
    #[must_use]
    pub fn integer(self, name: &str) -> Self {
        self.column(Column::new(name, ColumnKind::Integer))
    }

    /// Adds an integer column whose [`Summary`](crate::Summary) also counts each value in `range`,
    /// and how many fall below and above it.
    #[must_use]
    pub fn integer_with_histogram(self, name: &str, range: RangeInclusive<i32>) -> Self {
        self.column(Column { histogram: Some(range), ..Column::new(name, ColumnKind::Integer) })
    }

    /// Adds a boolean column.
    #[must_use]
    pub fn boolean(self, name: &str) -> Self {
        self.column(Column::new(name, ColumnKind::Boolean))
    }

    /// Adds a column of numbers with `places` decimal places, up to nine. The model writes them
    /// without the point: with one place, 105 stands for 10.5.
    #[must_use]
    pub fn decimal(self, name: &str, places: u8) -> Self {
        self.column(Column::new(name, ColumnKind::Decimal(places)))
    }

    /// Adds a column that holds one of `texts`, which may differ from world to world. The model
    /// writes its position in the list.
    #[must_use]
    pub fn text(self, name: &str, texts: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let texts = texts.into_iter().map(Into::into).collect();
        self.column(Column { texts, ..Column::new(name, ColumnKind::Text) })
    }

    /// The table's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How many rows it has in each world.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The table's labels.
    pub fn labels(&self) -> &[Label] {
        &self.labels
    }

    /// The table's value columns.
    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    /// Where its values are among a world's, once it is part of a [`Layout`].
    pub fn value_range(&self) -> std::ops::Range<usize> {
        self.offset..self.offset + self.rows * self.columns.len()
    }

    fn column(mut self, column: Column) -> Self {
        self.columns.push(column);
        self
    }

    fn check(&self, matchup_column: &str) -> Result<(), LayoutError> {
        if self.rows == 0 || self.columns.is_empty() {
            return Err(LayoutError::Empty);
        }
        let labels = self.labels.iter().map(Label::name);
        let columns = self.columns.iter().map(Column::name);
        check_names([matchup_column, WORLD_COLUMN].into_iter().chain(labels).chain(columns))?;
        if let Some(label) = self.labels.iter().find(|label| label.texts.len() != self.rows) {
            return Err(LayoutError::LabelLength(label.name.clone()));
        }
        self.columns.iter().try_for_each(Column::check)
    }
}

impl Label {
    /// The column's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// One text for each row.
    pub fn texts(&self) -> &[String] {
        &self.texts
    }
}

impl Column {
    fn check(&self) -> Result<(), LayoutError> {
        let bins =
            |range: &RangeInclusive<i32>| i64::from(*range.end()) - i64::from(*range.start()) + 1;
        let distinct_texts = BTreeSet::from_iter(&self.texts).len();
        let fault = match self.kind {
            _ if !(1..=HISTOGRAM_BINS_MAX).contains(&self.histogram.as_ref().map_or(1, bins)) => {
                LayoutError::HistogramRange
            }
            ColumnKind::Decimal(places) if places > DECIMAL_PLACES_MAX => {
                LayoutError::DecimalPlaces
            }
            ColumnKind::Text if distinct_texts < self.texts.len().max(1) => LayoutError::Texts,
            _ => return Ok(()),
        };
        Err(fault(self.name.clone()))
    }
}

fn check_names<'a>(names: impl Iterator<Item = &'a str>) -> Result<(), LayoutError> {
    let mut seen = BTreeSet::new();
    for name in names {
        let is_plain = name.starts_with(|first: char| first.is_ascii_lowercase())
            && name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'));
        if !is_plain {
            return Err(LayoutError::BadName(name.into()));
        }
        if !seen.insert(name) {
            return Err(LayoutError::DuplicateName(name.into()));
        }
    }
    Ok(())
}
