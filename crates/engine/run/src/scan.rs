//! Streaming chosen values of a stored run, in memory that does not grow with its worlds.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::PathBuf;

use rayon::prelude::*;
use worldfan_core::{WorldId, WorldRange};
use worldfan_store::{ColumnReader, threads_that_fit};

use crate::files::{FILE_GROUPS, file_span};
use crate::{RunError, StoredRun};

/// What the workers of one scan may hold together, unless one needs more.
const WORKERS_BYTES_MAX: u64 = 512 << 20;
/// What a [`ColumnReader`] keeps of a column for each row group, rounded up.
const INDEX_ENTRY_BYTES: u64 = 64;

/// The values to read from a run, and the ways to visit them. Only their columns are decoded, and
/// each file is checked against its hash first.
///
/// A worker holds one row group of the picked values, at most 4 KiB for each, and an index of each
/// table's current file.
#[derive(Debug)]
pub struct Scan<'a> {
    run: &'a StoredRun,
    /// By matchup and table, then by column, then by row.
    picks: BTreeMap<(usize, usize), BTreeMap<usize, BTreeMap<usize, Pick>>>,
    count: usize,
}

/// One value of every world, in the [`Scan`] that picked it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pick(usize);

/// The picked values of some consecutive worlds.
#[derive(Debug)]
pub struct Chunk {
    worlds: WorldRange,
    /// Pick after pick.
    values: Vec<i32>,
}

/// A file that has passed its check.
struct CheckedFile {
    path: PathBuf,
    reader: ColumnReader,
}

impl Chunk {
    /// The chunk's worlds. They are cut at the same places for any number of threads.
    pub fn worlds(&self) -> WorldRange {
        self.worlds
    }

    /// One value for each world, as the model wrote it: a boolean is 0 or 1, a decimal is scaled
    /// to an integer, and a text is a position in its column's texts.
    ///
    /// # Panics
    ///
    /// It may, if another scan made the pick.
    pub fn values(&self, pick: Pick) -> &[i32] {
        let length = self.worlds.len() as usize;
        &self.values[pick.0 * length..][..length]
    }
}

impl StoredRun {
    /// Starts choosing values to read from every world.
    pub fn scan(&self) -> Scan<'_> {
        Scan { run: self, picks: BTreeMap::new(), count: 0 }
    }
}

impl Scan<'_> {
    /// Adds a value to those read. Picking it again gives the same pick, and costs nothing.
    pub fn pick(
        &mut self,
        matchup: &str,
        table: &str,
        row: usize,
        column: &str,
    ) -> Result<Pick, RunError> {
        let matchup = self.run.position(matchup)?;
        let unknown = || RunError::UnknownValue { table: table.into(), row, column: column.into() };
        let mut tables = self.run.shapes[matchup].layout().tables().iter().enumerate();
        let (index, found) =
            tables.find(|(_, it)| it.name() == table && row < it.rows()).ok_or_else(unknown)?;
        let place =
            found.columns().iter().position(|it| it.name() == column).ok_or_else(unknown)?;
        let rows = self.picks.entry((matchup, index)).or_default().entry(place).or_default();
        Ok(*rows.entry(row).or_insert_with(|| {
            self.count += 1;
            Pick(self.count - 1)
        }))
    }

    /// Visits every world in order, on this thread, until `visit` fails.
    pub fn each<E: From<RunError>>(
        &self,
        visit: impl FnMut(&Chunk) -> Result<(), E>,
    ) -> Result<(), E> {
        self.visit(self.run.worlds(), visit)
    }

    /// Gives each thread of the current `rayon` pool a state and a share of consecutive worlds.
    /// The states come back in world order, and there is at least one. Fewer threads are used if
    /// they would hold over 512 MiB, or more than is free.
    pub fn fold<S: Send>(
        &self,
        new_state: impl Fn() -> S + Sync,
        visit: impl Fn(&mut S, &Chunk) + Sync,
    ) -> Result<Vec<S>, RunError> {
        let (worlds, size) = (self.run.worlds(), self.chunk_worlds());
        let chunks = worlds.len().div_ceil(size);
        let workers = chunks.clamp(1, self.workers_max());
        let edge = |worker: u64| {
            WorldId::new(worlds.start().get() + worker * chunks / workers * size).min(worlds.end())
        };
        let fold_share = |worker: u64| {
            let mut state = new_state();
            self.visit(WorldRange::new(edge(worker), edge(worker + 1)), |chunk| {
                visit(&mut state, chunk);
                Ok::<_, RunError>(())
            })?;
            Ok(state)
        };
        // Collected first, so that the same damaged file is named on any number of threads.
        (0..workers).into_par_iter().map(fold_share).collect::<Vec<_>>().into_iter().collect()
    }

    fn workers_max(&self) -> u64 {
        let index_bytes = |&(matchup, table): &(usize, usize)| {
            let columns = self.run.shapes[matchup].layout().tables()[table].columns().len();
            columns as u64 * FILE_GROUPS * INDEX_ENTRY_BYTES
        };
        let values = self.count as u64 * self.chunk_worlds();
        let bytes = 4 * values + self.picks.keys().map(index_bytes).sum::<u64>();
        let threads = threads_that_fit(rayon::current_num_threads(), bytes, 0) as u64;
        (WORKERS_BYTES_MAX / bytes.max(1)).clamp(1, threads)
    }

    /// Row groups are powers of two, so the largest is made of whole ones of any other size.
    fn chunk_worlds(&self) -> u64 {
        self.run.shapes.iter().map(|shape| shape.group_worlds()).max().unwrap_or(1)
    }

    fn visit<E: From<RunError>>(
        &self,
        share: WorldRange,
        mut visit: impl FnMut(&Chunk) -> Result<(), E>,
    ) -> Result<(), E> {
        let size = self.chunk_worlds();
        let mut files: Vec<Option<CheckedFile>> = self.picks.keys().map(|_| None).collect();
        let (mut chunk, mut column) = (Chunk { worlds: share, values: Vec::new() }, Vec::new());
        for start in (share.start().get()..share.end().get()).step_by(size as usize) {
            let end = WorldId::new(start + size).min(share.end());
            chunk.worlds = WorldRange::new(WorldId::new(start), end);
            chunk.values.resize(self.count * chunk.worlds.len() as usize, 0);
            for (&source, file) in self.picks.keys().zip(&mut files) {
                self.fill(&mut chunk, source, file, &mut column)?;
            }
            visit(&chunk)?;
        }
        Ok(())
    }

    /// Puts one table's picks in `chunk`. `latest` is the table's last file, and `column` scratch.
    fn fill(
        &self,
        chunk: &mut Chunk,
        (matchup, table): (usize, usize),
        latest: &mut Option<CheckedFile>,
        column: &mut Vec<i32>,
    ) -> Result<(), RunError> {
        let shape = &self.run.shapes[matchup];
        let (row_count, length) = (shape.layout().tables()[table].rows(), chunk.worlds.len());
        for group in shape.groups(chunk.worlds) {
            let kept = latest.take().filter(|it| it.reader.worlds().contains(group.start()));
            let checked = kept.map_or_else(|| self.check_file(matchup, table, group), Ok)?;
            let CheckedFile { path, reader } = latest.insert(checked);
            let file = File::open(&path).map_err(RunError::io(path))?;
            let skipped = (group.start().get() - chunk.worlds.start().get()) as usize;
            for (&place, rows) in &self.picks[&(matchup, table)] {
                reader.read(&file, group, place, column).map_err(RunError::reading(path))?;
                for (&row, pick) in rows {
                    let cells = &mut chunk.values[pick.0 * length as usize + skipped..];
                    let values = column[row..].iter().step_by(row_count);
                    cells.iter_mut().zip(values).for_each(|(cell, &value)| *cell = value);
                }
            }
        }
        Ok(())
    }

    fn check_file(
        &self,
        matchup: usize,
        table: usize,
        group: WorldRange,
    ) -> Result<CheckedFile, RunError> {
        let (run, shape) = (self.run, &self.run.shapes[matchup]);
        let stored = file_span(shape, group.start(), run.worlds());
        let (file, path) = run.open_checked(shape, table, stored)?;
        let reader =
            ColumnReader::new(&file, shape, table, stored).map_err(RunError::reading(&path))?;
        Ok(CheckedFile { path, reader })
    }
}
