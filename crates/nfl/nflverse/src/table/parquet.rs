//! Parquet, of which only the wanted columns are decoded.

use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use bytes::Bytes;
use parquet::arrow::ProjectionMask;
use parquet::arrow::arrow_reader::{ArrowReaderOptions, ParquetRecordBatchReaderBuilder};
use parquet::basic::Compression;

use super::batches;
use super::header::{Columns, ROWS_MAX};
use super::record::{BYTES_MAX, Visit, too_large, too_many};
use crate::Error;

type Builder = ParquetRecordBatchReaderBuilder<Bytes>;

pub(super) fn read(
    path: &Path,
    bytes: Vec<u8>,
    wanted: &Columns,
    visit: &mut Visit,
) -> Result<(), Error> {
    // Without the writer's Arrow schema, dictionary, large and view strings are plain strings.
    let options = ArrowReaderOptions::new().with_skip_arrow_metadata(true);
    let builder = guarded(path, || Builder::try_new_with_options(Bytes::from(bytes), options))?;
    let header =
        wanted.locate(path, builder.schema().fields().iter().map(|it| it.name().as_str()))?;
    let roots = batches::places(&header, wanted);
    let mask = ProjectionMask::roots(builder.parquet_schema(), roots.iter().copied());
    check_chunks(&builder, &mask).map_err(|cause| Error::file(path, cause))?;
    let row_count = builder.metadata().file_metadata().num_rows();
    let mut reader = guarded(path, || builder.with_projection(mask).build())?;

    let next = || guarded(path, || reader.next().transpose());
    let rows_read = batches::read(path, &header, &roots, next, visit)?;
    if i64::try_from(rows_read) != Ok(row_count) {
        return Err(damaged(path, format!("it lists {row_count} rows and has {rows_read}")));
    }
    Ok(())
}

/// Runs a step of the decoder, which panics on some kinds of damage.
fn guarded<T, E: Display>(path: &Path, step: impl FnOnce() -> Result<T, E>) -> Result<T, Error> {
    match catch_unwind(AssertUnwindSafe(step)) {
        Ok(result) => result.map_err(|cause| damaged(path, cause)),
        Err(_) => Err(damaged(path, "its pages cannot be decoded")),
    }
}

fn damaged(path: &Path, cause: impl Display) -> Error {
    Error::file(path, format!("damaged or cut-off Parquet file: {cause}"))
}

/// Refuses from the footer alone what could not be decoded.
fn check_chunks(builder: &Builder, mask: &ProjectionMask) -> Result<(), String> {
    if builder.metadata().file_metadata().num_rows() > ROWS_MAX as i64 {
        return Err(too_many((ROWS_MAX, "rows")));
    }
    let groups = builder.metadata().row_groups().iter();
    let chunks = groups.flat_map(|group| group.columns().iter().enumerate());
    let mut size = 0_u64;
    for (_, chunk) in chunks.filter(|(leaf, _)| mask.leaf_included(*leaf)) {
        let start = chunk.dictionary_page_offset().unwrap_or(chunk.data_page_offset());
        if start < 0 || chunk.compressed_size() < 0 {
            return Err("damaged Parquet file: a column lies outside it".into());
        }
        if chunk.compression() == Compression::LZO {
            return Err("Parquet packed with LZO is not read; use snappy or zstd".into());
        }
        size = size.saturating_add(chunk.uncompressed_size().unsigned_abs());
    }
    if size > BYTES_MAX { Err(too_large()) } else { Ok(()) }
}
