//! Arrow batches as rows of cells, whether they are of a Parquet file or of a data frame.

use std::path::Path;

use arrow_array::cast::AsArray;
use arrow_array::types::{self as arrow, ArrowPrimitiveType, ArrowTemporalType};
use arrow_array::{Array, RecordBatch, StringArray};
use arrow_schema::{DataType, TimeUnit};

use super::header::{Columns, Header, OtherColumns};
use super::record::{BYTES_MAX, Cell, Record, Visit, too_large};
use crate::{Error, Line};

/// The places of the columns that a reader may look at.
pub(super) fn places(header: &Header, wanted: &Columns) -> Vec<usize> {
    let is_whole = wanted.others != OtherColumns::Ignored;
    let is_asked = |place: &usize| is_whole || header.places.contains(&Some(*place));
    (0..header.headings.len()).filter(is_asked).collect()
}

/// Visits and counts the rows of the batches from `next`, which have the columns at `places`.
pub(super) fn read(
    path: &Path,
    header: &Header,
    places: &[usize],
    mut next: impl FnMut() -> Result<Option<RecordBatch>, Error>,
    visit: &mut Visit,
) -> Result<u64, Error> {
    let columns = header.headings.iter().map(|_| None).collect();
    let mut record = BatchRecord { header, columns, index: 0, rows_read: 0 };
    let mut text_bytes = 0;
    while let Some(batch) = next()? {
        for (place, array) in places.iter().zip(batch.columns()) {
            let values = match Values::new(array) {
                Ok(values) => values,
                Err(_) if !header.places.contains(&Some(*place)) => Values::Other,
                Err(why) => {
                    let name = &header.headings[*place];
                    return Err(Error::file(path, format!("column {name} {why}")));
                }
            };
            if let Values::Text(texts) = &values {
                text_bytes += texts.offsets().lengths().sum::<usize>() as u64;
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
    Ok(record.rows_read)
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
            DataType::LargeUtf8 => texts(array.as_string::<i64>().iter())?,
            DataType::Utf8View => texts(array.as_string_view().iter())?,
            DataType::Dictionary(..) if array.logical_null_count() < array.len() => {
                let array = array.as_any_dictionary();
                let (values, keys) = (Self::new(array.values())?, array.normalized_keys());
                let keys =
                    keys.iter().enumerate().map(|(row, &key)| array.is_valid(row).then_some(key));
                values.at(keys)?
            }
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
            // Some readers of CSV take a game clock such as 15:00 for a time of day.
            DataType::Time32(TimeUnit::Second) => clocks::<arrow::Time32SecondType>(array),
            DataType::Time32(_) => clocks::<arrow::Time32MillisecondType>(array),
            DataType::Time64(TimeUnit::Microsecond) => {
                clocks::<arrow::Time64MicrosecondType>(array)
            }
            DataType::Time64(_) => clocks::<arrow::Time64NanosecondType>(array),
            DataType::Date64 => times::<arrow::Date64Type>(array, |it| it.div_euclid(1_000)),
            DataType::Timestamp(TimeUnit::Second, _) => {
                times::<arrow::TimestampSecondType>(array, i64::from)
            }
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

    /// The values at these places.
    fn at(&self, places: impl Iterator<Item = Option<usize>> + Clone) -> Result<Self, String> {
        Ok(match self {
            Self::Text(all) => {
                texts(places.map(|at| at.filter(|&at| all.is_valid(at)).map(|at| all.value(at))))?
            }
            Self::Numbers(all) => Self::Numbers(
                places
                    .map(|at| at.and_then(|at| all.get(at).copied()).unwrap_or(f64::NAN))
                    .collect(),
            ),
            Self::Times(all) => Self::Times(places.map(|at| all[at?]).collect()),
            Self::Other => Self::Other,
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

/// Views and dictionaries can stand for far more text than they hold, so it is measured first.
fn texts<'a>(texts: impl Iterator<Item = Option<&'a str>> + Clone) -> Result<Values, String> {
    let bytes: u64 = texts.clone().flatten().map(|text| text.len() as u64).sum();
    if bytes > BYTES_MAX { Err(too_large()) } else { Ok(Values::Text(texts.collect())) }
}

fn numbers<T: ArrowPrimitiveType>(array: &dyn Array, to: impl Fn(T::Native) -> f64) -> Values {
    Values::Numbers(array.as_primitive::<T>().iter().map(|it| it.map_or(f64::NAN, &to)).collect())
}

/// As `15:00:00`.
fn clocks<T: ArrowTemporalType>(array: &dyn Array) -> Values
where
    i64: From<T::Native>,
{
    let array = array.as_primitive::<T>();
    let clock = |row| array.is_valid(row).then(|| array.value_as_time(row)).flatten();
    Values::Text((0..array.len()).map(|row| clock(row).map(|it| it.to_string())).collect())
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
