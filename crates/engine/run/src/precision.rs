//! When a run has played enough worlds.

use std::ops::Range;

use worldfan_core::{BLOCK_WORLDS, ColumnKind, Statistics, Summary};

use crate::{RunError, WORLDS_MAX};

/// Standard errors in half of a 95% interval.
const DEVIATIONS: f64 = 1.96;

/// Fewer worlds than this say too little of their own variance.
const WORLDS_MIN: u64 = 10 * BLOCK_WORLDS;

/// What has not happened in `n` worlds has a chance below this over `n`, with 95% confidence.
const UNSEEN: f64 = 3.0;

/// How closely [`Runner::until`](crate::Runner::until) must know a column's mean, with 95%
/// confidence, in every row and matchup.
#[derive(Clone, Debug)]
#[must_use]
pub struct Precision {
    table: String,
    column: String,
    row: Option<usize>,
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
            row: None,
            tolerance,
            is_relative: false,
        }
    }

    /// Asks it only of one row.
    pub fn row(self, row: usize) -> Self {
        Self { row: Some(row), ..self }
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
            for row in self.rows(summary)?.filter(|_| worlds > 0) {
                let statistics = summary.statistics(&self.table, row, &self.column);
                let [likely, least] =
                    self.worlds_needed(&statistics.ok_or_else(|| self.unknown())?);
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

    /// The likely number, and the least that it could well be.
    fn worlds_needed(&self, statistics: &Statistics) -> [f64; 2] {
        let (worlds, mean) = (statistics.count() as f64, statistics.mean());
        let (size, square) = (mean.value.abs(), |number: f64| number * number);
        let allowed = |size: f64| self.tolerance * if self.is_relative { size } else { 1.0 };
        match mean.standard_error {
            Some(error) if error > 0.0 => [size, size + 4.0 * error]
                .map(|it| worlds * square(DEVIATIONS * error / allowed(it))),
            _ if self.is_relative && size == 0.0 => {
                [f64::INFINITY, worlds / UNSEEN * square(DEVIATIONS / self.tolerance)]
            }
            _ if self.is_relative => [UNSEEN / self.tolerance, 0.0],
            _ => [UNSEEN * size.max(1.0) / self.tolerance, 0.0],
        }
    }

    fn rows(&self, summary: &Summary) -> Result<Range<usize>, RunError> {
        if !(self.tolerance > 0.0 && self.tolerance.is_finite()) {
            return Err(RunError::BadPrecision(format!("{} is not above 0", self.tolerance)));
        }
        let table = summary.layout().table(&self.table).filter(|table| {
            let column = table.column_named(&self.column);
            let is_number =
                column.is_some_and(|it| it.kind() != ColumnKind::Text && !it.is_parameter());
            is_number && !table.is_varying() && self.row.is_none_or(|row| row < table.rows())
        });
        let rows = table.ok_or_else(|| self.unknown())?.rows();
        Ok(self.row.map_or(0..rows, |row| row..row + 1))
    }

    fn unknown(&self) -> RunError {
        let row = self.row.map(|row| format!(" in row {row}")).unwrap_or_default();
        let (table, column) = (&self.table, &self.column);
        RunError::BadPrecision(format!(
            "{table}.{column}{row} is no result of a fixed table with a mean"
        ))
    }
}
