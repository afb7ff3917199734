//! What is kept of a matchup's worlds when the worlds themselves are not.

use crate::adder::{Adder, SMALL_BITS};
use crate::statistics::Groups;
use crate::{ColumnKind, Digest, Histogram, Layout, OutcomeHasher, Statistics, UNWRITTEN, WorldId};

/// The digest, every cell's sum, the declared histograms and the [`Statistics`] of one matchup's
/// worlds.
///
/// All of it is integer counts and sums, so summaries merge exactly and in any order. The sums of
/// 32-bit columns cannot overflow within 2³² worlds.
#[derive(Clone, Debug)]
pub struct Summary {
    matchup: String,
    layout: Layout,
    hasher: OutcomeHasher,
    digest: Digest,
    worlds: u64,
    /// Of the values up to the last fixed table that has no statistics.
    sums: Vec<i64>,
    /// What the latest worlds add to `sums`. Adding in 32 bits is several times as fast.
    recent_sums: Vec<i32>,
    recent_worlds: u32,
    adder: Adder,
    histograms: Vec<Histogram>,
    groups: Option<Groups>,
}

/// This many worlds of values below `1 << SMALL_BITS` in size cannot overflow an `i32`.
const RECENT_WORLDS_MAX: u32 = 1 << (31 - SMALL_BITS);
const _: () = assert!(UNWRITTEN.unsigned_abs() > 1 << SMALL_BITS);

impl Summary {
    /// A summary of no worlds.
    pub fn new(matchup: &str, layout: &Layout) -> Self {
        let mut histograms = Vec::new();
        let mut summed = 0;
        for table in &layout.tables()[..layout.fixed_tables] {
            for row in table.value_range().step_by(table.width()) {
                let cells =
                    table.columns().iter().map(|it| (row + it.offset, it.histogram_range()));
                histograms
                    .extend(cells.filter_map(|(cell, range)| Some(Histogram::new(cell, range?))));
            }
            summed = if table.has_statistics { summed } else { table.value_range().end };
        }
        Self {
            matchup: matchup.into(),
            layout: layout.clone(),
            hasher: OutcomeHasher::new(matchup, layout),
            digest: Digest::default(),
            worlds: 0,
            sums: vec![0; summed],
            recent_sums: vec![0; summed],
            recent_worlds: 0,
            adder: Adder::detect(),
            histograms,
            groups: Groups::new(layout),
        }
    }

    /// About the most memory that a summary of `layout` takes, however many worlds it has.
    pub fn bytes(layout: &Layout) -> u64 {
        12 * layout.fixed_values as u64 + Groups::bytes(layout)
    }

    /// Takes in one world. It allocates nothing.
    ///
    /// # Panics
    /// If `values` does not [fit](Layout::trim) the layout.
    pub fn add(&mut self, world: WorldId, values: &[i32]) {
        self.add_and_find_unwritten(world, values);
    }

    /// Takes in one world, and says whether a value is [`UNWRITTEN`].
    pub fn add_and_find_unwritten(&mut self, world: WorldId, values: &[i32]) -> bool {
        let values = self.layout.trim(values).expect("the outcome does not fit its layout");
        self.worlds += 1;
        self.digest += self.hasher.digest(world, values);
        for histogram in &mut self.histograms {
            histogram.add(values[histogram.cell]);
        }
        if let Some(groups) = &mut self.groups {
            groups.add(&self.layout, values);
        }
        let (summed, rest) = values.split_at(self.sums.len());
        let are_small = self.adder.add(&mut self.recent_sums, summed);
        self.settle_sums(summed, are_small);
        let is_marked = |found, &value| found | (value == UNWRITTEN);
        rest.iter().fold(!are_small && summed.contains(&UNWRITTEN), is_marked)
    }

    #[inline]
    fn settle_sums(&mut self, values: &[i32], are_small: bool) {
        self.recent_worlds += 1;
        if are_small && self.recent_worlds < RECENT_WORLDS_MAX {
            return;
        }
        // This world may have overflowed the recent sums, so it is taken back out and added apart.
        for ((sum, recent), &value) in self.sums.iter_mut().zip(&mut self.recent_sums).zip(values) {
            let earlier = std::mem::take(recent).wrapping_sub(value);
            *sum = sum.wrapping_add(i64::from(earlier) + i64::from(value));
        }
        self.recent_worlds = 0;
    }

    fn cell_sum(&self, cell: usize) -> i64 {
        self.sums[cell].wrapping_add(self.recent_sums[cell].into())
    }

    /// Takes in other worlds of the same matchup.
    ///
    /// # Panics
    /// If `other` is of another matchup or layout.
    pub fn merge(&mut self, other: &Self) {
        assert_eq!(self.matchup, other.matchup, "the summaries are of different matchups");
        assert!(self.layout == other.layout, "the summaries have different layouts");
        self.worlds += other.worlds;
        self.digest += other.digest;
        for (cell, sum) in self.sums.iter_mut().enumerate() {
            *sum = sum.wrapping_add(other.cell_sum(cell));
        }
        for (ours, theirs) in self.histograms.iter_mut().zip(&other.histograms) {
            ours.merge(theirs);
        }
        if let Some((ours, theirs)) = self.groups.as_mut().zip(other.groups.as_ref()) {
            ours.merge(theirs);
        }
    }

    /// The matchup's name.
    pub fn matchup(&self) -> &str {
        &self.matchup
    }

    /// The outcome's shape.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// How many worlds were taken in.
    pub fn worlds(&self) -> u64 {
        self.worlds
    }

    /// The digest of those worlds.
    pub fn digest(&self) -> Digest {
        self.digest
    }

    /// The exact sum of the integers that the model wrote in one cell of a fixed table, so a
    /// decimal's has no point. It is `None` if there is no such cell, if it holds floats, or if the
    /// sum does not fit. [`total`](Self::total) is the sum of the numbers.
    pub fn sum(&self, table: &str, row: usize, column: &str) -> Option<i64> {
        let cell = self.layout.index(table, row, column)?;
        match self.layout.table(table)?.has_statistics {
            true => self.groups.as_ref()?.sum(cell),
            false => Some(self.cell_sum(cell)),
        }
    }

    /// One cell's sum as Parquet gives it, for reports; `None` if there is no such cell, or it
    /// holds a text.
    #[expect(clippy::float_arithmetic, reason = "a report, which decides nothing")]
    pub fn total(&self, table: &str, row: usize, column: &str) -> Option<f64> {
        let declared = self.layout.table(table)?.column_named(column)?;
        (declared.kind() != ColumnKind::Text).then_some(())?;
        let exact = self.sum(table, row, column).map(|sum| sum as f64 / declared.scale());
        exact.or_else(|| Some(self.statistics(table, row, column)?.total()))
    }

    /// One cell's mean as Parquet gives it, for reports; `None` without a world or a
    /// [`total`](Self::total).
    #[expect(clippy::float_arithmetic, reason = "a report, which decides nothing")]
    pub fn mean(&self, table: &str, row: usize, column: &str) -> Option<f64> {
        let total = self.total(table, row, column).filter(|_| self.worlds > 0)?;
        let statistics = self.statistics(table, row, column);
        Some(statistics.map_or(total / self.worlds as f64, |it| it.mean().value))
    }

    /// One cell's variance, quantiles and the like. In a varying table, row 0 stands for all of its
    /// rows, or in a sweep row `n` for those of setting `n`.
    ///
    /// It is `None` without such a cell or any number in it, if its table keeps no
    /// [statistics](crate::Table::statistics), and for a sweep's parameters.
    pub fn statistics(&self, table: &str, row: usize, column: &str) -> Option<Statistics<'_>> {
        self.groups.as_ref()?.of_cell(&self.layout, (table, row, column))
    }

    /// The [statistics](Self::statistics) of how many rows a varying table has in a world.
    pub fn row_counts(&self, table: &str, row: usize) -> Option<Statistics<'_>> {
        self.groups.as_ref()?.of_count(&self.layout, table, row)
    }

    /// One cell's histogram; `None` if its column declares none.
    pub fn histogram(&self, table: &str, row: usize, column: &str) -> Option<&Histogram> {
        let cell = self.layout.index(table, row, column)?;
        self.histograms.iter().find(|histogram| histogram.cell == cell)
    }
}
