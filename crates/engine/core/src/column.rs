//! A table's value columns, and what their integers stand for.

use std::ops::{Range, RangeInclusive};

/// A column whose values differ from world to world.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    pub(crate) name: String,
    pub(crate) kind: ColumnKind,
    pub(crate) histogram: Option<RangeInclusive<i32>>,
    pub(crate) texts: Vec<String>,
    pub(crate) offset: usize,
    pub(crate) is_parameter: bool,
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
    /// Any `i64`, as two values: its low 32 bits and then its high ones.
    Integer64,
    /// A finite `f64`, as two values: the low 32 of its bits and then the high ones.
    Float,
}

impl ColumnKind {
    /// How many of a world's values one cell takes.
    pub const fn width(self) -> usize {
        if matches!(self, Self::Integer64 | Self::Float) { 2 } else { 1 }
    }
}

impl Column {
    pub(crate) fn new(name: &str, kind: ColumnKind) -> Self {
        let (histogram, texts) = (None, Vec::new());
        Self { name: name.into(), kind, histogram, texts, offset: 0, is_parameter: false }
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

    /// Where its cell is among a row's values.
    pub fn value_range(&self) -> Range<usize> {
        self.offset..self.offset + self.kind.width()
    }

    /// Whether it holds a [`Sweep`](crate::Sweep)'s setting, and not a result.
    pub fn is_parameter(&self) -> bool {
        self.is_parameter
    }
}
