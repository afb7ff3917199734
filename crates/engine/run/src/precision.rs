//! When a run has played enough worlds.

use worldfan_core::{BLOCK_WORLDS, ColumnKind, Statistics, Summary};

use crate::{RunError, WORLDS_MAX};

/// Standard errors in half of a 95% interval.
const DEVIATIONS: f64 = 1.96;

/// Fewer worlds than this say too little of their own variance.
const WORLDS_MIN: u64 = 10 * BLOCK_WORLDS;

/// What has not happened in `n` worlds has a chance below this over `n`, with 95% confidence.
const UNSEEN: f64 = 3.0;

/// A column says nothing of its error until this many worlds differ from its usual value.
const UNUSUAL_MIN: f64 = 30.0;

/// Without a ceiling, a column that is constant for this long is given up on.
const CONSTANT_WORLDS_MAX: u64 = 256 * WORLDS_MIN;

/// How closely [`Runner::until`](crate::Runner::until) must know a column's mean, with 95%
/// confidence, in every row and matchup.
#[derive(Clone, Debug)]
#[must_use]
pub struct Precision {
    table: String,
    column: String,
    /// Empty for all of them.
    rows: Vec<usize>,
    tolerance: f64,
    is_relative: bool,
}

impl Precision {
    /// To within a share of the mean, such as 0.001 for 0.1%.
    pub fn relative(table: &str, column: &str, share: f64) -> Self {
        Self { is_relative: true, ..Self::absolute(table, column, share) }
    }

    /// To within an amount in the column's own unit.
    pub fn absolute(table: &str, column: &str, tolerance: f64) -> Self {
        Self {
            table: table.into(),
            column: column.into(),
            rows: Vec::new(),
            tolerance,
            is_relative: false,
        }
    }

    /// Asks it only of this row, and of any others that are named so.
    pub fn row(mut self, row: usize) -> Self {
        self.rows.push(row);
        self
    }

    /// The number of worlds at which to look again, or `None` if these are enough. It follows from
    /// exact sums by IEEE arithmetic, so it is the same on any machine and threads.
    pub(crate) fn next_stop(
        &self,
        summaries: &[Summary],
        ceiling: u64,
    ) -> Result<Option<u64>, RunError> {
        let (worlds, mut needed, mut fewest) = (summaries[0].worlds(), 0.0_f64, 0.0_f64);
        for summary in summaries {
            let (rows, is_boolean) = self.rows(summary)?;
            for row in rows.into_iter().filter(|_| worlds > 0) {
                let statistics = summary.statistics(&self.table, row, &self.column);
                let statistics = statistics.ok_or_else(|| self.unknown())?;
                let [likely, least] = self.worlds_needed(&statistics, is_boolean);
                let last = if ceiling < WORLDS_MAX { ceiling } else { CONSTANT_WORLDS_MAX };
                if statistics.least() == statistics.greatest()
                    && likely.is_infinite()
                    && worlds >= last
                {
                    return Err(RunError::BadPrecision(format!(
                        "{}.{} was {} in row {row} of all {worlds} worlds, so its error is unknown: \
                         name other rows, or allow more worlds",
                        self.table,
                        self.column,
                        statistics.least()
                    )));
                }
                (needed, fewest) = (needed.max(likely), fewest.max(least));
            }
        }
        if worlds == 0 {
            return Ok(Some(WORLDS_MIN.min(ceiling)));
        } else if needed <= worlds as f64 {
            return Ok(None);
        } else if worlds == ceiling || fewest > 4.0 * WORLDS_MAX as f64 {
            let column = format!("{}.{}", self.table, self.column);
            let needed = if needed.is_finite() { needed } else { fewest };
            return Err(RunError::Imprecise { column, worlds, needed, ceiling });
        }
        // An early variance is rough, so the run grows by steps toward what it suggests.
        let next = (needed as u64).clamp(worlds + worlds / 32, worlds * 4);
        Ok(Some(next.next_multiple_of(BLOCK_WORLDS).min(ceiling)))
    }

    /// The likely number, which is infinite if there is no telling, and the least that it could be.
    fn worlds_needed(&self, statistics: &Statistics, is_boolean: bool) -> [f64; 2] {
        let (worlds, mean) = (statistics.count() as f64, statistics.mean());
        let (size, error) = (mean.value.abs(), mean.standard_error.unwrap_or(0.0));
        let allowed = |size: f64| self.tolerance * if self.is_relative { size } else { 1.0 };
        if error == 0.0 {
            // Only of a boolean is it known how far an unseen value would be.
            return [if is_boolean { UNSEEN / allowed(size) } else { f64::INFINITY }, 0.0];
        }
        let [likely, least] = [size, size + 4.0 * error].map(|size| {
            let ratio = DEVIATIONS * error / allowed(size);
            worlds * ratio * ratio
        });
        let usual = statistics.quantile(0.5).map_or(0.0, |it| it.value);
        let unusual = 1.0 - statistics.chance(usual..=usual).value;
        [likely.max(UNUSUAL_MIN / unusual), least]
    }

    /// The rows that are asked for, and whether the column is a boolean.
    fn rows(&self, summary: &Summary) -> Result<(Vec<usize>, bool), RunError> {
        if !(self.tolerance > 0.0 && self.tolerance.is_finite()) {
            let cause = format!("{} is not a finite number above 0", self.tolerance);
            return Err(RunError::BadPrecision(cause));
        }
        let find = || {
            let table = summary.layout().table(&self.table).filter(|it| !it.is_varying())?;
            let column = table.column_named(&self.column).filter(|it| !it.is_parameter())?;
            let rows =
                if self.rows.is_empty() { (0..table.rows()).collect() } else { self.rows.clone() };
            let is_known =
                column.kind() != ColumnKind::Text && rows.iter().all(|&it| it < table.rows());
            is_known.then_some((rows, column.kind() == ColumnKind::Boolean))
        };
        find().ok_or_else(|| self.unknown())
    }

    fn unknown(&self) -> RunError {
        let rows = if self.rows.is_empty() { String::new() } else { format!("{:?}", self.rows) };
        let (table, column) = (&self.table, &self.column);
        RunError::BadPrecision(format!(
            "{table}.{column}{rows} is no result of a fixed table with a mean"
        ))
    }
}
