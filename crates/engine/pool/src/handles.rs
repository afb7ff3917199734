//! Objects that a worker makes once and resets in place for every world.

use std::ops::{Deref, DerefMut};

/// A fixed number of handles, such as one for each player in a game.
///
/// It dereferences to the handles in use. Those beyond are out of reach until a reset has put
/// them back to a blank, so what an earlier world left in them cannot leak into a later one.
///
/// ```
/// let mut points = worldfan_pool::HandlePool::<u32>::new(4);
/// points.reset(2).unwrap();
/// points[1] += 7;
/// points.reset(3).unwrap();
/// assert_eq!(*points, [0, 0, 0]);
/// assert!(points.reset(5).is_err());
/// ```
#[derive(Debug)]
pub struct HandlePool<T> {
    handles: Vec<T>,
    capacity: usize,
}

/// More was asked of a pool than it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PoolExhausted {
    /// How many the pool holds.
    pub capacity: usize,
}

impl<T: Copy + Default> HandlePool<T> {
    /// Allocates exactly `capacity` handles, none of them in use.
    pub fn new(capacity: usize) -> Self {
        Self { handles: Vec::with_capacity(capacity), capacity }
    }

    /// Puts `count` blank handles in use, without allocating. Beyond the capacity it fails and
    /// changes nothing.
    #[inline]
    pub fn reset(&mut self, count: usize) -> Result<(), PoolExhausted> {
        if count > self.capacity {
            return Err(PoolExhausted { capacity: self.capacity });
        }
        self.handles.clear();
        self.handles.resize(count, T::default());
        Ok(())
    }

    /// How many handles the pool holds.
    pub fn capacity(&self) -> usize {
        self.capacity
    }
}

impl<T> Deref for HandlePool<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.handles
    }
}

impl<T> DerefMut for HandlePool<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.handles
    }
}

impl std::fmt::Display for PoolExhausted {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "the pool holds only {}", self.capacity)
    }
}

impl std::error::Error for PoolExhausted {}
