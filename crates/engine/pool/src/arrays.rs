//! Arrays that are rented, cleared, and given back.

use std::collections::TryReserveError;

/// Keeps up to a fixed number of idle arrays of one type: integers, booleans or floats.
///
/// Arrays are plain `Vec`s, so they can become Arrow buffers and come back without a copy.
#[derive(Debug)]
pub struct ArrayPool<T> {
    idle: Vec<Vec<T>>,
    capacity: usize,
    fresh_allocations: u64,
}

impl<T: Copy + Default> ArrayPool<T> {
    /// An empty pool that keeps up to `capacity` arrays.
    pub fn new(capacity: usize) -> Self {
        Self { idle: Vec::with_capacity(capacity), capacity, fresh_allocations: 0 }
    }

    /// An array of exactly `length` zeros, in the smallest idle memory that is large enough.
    /// Without any it allocates, and fails only if the allocator does.
    pub fn rent(&mut self, length: usize) -> Result<Vec<T>, TryReserveError> {
        if length == 0 {
            return Ok(Vec::new());
        }
        let mut array = match self.smallest_holding(length) {
            Some(index) => self.idle.swap_remove(index),
            None => {
                let mut array = Vec::new();
                array.try_reserve_exact(length)?;
                self.fresh_allocations += 1;
                array
            }
        };
        array.clear();
        array.resize(length, T::default());
        Ok(array)
    }

    /// Keeps `array` for a later [`rent`](Self::rent). A full pool frees the smallest of its
    /// arrays and this one, so it settles on memory that serves every request.
    pub fn give_back(&mut self, array: Vec<T>) {
        if array.capacity() == 0 {
            return;
        }
        if self.idle.len() < self.capacity {
            self.idle.push(array);
        } else if let Some(smallest) = self.smallest_holding(0)
            && self.idle[smallest].capacity() < array.capacity()
        {
            self.idle[smallest] = array;
        }
    }

    /// How many idle arrays it can keep.
    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// How many arrays are idle.
    pub fn available(&self) -> usize {
        self.idle.len()
    }

    /// How many times [`rent`](Self::rent) had to allocate.
    pub fn fresh_allocations(&self) -> u64 {
        self.fresh_allocations
    }

    fn smallest_holding(&self, length: usize) -> Option<usize> {
        (0..self.idle.len())
            .filter(|&index| self.idle[index].capacity() >= length)
            .min_by_key(|&index| self.idle[index].capacity())
    }
}
