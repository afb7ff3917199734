//! Finding one's way among a world's values, whose varying tables move what follows them.

use std::fmt;

use crate::{Column, ColumnKind, Layout, OutcomeError, Table, UNWRITTEN};

/// Where one of a world's values belongs. It displays as `players.won`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Cell<'a> {
    /// Its table.
    pub table: &'a Table,
    /// Its row.
    pub row: usize,
    /// Its column, or `None` for the count of a varying table's rows.
    pub column: Option<&'a Column>,
    /// Where its row starts.
    start: usize,
}

impl Layout {
    /// The values that count, without the room that varying tables left unused. Only these are
    /// digested and stored.
    #[inline]
    pub fn trim<'v>(&self, values: &'v [i32]) -> Result<&'v [i32], OutcomeError> {
        let misfit = || OutcomeError::Length { found: values.len(), expected: self.value_count() };
        let mut end = self.fixed_values;
        for table in &self.tables()[self.fixed_tables..] {
            let count = *values.get(end).ok_or_else(misfit)?;
            if count as u32 as usize > table.rows() {
                return Err(bad_count(table, count));
            }
            end += 1 + count as usize * table.width();
        }
        values.get(..end).filter(|_| values.len() <= self.value_count()).ok_or_else(misfit)
    }

    /// [Trims](Self::trim) the values, and makes sure that each boolean is 0 or 1, each text is in
    /// its list and each float is finite.
    #[inline]
    pub fn check<'v>(&self, values: &'v [i32]) -> Result<&'v [i32], OutcomeError> {
        let values = self.trim(values)?;
        for bound in &self.bounds {
            let table = &self.tables()[bound.table];
            let rows = match table.is_varying() {
                true => self.split(values).nth(bound.table).map_or(&[][..], |(_, rows)| rows),
                false => &values[table.value_range()],
            };
            let mut at = bound.place;
            while let Some(&value) = rows.get(at) {
                if value as u32 & bound.mask >= bound.end {
                    return Err(bad_cell(table, rows, at));
                }
                at += table.width();
            }
        }
        Ok(values)
    }

    /// Each table with its rows' values. It ends early if they do not [fit](Self::trim).
    pub fn split<'v>(&self, mut values: &'v [i32]) -> impl Iterator<Item = (&Table, &'v [i32])> {
        self.tables().iter().map_while(move |table| {
            let rows = match table.is_varying() {
                true => Some(*values.split_off_first()? as u32 as usize),
                false => Some(table.rows()),
            };
            let rows = rows.filter(|&rows| rows <= table.rows())?;
            Some((table, values.split_off(..rows * table.width())?))
        })
    }

    /// The cell of the value at `index`. Of `values`, it reads only the counts before that.
    pub fn cell(&self, values: &[i32], index: usize) -> Option<Cell<'_>> {
        let mut start = 0;
        for table in self.tables() {
            let mut rows = table.rows();
            if table.is_varying() {
                if index == start {
                    return Some(Cell { table, row: 0, column: None, start });
                }
                rows = rows.min(*values.get(start)? as u32 as usize);
                start += 1;
            }
            let (row, place) = ((index - start) / table.width(), (index - start) % table.width());
            if row < rows {
                let column = table.columns().iter().find(|it| it.value_range().contains(&place));
                return Some(Cell { table, row, column, start: index - place });
            }
            start += rows * table.width();
        }
        None
    }
}

impl Cell<'_> {
    /// Its number among a world's `values`, as the model wrote it.
    pub fn show(&self, values: &[i32]) -> String {
        let row = values.get(self.start..).unwrap_or_default();
        let shown = match self.column {
            Some(column) if column.kind().width() > 1 => column.read(row).map(|it| it.to_string()),
            column => row.get(column.map_or(0, |it| it.offset)).map(i32::to_string),
        };
        shown.unwrap_or_else(|| "missing".into())
    }
}

impl fmt::Display for Cell<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.column {
            Some(column) => write!(formatter, "{}.{}", self.table.name(), column.name()),
            None => write!(formatter, "the count of {}", self.table.name()),
        }
    }
}

#[cold]
fn bad_count(table: &Table, count: i32) -> OutcomeError {
    // A sweep inverts the count of a setting that passed its own ceiling.
    let is_setting = table.columns()[0].is_parameter && count < 0 && count != UNWRITTEN;
    let (count, rows_max) =
        if is_setting { (!count, table.setting_rows) } else { (count, table.rows()) };
    match usize::try_from(count) {
        Ok(rows) => OutcomeError::TooManyRows { table: table.name().into(), rows, rows_max },
        Err(_) => OutcomeError::Count(table.name().into()),
    }
}

#[cold]
fn bad_cell(table: &Table, rows: &[i32], at: usize) -> OutcomeError {
    let (row, place) = (at / table.width(), at % table.width());
    let column = &table.columns()[table.columns().partition_point(|it| it.offset <= place) - 1];
    let cell = Cell { table, row, column: Some(column), start: at - place };
    let found = format!("{cell} is {} in row {row}", cell.show(rows));
    OutcomeError::Cell(match column.kind() {
        ColumnKind::Boolean => format!("the boolean {found}, not 0 or 1"),
        ColumnKind::Text => format!("the text {found}, not from 0 to {}", column.texts().len() - 1),
        _ => format!("the float {found}, not a finite number"),
    })
}
