//! Contiguous ranges of worlds, and the blocks in which they are shared out.

use core::fmt;

use crate::WorldId;

/// Worlds in a block: the unit that is shared out, flushed and encoded.
///
/// Blocks start at multiples of this number whatever the thread count, so stored files do not
/// depend on who played which world.
pub const BLOCK_WORLDS: u64 = 1024;

/// The worlds from `start` up to, but not including, `end`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct WorldRange {
    start: u64,
    end: u64,
}

impl WorldRange {
    /// The range `start..end`, which is empty if `end` is not after `start`.
    pub const fn new(start: WorldId, end: WorldId) -> Self {
        let (start, end) = (start.get(), end.get());
        Self { start, end: if end < start { start } else { end } }
    }

    /// The first `count` worlds.
    pub const fn first(count: u64) -> Self {
        Self { start: 0, end: count }
    }

    /// The first world.
    pub const fn start(self) -> WorldId {
        WorldId::new(self.start)
    }

    /// The world after the last.
    pub const fn end(self) -> WorldId {
        WorldId::new(self.end)
    }

    /// How many worlds there are.
    pub const fn len(self) -> u64 {
        self.end - self.start
    }

    /// Whether there are none.
    pub const fn is_empty(self) -> bool {
        self.start == self.end
    }

    /// Whether `world` is one of them.
    pub const fn contains(self, world: WorldId) -> bool {
        self.start <= world.get() && world.get() < self.end
    }

    /// The worlds in order.
    #[inline]
    pub fn iter(self) -> impl DoubleEndedIterator<Item = WorldId> + Clone {
        (self.start..self.end).map(WorldId::new)
    }

    /// How many blocks the range touches.
    pub const fn block_count(self) -> u64 {
        if self.is_empty() {
            0
        } else {
            self.end.div_ceil(BLOCK_WORLDS) - self.start / BLOCK_WORLDS
        }
    }

    /// The range cut at block boundaries. Only the first and last pieces can be short.
    pub fn blocks(self) -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..self.block_count()).map(move |block| self.between_blocks(block, block + 1))
    }

    /// Share `index` of `count`: contiguous, made of whole blocks, and within one block of every
    /// other share's size. It is empty when the blocks run out, or when `index >= count`.
    pub fn share(self, index: u64, count: u64) -> Self {
        if index >= count {
            return Self { start: self.end, end: self.end };
        }
        let (each, spare) = (self.block_count() / count, self.block_count() % count);
        let blocks_before = |share: u64| share * each + share.min(spare);
        self.between_blocks(blocks_before(index), blocks_before(index + 1))
    }

    fn between_blocks(self, first: u64, end: u64) -> Self {
        let boundary = |block: u64| {
            let world = (self.start / BLOCK_WORLDS + block).saturating_mul(BLOCK_WORLDS);
            world.clamp(self.start, self.end)
        };
        Self { start: boundary(first), end: boundary(end) }
    }
}

impl fmt::Display for WorldRange {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}..{}", self.start, self.end)
    }
}
