//! Measuring one piece of work.

use std::hint::black_box;

use crate::total::{measure_unchecked, uncounted};
use crate::{Allocations, ProbeError, Site, stack};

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

/// Does what [`measure`] does, and also tells where `work` first allocated, if it did. That takes
/// milliseconds, and costs nothing otherwise.
///
/// # Errors
/// [`ProbeError::AllocatorNotInstalled`], without running `work`.
pub fn trace<T>(work: impl FnOnce() -> T) -> Result<(T, Allocations, Option<Site>), ProbeError> {
    let ((result, stack), allocations) = measure(|| stack::of_first_allocation(work))?;
    let site = (allocations != Allocations::NONE).then(|| uncounted(|| Site::of(stack)));
    Ok((result, allocations, site))
}

/// Allocates, and fails unless that was counted. An enclosing measurement does not see the trial.
pub(crate) fn require_allocator() -> Result<(), ProbeError> {
    let trial = || measure_unchecked(|| drop(black_box(Box::new(0_u8))));
    match stack::unwatched(|| uncounted(trial)) {
        ((), Allocations::NONE) => Err(ProbeError::AllocatorNotInstalled),
        _ => Ok(()),
    }
}
