//! A pool of entities in spawn order.

use alloc::collections::TryReserveError;
use alloc::vec::Vec;

use crate::{EntityId, Full};

/// Entities in spawn order, which is the order of their ids, with no gaps.
///
/// A *slot* is a place in [`ids`](Self::ids) and [`values`](Self::values). It holds until the
/// next despawn; an id holds for life. Pools are equal when they have the same
/// entities and the same next id, whatever their capacity.
#[derive(Debug)]
pub struct Entities<T> {
    ids: Vec<EntityId>,
    values: Vec<T>,
    /// Kept apart, so that the allocator's rounding cannot decide what fits.
    capacity: usize,
    next_id: u32,
}

impl<T> Entities<T> {
    /// An empty pool with room for exactly `capacity` entities.
    pub fn new(capacity: usize) -> Self {
        let (ids, values) = (Vec::with_capacity(capacity), Vec::with_capacity(capacity));
        Self { ids, values, capacity, next_id: 0 }
    }

    /// Makes the pool equal to a new one, with ids from 0 again, and keeps its memory.
    pub fn reset(&mut self) {
        self.ids.clear();
        self.values.clear();
        self.next_id = 0;
    }

    /// Raises the capacity to at least `capacity`. This allocates: call it between ticks.
    pub fn grow_to(&mut self, capacity: usize) -> Result<(), TryReserveError> {
        if capacity > self.capacity {
            self.ids.try_reserve_exact(capacity - self.len())?;
            self.values.try_reserve_exact(capacity - self.len())?;
            self.capacity = capacity;
        }
        Ok(())
    }

    /// Adds an entity after all others. A full pool refuses, and uses up no id.
    #[inline]
    pub fn spawn(&mut self, value: T) -> Result<EntityId, Full> {
        Full::check(self.len() + 1, self.capacity)?;
        let id = self.next_id();
        self.next_id = self.next_id.checked_add(1).ok_or(Full::Ids)?;
        self.ids.push(id);
        self.values.push(value);
        Ok(id)
    }

    /// Despawns those for which `keep` is false, in one pass that visits each entity once, oldest
    /// first, and keeps the order. Returns how many left.
    pub fn retain(&mut self, mut keep: impl FnMut(EntityId, &mut T) -> bool) -> usize {
        let (mut visited, mut kept) = (0, 0);
        self.values.retain_mut(|value| {
            let id = self.ids[visited];
            let stays = keep(id, value);
            self.ids[kept] = id;
            visited += 1;
            kept += usize::from(stays);
            stays
        });
        self.ids.truncate(kept);
        visited - kept
    }

    /// Despawns the entities at `slots`, which ascend, and keeps the order. It moves the others in
    /// runs, which is faster than [`retain`](Self::retain) when few leave.
    ///
    /// Returns how many left: a slot that is not in use, or not above the last one that was
    /// despawned, is passed over.
    pub fn despawn_slots(&mut self, slots: &[usize]) -> usize
    where
        T: Copy,
    {
        let (len, mut visited, mut kept) = (self.len(), 0, 0);
        for &end in slots.iter().filter(|&&slot| slot < len).chain([&len]) {
            if end >= visited {
                if kept < visited {
                    self.ids.copy_within(visited..end, kept);
                    self.values.copy_within(visited..end, kept);
                }
                (visited, kept) = (end + 1, kept + end - visited);
            }
        }
        self.ids.truncate(kept);
        self.values.truncate(kept);
        len - kept
    }

    /// Becomes equal to `source`, without allocating. With too little room it changes nothing.
    pub fn copy_from(&mut self, source: &Self) -> Result<(), Full>
    where
        T: Copy,
    {
        Full::check(source.len(), self.capacity)?;
        self.reset();
        self.ids.extend_from_slice(&source.ids);
        self.values.extend_from_slice(&source.values);
        self.next_id = source.next_id;
        Ok(())
    }

    /// How many entities are alive.
    #[inline]
    pub fn len(&self) -> usize {
        self.values.len()
    }

    /// Whether none is alive.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    /// How many can be alive at once.
    #[inline]
    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// The id of the next spawn. It is state: digest it.
    #[inline]
    pub fn next_id(&self) -> EntityId {
        EntityId::from_bits(self.next_id)
    }

    /// The ids, ascending.
    #[inline]
    pub fn ids(&self) -> &[EntityId] {
        &self.ids
    }

    /// The entities, by slot.
    #[inline]
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// The entities, by slot, to change in place.
    #[inline]
    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.values
    }

    /// Each entity with its id, oldest first.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (EntityId, &T)> + Clone {
        self.ids.iter().copied().zip(&self.values)
    }

    /// Each entity with its id, oldest first, to change in place.
    #[inline]
    pub fn iter_mut(&mut self) -> impl ExactSizeIterator<Item = (EntityId, &mut T)> {
        self.ids.iter().copied().zip(&mut self.values)
    }

    /// The slot of a live entity, by binary search.
    #[inline]
    pub fn slot(&self, id: EntityId) -> Option<usize> {
        self.ids.binary_search(&id).ok()
    }

    /// The entity, if it is alive.
    #[inline]
    pub fn get(&self, id: EntityId) -> Option<&T> {
        self.values.get(self.slot(id)?)
    }

    /// The entity, if it is alive, to change in place.
    #[inline]
    pub fn get_mut(&mut self, id: EntityId) -> Option<&mut T> {
        self.slot(id).and_then(|slot| self.values.get_mut(slot))
    }
}

/// A clone has the same capacity, which a derived one would lose.
impl<T: Clone> Clone for Entities<T> {
    fn clone(&self) -> Self {
        let mut clone = Self::new(self.capacity);
        clone.clone_from(self);
        clone
    }

    /// Keeps its own memory and capacity, unless `source` has more.
    fn clone_from(&mut self, source: &Self) {
        self.reset();
        self.ids.reserve_exact(source.capacity);
        self.values.reserve_exact(source.capacity);
        self.ids.extend_from_slice(&source.ids);
        self.values.extend_from_slice(&source.values);
        (self.capacity, self.next_id) = (self.capacity.max(source.capacity), source.next_id);
    }
}

impl<T: PartialEq> PartialEq for Entities<T> {
    fn eq(&self, other: &Self) -> bool {
        self.next_id == other.next_id && self.ids == other.ids && self.values == other.values
    }
}

impl<T: Eq> Eq for Entities<T> {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_run_out_rather_than_wrap() {
        let mut pool = Entities { next_id: u32::MAX - 1, ..Entities::new(2) };
        assert_eq!(pool.spawn(()), Ok(EntityId::from_bits(u32::MAX - 1)));
        assert_eq!(pool.spawn(()), Err(Full::Ids));
        assert_eq!(pool.len(), 1);
    }
}
