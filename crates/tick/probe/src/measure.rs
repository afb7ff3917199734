//! Counting what a closure allocates.

use std::hint::black_box;

use crate::allocator::{is_installed, thread_total};
use crate::{Allocations, ProbeError};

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
