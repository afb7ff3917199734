//! Working a run's digest out again from the server's rows.

use rayon::prelude::*;
use worldfan_core::{Digest, OutcomeHasher, Table, WorldId, WorldRange};
use worldfan_run::Outline;

use crate::matchup::Matchup;
use crate::rows::Cells;
use crate::schema::{RUNS, Staging, check_mark, counts, names, sent_columns};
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

pub(crate) fn digest_of(matchup: &Matchup) -> Result<Digest, Error> {
    let (layout, end) = (matchup.shape.layout(), matchup.worlds.len());
    let hasher = OutcomeHasher::new(matchup.shape.matchup(), layout);
    let step = QUERY_GROUPS * matchup.shape.group_worlds();
    let digest_part = |part: u64| {
        let [start, end] = [part * step, end.min((part + 1) * step)].map(WorldId::new);
        let worlds = WorldRange::new(start, end);
        let tables = layout.tables().iter().map(|table| read(matchup, table, worlds));
        let tables = tables.collect::<Result<Vec<_>, _>>()?;
        let (mut values, mut rest) = (Vec::new(), Vec::from_iter(tables.iter().map(Vec::as_slice)));
        let digest_world = |world| {
            values.clear();
            for (table, cells) in layout.tables().iter().zip(&mut rest) {
                let rows = if table.is_varying() { cells[0] as usize } else { table.rows() };
                let length = usize::from(table.is_varying()) + rows * table.width();
                values.extend_from_slice(cells.split_off(..length).unwrap_or_default());
            }
            hasher.digest(world, &values)
        };
        Ok(worlds.iter().map(digest_world).sum::<Digest>())
    };
    let digest = (0..end.div_ceil(step)).into_par_iter().map(digest_part).sum::<Result<_, _>>()?;
    if matchup.server.retry(|| matchup.is_published())? {
        Ok(digest)
    } else {
        let cause = format!("{:?} has rows of other worlds", matchup.shape.matchup());
        Err(Error::Damaged { run_id: matchup.staging.0, cause })
    }
}

/// One table's values in some worlds, as the model wrote them.
fn read(matchup: &Matchup, table: &Table, worlds: WorldRange) -> Result<Vec<i32>, Error> {
    let counts = table.is_varying().then(|| read(matchup, &counts(table), worlds)).transpose()?;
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
    let mut read_world = |world: WorldId| {
        let count = counts.as_ref().map(|it| it[(world.get() - worlds.start().get()) as usize]);
        values.extend(count);
        for row in 0..count.map_or(Ok(table.rows()), usize::try_from).ok()? {
            let is_expected = cells.text()? == matchup.shape.matchup().as_bytes()
                && u64::from_le_bytes(cells.take()?) == world.get()
                && table.labels().iter().all(|it| cells.text() == Some(it.texts()[row].as_bytes()));
            is_expected.then_some(())?;
            table.columns().iter().try_for_each(|column| cells.value(column, &mut values))?;
        }
        Some(())
    };
    let faulty = worlds.iter().find(|&world| read_world(world).is_none());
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
