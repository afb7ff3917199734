//! The one reader under every kind of file: named columns of typed, range-checked values.

mod batches;
mod dates;
mod delimited;
mod frame;
mod header;
mod parquet;
mod read;
mod record;
mod row;
mod source;
mod workbook;

pub use frame::Source;
pub(crate) use header::{Column, Columns, OtherColumns, columns};
pub(crate) use row::{GAME_TYPES, NAME_BYTES_MAX, Names, Row, WEEKS};
