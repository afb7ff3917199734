//! Counting what a closure allocates.

use std::fmt;
use std::hint::black_box;

use crate::ProbeError;
use crate::allocator::{is_installed, thread_total};

/// What one thread asked of the allocator over some stretch of work.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Allocations {
    bytes: u64,
    count: u64,
}

impl Allocations {
    /// No allocation at all.
    pub const NONE: Self = Self { bytes: 0, count: 0 };

    /// The bytes asked for, freed since or not.
    pub const fn bytes(self) -> u64 {
        self.bytes
    }

    /// How many allocations and reallocations there were.
    pub const fn count(self) -> u64 {
        self.count
    }

    pub(crate) const fn new(bytes: u64, count: u64) -> Self {
        Self { bytes, count }
    }

    pub(crate) const fn one(bytes: u64) -> Self {
        Self { bytes, count: 1 }
    }

    pub(crate) const fn plus(self, more: Self) -> Self {
        Self {
            bytes: self.bytes.wrapping_add(more.bytes),
            count: self.count.wrapping_add(more.count),
        }
    }

    const fn since(self, earlier: Self) -> Self {
        Self {
            bytes: self.bytes.wrapping_sub(earlier.bytes),
            count: self.count.wrapping_sub(earlier.count),
        }
    }
}

impl fmt::Display for Allocations {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = |number| if number == 1 { "" } else { "s" };
        let Self { bytes, count } = *self;
        write!(formatter, "{bytes} byte{} in {count} allocation{}", plural(bytes), plural(count))
    }
}

/// Runs `work` and returns its result with what it allocated on this thread.
///
/// Work that it hands to other threads is not counted: measure on each of them. Calls may nest.
///
/// # Errors
/// [`ProbeError::AllocatorNotInstalled`], without running `work`.
pub fn measure<T>(work: impl FnOnce() -> T) -> Result<(T, Allocations), ProbeError> {
    require_allocator()?;
    Ok(measure_unchecked(work))
}

pub(crate) fn require_allocator() -> Result<(), ProbeError> {
    if is_installed() { Ok(()) } else { Err(ProbeError::AllocatorNotInstalled) }
}

pub(crate) fn measure_unchecked<T>(work: impl FnOnce() -> T) -> (T, Allocations) {
    let before = thread_total();
    // Keeps the optimiser from dropping the work or moving it past a reading.
    let result = black_box(black_box(work)());
    (result, thread_total().since(before))
}
