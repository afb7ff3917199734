//! Streaming chosen values of a stored run, in memory that does not grow with its worlds.

use std::collections::BTreeMap;
use std::fs::File;
use std::marker::PhantomData;
use std::path::PathBuf;

use rayon::prelude::*;
use worldfan_core::{ColumnKind, WorldId, WorldRange};
use worldfan_store::{ColumnReader, threads_that_fit};

use super::files::{FILE_GROUPS, file_span};
use crate::{RunError, StoredRun};

/// What the workers of one scan may hold together, unless one needs more.
const WORKERS_BYTES_MAX: u64 = 512 << 20;
/// What a [`ColumnReader`] keeps of a column for each row group, rounded up.
const INDEX_ENTRY_BYTES: u64 = 64;

/// The values to read from a run, and the ways to visit them. Only their columns are decoded, and
/// each file is checked against its hash first.
///
/// A worker holds one row group of the picked values, 4 or 8 KiB for each cell, and an index of each
/// table's current file.
#[derive(Debug)]
pub struct Scan<'a> {
    run: &'a StoredRun,
    /// By matchup and table.
    picks: BTreeMap<(usize, usize), TablePicks>,
    count: usize,
    /// The most values that one world has in them.
    world_values: u64,
}

/// By column, then by row, where `None` is every row.
type TablePicks = BTreeMap<usize, BTreeMap<Option<usize>, usize>>;

/// What a scan gives a column as: `i64` or `f64` for one of those, and `i32` for any other.
pub trait Number: bytemuck::Pod {
    /// The kind of column that it reads, unless that is any of 32 bits.
    const WIDE_KIND: Option<ColumnKind>;
}

impl Number for i32 {
    const WIDE_KIND: Option<ColumnKind> = None;
}

impl Number for i64 {
    const WIDE_KIND: Option<ColumnKind> = Some(ColumnKind::Integer64);
}

impl Number for f64 {
    const WIDE_KIND: Option<ColumnKind> = Some(ColumnKind::Float);
}

/// One value of every world, in the [`Scan`] that picked it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pick<T = i32>(usize, PhantomData<T>);

/// One column in every row of every world, in the [`Scan`] that picked it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RowsPick<T = i32>(usize, PhantomData<T>);

/// The picked values of some consecutive worlds.
#[derive(Debug)]
pub struct Chunk {
    worlds: WorldRange,
    picked: Vec<Picked>,
}

/// One pick's values, in the list of their width.
#[derive(Clone, Debug, Default)]
struct Picked {
    narrow: Vec<i32>,
    wide: Vec<u64>,
    /// Of a pick of every row, how many each world has.
    counts: Vec<usize>,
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
    #[inline]
    pub fn values<T: Number>(&self, pick: Pick<T>) -> &[T] {
        let Picked { narrow, wide, .. } = &self.picked[pick.0];
        if T::WIDE_KIND.is_some() {
            bytemuck::cast_slice(wide)
        } else {
            bytemuck::cast_slice(narrow)
        }
    }

    /// For each world, the [values](Self::values) of its rows.
    ///
    /// # Panics
    ///
    /// It may, if another scan made the pick.
    pub fn rows<T: Number>(&self, pick: RowsPick<T>) -> impl ExactSizeIterator<Item = &[T]> {
        let mut values = self.values(Pick(pick.0, PhantomData));
        self.picked[pick.0].counts.iter().map(move |&it| values.split_off(..it).unwrap_or_default())
    }
}

impl StoredRun {
    /// Starts choosing values to read from every world.
    pub fn scan(&self) -> Scan<'_> {
        Scan { run: self, picks: BTreeMap::new(), count: 0, world_values: 0 }
    }
}

impl Scan<'_> {
    /// Adds a 32-bit value of a fixed table to those read. Picking it again gives the same pick, and
    /// costs nothing.
    pub fn pick(
        &mut self,
        matchup: &str,
        table: &str,
        row: usize,
        column: &str,
    ) -> Result<Pick, RunError> {
        self.pick_as(matchup, table, row, column)
    }

    /// [Picks](Self::pick) a value of any type, as in `pick_as::<f64>`.
    pub fn pick_as<T: Number>(
        &mut self,
        matchup: &str,
        table: &str,
        row: usize,
        column: &str,
    ) -> Result<Pick<T>, RunError> {
        Ok(Pick(self.add(matchup, table, Some(row), column, T::WIDE_KIND)?, PhantomData))
    }

    /// Picks a column in every row of a table, whether fixed or varying.
    pub fn pick_rows<T: Number>(
        &mut self,
        matchup: &str,
        table: &str,
        column: &str,
    ) -> Result<RowsPick<T>, RunError> {
        Ok(RowsPick(self.add(matchup, table, None, column, T::WIDE_KIND)?, PhantomData))
    }

    fn add(
        &mut self,
        matchup: &str,
        table: &str,
        row: Option<usize>,
        column: &str,
        wide_kind: Option<ColumnKind>,
    ) -> Result<usize, RunError> {
        let (matchup, first) = (self.run.position(matchup)?, row.unwrap_or(0));
        let unknown =
            || RunError::UnknownValue { table: table.into(), row: first, column: column.into() };
        let mut tables = self.run.shapes[matchup].layout().tables().iter().enumerate();
        let (index, found) =
            tables.find(|(_, it)| it.name() == table && first < it.rows()).ok_or_else(unknown)?;
        let place =
            found.columns().iter().position(|it| it.name() == column).ok_or_else(unknown)?;
        let kind = found.columns()[place].kind();
        let advice = match kind {
            _ if found.is_varying() && row.is_some() => Some("its rows vary, so use pick_rows"),
            _ if wide_kind == (kind.width() > 1).then_some(kind) => None,
            ColumnKind::Integer64 => Some("pick it as i64"),
            ColumnKind::Float => Some("pick it as f64"),
            _ => Some("pick it as i32"),
        };
        if let Some(advice) = advice {
            return Err(RunError::WrongPick { column: format!("{table}.{column}"), advice });
        }
        let rows = self.picks.entry((matchup, index)).or_default().entry(place).or_default();
        Ok(*rows.entry(row).or_insert_with(|| {
            self.world_values += (row.map_or(found.rows(), |_| 1) * kind.width()) as u64;
            self.count += 1;
            self.count - 1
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
        let values = self.world_values * self.chunk_worlds();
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
        let mut chunk = Chunk { worlds: share, picked: vec![Picked::default(); self.count] };
        let mut column = Vec::new();
        for start in (share.start().get()..share.end().get()).step_by(size as usize) {
            self.run.check_cancelled()?;
            let end = WorldId::new(start + size).min(share.end());
            chunk.worlds = WorldRange::new(WorldId::new(start), end);
            for Picked { narrow, wide, counts } in &mut chunk.picked {
                narrow.clear();
                wide.clear();
                counts.clear();
            }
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
        let declared = &shape.layout().tables()[table];
        for group in shape.groups(chunk.worlds) {
            let kept = latest.take().filter(|it| it.reader.worlds().contains(group.start()));
            let checked = kept.map_or_else(|| self.check_file(matchup, table, group), Ok)?;
            let CheckedFile { path, reader } = latest.insert(checked);
            let file = File::open(&path).map_err(RunError::io(path))?;
            for (&place, rows) in &self.picks[&(matchup, table)] {
                reader.read(&file, group, place, column).map_err(RunError::reading(path))?;
                for (&row, &pick) in rows {
                    let Picked { narrow, wide, counts } = &mut chunk.picked[pick];
                    let (first, step) = row.map_or((0, 1), |row| (row, declared.rows()));
                    if declared.columns()[place].kind().width() == 1 {
                        narrow.extend(column[first..].iter().step_by(step));
                    } else {
                        let cells = column.as_chunks().0[first..].iter().step_by(step);
                        wide.extend(
                            cells.map(|&[low, high]| (high as u64) << 32 | low as u32 as u64),
                        );
                    }
                    if row.is_none() {
                        counts
                            .extend(reader.counts(&file, group).map_err(RunError::reading(path))?);
                    }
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
