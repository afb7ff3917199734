//! What a query finds, and the buffer it fills.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use core::ops::Deref;

use worldfan_fixed::Vec2;

use crate::{EntityId, Full};

/// A point of a [`SpatialIndex`](crate::SpatialIndex).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Neighbor {
    /// Where it was when the index was rebuilt.
    pub position: Vec2,
    /// The id it was given with.
    pub id: EntityId,
    pub(crate) slot: u32,
}

impl Neighbor {
    /// How many points came before it in the rebuild: its place in the list they came from.
    #[inline]
    pub fn slot(&self) -> usize {
        self.slot as usize
    }
}

/// A buffer of fixed capacity that each query overwrites. It dereferences to what was found.
#[derive(Clone)]
pub struct Neighbors {
    /// One longer than the capacity: misses and overflow are written there, to spare a branch.
    items: Vec<Neighbor>,
    len: usize,
}

impl Neighbors {
    /// An empty buffer with room for exactly `capacity` points.
    pub fn new(capacity: usize) -> Self {
        Self { items: vec![Neighbor::default(); capacity.saturating_add(1)], len: 0 }
    }

    /// How many points fit.
    #[inline]
    pub fn capacity(&self) -> usize {
        self.items.len() - 1
    }

    /// Lets `fill` write to the storage and say how many points there were to write.
    #[inline(always)]
    pub(crate) fn fill(&mut self, fill: impl FnOnce(&mut [Neighbor]) -> usize) -> Result<(), Full> {
        let needed = fill(&mut self.items);
        self.len = needed.min(self.capacity());
        Full::check(needed, self.capacity())
    }
}

impl Deref for Neighbors {
    type Target = [Neighbor];

    #[inline]
    fn deref(&self) -> &[Neighbor] {
        &self.items[..self.len]
    }
}

impl<'a> IntoIterator for &'a Neighbors {
    type Item = &'a Neighbor;
    type IntoIter = core::slice::Iter<'a, Neighbor>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl fmt::Debug for Neighbors {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self).finish()
    }
}

/// Keeps, of the points it is offered, those with the least keys.
pub(crate) struct Smallest<'a, F> {
    kept: &'a mut [Neighbor],
    key: F,
    offered: usize,
}

impl<'a, K: Ord, F: Fn(&Neighbor) -> K> Smallest<'a, F> {
    pub(crate) fn new(kept: &'a mut [Neighbor], key: F) -> Self {
        Self { kept, key, offered: 0 }
    }

    /// Once `kept` is full it is a heap, with the greatest key first.
    #[inline]
    pub(crate) fn offer(&mut self, point: Neighbor) {
        let room = self.kept.len();
        if self.offered < room {
            self.kept[self.offered] = point;
        } else if room > 0 {
            if self.offered == room {
                (0..room / 2).rev().for_each(|place| self.sift_down(place, self.kept[place]));
            }
            if (self.key)(&point) < (self.key)(&self.kept[0]) {
                self.sift_down(0, point);
            }
        }
        self.offered += 1;
    }

    /// Sorts what was kept, and returns how many were offered.
    pub(crate) fn finish(self) -> usize {
        let len = self.offered.min(self.kept.len());
        self.kept[..len].sort_unstable_by_key(self.key);
        self.offered
    }

    fn sift_down(&mut self, mut place: usize, point: Neighbor) {
        let key = (self.key)(&point);
        loop {
            let children = 2 * place + 1..self.kept.len().min(2 * place + 3);
            match children.map(|child| ((self.key)(&self.kept[child]), child)).max() {
                Some((greatest, child)) if greatest > key => {
                    self.kept[place] = self.kept[child];
                    place = child;
                }
                _ => break,
            }
        }
        self.kept[place] = point;
    }
}
