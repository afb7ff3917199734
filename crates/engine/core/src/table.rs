//! One table of an outcome: its rows, labels and columns.

use std::collections::BTreeSet;
use std::ops::{Range, RangeInclusive};

use crate::error::{DECIMAL_PLACES_MAX, HISTOGRAM_BINS_MAX};
use crate::{Column, ColumnKind, LayoutError};

/// The name of the column that stores give the world's number.
const WORLD_COLUMN: &str = "world";

/// A table with the same rows in every world, such as one for each player, or with a
/// [varying](Self::varying) number, such as one for each claim.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    name: String,
    rows: usize,
    is_varying: bool,
    labels: Vec<Label>,
    columns: Vec<Column>,
    width: usize,
    pub(crate) offset: usize,
    pub(crate) has_statistics: bool,
    /// The values of the parameter columns, row after row.
    parameters: Vec<i32>,
    parameter_width: usize,
    /// The rows of one setting, if it is swept.
    pub(crate) setting_rows: usize,
}

/// A text column that names a table's rows. It is the same in every world.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    name: String,
    texts: Vec<String>,
}

impl Table {
    /// Starts a table with `rows` rows in each world.
    pub fn new(name: &str, rows: usize) -> Self {
        Self {
            name: name.into(),
            rows,
            is_varying: false,
            labels: Vec::new(),
            columns: Vec::new(),
            width: 0,
            offset: 0,
            has_statistics: false,
            parameters: Vec::new(),
            parameter_width: 0,
            setting_rows: 1,
        }
    }

    /// Starts a table with from 0 to `rows_max` rows in each world. A model writes their count and
    /// then that many rows, and the next table follows at once. A world with more fails the run.
    pub fn varying(name: &str, rows_max: usize) -> Self {
        Self { is_varying: true, ..Self::new(name, rows_max) }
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

    /// Adds a column of `i64`, which [`Outcome::write`](crate::Outcome::write) puts in two values.
    /// The table then keeps [statistics](Self::statistics).
    #[must_use]
    pub fn integer64(self, name: &str) -> Self {
        self.column(Column::new(name, ColumnKind::Integer64))
    }

    /// Adds a column of finite `f64`, which [`Outcome::write`](crate::Outcome::write) puts in two
    /// values. The table then keeps [statistics](Self::statistics).
    #[must_use]
    pub fn float(self, name: &str) -> Self {
        self.column(Column::new(name, ColumnKind::Float))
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

    /// Has a [`Summary`](crate::Summary) keep each cell's [`Statistics`](crate::Statistics).
    #[must_use]
    pub fn statistics(self) -> Self {
        Self { has_statistics: true, ..self }
    }

    /// The table's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How many rows it has in each world, or if that varies, the most.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// Whether its number of rows differs from world to world.
    pub fn is_varying(&self) -> bool {
        self.is_varying
    }

    /// How many values one row has.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The table's labels.
    pub fn labels(&self) -> &[Label] {
        &self.labels
    }

    /// The table's value columns.
    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    /// The value column with this name.
    pub fn column_named(&self, name: &str) -> Option<&Column> {
        self.columns.iter().find(|column| column.name == name)
    }

    /// Where its values are among a world's, once it is part of a layout. Of a varying table,
    /// it is where its count and rows are when every table is full.
    pub fn value_range(&self) -> Range<usize> {
        self.offset..self.offset + self.value_count()
    }

    /// How many rows have [statistics](crate::Summary::statistics) of their own. In a varying table,
    /// one stands for all the rows of a sweep's setting, or else for all that there are.
    pub fn summary_rows(&self) -> usize {
        let settings = self.parameters.len().checked_div(self.parameter_width);
        if self.is_varying { settings.unwrap_or(1) } else { self.rows }
    }

    /// In a [`Sweep`](crate::Sweep), the values with which one of the
    /// [summary rows](Self::summary_rows) starts: those of its parameter columns.
    pub fn parameters(&self, row: usize) -> &[i32] {
        self.parameters.chunks(self.parameter_width.max(1)).nth(row).unwrap_or(&[])
    }

    /// The row that `row` is compared with: its like in a sweep's first setting, or else row 0.
    pub fn baseline(&self, row: usize) -> usize {
        row % self.setting_rows
    }

    /// Its like in a sweep's previous setting.
    pub(crate) fn row_before(&self, row: usize) -> Option<usize> {
        row.checked_sub(self.setting_rows).filter(|_| self.parameter_width > 0)
    }

    pub(crate) fn value_count(&self) -> usize {
        self.rows.saturating_mul(self.width).saturating_add(self.is_varying.into())
    }

    /// The cells that have statistics, if it keeps any.
    pub(crate) fn result_cells(&self) -> usize {
        self.summary_rows()
            .saturating_mul(self.columns.iter().filter(|it| !it.is_parameter).count())
    }

    /// Its rows for each of `settings` in turn, after the columns of `parameters`.
    pub(crate) fn swept(&self, parameters: &Self, settings: &[i32]) -> Self {
        let count = settings.len() / parameters.width;
        let mut swept = Self {
            is_varying: self.is_varying,
            has_statistics: true,
            parameter_width: parameters.width + self.parameter_width,
            setting_rows: self.rows,
            ..Self::new(&self.name, self.rows * count)
        };
        for label in &self.labels {
            swept = swept.label(&label.name, label.texts.iter().cycle().take(self.rows * count));
        }
        for setting in settings.chunks(parameters.width) {
            for row in 0..self.summary_rows() {
                swept.parameters.extend(setting.iter().chain(self.parameters(row)));
            }
        }
        let parameters = parameters.columns.iter();
        let parameters = parameters.map(|it| Column { is_parameter: true, ..it.clone() });
        parameters.chain(self.columns.iter().cloned()).fold(swept, Self::column)
    }

    fn column(mut self, column: Column) -> Self {
        let (offset, width) = (self.width, column.kind.width());
        self.columns.push(Column { offset, ..column });
        self.width += width;
        // Their sums do not fit the summary's plain integers.
        self.has_statistics |= width > 1;
        self
    }

    pub(crate) fn check(&self, matchup_column: &str) -> Result<(), LayoutError> {
        if self.rows == 0 || self.columns.is_empty() {
            return Err(LayoutError::Empty);
        }
        let has_histogram = self.columns.iter().any(|column| column.histogram.is_some());
        if self.is_varying && (has_histogram || !self.labels.is_empty()) {
            return Err(LayoutError::Varying(self.name.clone()));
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

pub(crate) fn check_names<'a>(names: impl Iterator<Item = &'a str>) -> Result<(), LayoutError> {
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
