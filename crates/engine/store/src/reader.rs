//! From a stored table back to worlds' values.

use std::collections::BTreeMap;
use std::fs::File;
use std::panic::{AssertUnwindSafe, catch_unwind};

use arrow_array::cast::AsArray;
use arrow_array::types::{Float64Type, Int32Type, Int64Type};
use arrow_array::{ArrayRef, RecordBatch};
use bytes::Bytes;
use parquet::arrow::arrow_reader::{
    ArrowReaderMetadata, ParquetRecordBatchReader, ParquetRecordBatchReaderBuilder,
};
use parquet::file::reader::ChunkReader;
use worldfan_core::{Column, ColumnKind, WorldId, WorldRange};

use crate::shape::decimal_scale;
use crate::{Shape, StoreError};

/// About how many values are decoded at a time: few enough to stay in the cache.
const BATCH_VALUES: usize = 1 << 15;

/// Reads one table's file world by world, in flat memory, and checks each row's matchup, world
/// and labels on the way.
#[derive(Debug)]
pub struct TableReader {
    batches: ParquetRecordBatchReader,
    shape: Shape,
    table: usize,
    /// The worlds that are not decoded yet.
    pending: WorldRange,
    /// Decoded values, row after row, of which `taken` have been read.
    decoded: Vec<i32>,
    taken: usize,
}

impl TableReader {
    /// Opens a file that holds the `stored` worlds of the layout's table number `table`, to read
    /// the `wanted` ones. Only their row groups are decoded.
    pub fn open(
        file: File,
        shape: &Shape,
        table: usize,
        stored: WorldRange,
        wanted: WorldRange,
    ) -> Result<Self, StoreError> {
        Self::new(file, shape, table, stored, wanted)
    }

    /// Reads the `wanted` worlds from a file in memory that holds the `stored` ones of one table.
    pub fn from_bytes(
        file: Vec<u8>,
        shape: &Shape,
        table: usize,
        stored: WorldRange,
        wanted: WorldRange,
    ) -> Result<Self, StoreError> {
        Self::new(Bytes::from(file), shape, table, stored, wanted)
    }

    fn new(
        file: impl ChunkReader + 'static,
        shape: &Shape,
        table: usize,
        stored: WorldRange,
        wanted: WorldRange,
    ) -> Result<Self, StoreError> {
        let declared = shape.table(table)?;
        if !stored.contains(wanted.start()) || wanted.end() > stored.end() {
            return Err(StoreError::Mismatch(format!("worlds {wanted} are not within {stored}")));
        }
        let footer = checked_footer(&file, shape, table, stored)?;
        let builder = ParquetRecordBatchReaderBuilder::new_with_metadata(file, footer);
        let rows = declared.rows();
        let size = shape.group_worlds();
        let first = wanted.start().get() / size;
        let first_group = (first - stored.start().get() / size) as usize;
        let skipped = wanted.start().get() - stored.start().get().max(first * size);
        let builder = builder
            .with_row_groups((first_group..).take(shape.groups(wanted).count()).collect())
            .with_offset(skipped as usize * rows)
            .with_limit(wanted.len() as usize * rows)
            .with_batch_size(BATCH_VALUES.div_ceil(declared.value_range().len()) * rows);
        let batches = guarded(|| builder.build())?.map_err(StoreError::parquet)?;
        let shape = shape.clone();
        Ok(Self { batches, shape, table, pending: wanted, decoded: Vec::new(), taken: 0 })
    }

    /// The next world's values in this table, row after row.
    pub fn next_world(&mut self) -> Result<&[i32], StoreError> {
        if self.taken == self.decoded.len() {
            let ended = || StoreError::Mismatch("it has no more worlds".into());
            let batch = guarded(|| self.batches.next())?.ok_or_else(ended)?;
            self.decode(&batch.map_err(StoreError::arrow)?)?;
        }
        let length = self.shape.table(self.table)?.value_range().len();
        self.taken += length;
        Ok(&self.decoded[self.taken - length..self.taken])
    }

    fn decode(&mut self, batch: &RecordBatch) -> Result<(), StoreError> {
        let table = self.shape.table(self.table)?;
        let count = (batch.num_rows() / table.rows()) as u64;
        let start = self.pending.start().get();
        let (ids, values) = batch.columns().split_at(2 + table.labels().len());
        let worlds = (start..start + count).flat_map(|id| std::iter::repeat_n(id, table.rows()));
        let is_expected = count > 0
            && repeats(&ids[0], &[self.shape.matchup()])
            && ids[1].as_primitive::<Int64Type>().values().iter().map(|&id| id as u64).eq(worlds)
            && table.labels().iter().zip(&ids[2..]).all(|(label, ids)| repeats(ids, label.texts()));
        if !is_expected {
            let cause = format!("its rows from world {start} have the wrong ids or labels");
            return Err(StoreError::Mismatch(cause));
        }
        self.decoded.resize(batch.num_rows() * values.len(), 0);
        for (index, (stored, column)) in values.iter().zip(table.columns()).enumerate() {
            let cells = self.decoded.chunks_exact_mut(values.len()).map(|row| &mut row[index]);
            let name = column.name();
            let cause = || format!("its rows from world {start} have an impossible {name}");
            decode_column(stored, column, cells).ok_or_else(|| StoreError::Mismatch(cause()))?;
        }
        self.pending = WorldRange::new(WorldId::new(start + count), self.pending.end());
        self.taken = 0;
        Ok(())
    }
}

/// The footer of a file, if it has the table's columns and the row groups of the `stored` worlds.
pub(crate) fn checked_footer(
    file: &impl ChunkReader,
    shape: &Shape,
    table: usize,
    stored: WorldRange,
) -> Result<ArrowReaderMetadata, StoreError> {
    let declared = shape.table(table)?;
    let footer = guarded(|| ArrowReaderMetadata::load(file, Default::default()))?
        .map_err(StoreError::parquet)?;
    if footer.schema().fields() != shape.schema(declared).fields() {
        return Err(StoreError::Mismatch("its columns are not the declared ones".into()));
    }
    let found = footer.metadata().row_groups().iter().map(|group| group.num_rows() as u64);
    if !found.eq(shape.groups(stored).map(|block| block.len() * declared.rows() as u64)) {
        return Err(StoreError::Mismatch(format!("it does not hold worlds {stored}")));
    }
    Ok(footer)
}

/// `None` if a stored value is one that no outcome gives.
pub(crate) fn decode_column<'a>(
    stored: &ArrayRef,
    column: &Column,
    cells: impl Iterator<Item = &'a mut i32>,
) -> Option<()> {
    match column.kind() {
        ColumnKind::Boolean => {
            cells.zip(stored.as_boolean().values()).for_each(|(cell, value)| *cell = value.into());
        }
        ColumnKind::Decimal(places) => {
            let scale = decimal_scale(places);
            for (cell, &number) in cells.zip(stored.as_primitive::<Float64Type>().values()) {
                *cell = (number * scale).round() as i32;
                (f64::from(*cell) / scale == number).then_some(())?;
            }
        }
        ColumnKind::Text => {
            let positions: BTreeMap<&str, i32> =
                column.texts().iter().map(String::as_str).zip(0..).collect();
            for (cell, text) in cells.zip(stored.as_string::<i32>()) {
                *cell = *positions.get(text?)?;
            }
        }
        _ => {
            let integers = stored.as_primitive::<Int32Type>().values();
            cells.zip(integers).for_each(|(cell, &value)| *cell = value);
        }
    }
    Some(())
}

/// Runs a step of the decoder, which panics on some kinds of damage.
pub(crate) fn guarded<T>(step: impl FnOnce() -> T) -> Result<T, StoreError> {
    catch_unwind(AssertUnwindSafe(step))
        .map_err(|_| StoreError::Format("its pages cannot be decoded".into()))
}

fn repeats(column: &ArrayRef, texts: &[impl AsRef<str>]) -> bool {
    let mut pairs = column.as_string::<i32>().iter().zip(texts.iter().cycle());
    pairs.all(|(found, expected)| found == Some(expected.as_ref()))
}
