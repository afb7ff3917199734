//! From a stored table back to worlds' values.

use std::collections::BTreeMap;
use std::fs::File;
use std::iter::{once, repeat_n};
use std::panic::{AssertUnwindSafe, catch_unwind};

use arrow_array::cast::AsArray;
use arrow_array::types::{Float64Type, Int32Type, Int64Type};
use arrow_array::{ArrayRef, RecordBatch};
use bytes::Bytes;
use parquet::arrow::arrow_reader::{
    ArrowReaderMetadata, ParquetRecordBatchReader, ParquetRecordBatchReaderBuilder,
};
use parquet::file::metadata::RowGroupMetaData;
use parquet::file::reader::ChunkReader;
use parquet::file::statistics::Statistics;
use worldfan_core::{Column, ColumnKind, Outcome, WorldId, WorldRange};

use super::schema::decimal_scale;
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
    stored: WorldRange,
    /// The next world to give.
    world: u64,
    /// The latest batch: its values, row after row, and each row's world.
    decoded: Vec<i32>,
    row_worlds: Vec<u64>,
    taken_rows: usize,
    /// One world of a varying table, whose rows may be in several batches.
    gathered: Vec<i32>,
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
        let (footer, groups) = checked_footer(&file, shape, table, stored)?;
        let first = groups.partition_point(|group| group.end() <= wanted.start());
        let end = groups.partition_point(|group| group.start() < wanted.end());
        let mut builder = ParquetRecordBatchReaderBuilder::new_with_metadata(file, footer)
            .with_row_groups((first..end).collect())
            .with_batch_size(BATCH_VALUES.div_ceil(declared.width()));
        if !declared.is_varying() {
            let (skipped, rows) =
                (wanted.start().get() - groups[first].start().get(), declared.rows());
            builder = builder
                .with_offset(skipped as usize * rows)
                .with_limit(wanted.len() as usize * rows)
                .with_batch_size(BATCH_VALUES.div_ceil(declared.value_range().len()) * rows);
        }
        let batches = guarded(|| builder.build())?.map_err(StoreError::parquet)?;
        let (shape, world) = (shape.clone(), wanted.start().get());
        let (decoded, row_worlds, taken_rows, gathered) = Default::default();
        Ok(Self { batches, shape, table, stored, world, decoded, row_worlds, taken_rows, gathered })
    }

    /// The next world's values in this table, row after row. A varying table's start with their
    /// count.
    pub fn next_world(&mut self) -> Result<&[i32], StoreError> {
        let table = self.shape.table(self.table)?;
        let (rows, width) = (table.rows(), table.width());
        if table.is_varying() {
            return self.gather(rows, width);
        }
        if !self.has_row()? {
            return Err(StoreError::Mismatch("it has no more worlds".into()));
        }
        (self.world, self.taken_rows) = (self.world + 1, self.taken_rows + rows);
        Ok(&self.decoded[(self.taken_rows - rows) * width..][..rows * width])
    }

    fn gather(&mut self, rows_max: usize, width: usize) -> Result<&[i32], StoreError> {
        self.gathered.clear();
        self.gathered.push(0);
        while self.has_row()? && self.row_worlds[self.taken_rows] <= self.world {
            if self.row_worlds[self.taken_rows] == self.world {
                self.gathered.extend(&self.decoded[self.taken_rows * width..][..width]);
                self.gathered[0] += 1;
            }
            self.taken_rows += 1;
            if self.gathered[0] as usize > rows_max {
                return Err(StoreError::Mismatch(format!(
                    "world {} has too many rows",
                    self.world
                )));
            }
        }
        self.world += 1;
        Ok(&self.gathered)
    }

    /// Decodes another batch if this one is used up.
    fn has_row(&mut self) -> Result<bool, StoreError> {
        if self.taken_rows == self.row_worlds.len()
            && let Some(batch) = guarded(|| self.batches.next())?
        {
            self.decode(&batch.map_err(StoreError::arrow)?)?;
        }
        Ok(self.taken_rows < self.row_worlds.len())
    }

    fn decode(&mut self, batch: &RecordBatch) -> Result<(), StoreError> {
        let (table, start) = (self.shape.table(self.table)?, self.world);
        let (ids, values) = batch.columns().split_at(2 + table.labels().len());
        let earliest = self.row_worlds.last().copied().unwrap_or(self.stored.start().get());
        self.row_worlds.clear();
        self.row_worlds
            .extend(ids[1].as_primitive::<Int64Type>().values().iter().map(|&id| id as u64));
        let worlds = self.row_worlds.iter().copied();
        let has_its_worlds = if table.is_varying() {
            once(earliest).chain(worlds).chain([self.stored.end().get() - 1]).is_sorted()
        } else {
            let count = (batch.num_rows() / table.rows()) as u64;
            worlds.eq((start..start + count).flat_map(|id| repeat_n(id, table.rows())))
        };
        let is_expected = has_its_worlds
            && repeats(&ids[0], &[self.shape.matchup()])
            && table.labels().iter().zip(&ids[2..]).all(|(label, ids)| repeats(ids, label.texts()));
        if !is_expected {
            let cause = format!("its rows from world {start} have the wrong ids or labels");
            return Err(StoreError::Mismatch(cause));
        }
        self.decoded.resize(batch.num_rows() * table.width(), 0);
        for (stored, column) in values.iter().zip(table.columns()) {
            let (rows, place) =
                (self.decoded.chunks_exact_mut(table.width()), column.value_range());
            let cause =
                || format!("its rows from world {start} have an impossible {}", column.name());
            decode_column(stored, column, rows.map(|row| &mut row[place.clone()]))
                .ok_or_else(|| StoreError::Mismatch(cause()))?;
        }
        self.taken_rows = 0;
        Ok(())
    }
}

/// The footer of a file and the worlds of each of its row groups, if it has the table's columns and
/// the row groups of the `stored` worlds.
pub(crate) fn checked_footer(
    file: &impl ChunkReader,
    shape: &Shape,
    table: usize,
    stored: WorldRange,
) -> Result<(ArrowReaderMetadata, Vec<WorldRange>), StoreError> {
    let declared = shape.table(table)?;
    let footer = guarded(|| ArrowReaderMetadata::load(file, Default::default()))?
        .map_err(StoreError::parquet)?;
    if footer.schema().fields() != shape.schema(declared).fields() {
        return Err(StoreError::Mismatch("its columns are not the declared ones".into()));
    }
    let (found, mut expected) = (footer.metadata().row_groups(), shape.groups(stored));
    let rows_max = |worlds: &WorldRange| worlds.len() * declared.rows() as u64;
    let worlds_of = |group: &RowGroupMetaData| {
        let rows = group.num_rows() as u64;
        if !declared.is_varying() {
            return expected.next().filter(|worlds| rows == rows_max(worlds));
        }
        let Statistics::Int64(worlds) = group.columns().get(1)?.statistics()? else { return None };
        let first = WorldId::new(*worlds.min_opt()? as u64);
        expected.find(|worlds| worlds.contains(first)).filter(|worlds| rows <= rows_max(worlds))
    };
    let groups = found.iter().map(worlds_of).collect::<Option<_>>();
    match groups.filter(|_| declared.is_varying() || expected.next().is_none()) {
        Some(groups) => Ok((footer, groups)),
        None => Err(StoreError::Mismatch(format!("it does not hold worlds {stored}"))),
    }
}

/// `None` if a stored value is one that no outcome gives.
pub(crate) fn decode_column<'a>(
    stored: &ArrayRef,
    column: &Column,
    cells: impl Iterator<Item = &'a mut [i32]>,
) -> Option<()> {
    match column.kind() {
        ColumnKind::Boolean => {
            cells
                .zip(stored.as_boolean().values())
                .for_each(|(cell, value)| cell[0] = value.into());
        }
        ColumnKind::Decimal(places) => {
            let scale = decimal_scale(places);
            for (cell, &number) in cells.zip(stored.as_primitive::<Float64Type>().values()) {
                cell[0] = (number * scale).round() as i32;
                (f64::from(cell[0]) / scale == number).then_some(())?;
            }
        }
        ColumnKind::Text => {
            let positions: BTreeMap<&str, i32> =
                column.texts().iter().map(String::as_str).zip(0..).collect();
            for (cell, text) in cells.zip(stored.as_string::<i32>()) {
                cell[0] = *positions.get(text?)?;
            }
        }
        ColumnKind::Integer64 => {
            let integers = stored.as_primitive::<Int64Type>().values();
            cells.zip(integers).for_each(|(cell, value)| value.write(cell));
        }
        ColumnKind::Float => {
            for (cell, number) in cells.zip(stored.as_primitive::<Float64Type>().values()) {
                number.is_finite().then(|| (number.to_bits() as i64).write(cell))?;
            }
        }
        _ => {
            let integers = stored.as_primitive::<Int32Type>().values();
            cells.zip(integers).for_each(|(cell, &value)| cell[0] = value);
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
