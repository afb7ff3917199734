//! Short-lived memory of varying size, from an arena that never grows.

use std::alloc::Layout;

use bumpalo::Bump;

use crate::PoolExhausted;

/// A `bumpalo` arena of an exact size, allocated once. Padding for alignment counts as use.
///
/// ```
/// let mut scratch = worldfan_pool::Scratch::new(1024);
/// let distances = scratch.slice(100, 0_u32).unwrap();
/// distances[3] = 9;
/// assert!(scratch.slice(200, 0_u32).is_err());
/// scratch.reset();
/// assert_eq!((scratch.used(), scratch.peak()), (0, 400));
/// ```
#[derive(Debug)]
pub struct Scratch {
    arena: Bump,
    capacity: usize,
    peak: usize,
}

impl Scratch {
    /// Allocates `capacity` bytes.
    pub fn new(capacity: usize) -> Self {
        let arena = Bump::with_capacity(capacity);
        // Exactly what it has: bumpalo ignores a limit that it has already passed.
        arena.set_allocation_limit(Some(arena.allocated_bytes()));
        let mut scratch = Self { arena, capacity, peak: 0 };
        scratch.rewind();
        scratch
    }

    /// `length` copies of `value`. Beyond the capacity it fails and changes nothing.
    #[inline]
    pub fn slice<T: Copy>(&self, length: usize, value: T) -> Result<&mut [T], PoolExhausted> {
        self.arena
            .try_alloc_slice_fill_copy(length, value)
            .map_err(|_| PoolExhausted { capacity: self.capacity })
    }

    /// The arena, for `bumpalo`'s collections. Those panic beyond the capacity unless their
    /// `try_` methods are used.
    #[inline]
    pub fn arena(&self) -> &Bump {
        &self.arena
    }

    /// Frees everything for the next step, and keeps the memory.
    #[inline]
    pub fn reset(&mut self) {
        self.peak = self.peak();
        self.rewind();
    }

    /// How many bytes it holds.
    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// How many bytes are taken now.
    #[inline]
    pub fn used(&self) -> usize {
        self.capacity.saturating_sub(self.arena.chunk_capacity())
    }

    /// The most bytes that were taken at any [`reset`](Self::reset), or now. A collection that
    /// is dropped before then may have given its bytes back unseen.
    #[inline]
    pub fn peak(&self) -> usize {
        self.peak.max(self.used())
    }

    /// Takes what bumpalo added by rounding up, so that its version cannot decide what fits.
    #[inline]
    fn rewind(&mut self) {
        self.arena.reset();
        let surplus = self.arena.chunk_capacity().saturating_sub(self.capacity);
        if let Ok(surplus) = Layout::array::<u8>(surplus) {
            self.arena.alloc_layout(surplus);
        }
    }
}
