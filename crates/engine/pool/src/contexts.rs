//! Contexts that are made once and played in again and again.

use crate::PoolExhausted;

/// A fixed number of contexts. It does not clear them: a model's `reset` does.
///
/// ```
/// let mut pool = worldfan_pool::ContextPool::new(1, || vec![0_u8; 64]);
/// let context = pool.rent().unwrap();
/// assert!(pool.rent().is_err());
/// pool.give_back(context).unwrap();
/// ```
#[derive(Debug)]
pub struct ContextPool<C> {
    idle: Vec<C>,
    capacity: usize,
}

impl<C> ContextPool<C> {
    /// Makes exactly `capacity` contexts.
    pub fn new(capacity: usize, make: impl FnMut() -> C) -> Self {
        Self { idle: std::iter::repeat_with(make).take(capacity).collect(), capacity }
    }

    /// Takes the context that was given back last, or fails if all are out.
    pub fn rent(&mut self) -> Result<C, PoolExhausted> {
        self.idle.pop().ok_or(PoolExhausted { capacity: self.capacity })
    }

    /// Puts a context back, without allocating. A full pool returns it as the error.
    pub fn give_back(&mut self, context: C) -> Result<(), C> {
        if self.idle.len() == self.capacity {
            return Err(context);
        }
        self.idle.push(context);
        Ok(())
    }

    /// How many contexts the pool holds when none is out.
    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// How many can be rented now.
    pub fn available(&self) -> usize {
        self.idle.len()
    }
}
