//! A table's value columns, and what their integers stand for.

use std::ops::RangeInclusive;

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
    pub(crate) fn new(name: &str, kind: ColumnKind) -> Self {
        Self { name: name.into(), kind, histogram: None, texts: Vec::new() }
    }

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
}
