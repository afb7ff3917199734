//! What is kept of a matchup's worlds when the worlds themselves are not.

use crate::adder::{Adder, SMALL_BITS};
use crate::{ColumnKind, Digest, Histogram, Layout, OutcomeHasher, UNWRITTEN, WorldId};

/// The digest, every cell's sum and the declared histograms of one matchup's worlds.
///
/// All of it is integer counts and sums, so summaries merge exactly and in any order. Sums are
/// 64 bits wide: they cannot overflow within 2³² worlds, and wrap beyond.
#[derive(Clone, Debug)]
pub struct Summary {
    matchup: String,
    layout: Layout,
    hasher: OutcomeHasher,
    digest: Digest,
    worlds: u64,
    sums: Vec<i64>,
    /// What the latest worlds add to `sums`. Adding in 32 bits is several times as fast.
    recent_sums: Vec<i32>,
    recent_worlds: u32,
    adder: Adder,
    histograms: Vec<Histogram>,
}

/// This many worlds of values below `1 << SMALL_BITS` in size cannot overflow an `i32`.
const RECENT_WORLDS_MAX: u32 = 1 << (31 - SMALL_BITS);
const _: () = assert!(UNWRITTEN.unsigned_abs() > 1 << SMALL_BITS);

impl Summary {
    /// A summary of no worlds.
    pub fn new(matchup: &str, layout: &Layout) -> Self {
        let mut histograms = Vec::new();
        for table in layout.tables() {
            for (cell, column) in table.value_range().zip(table.columns().iter().cycle()) {
                histograms.extend(column.histogram_range().map(|it| Histogram::new(cell, it)));
            }
        }
        Self {
            matchup: matchup.into(),
            layout: layout.clone(),
            hasher: OutcomeHasher::new(matchup, layout),
            digest: Digest::default(),
            worlds: 0,
            sums: vec![0; layout.value_count()],
            recent_sums: vec![0; layout.value_count()],
            recent_worlds: 0,
            adder: Adder::detect(),
            histograms,
        }
    }

    /// Takes in one world. It allocates nothing.
    ///
    /// # Panics
    /// If `values` is not as long as the layout says.
    pub fn add(&mut self, world: WorldId, values: &[i32]) {
        self.add_and_find_unwritten(world, values);
    }

    /// Takes in one world, and says whether a value is [`UNWRITTEN`]. That costs nothing unless
    /// the world has a large value.
    pub fn add_and_find_unwritten(&mut self, world: WorldId, values: &[i32]) -> bool {
        assert_eq!(values.len(), self.sums.len(), "the outcome does not fit its layout");
        self.worlds += 1;
        self.digest += self.hasher.digest(world, values);
        for histogram in &mut self.histograms {
            histogram.add(values[histogram.cell]);
        }
        let are_small = self.adder.add(&mut self.recent_sums, values);
        self.settle_sums(values, are_small);
        !are_small && values.contains(&UNWRITTEN)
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

    /// The exact sum of the integers that the model wrote in one cell, so a decimal's has no point;
    /// `None` if the layout has no such cell. [`total`](Self::total) is the sum of the numbers.
    pub fn sum(&self, table: &str, row: usize, column: &str) -> Option<i64> {
        self.layout.index(table, row, column).map(|cell| self.cell_sum(cell))
    }

    /// One cell's sum as Parquet gives it, for reports; `None` if there is no such cell, or it
    /// holds a text.
    #[expect(clippy::float_arithmetic, reason = "a report, which decides nothing")]
    pub fn total(&self, table: &str, row: usize, column: &str) -> Option<f64> {
        let declared = self.layout.table(table)?.columns().iter().find(|it| it.name() == column)?;
        let scale = match declared.kind() {
            ColumnKind::Integer | ColumnKind::Boolean => 1,
            ColumnKind::Decimal(places) => 10_u32.pow(places.into()),
            ColumnKind::Text => return None,
        };
        Some(self.sum(table, row, column)? as f64 / f64::from(scale))
    }

    /// One cell's mean as Parquet gives it, for reports; `None` without a world or a
    /// [`total`](Self::total).
    #[expect(clippy::float_arithmetic, reason = "a report, which decides nothing")]
    pub fn mean(&self, table: &str, row: usize, column: &str) -> Option<f64> {
        Some(self.total(table, row, column).filter(|_| self.worlds > 0)? / self.worlds as f64)
    }

    /// One cell's histogram; `None` if its column declares none.
    pub fn histogram(&self, table: &str, row: usize, column: &str) -> Option<&Histogram> {
        let cell = self.layout.index(table, row, column)?;
        self.histograms.iter().find(|histogram| histogram.cell == cell)
    }
}
