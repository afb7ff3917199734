//! Means, errors, quantiles and correlations that are the same in any order of merging.

mod exact;
mod figures;
mod grain;
mod group;
mod moments;
mod quantiles;
mod sketch;

pub use figures::{Estimate, Statistics};
use group::{Group, Plan};

use crate::{ColumnKind, Layout};

/// What a summary keeps for the tables that have statistics.
#[derive(Clone, Debug)]
pub(crate) struct Groups {
    fixed: Group,
    /// By a varying table's position: for each setting, its count and its rows.
    varying: Vec<(usize, Vec<[Group; 2]>)>,
}

impl Groups {
    /// `None` if no table has statistics.
    pub(crate) fn new(layout: &Layout) -> Option<Self> {
        layout.tables().iter().any(|table| table.has_statistics).then(|| Self {
            fixed: Group::new(fixed_plan(layout)),
            varying: varying_plans(layout)
                .map(|(at, plans)| (at, plans.map(|it| it.map(Group::new)).collect()))
                .collect(),
        })
    }

    /// The most memory that it takes.
    pub(crate) fn bytes(layout: &Layout) -> u64 {
        let varying = varying_plans(layout).flat_map(|(_, plans)| plans.flatten());
        varying.chain([fixed_plan(layout)]).map(|plan| plan.bytes()).sum()
    }

    pub(crate) fn add(&mut self, layout: &Layout, values: &[i32]) {
        self.fixed.add(values);
        for (at, settings) in &mut self.varying {
            let Some((table, values)) = layout.split(values).nth(*at) else { continue };
            let mut rest = values.chunks_exact(table.width()).peekable();
            for (setting, [counts, rows]) in settings.iter_mut().enumerate() {
                let (parameters, before) = (table.parameters(setting), rest.len());
                while let Some(row) = rest.next_if(|row| row.starts_with(parameters)) {
                    rows.add(row);
                }
                counts.add(&[(before - rest.len()) as i32]);
            }
        }
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        self.fixed.merge(&other.fixed);
        for ((_, ours), (_, theirs)) in self.varying.iter_mut().zip(&other.varying) {
            let pairs = ours.iter_mut().flatten().zip(theirs.iter().flatten());
            pairs.for_each(|(ours, theirs)| ours.merge(theirs));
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
        let (group, index, are_independent) = match self.varying(layout, table) {
            Some(settings) => (&settings.get(row)?[1], declared.offset, false),
            None => (&self.fixed, layout.index(table, row, column)?, true),
        };
        Statistics::new(group, group.cell_at(index)?, declared.scale(), are_independent)
    }

    pub(crate) fn of_count(
        &self,
        layout: &Layout,
        table: &str,
        row: usize,
    ) -> Option<Statistics<'_>> {
        Statistics::new(&self.varying(layout, table)?.get(row)?[0], 0, 1.0, true)
    }

    fn varying(&self, layout: &Layout, table: &str) -> Option<&[[Group; 2]]> {
        self.varying.iter().find(|(at, _)| layout.tables()[*at].name() == table).map(|it| &*it.1)
    }
}

fn fixed_plan(layout: &Layout) -> Plan {
    Plan::of(layout.tables().iter().filter(|table| table.has_statistics && !table.is_varying()))
}

fn varying_plans(
    layout: &Layout,
) -> impl Iterator<Item = (usize, impl Iterator<Item = [Plan; 2]>)> {
    let tables = layout.tables().iter().enumerate();
    tables.filter(|(_, table)| table.has_statistics && table.is_varying()).map(|(at, table)| {
        let plans = move |_| [Plan::of_count(), Plan::of([table].into_iter())];
        (at, (0..table.summary_rows()).map(plans))
    })
}
