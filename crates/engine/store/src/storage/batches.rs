//! A stored table as Arrow batches, for other programs to take as they are.

use std::fs::File;

use arrow_array::RecordBatch;
use parquet::arrow::ProjectionMask;
use parquet::arrow::arrow_reader::{ParquetRecordBatchReader, ParquetRecordBatchReaderBuilder};
use worldfan_core::WorldRange;

use super::reader::{checked_footer, guarded};
use crate::{Shape, StoreError};

/// About how many values a batch has, which is a few megabytes.
const BATCH_VALUES: usize = 1 << 20;

/// Reads some columns of one table's file, in flat memory.
#[derive(Debug)]
pub struct BatchReader {
    batches: ParquetRecordBatchReader,
    /// Where each wanted column is among those decoded, which come in the file's order.
    places: Vec<usize>,
}

impl BatchReader {
    /// Opens a file that holds the `stored` worlds of the layout's table number `table`. `columns`
    /// are places in its [schema](Shape::schema), and only they are decoded.
    pub fn open(
        file: File,
        shape: &Shape,
        table: usize,
        stored: WorldRange,
        columns: &[usize],
    ) -> Result<Self, StoreError> {
        let (footer, _) = checked_footer(&file, shape, table, stored)?;
        let mut decoded = columns.to_vec();
        decoded.sort_unstable();
        decoded.dedup();
        let places = columns.iter().map(|it| decoded.partition_point(|other| other < it)).collect();
        let size = BATCH_VALUES / decoded.len().max(1);
        let mask = ProjectionMask::roots(footer.parquet_schema(), decoded);
        let builder = ParquetRecordBatchReaderBuilder::new_with_metadata(file, footer);
        let batches = guarded(|| builder.with_projection(mask).with_batch_size(size).build())?;
        Ok(Self { batches: batches.map_err(StoreError::parquet)?, places })
    }

    /// The next rows, or `None` after the last.
    pub fn next_batch(&mut self) -> Result<Option<RecordBatch>, StoreError> {
        let batch = guarded(|| self.batches.next())?.map(|batch| batch?.project(&self.places));
        batch.transpose().map_err(StoreError::arrow)
    }
}
