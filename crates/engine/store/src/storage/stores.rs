//! The two strategies, behind one trait.

use std::iter::repeat_with;

use worldfan_core::{BLOCK_WORLDS, WorldRange};

use super::block::Pools;
use crate::shape::BlockSize;
use crate::{Block, BlockWriter, Shape, StoreError, check_memory};

/// Where workers put outcomes. Both strategies make the same blocks; they differ in how long
/// they keep them.
pub trait OutcomeStore: Send {
    /// Divides the store among its workers. No two parts share any memory.
    fn parts(&mut self) -> Vec<Part<'_>>;

    /// Whether the store spans one matchup's worlds. If so, worker `w` of `n` must write
    /// `worlds.share(w, n)`, and all should finish a matchup before any starts the next.
    fn spans_matchup(&self) -> bool;

    /// The blocks that it holds now, worker by worker and so in world order.
    fn blocks(&self) -> Vec<&Block>;

    /// How many arrays of column memory it has allocated.
    fn fresh_allocations(&self) -> u64;
}

/// Strategy A: one store spanning every world of a matchup, each worker writing its own rows.
/// The next matchup overwrites it.
#[derive(Debug)]
pub struct SharedStore {
    worlds: WorldRange,
    /// The most row groups that any matchup cuts a block of worlds into.
    cuts: u64,
    blocks: Vec<Option<Block>>,
    pools: Vec<Pools>,
}

/// Strategy B: a private block for each worker, which it flushes before it starts the next.
#[derive(Debug)]
pub struct PerWorkerStore {
    workers: Vec<(Option<Block>, Pools)>,
}

/// What one worker may write of a store.
#[derive(Debug)]
pub struct Part<'a> {
    /// The worlds that `slots` span, or `None` if there is one slot for any block.
    share: Option<WorldRange>,
    slots: &'a mut [Option<Block>],
    pools: &'a mut Pools,
}

impl SharedStore {
    /// A store for `worlds` of any one of `shapes`. It fails if they would not fit in memory.
    pub fn new(shapes: &[Shape], worlds: WorldRange, workers: usize) -> Result<Self, StoreError> {
        let size = BlockSize::largest(shapes);
        let block_bytes = size.bytes() + size_of::<Option<Block>>() as u64;
        let cuts =
            BLOCK_WORLDS / shapes.iter().map(Shape::group_worlds).fold(BLOCK_WORLDS, u64::min);
        // The last block of worlds may be short, and then does not fill all its slots.
        let filled = worlds.len().div_ceil(BLOCK_WORLDS / cuts).max(worlds.block_count());
        check_memory(block_bytes.saturating_mul(filled))?;
        Ok(Self {
            worlds,
            cuts,
            blocks: repeat_with(|| None).take((worlds.block_count() * cuts) as usize).collect(),
            pools: repeat_with(|| Pools::new(size)).take(workers).collect(),
        })
    }
}

impl OutcomeStore for SharedStore {
    fn parts(&mut self) -> Vec<Part<'_>> {
        let (workers, mut rest) = (self.pools.len() as u64, self.blocks.as_mut_slice());
        let mut parts = Vec::new();
        for (worker, pools) in (0..).zip(&mut self.pools) {
            let share = self.worlds.share(worker, workers);
            let slots;
            (slots, rest) = rest.split_at_mut((share.block_count() * self.cuts) as usize);
            parts.push(Part { share: Some(share), slots, pools });
        }
        parts
    }

    fn spans_matchup(&self) -> bool {
        true
    }

    fn blocks(&self) -> Vec<&Block> {
        self.blocks.iter().flatten().collect()
    }

    fn fresh_allocations(&self) -> u64 {
        self.pools.iter().map(Pools::fresh_allocations).sum()
    }
}

impl PerWorkerStore {
    /// A store for any worlds of `shapes`. It fails if a block each would not fit in memory.
    pub fn new(shapes: &[Shape], workers: usize) -> Result<Self, StoreError> {
        let size = BlockSize::largest(shapes);
        check_memory(size.bytes().saturating_mul(workers as u64))?;
        Ok(Self { workers: repeat_with(|| (None, Pools::new(size))).take(workers).collect() })
    }
}

impl OutcomeStore for PerWorkerStore {
    fn parts(&mut self) -> Vec<Part<'_>> {
        let workers = self.workers.iter_mut();
        workers
            .map(|(slot, pools)| Part { share: None, slots: std::slice::from_mut(slot), pools })
            .collect()
    }

    fn spans_matchup(&self) -> bool {
        false
    }

    fn blocks(&self) -> Vec<&Block> {
        self.workers.iter().filter_map(|(slot, _)| slot.as_ref()).collect()
    }

    fn fresh_allocations(&self) -> u64 {
        self.workers.iter().map(|(_, pools)| pools.fresh_allocations()).sum()
    }
}

impl Part<'_> {
    /// Starts on `worlds`, which must lie within one of [`Shape::groups`], in the memory of the
    /// block that they replace.
    pub fn start_block(
        &mut self,
        shape: &Shape,
        worlds: WorldRange,
    ) -> Result<BlockWriter<'_>, StoreError> {
        let share = self.share.unwrap_or(worlds);
        if shape.groups(worlds).take(2).count() != 1
            || !share.contains(worlds.start())
            || worlds.end() > share.end()
        {
            return Err(StoreError::NotOwnBlock(worlds));
        }
        let size = shape.group_worlds();
        let slot = (worlds.start().get() / size - share.start().get() / size) as usize;
        let slot = self.slots.get_mut(slot).ok_or(StoreError::NotOwnBlock(worlds))?;
        BlockWriter::new(shape, worlds, self.pools, slot)
    }

    /// Frees its blocks on this thread. Left to the store, every worker's are freed one by one.
    pub fn free(self) {
        self.slots.fill_with(|| None);
    }
}
