//! Streaming a table of a stored run as Arrow batches.

use std::path::PathBuf;
use std::sync::Arc;
use std::vec;

use worldfan_core::WorldRange;
use worldfan_store::{BatchReader, RecordBatch};

use super::files::file_spans;
use crate::{RunError, StoredRun};

/// A table's rows, by matchup and then by world, in memory that does not grow with the run. Each
/// file is checked against its hash first.
#[derive(Debug)]
pub struct Batches {
    run: Arc<StoredRun>,
    table: usize,
    columns: Vec<usize>,
    empty: RecordBatch,
    /// The matchup and the worlds of each file to come.
    files: vec::IntoIter<(usize, WorldRange)>,
    open: Option<(BatchReader, PathBuf)>,
}

impl StoredRun {
    /// The names of its tables.
    pub fn tables(&self) -> impl ExactSizeIterator<Item = &str> {
        self.shapes[0].layout().tables().iter().map(|table| table.name())
    }

    /// Streams `table`, with these columns of these matchups. An empty list stands for all.
    pub fn batches(
        self: Arc<Self>,
        table: &str,
        columns: &[String],
        matchups: &[String],
    ) -> Result<Batches, RunError> {
        let found = self.tables().position(|name| name == table);
        let place = found.ok_or_else(|| RunError::UnknownTable(table.into()))?;
        let schema = self.shapes[0].schema(&self.shapes[0].layout().tables()[place]);
        let column = |name: &String| {
            let unknown = |_| RunError::UnknownColumn { table: table.into(), column: name.clone() };
            schema.index_of(name).map_err(unknown)
        };
        let columns = chosen(columns, schema.fields().len(), column)?;
        let files = chosen(matchups, self.shapes.len(), |name| self.position(name))?;
        let files = Vec::from_iter(files.into_iter().flat_map(|matchup| {
            file_spans(&self.shapes[matchup], self.worlds()).map(move |span| (matchup, span))
        }));
        let empty = RecordBatch::new_empty(schema.project(&columns).expect("they exist").into());
        Ok(Batches {
            run: self,
            table: place,
            columns,
            empty,
            files: files.into_iter(),
            open: None,
        })
    }
}

/// The places of `names`, once each, or else all `count` places.
fn chosen(
    names: &[String],
    count: usize,
    place: impl Fn(&String) -> Result<usize, RunError>,
) -> Result<Vec<usize>, RunError> {
    let mut places = Vec::new();
    for name in names {
        places.extend(Some(place(name)?).filter(|it| !places.contains(it)));
    }
    Ok(if names.is_empty() { (0..count).collect() } else { places })
}

impl Batches {
    /// A batch of no rows, with the schema of the others.
    pub fn empty(&self) -> &RecordBatch {
        &self.empty
    }

    fn read(&mut self) -> Result<Option<RecordBatch>, RunError> {
        loop {
            if let Some((reader, path)) = &mut self.open
                && let Some(batch) = reader.next_batch().map_err(RunError::reading(path))?
            {
                return Ok(Some(batch));
            }
            let Some((matchup, span)) = self.files.next() else { return Ok(None) };
            let shape = &self.run.shapes[matchup];
            let (file, path) = self.run.open_checked(shape, self.table, span)?;
            let reader = BatchReader::open(file, shape, self.table, span, &self.columns);
            self.open = Some((reader.map_err(RunError::reading(&path))?, path));
        }
    }
}

/// It ends after an error.
impl Iterator for Batches {
    type Item = Result<RecordBatch, RunError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().inspect_err(|_| (self.open, self.files) = Default::default()).transpose()
    }
}
