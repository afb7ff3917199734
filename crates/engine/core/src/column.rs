//! A table's value columns, and what their integers stand for.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use crate::LayoutError;

pub(crate) const HISTOGRAM_BINS_MAX: i64 = 1 << 16;
/// With more, an `i32` could not hold the number 1.
pub(crate) const DECIMAL_PLACES_MAX: u8 = 9;

/// A column whose values differ from world to world.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    pub(crate) name: String,
    pub(crate) kind: ColumnKind,
    pub(crate) histogram: Option<RangeInclusive<i32>>,
    pub(crate) texts: Vec<String>,
}

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ColumnKind {
    /// Any `i32`.
    Integer,
    /// 0 for false or 1 for true, and nothing else.
    Boolean,
    /// A number with this many decimal places, without its point. It is stored as a float.
    Decimal(u8),
    /// A position in [`Column::texts`], and nothing else. It is stored as that text.
    Text,
}

impl Column {
    /// The column's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it holds.
    pub fn kind(&self) -> ColumnKind {
        self.kind
    }

    /// The values that its histogram counts, if it has one.
    pub fn histogram_range(&self) -> Option<RangeInclusive<i32>> {
        self.histogram.clone()
    }

    /// The texts that a text column chooses from. Other columns have none.
    pub fn texts(&self) -> &[String] {
        &self.texts
    }

    pub(crate) fn check(&self) -> Result<(), LayoutError> {
        let bins =
            |range: &RangeInclusive<i32>| i64::from(*range.end()) - i64::from(*range.start()) + 1;
        let distinct_texts = BTreeSet::from_iter(&self.texts).len();
        let fault = match self.kind {
            _ if !(1..=HISTOGRAM_BINS_MAX).contains(&self.histogram.as_ref().map_or(1, bins)) => {
                LayoutError::HistogramRange
            }
            ColumnKind::Decimal(places) if places > DECIMAL_PLACES_MAX => {
                LayoutError::DecimalPlaces
            }
            ColumnKind::Text if distinct_texts < self.texts.len().max(1) => LayoutError::Texts,
            _ => return Ok(()),
        };
        Err(fault(self.name.clone()))
    }
}
