//! What a cell stands for.

use std::fmt;

use crate::{Column, ColumnKind, Outcome};

/// One cell as Parquet has it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value<'a> {
    /// Of an integer column of either width.
    Integer(i64),
    /// Of a float or a decimal column.
    Float(f64),
    /// Of a boolean column.
    Boolean(bool),
    /// Of a text column.
    Text(&'a str),
}

impl Column {
    /// Its cell in a row's values; `None` if the row is too short, or the text is not in the list.
    pub fn read(&self, row: &[i32]) -> Option<Value<'_>> {
        let cell = row.get(self.value_range())?;
        Some(match self.kind {
            ColumnKind::Integer => Value::Integer(cell[0].into()),
            ColumnKind::Integer64 => Value::Integer(i64::from_values(cell)?),
            ColumnKind::Float => Value::Float(f64::from_values(cell)?),
            ColumnKind::Decimal(_) => Value::Float(f64::from(cell[0]) / self.scale()),
            ColumnKind::Boolean => Value::Boolean(cell[0] != 0),
            ColumnKind::Text => Value::Text(self.texts.get(cell[0] as usize)?),
        })
    }

    /// What the integers that a model writes are divided by.
    pub(crate) fn scale(&self) -> f64 {
        match self.kind {
            ColumnKind::Decimal(places) => 10_u32.saturating_pow(places.into()).into(),
            _ => 1.0,
        }
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(number) => number.fmt(formatter),
            Self::Float(number) if *number == 0.0 || (1e-5..1e16).contains(&number.abs()) => {
                number.fmt(formatter)
            }
            Self::Float(number) => fmt::LowerExp::fmt(number, formatter),
            Self::Boolean(truth) => truth.fmt(formatter),
            Self::Text(text) => text.fmt(formatter),
        }
    }
}
