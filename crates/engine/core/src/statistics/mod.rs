//! Means, errors, quantiles and correlations that are the same in any order of merging.

mod exact;
mod figures;
mod group;
mod moments;
mod quantiles;
mod sketch;

pub use figures::{Estimate, Statistics};
use group::{Group, Plan};

use crate::{ColumnKind, Layout, Table};

/// What a summary keeps for the tables that have statistics.
#[derive(Clone, Debug)]
pub(crate) struct Groups {
    fixed: Group,
    /// By a varying table's position: its count, and its rows.
    varying: Vec<(usize, [Group; 2])>,
}

impl Groups {
    /// `None` if no table has statistics.
    pub(crate) fn new(layout: &Layout) -> Option<Self> {
        layout.tables().iter().any(|table| table.has_statistics).then(|| Self {
            fixed: Group::new(fixed_plan(layout)),
            varying: varying_plans(layout).map(|(at, plans)| (at, plans.map(Group::new))).collect(),
        })
    }

    /// The most memory that it takes.
    pub(crate) fn bytes(layout: &Layout) -> u64 {
        let varying = varying_plans(layout).flat_map(|(_, plans)| plans);
        varying.chain([fixed_plan(layout)]).map(|plan| plan.bytes()).sum()
    }

    pub(crate) fn add(&mut self, layout: &Layout, values: &[i32]) {
        self.fixed.add(values);
        for (at, [counts, rows]) in &mut self.varying {
            let Some((table, values)) = layout.split(values).nth(*at) else { continue };
            counts.add(&[(values.len() / table.width()) as i32]);
            values.chunks_exact(table.width()).for_each(|row| rows.add(row));
        }
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        self.fixed.merge(&other.fixed);
        for ((_, ours), (_, theirs)) in self.varying.iter_mut().zip(&other.varying) {
            ours.iter_mut().zip(theirs).for_each(|(ours, theirs)| ours.merge(theirs));
        }
    }

    /// The sum of the integers at `index`, if it is kept and fits.
    pub(crate) fn sum(&self, index: usize) -> Option<i64> {
        let cell = self.fixed.cell_at(index)?;
        (self.fixed.cells[cell].1 != ColumnKind::Float).then_some(())?;
        self.fixed.moments.integer_sum(cell)
    }

    pub(crate) fn of_cell(
        &self,
        layout: &Layout,
        (table, row, column): (&str, usize, &str),
    ) -> Option<Statistics<'_>> {
        let declared = layout.table(table)?.column_named(column)?;
        let (group, index) = match self.varying(layout, table) {
            Some([_, rows]) => (rows, (row == 0).then_some(declared.offset)?),
            None => (&self.fixed, layout.index(table, row, column)?),
        };
        Statistics::new(
            group,
            group.cell_at(index)?,
            declared.scale(),
            std::ptr::eq(group, &self.fixed),
        )
    }

    pub(crate) fn of_count(&self, layout: &Layout, table: &str) -> Option<Statistics<'_>> {
        Statistics::new(&self.varying(layout, table)?[0], 0, 1.0, true)
    }

    fn varying(&self, layout: &Layout, table: &str) -> Option<&[Group; 2]> {
        self.varying.iter().find(|(at, _)| layout.tables()[*at].name() == table).map(|it| &it.1)
    }
}

fn fixed_plan(layout: &Layout) -> Plan {
    Plan::of(layout.tables().iter().filter(|table| table.has_statistics && !table.is_varying()))
}

/// A swept table has none: its rows are of every setting, and their mixture answers nothing.
fn varying_plans(layout: &Layout) -> impl Iterator<Item = (usize, [Plan; 2])> {
    let is_kept =
        |it: &Table| it.has_statistics && it.is_varying() && !it.columns()[0].is_parameter;
    let tables = layout.tables().iter().enumerate().filter(move |(_, table)| is_kept(table));
    tables.map(|(at, table)| (at, [Plan::of_count(), Plan::of([table].into_iter())]))
}
