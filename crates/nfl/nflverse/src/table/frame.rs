//! Tables in memory, and what a reader is given.

use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use arrow_array::RecordBatch;

use super::batches;
use super::header::{Columns, ROWS_MAX};
use super::record::{Visit, too_many};
use crate::Error;

/// A table to read: any path, `-` for standard input, or a data frame. It dereferences to what
/// messages call it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Source {
    name: PathBuf,
    pub(super) frame: Option<Arc<[RecordBatch]>>,
}

impl Source {
    /// The most rows of any table.
    pub const ROWS_MAX: usize = ROWS_MAX;

    /// Arrow batches of one schema, which are read as a Parquet file called `name` would be.
    pub fn frame(name: impl Into<PathBuf>, batches: impl Into<Arc<[RecordBatch]>>) -> Self {
        Self { name: name.into(), frame: Some(batches.into()) }
    }
}

impl<P: AsRef<Path>> From<P> for Source {
    fn from(path: P) -> Self {
        Self { name: path.as_ref().into(), frame: None }
    }
}

impl From<&Source> for Source {
    fn from(source: &Source) -> Self {
        source.clone()
    }
}

impl Deref for Source {
    type Target = Path;

    fn deref(&self) -> &Path {
        &self.name
    }
}

pub(super) fn read(
    name: &Path,
    frame: &[RecordBatch],
    wanted: &Columns,
    visit: &mut Visit,
) -> Result<(), Error> {
    if frame.iter().any(|batch| batch.schema_ref() != frame[0].schema_ref()) {
        return Err(Error::file(name, "its batches differ in their columns"));
    }
    if frame.iter().map(RecordBatch::num_rows).sum::<usize>() > ROWS_MAX {
        return Err(Error::file(name, too_many((ROWS_MAX, "rows"))));
    }
    let fields = frame.iter().take(1).flat_map(|batch| batch.schema_ref().fields());
    let header = wanted.locate(name, fields.map(|field| field.name().as_str()))?;
    let places = batches::places(&header, wanted);
    let mut frame = frame.iter().map(|batch| batch.project(&places).expect("they have one schema"));
    batches::read(name, &header, &places, || Ok(frame.next()), visit).map(drop)
}
