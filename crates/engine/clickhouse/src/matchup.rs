//! One matchup's way from slices to the final tables. Every step is safe to repeat, and safe for
//! two machines to take at once.

use worldfan_core::{Table, WorldId, WorldRange};
use worldfan_run::{Shape, Slice};

use crate::rows;
use crate::schema::{Staging, counts, declarations, names, sent_columns, stored_columns, tables};
use crate::sql::{list, name, text};
use crate::{Error, Server};

/// How many row groups are sorted at once when repeats are taken out.
const SORTED_GROUPS: u64 = 32;
const NAMED_GAPS_MAX: usize = 5;

pub(crate) struct Matchup<'a> {
    pub(crate) server: &'a Server,
    pub(crate) staging: Staging,
    pub(crate) shape: &'a Shape,
    /// The worlds of the whole run.
    pub(crate) worlds: WorldRange,
}

impl Matchup<'_> {
    pub(crate) fn stage(&self, slice: &Slice) -> Result<(), Error> {
        let (layout, first) = (self.shape.layout(), slice.worlds.start());
        let (run_id, matchup) = (self.staging.0, text(self.shape.matchup()));
        for (index, (table, bytes)) in layout.tables().iter().zip(&slice.tables).enumerate() {
            if table.is_varying() {
                self.stage_varying(slice, index)?;
                continue;
            }
            let (sent, rows) = (sent_columns(layout, table), table.rows());
            // A slice's rows are in order. If a server ever read them out of it, this would throw.
            let statement = format!(
                "INSERT INTO {} ({}) WITH rowNumberInAllBlocks() AS `.place` \
                 SELECT toLowCardinality('{run_id}'), toLowCardinality({matchup}), \
                 `.place` % {rows} + throwIf(world != {first} + intDiv(`.place`, {rows})), * \
                 FROM input({}) SETTINGS max_threads = 1 FORMAT Parquet",
                self.staging.of(table.name()),
                names(&stored_columns(layout, table)),
                text(&declarations(&sent)),
            );
            self.server.insert(&statement, bytes)?;
        }
        Ok(())
    }

    /// The counts go last, so a world that has its count has all its rows.
    fn stage_varying(&self, slice: &Slice, index: usize) -> Result<(), Error> {
        let (layout, run_id) = (self.shape.layout(), self.staging.0);
        let table = &layout.tables()[index];
        let encoded = rows::encode_varying(slice, index, run_id)
            .map_err(|cause| Error::Damaged { run_id, cause: cause.to_string() })?;
        for (table, bytes) in [table, &counts(table)].into_iter().zip(encoded) {
            let (staged, columns) = (self.staging.of(table.name()), stored_columns(layout, table));
            let statement = format!("INSERT INTO {staged} ({}) FORMAT RowBinary", names(&columns));
            self.server.insert(&statement, &bytes)?;
        }
        Ok(())
    }

    /// The rows that `table` should have. A varying one's are the sum of its counts, which are
    /// looked for in the table that `source` gives for their name.
    fn rows_due(&self, table: &Table, source: impl Fn(&str) -> String) -> Result<u64, Error> {
        if !table.is_varying() {
            return Ok(self.worlds.len() * table.rows() as u64);
        }
        let (source, filter) = (source(counts(table).name()), self.filter());
        let query = format!("SELECT sum(rows) FROM {source} WHERE {filter}");
        Ok(self.server.numbers(&query)?.iter().sum())
    }

    /// Whether every final table has all its rows.
    pub(crate) fn is_published(&self) -> Result<bool, Error> {
        for table in &tables(self.shape.layout()) {
            let query =
                format!("SELECT count() FROM {} WHERE {}", name(table.name()), self.filter());
            if self.server.numbers(&query)? != [self.rows_due(table, name)?] {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Fails, naming the gaps, unless the server has these worlds.
    pub(crate) fn expect(&self, worlds: WorldRange) -> Result<(), Error> {
        let mut tables = tables(self.shape.layout()).into_iter().filter(|it| !it.is_varying());
        let found =
            tables.try_for_each(|it| self.find_gaps(&self.staging.of(it.name()), &it, worlds));
        self.unless_published(found)
    }

    /// Moves the matchup to the final tables and clears its staging, or names what it lacks.
    pub(crate) fn publish(&self) -> Result<(), Error> {
        let (tables, partition) = (&tables(self.shape.layout()), self.partition());
        if !self.is_published()? {
            let replaced = self.exact_copies(tables).and_then(|copies| {
                // The first table comes last, so a reader that finds it there finds the others.
                for (table, (copy, rows)) in tables.iter().rev().zip(&copies) {
                    let table = name(table.name());
                    self.server.run(&match rows {
                        0 => format!("ALTER TABLE {table} DROP {partition}"),
                        _ => format!("ALTER TABLE {table} REPLACE {partition} FROM {copy}"),
                    })?;
                }
                let copies = list(copies.into_iter().map(|(copy, _)| copy));
                self.server.run(&format!("DROP TABLE IF EXISTS {copies} SYNC"))
            });
            self.unless_published(replaced)?;
        }
        for table in tables {
            let staged = self.staging.of(table.name());
            match self.server.run(&format!("ALTER TABLE {staged} DROP {partition}")) {
                Err(error) if error.has_code(crate::error::UNKNOWN_TABLE) => {}
                dropped => dropped?,
            }
        }
        Ok(())
    }

    /// Another machine may have published the matchup, and cleared its staging, at any moment.
    pub(crate) fn unless_published(&self, outcome: Result<(), Error>) -> Result<(), Error> {
        outcome.or_else(|error| if self.is_published()? { Ok(()) } else { Err(error) })
    }

    /// Picks the matchup's rows from any table.
    pub(crate) fn filter(&self) -> String {
        format!("run_id = '{}' AND matchup = {}", self.staging.0, text(self.shape.matchup()))
    }

    fn partition(&self) -> String {
        format!("PARTITION ('{}', {})", self.staging.0, text(self.shape.matchup()))
    }

    /// Each table's exact copy and its count of rows, last table first: a varying table's counts
    /// are then there to check it by.
    fn exact_copies(&self, tables: &[Table]) -> Result<Vec<(String, u64)>, Error> {
        let mut copies: Vec<(String, u64)> = Vec::new();
        for table in tables.iter().rev() {
            let due = self.rows_due(table, |_| copies[copies.len() - 1].0.clone())?;
            copies.push((self.exact_copy(table, due)?, due));
        }
        Ok(copies)
    }

    /// A private table with each staged row once. Being private, it cannot change after its check.
    fn exact_copy(&self, table: &Table, rows_due: u64) -> Result<String, Error> {
        let (server, staged) = (self.server, self.staging.of(table.name()));
        let copy = self.staging.private(server, table.name())?;
        if !table.is_varying() {
            // This links the staged parts and writes no row. It fails if they are none, or if the
            // final table has gained a column since.
            let link = format!("ALTER TABLE {copy} REPLACE {} FROM {staged}", self.partition());
            if server.run(&link).is_ok() && self.is_exact(&copy, table)? {
                return Ok(copy);
            }
            self.find_gaps(&staged, table, self.worlds)?;
            server.run(&format!("TRUNCATE TABLE {copy}"))?;
        }
        let columns = names(&stored_columns(self.shape.layout(), table));
        let (step, end) = (SORTED_GROUPS * self.shape.group_worlds(), self.worlds.len());
        for start in (0..end).step_by(step as usize) {
            server.run(&format!(
                "INSERT INTO {copy} ({columns}) SELECT {columns} FROM {staged} WHERE {} \
                 AND world >= {start} AND world < {} ORDER BY world, row LIMIT 1 BY world, row",
                self.filter(),
                end.min(start + step),
            ))?;
        }
        if !table.is_varying() {
            self.find_gaps(&copy, table, self.worlds)?;
        } else if server.numbers(&format!("SELECT count() FROM {copy}"))? != [rows_due] {
            let (matchup, table) = (self.shape.matchup().into(), table.name().into());
            return Err(Error::Missing {
                matchup,
                table,
                worlds: format!("among 0 to {}", end - 1),
            });
        }
        Ok(copy)
    }

    /// Whether each row group has as many rows as it should, with places that add up. A cut insert
    /// leaves the start of a slice, so repeats that make up for a gap have too small a sum.
    fn is_exact(&self, source: &str, table: &Table) -> Result<bool, Error> {
        let (size, rows, end) = (self.shape.group_worlds(), table.rows(), self.worlds.len());
        let counts = self.server.numbers(&format!(
            "SELECT count(), countIf(found = due AND places * 2 = due * (due - 1)) FROM (\
             SELECT intDiv(world, {size}) AS part, least({size}, {end} - part * {size}) * {rows} AS due, \
             count() AS found, sum(world % {size} * {rows} + row) AS places FROM {source} GROUP BY part)"
        ))?;
        Ok(counts == [end.div_ceil(size); 2])
    }

    fn find_gaps(&self, source: &str, table: &Table, worlds: WorldRange) -> Result<(), Error> {
        let (size, rows, end) = (self.shape.group_worlds(), table.rows(), self.worlds.len());
        let full = self.server.numbers(&format!(
            "SELECT intDiv(world, {size}) * {size} AS start FROM {source} WHERE {} \
             AND world >= {} AND world < {} GROUP BY start \
             HAVING count() >= least({size}, {end} - start) * {rows} ORDER BY start",
            self.filter(),
            worlds.start(),
            worlds.end(),
        ))?;
        let groups = self.shape.groups(worlds);
        let lacking = groups.filter(|group| full.binary_search(&group.start().get()).is_err());
        match describe(lacking) {
            None => Ok(()),
            Some(worlds) => {
                let (matchup, table) = (self.shape.matchup().into(), table.name().into());
                Err(Error::Missing { matchup, table, worlds })
            }
        }
    }
}

/// Such as `0 to 2047, 4096 to 4999`.
fn describe(groups: impl Iterator<Item = WorldRange>) -> Option<String> {
    let mut gaps: Vec<(WorldId, WorldId)> = Vec::new();
    for group in groups {
        match gaps.last_mut() {
            Some(last) if last.1 == group.start() => last.1 = group.end(),
            _ => gaps.push((group.start(), group.end())),
        }
    }
    let named = gaps
        .iter()
        .take(NAMED_GAPS_MAX)
        .map(|(start, end)| format!("{start} to {}", end.get() - 1));
    let more = if gaps.len() > NAMED_GAPS_MAX { " and more" } else { "" };
    (!gaps.is_empty()).then(|| list(named) + more)
}
