//! Working a run's digest out again from the server's rows.

use rayon::prelude::*;
use worldfan_core::{Column, ColumnKind, Digest, OutcomeHasher, Table, WorldId, WorldRange};
use worldfan_run::Outline;

use crate::matchup::Matchup;
use crate::schema::{RUNS, Staging, check_mark, names, sent_columns};
use crate::sql::name;
use crate::{Error, Server};

/// How many row groups one query reads.
const QUERY_GROUPS: u64 = 4;

/// A run that has passed its check.
#[derive(Debug)]
#[non_exhaustive]
pub struct CheckedRun {
    /// The run's outline.
    pub outline: Outline,
    /// The digest of its rows.
    pub digest: Digest,
}

impl Server {
    /// Reads every row of a complete run, of any model and simulation version, and compares its
    /// digests with those that were recorded. Memory does not grow with the run.
    pub fn check(&self, run_id: Digest) -> Result<CheckedRun, Error> {
        let damaged = |cause: String| Error::Damaged { run_id, cause };
        if !self.ping()? || !check_mark(self, RUNS)? {
            return Err(Error::UnknownRun(run_id));
        }
        let columns = "outline, digest, arrayStringConcat(matchup_digests, '\\t')";
        let rows = self.rows(&format!("SELECT {columns} FROM {RUNS} WHERE run_id = '{run_id}'"))?;
        let [outline, stated, by_matchup @ ..] = &rows.concat()[..] else {
            let is_begun = !Staging(run_id).tables(self)?.is_empty();
            let error = if is_begun { Error::Incomplete } else { Error::UnknownRun };
            return Err(error(run_id));
        };
        if Digest::of_bytes(outline.as_bytes()) != run_id {
            return Err(damaged("its outline does not have its id".into()));
        }
        let outline = Outline::from_json(outline).map_err(|cause| damaged(cause.to_string()))?;
        let mut digest = Digest::default();
        for (index, shape) in outline.shapes().iter().enumerate() {
            let matchup =
                Matchup { server: self, staging: Staging(run_id), shape, worlds: outline.worlds() };
            let found = digest_of(&matchup)?;
            if by_matchup.get(index) != Some(&found.to_string()) {
                return Err(damaged(format!("the rows of {:?} have changed", shape.matchup())));
            }
            digest += found;
        }
        if digest.to_string() != *stated {
            return Err(damaged(format!("its rows have the digest {digest}, not {stated}")));
        }
        Ok(CheckedRun { outline, digest })
    }
}

fn digest_of(matchup: &Matchup) -> Result<Digest, Error> {
    let (layout, end) = (matchup.shape.layout(), matchup.worlds.len());
    let hasher = OutcomeHasher::new(matchup.shape.matchup(), layout);
    let step = QUERY_GROUPS * matchup.shape.group_worlds();
    let digest_part = |part: u64| {
        let [start, end] = [part * step, end.min((part + 1) * step)].map(WorldId::new);
        let worlds = WorldRange::new(start, end);
        let tables = layout.tables().iter().map(|table| read(matchup, table, worlds));
        let tables = tables.collect::<Result<Vec<_>, _>>()?;
        let mut values = Vec::new();
        let digest_world = |(place, world)| {
            values.clear();
            for (table, cells) in layout.tables().iter().zip(&tables) {
                let width = table.value_range().len();
                values.extend_from_slice(&cells[place * width..][..width]);
            }
            hasher.digest(world, &values)
        };
        Ok(worlds.iter().enumerate().map(digest_world).sum::<Digest>())
    };
    let digest = (0..end.div_ceil(step)).into_par_iter().map(digest_part).sum::<Result<_, _>>()?;
    if matchup.server.retry(|| matchup.is_published())? {
        Ok(digest)
    } else {
        let cause = format!("{:?} has rows of other worlds", matchup.shape.matchup());
        Err(Error::Damaged { run_id: matchup.staging.0, cause })
    }
}

/// One table's values in some worlds, row after row.
fn read(matchup: &Matchup, table: &Table, worlds: WorldRange) -> Result<Vec<i32>, Error> {
    let query = format!(
        "SELECT {} FROM {} WHERE {} AND world >= {} AND world < {} ORDER BY world, row \
         FORMAT RowBinary",
        names(&sent_columns(matchup.shape.layout(), table)),
        name(table.name()),
        matchup.filter(),
        worlds.start(),
        worlds.end(),
    );
    let bytes = matchup.server.retry(|| matchup.server.bytes(&query))?;
    let (mut cells, mut values) = (Cells(&bytes), Vec::new());
    let mut read_row = |world: WorldId, row: usize| {
        let is_expected = cells.text()? == matchup.shape.matchup().as_bytes()
            && u64::from_le_bytes(cells.take()?) == world.get()
            && table.labels().iter().all(|it| cells.text() == Some(it.texts()[row].as_bytes()));
        for column in table.columns() {
            values.push(cells.value(column)?);
        }
        is_expected.then_some(())
    };
    let mut is_faulty =
        |world| (0..table.rows()).try_for_each(|row| read_row(world, row)).is_none();
    let faulty = worlds.iter().find(|&world| is_faulty(world));
    match faulty.or(worlds.iter().next_back().filter(|_| !cells.0.is_empty())) {
        None => Ok(values),
        Some(world) => {
            let (table, name) = (table.name(), matchup.shape.matchup());
            let cause =
                format!("{table} has missing, extra or altered rows at world {world} of {name:?}");
            Err(Error::Damaged { run_id: matchup.staging.0, cause })
        }
    }
}

/// What is left of an answer in RowBinary.
struct Cells<'a>(&'a [u8]);

impl<'a> Cells<'a> {
    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        let taken;
        (taken, self.0) = self.0.split_first_chunk()?;
        Some(*taken)
    }

    /// A text, after its length at seven bits to a byte.
    fn text(&mut self) -> Option<&'a [u8]> {
        let mut length = 0;
        for shift in [0, 7, 14, 21] {
            let [byte] = self.take()?;
            length |= usize::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                let text;
                (text, self.0) = self.0.split_at_checked(length)?;
                return Some(text);
            }
        }
        None
    }

    /// A value as the model wrote it, or `None` if no outcome gives it.
    fn value(&mut self, column: &Column) -> Option<i32> {
        match column.kind() {
            ColumnKind::Boolean => self.take().map(|[byte]| byte.into()),
            ColumnKind::Decimal(places) => {
                let (number, scale) = (f64::from_le_bytes(self.take()?), 10_u32.pow(places.into()));
                let value = (number * f64::from(scale)).round() as i32;
                (f64::from(value) / f64::from(scale) == number).then_some(value)
            }
            ColumnKind::Text => {
                let text = self.text()?;
                Some(column.texts().iter().position(|it| it.as_bytes() == text)? as i32)
            }
            _ => self.take().map(i32::from_le_bytes),
        }
    }
}
