//! Parquet, of which only the wanted columns are decoded.

use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use arrow_array::cast::AsArray;
use arrow_array::types::{self as arrow, ArrowPrimitiveType};
use arrow_array::{Array, StringArray};
use arrow_schema::{DataType, TimeUnit};
use bytes::Bytes;
use parquet::arrow::ProjectionMask;
use parquet::arrow::arrow_reader::{ArrowReaderOptions, ParquetRecordBatchReaderBuilder};
use parquet::basic::Compression;

use super::header::{Columns, Header, OtherColumns, ROWS_MAX};
use super::record::{BYTES_MAX, Cell, Record, Visit, too_large, too_many};
use crate::{Error, Line};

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
    let is_asked = |place: &usize| header.places.contains(&Some(*place));
    let is_whole = wanted.others != OtherColumns::Ignored;
    let roots = (0..header.headings.len()).filter(|place| is_whole || is_asked(place));
    let roots: Vec<usize> = roots.collect();
    let mask = ProjectionMask::roots(builder.parquet_schema(), roots.iter().copied());
    check_chunks(&builder, &mask).map_err(|cause| Error::file(path, cause))?;
    let row_count = builder.metadata().file_metadata().num_rows();
    let mut batches = guarded(path, || builder.with_projection(mask).build())?;

    let columns = header.headings.iter().map(|_| None).collect();
    let mut record = BatchRecord { header: &header, columns, index: 0, rows_read: 0 };
    let mut text_bytes = 0;
    while let Some(batch) = guarded(path, || batches.next().transpose())? {
        for (place, array) in roots.iter().zip(batch.columns()) {
            let values = match Values::new(array) {
                Ok(values) => values,
                Err(_) if !is_asked(place) => Values::Other,
                Err(why) => {
                    let name = &header.headings[*place];
                    return Err(Error::file(path, format!("column {name} {why}")));
                }
            };
            if let Values::Text(texts) = &values {
                text_bytes += texts.value_data().len() as u64;
            }
            record.columns[*place] = Some(values);
        }
        if text_bytes > BYTES_MAX {
            return Err(Error::file(path, too_large()));
        }
        for index in 0..batch.num_rows() {
            record.index = index;
            record.rows_read += 1;
            visit(&record)?;
        }
    }
    if i64::try_from(record.rows_read) != Ok(row_count) {
        return Err(damaged(
            path,
            format!("it lists {row_count} rows and has {}", record.rows_read),
        ));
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

/// A batch of one column, in one of the three kinds that a cell can have.
enum Values {
    Text(StringArray),
    /// NaN where missing.
    Numbers(Vec<f64>),
    Times(Vec<Option<i64>>),
    /// Lists and the like, in a column that was not asked for.
    Other,
}

impl Values {
    fn new(array: &dyn Array) -> Result<Self, String> {
        Ok(match array.data_type() {
            DataType::Utf8 => Self::Text(array.as_string().clone()),
            DataType::Binary => Self::Text(
                StringArray::try_from_binary(array.as_binary().clone())
                    .or(Err("holds bytes that are not text"))?,
            ),
            DataType::Boolean => Self::Numbers(
                array.as_boolean().iter().map(|it| it.map_or(f64::NAN, f64::from)).collect(),
            ),
            DataType::Int8 => numbers::<arrow::Int8Type>(array, f64::from),
            DataType::Int16 => numbers::<arrow::Int16Type>(array, f64::from),
            DataType::Int32 => numbers::<arrow::Int32Type>(array, f64::from),
            DataType::Int64 => numbers::<arrow::Int64Type>(array, |it| it as f64),
            DataType::UInt8 => numbers::<arrow::UInt8Type>(array, f64::from),
            DataType::UInt16 => numbers::<arrow::UInt16Type>(array, f64::from),
            DataType::UInt32 => numbers::<arrow::UInt32Type>(array, f64::from),
            DataType::UInt64 => numbers::<arrow::UInt64Type>(array, |it| it as f64),
            DataType::Float16 => numbers::<arrow::Float16Type>(array, f64::from),
            DataType::Float32 => numbers::<arrow::Float32Type>(array, f64::from),
            DataType::Float64 => numbers::<arrow::Float64Type>(array, f64::from),
            DataType::Decimal128(_, scale) => {
                let unit = (0..*scale).fold(1.0, |unit, _| unit * 10.0);
                numbers::<arrow::Decimal128Type>(array, |it| it as f64 / unit)
            }
            DataType::Date32 => times::<arrow::Date32Type>(array, |it| i64::from(it) * 86_400),
            DataType::Timestamp(TimeUnit::Millisecond, _) => {
                times::<arrow::TimestampMillisecondType>(array, |it| it.div_euclid(1_000))
            }
            DataType::Timestamp(TimeUnit::Microsecond, _) => {
                times::<arrow::TimestampMicrosecondType>(array, |it| it.div_euclid(1_000_000))
            }
            DataType::Timestamp(TimeUnit::Nanosecond, _) => {
                times::<arrow::TimestampNanosecondType>(array, |it| it.div_euclid(1_000_000_000))
            }
            _ if array.logical_null_count() == array.len() => Self::Numbers(Vec::new()),
            other => return Err(format!("is of type {other}, not text, numbers or dates")),
        })
    }

    fn cell(&self, index: usize) -> Cell<'_> {
        match self {
            Self::Text(texts) if texts.is_null(index) => Cell::Missing,
            Self::Text(texts) => Cell::from_text(texts.value(index)),
            Self::Numbers(numbers) => match numbers.get(index) {
                Some(number) if !number.is_nan() => Cell::Number(*number),
                _ => Cell::Missing,
            },
            Self::Times(times) => times[index].map_or(Cell::Missing, Cell::Time),
            Self::Other => Cell::Text("(not text)"),
        }
    }
}

fn numbers<T: ArrowPrimitiveType>(array: &dyn Array, to: impl Fn(T::Native) -> f64) -> Values {
    Values::Numbers(array.as_primitive::<T>().iter().map(|it| it.map_or(f64::NAN, &to)).collect())
}

fn times<T: ArrowPrimitiveType>(array: &dyn Array, to: impl Fn(T::Native) -> i64) -> Values {
    Values::Times(array.as_primitive::<T>().iter().map(|it| it.map(&to)).collect())
}

struct BatchRecord<'a> {
    header: &'a Header,
    /// By place, and `None` if not decoded.
    columns: Vec<Option<Values>>,
    index: usize,
    rows_read: u64,
}

impl Record for BatchRecord<'_> {
    fn line(&self) -> Line {
        Line::Row(self.rows_read)
    }

    fn header(&self) -> &Header {
        self.header
    }

    fn cell(&self, place: usize) -> Cell<'_> {
        let values = self.columns[place].as_ref();
        values.expect("a reader that ignores other columns asks for none").cell(self.index)
    }

    fn written(&self, place: usize) -> &str {
        match &self.columns[place] {
            Some(Values::Text(texts)) if texts.is_valid(self.index) => texts.value(self.index),
            _ => "",
        }
    }
}
