//! A layout, and a store's errors, in Arrow's terms.

use std::io;

use arrow_schema::{ArrowError, DataType, Field, Schema};
use parquet::errors::ParquetError;
use worldfan_core::{ColumnKind, Table};

use crate::{Shape, StoreError};

impl Shape {
    pub(crate) fn table(&self, index: usize) -> Result<&Table, StoreError> {
        let missing = || StoreError::Mismatch(format!("the layout has no table number {index}"));
        self.layout().tables().get(index).ok_or_else(missing)
    }

    /// The stored columns: the matchup, `world`, the labels and the values.
    pub fn schema(&self, table: &Table) -> Schema {
        let ids = [(self.layout().matchup_column(), DataType::Utf8), ("world", DataType::Int64)];
        let labels = table.labels().iter().map(|label| (label.name(), DataType::Utf8));
        let values = table.columns().iter().map(|column| match column.kind() {
            ColumnKind::Boolean => (column.name(), DataType::Boolean),
            ColumnKind::Decimal(_) | ColumnKind::Float => (column.name(), DataType::Float64),
            ColumnKind::Text => (column.name(), DataType::Utf8),
            ColumnKind::Integer64 => (column.name(), DataType::Int64),
            _ => (column.name(), DataType::Int32),
        });
        let fields = ids.into_iter().chain(labels).chain(values);
        Schema::new(fields.map(|(name, kind)| Field::new(name, kind, false)).collect::<Vec<_>>())
    }
}

/// What a decimal column's integers are divided by. It is exact, and so the quotient is the same
/// on every processor.
pub(crate) fn decimal_scale(places: u8) -> f64 {
    10_u32.pow(places.into()).into()
}

// These are functions and not `From`, to keep Parquet's version out of the public API.
impl StoreError {
    pub(crate) fn parquet(error: ParquetError) -> Self {
        match error {
            ParquetError::External(cause) => match cause.downcast::<io::Error>() {
                Ok(cause) => Self::Io(*cause),
                Err(cause) => Self::Format(cause.to_string()),
            },
            other => Self::Format(other.to_string()),
        }
    }

    pub(crate) fn arrow(error: ArrowError) -> Self {
        Self::Format(error.to_string())
    }
}
