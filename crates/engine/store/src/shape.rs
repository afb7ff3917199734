//! A matchup's name and layout, and where its columns lie in a block.

use std::sync::Arc;

use arrow_schema::{DataType, Field, Schema};
use worldfan_core::{BLOCK_WORLDS, Column, ColumnKind, Layout, Table, WorldId, WorldRange};

use crate::StoreError;

/// The integers in a cache line. Columns are padded by one, or they would lie a power of two apart
/// and evict each other.
const LINE_INTEGERS: usize = 16;

/// The most values that are held and encoded at once, unless one world has more. It is part of
/// the stored format.
const GROUP_VALUES_MAX: u64 = 1 << 23;

/// A matchup's name and layout. It is cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape(Arc<(String, Layout)>);

/// Where one table's columns are in a block's arrays.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Placement {
    pub(crate) first_integer: usize,
    pub(crate) integer_stride: usize,
    pub(crate) first_word: usize,
    pub(crate) word_stride: usize,
}

/// The lengths of a block's arrays: every value as an integer, and the booleans again as bits.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct BlockSize {
    pub(crate) integers: u64,
    pub(crate) words: u64,
}

impl Shape {
    /// Joins a matchup's name to its layout.
    pub fn new(matchup: &str, layout: Layout) -> Self {
        Self(Arc::new((matchup.into(), layout)))
    }

    /// The matchup's name.
    pub fn matchup(&self) -> &str {
        &self.0.0
    }

    /// The layout.
    pub fn layout(&self) -> &Layout {
        &self.0.1
    }

    /// Whether the two have the same tables and columns. Rows and label texts may differ.
    pub fn has_columns_of(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.layout().tables(), other.layout().tables());
        ours.len() == theirs.len()
            && ours.iter().zip(theirs).all(|(ours, theirs)| {
                let meanings = |table| Table::columns(table).iter().map(meaning);
                ours.name() == theirs.name()
                    && self.schema(ours) == other.schema(theirs)
                    && meanings(ours).eq(meanings(theirs))
            })
    }

    /// The worlds of one [`Block`](crate::Block), and so of one row group: [`BLOCK_WORLDS`],
    /// halved until their values fit in 32 MiB.
    pub fn group_worlds(&self) -> u64 {
        let fitting = GROUP_VALUES_MAX / self.layout().value_count() as u64;
        1 << fitting.clamp(1, BLOCK_WORLDS).ilog2()
    }

    /// `worlds`, cut at the multiples of [`group_worlds`](Self::group_worlds).
    pub fn groups(&self, worlds: WorldRange) -> impl Iterator<Item = WorldRange> + use<> {
        let size = self.group_worlds();
        let edge = move |group: u64| {
            WorldId::new(group.saturating_mul(size)).clamp(worlds.start(), worlds.end())
        };
        let end = if worlds.is_empty() { 0 } else { worlds.end().get().div_ceil(size) };
        (worlds.start().get() / size..end)
            .map(move |group| WorldRange::new(edge(group), edge(group + 1)))
    }

    /// The bytes of column memory that [`BLOCK_WORLDS`] worlds take.
    pub fn block_bytes(&self) -> u64 {
        self.group_bytes() * (BLOCK_WORLDS / self.group_worlds())
    }

    /// The bytes of column memory that one of its [`groups`](Self::groups) takes.
    pub fn group_bytes(&self) -> u64 {
        self.block_size().bytes()
    }

    pub(crate) fn table(&self, index: usize) -> Result<&Table, StoreError> {
        let missing = || StoreError::Mismatch(format!("the layout has no table number {index}"));
        self.layout().tables().get(index).ok_or_else(missing)
    }

    /// The stored columns: the matchup, `world`, the labels and the values.
    pub(crate) fn schema(&self, table: &Table) -> Schema {
        let ids = [(self.layout().matchup_column(), DataType::Utf8), ("world", DataType::Int64)];
        let labels = table.labels().iter().map(|label| (label.name(), DataType::Utf8));
        let values = table.columns().iter().map(|column| match column.kind() {
            ColumnKind::Boolean => (column.name(), DataType::Boolean),
            ColumnKind::Decimal(_) => (column.name(), DataType::Float64),
            ColumnKind::Text => (column.name(), DataType::Utf8),
            _ => (column.name(), DataType::Int32),
        });
        let fields = ids.into_iter().chain(labels).chain(values);
        Schema::new(fields.map(|(name, kind)| Field::new(name, kind, false)).collect::<Vec<_>>())
    }

    /// Counted in 64 bits, so that it can be refused where `usize` is too small for it.
    pub(crate) fn block_size(&self) -> BlockSize {
        // The first column starts at a cache line, wherever the array does.
        let mut size = BlockSize { integers: LINE_INTEGERS as u64, words: 0 };
        for table in self.layout().tables() {
            let cells = table.rows() as u64 * self.group_worlds();
            size.integers += (cells + LINE_INTEGERS as u64) * table.columns().len() as u64;
            size.words += cells.div_ceil(64) * boolean_columns(table).count() as u64;
        }
        size
    }

    pub(crate) fn placements(&self, integers: &[i32]) -> Vec<Placement> {
        let before_line = (integers.as_ptr().addr() / size_of::<i32>()).wrapping_neg();
        let (mut first_integer, mut first_word) = (before_line % LINE_INTEGERS, 0);
        let place = |table: &Table| {
            let cells = table.rows() * self.group_worlds() as usize;
            let (integer_stride, word_stride) = (cells + LINE_INTEGERS, cells.div_ceil(64));
            let placement = Placement { first_integer, integer_stride, first_word, word_stride };
            first_integer += integer_stride * table.columns().len();
            first_word += word_stride * boolean_columns(table).count();
            placement
        };
        self.layout().tables().iter().map(place).collect()
    }
}

impl BlockSize {
    pub(crate) fn largest(shapes: &[Shape]) -> Self {
        shapes.iter().map(Shape::block_size).fold(Self::default(), Self::max)
    }

    pub(crate) fn max(self, other: Self) -> Self {
        Self { integers: self.integers.max(other.integers), words: self.words.max(other.words) }
    }

    pub(crate) fn bytes(self) -> u64 {
        self.integers * 4 + self.words * 8
    }
}

fn meaning(column: &Column) -> (ColumnKind, &[String]) {
    (column.kind(), column.texts())
}

/// What a decimal column's integers are divided by. It is exact, and so the quotient is the same
/// on every processor.
pub(crate) fn decimal_scale(places: u8) -> f64 {
    10_u32.pow(places.into()).into()
}

/// The positions of a table's boolean columns among its value columns.
pub(crate) fn boolean_columns(table: &Table) -> impl Iterator<Item = usize> {
    (0..table.columns().len()).filter(|&index| table.columns()[index].kind() == ColumnKind::Boolean)
}
