//! One block of worlds, turned from rows into columns.

use std::iter::repeat_n;
use std::sync::Arc;

use arrow_array::{
    ArrayRef, BooleanArray, Float64Array, Int32Array, Int64Array, RecordBatch, StringArray,
};
use arrow_buffer::{BooleanBuffer, Buffer, ScalarBuffer};
use fearless_simd::Level;
use worldfan_core::{BLOCK_WORLDS, ColumnKind, WorldId, WorldRange};
use worldfan_pool::ArrayPool;

use crate::shape::{BlockSize, Placement, boolean_columns, decimal_scale};
use crate::transpose::transpose;
use crate::{Shape, StoreError};

/// One worker's column memory.
#[derive(Debug)]
pub(crate) struct Pools {
    integers: ArrayPool<i32>,
    words: ArrayPool<u64>,
    /// Every block is rented at the largest matchup's size, so that any can follow any other.
    size: BlockSize,
    level: Level,
}

/// A block that is being filled.
#[derive(Debug)]
pub struct BlockWriter<'a> {
    shape: Shape,
    worlds: WorldRange,
    placements: Vec<Placement>,
    integers: Vec<i32>,
    words: Vec<u64>,
    /// For each world. The others' integers are still an earlier block's.
    is_put: [bool; BLOCK_WORLDS as usize],
    level: Level,
    slot: &'a mut Option<Block>,
}

/// The outcomes of one block of one matchup, as columns.
#[derive(Debug)]
pub struct Block {
    shape: Shape,
    worlds: WorldRange,
    placements: Vec<Placement>,
    integers: Buffer,
    words: Buffer,
}

/// A value column of a block.
pub(crate) enum Values<'a> {
    Integers(ScalarBuffer<i32>),
    /// With what they are divided by.
    Decimals(ScalarBuffer<i32>, f64),
    /// Positions in a list.
    Texts(ScalarBuffer<i32>, &'a [String]),
    Booleans(BooleanBuffer),
}

impl Pools {
    pub(crate) fn new(size: BlockSize) -> Self {
        Self { integers: ArrayPool::new(1), words: ArrayPool::new(1), size, level: Level::new() }
    }

    pub(crate) fn fresh_allocations(&self) -> u64 {
        self.integers.fresh_allocations() + self.words.fresh_allocations()
    }

    /// Gives the block's integers as they are, since clearing them costs as much as filling them.
    /// Memory that a batch still refers to stays with that batch.
    fn recycle(&mut self, block: Block) -> Option<Vec<i32>> {
        if let Ok(words) = block.words.into_vec() {
            self.words.give_back(words);
        }
        block.integers.into_vec().ok()
    }
}

impl<'a> BlockWriter<'a> {
    /// Starts a block that will replace the one in `slot`, in the same memory.
    pub(crate) fn new(
        shape: &Shape,
        worlds: WorldRange,
        pools: &mut Pools,
        slot: &'a mut Option<Block>,
    ) -> Result<Self, StoreError> {
        let size = pools.size.max(shape.block_size());
        let recycled = slot.take().and_then(|block| pools.recycle(block));
        let integers = match recycled.filter(|it| it.len() as u64 >= size.integers) {
            Some(integers) => integers,
            None => rent(&mut pools.integers, size.integers)?,
        };
        Ok(Self {
            shape: shape.clone(),
            worlds,
            placements: shape.placements(&integers),
            integers,
            words: rent(&mut pools.words, size.words)?,
            is_put: [false; _],
            level: pools.level,
            slot,
        })
    }

    /// Takes one world's outcome, without allocating. Worlds may come in any order; one that
    /// never comes is all zeros. In a boolean column, anything but 0 is true; in a text column,
    /// a position beyond the list stands for the last text.
    ///
    /// # Panics
    /// If `world` is not of this block, or `values` is not as long as the layout says.
    pub fn put(&mut self, world: WorldId, values: &[i32]) {
        let layout = self.shape.layout();
        assert!(self.worlds.contains(world), "world {world} is not in the block {}", self.worlds);
        assert_eq!(values.len(), layout.value_count(), "the outcome does not fit its layout");
        let position = (world.get() - self.worlds.start().get()) as usize;
        self.is_put[position] = true;
        for (table, placement) in layout.tables().iter().zip(&self.placements) {
            let first = placement.first_integer + position * table.rows();
            transpose(
                self.level,
                &values[table.value_range()],
                table.columns().len(),
                &mut self.integers[first..],
                placement.integer_stride,
            );
        }
    }

    /// Hands the block to its store.
    pub fn finish(mut self) -> &'a Block {
        self.clear_missing_worlds();
        for (table, placement) in self.shape.layout().tables().iter().zip(&self.placements) {
            let cells = table.rows() * self.worlds.len() as usize;
            let bitmaps = self.words[placement.first_word..].chunks_mut(placement.word_stride);
            for (column, bitmap) in boolean_columns(table).zip(bitmaps) {
                let first = placement.first_integer + column * placement.integer_stride;
                pack_bits(&self.integers[first..][..cells], bitmap);
            }
        }
        self.slot.insert(Block {
            shape: self.shape,
            worlds: self.worlds,
            placements: self.placements,
            integers: Buffer::from_vec(self.integers),
            words: Buffer::from_vec(self.words),
        })
    }

    fn clear_missing_worlds(&mut self) {
        for position in (0..self.worlds.len() as usize).filter(|&it| !self.is_put[it]) {
            for (table, placement) in self.shape.layout().tables().iter().zip(&self.placements) {
                let first = placement.first_integer + position * table.rows();
                let columns = self.integers[first..].chunks_mut(placement.integer_stride);
                columns.take(table.columns().len()).for_each(|it| it[..table.rows()].fill(0));
            }
        }
    }
}

impl Block {
    /// The block's matchup and layout.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// The block's worlds.
    pub fn worlds(&self) -> WorldRange {
        self.worlds
    }

    /// The layout's table number `table`, in world order: the matchup, `world`, the labels and
    /// the values.
    ///
    /// The integer and boolean columns are the block's own memory, not a copy. A batch may outlive
    /// the block: it then keeps that memory, and the store allocates anew.
    pub fn batch(&self, table: usize) -> Result<RecordBatch, StoreError> {
        let declared = self.shape.table(table)?;
        let cells = declared.rows() * self.worlds.len() as usize;
        let worlds = self.worlds.iter().flat_map(|id| repeat_n(id.get() as i64, declared.rows()));
        let mut columns: Vec<ArrayRef> = vec![
            Arc::new(StringArray::from_iter_values(repeat_n(self.shape.matchup(), cells))),
            Arc::new(Int64Array::from_iter_values(worlds)),
        ];
        for label in declared.labels() {
            let texts = (0..cells).map(|cell| &label.texts()[cell % declared.rows()]);
            columns.push(Arc::new(StringArray::from_iter_values(texts)));
        }
        columns.extend(self.values(table).map(|values| match values {
            Values::Integers(integers) => Arc::new(Int32Array::new(integers, None)) as ArrayRef,
            Values::Decimals(integers, scale) => {
                let numbers = integers.iter().map(|&value| f64::from(value) / scale);
                Arc::new(Float64Array::from_iter_values(numbers))
            }
            Values::Texts(positions, texts) => {
                let chosen = positions.iter().map(|&value| &texts[text_position(value, texts)]);
                Arc::new(StringArray::from_iter_values(chosen))
            }
            Values::Booleans(booleans) => Arc::new(BooleanArray::new(booleans, None)),
        }));
        RecordBatch::try_new(Arc::new(self.shape.schema(declared)), columns)
            .map_err(StoreError::arrow)
    }

    pub(crate) fn values(&self, table: usize) -> impl Iterator<Item = Values<'_>> {
        let (placement, table) = (self.placements[table], &self.shape.layout().tables()[table]);
        let cells = table.rows() * self.worlds.len() as usize;
        let mut next_word = placement.first_word;
        table.columns().iter().enumerate().map(move |(index, column)| {
            let first = placement.first_integer + index * placement.integer_stride;
            let integers = || ScalarBuffer::new(self.integers.clone(), first, cells);
            match column.kind() {
                ColumnKind::Boolean => {
                    let bitmap = self.words.slice(next_word * 8);
                    next_word += placement.word_stride;
                    Values::Booleans(BooleanBuffer::new(bitmap, 0, cells))
                }
                ColumnKind::Decimal(places) => Values::Decimals(integers(), decimal_scale(places)),
                ColumnKind::Text => Values::Texts(integers(), column.texts()),
                _ => Values::Integers(integers()),
            }
        })
    }
}

pub(crate) fn text_position(value: i32, texts: &[String]) -> usize {
    (value as usize).min(texts.len() - 1)
}

fn rent<T: Copy + Default>(pool: &mut ArrayPool<T>, length: u64) -> Result<Vec<T>, StoreError> {
    let length = usize::try_from(length).map_err(|_| StoreError::OutOfMemory)?;
    pool.rent(length).map_err(|_| StoreError::OutOfMemory)
}

fn pack_bits(values: &[i32], bitmap: &mut [u64]) {
    for (word, values) in bitmap.iter_mut().zip(values.chunks(64)) {
        let bits = values.iter().rev().fold(0, |bits, &value| bits << 1 | u64::from(value != 0));
        *word = bits.to_le();
    }
}
