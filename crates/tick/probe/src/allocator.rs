//! Counting what a thread allocates. This file holds all of the crate's unsafe code.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::hint::black_box;

use crate::{Allocations, ProbeError};

thread_local! {
    // With a const initialiser and no destructor, using this never calls the global allocator
    // and still works while the thread is being torn down.
    static TOTAL: Cell<Allocations> = const { Cell::new(Allocations::NONE) };
}

/// The system's allocator, with a count of what each thread asks of it.
///
/// Install it with `#[global_allocator]`. A reallocation counts as one allocation of its whole
/// new size, whether it grows or shrinks. Freeing takes nothing off.
#[derive(Clone, Copy, Debug, Default)]
pub struct CountingAllocator;

#[expect(unsafe_code, reason = "GlobalAlloc is an unsafe trait")]
// SAFETY: Every method passes its arguments to `System` and returns its answer unchanged, so
// `System`'s guarantees are ours. Counting neither allocates nor unwinds.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size());
        // SAFETY: Our caller keeps the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size());
        // SAFETY: Our caller keeps the same contract.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        count(new_size);
        // SAFETY: Our caller keeps the same contract, and `pointer` came from `System`.
        unsafe { System.realloc(pointer, layout, new_size) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: Our caller keeps the same contract, and `pointer` came from `System`.
        unsafe { System.dealloc(pointer, layout) }
    }
}

fn count(bytes: usize) {
    // An allocator must not unwind, which `with` may do.
    let _ = TOTAL.try_with(|total| total.set(total.get().plus(Allocations::new(bytes as u64, 1))));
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

pub(crate) fn measure_unchecked<T>(work: impl FnOnce() -> T) -> (T, Allocations) {
    let before = thread_total();
    // Keeps the optimiser from dropping the work or moving it past a reading.
    let result = black_box(black_box(work)());
    (result, thread_total().since(before))
}

/// All that this thread has allocated.
fn thread_total() -> Allocations {
    // The optimiser assumes that allocating changes no variable, and would merge two readings.
    TOTAL.with(|total| black_box(total).get())
}

/// Allocates, and fails unless that was counted. The trial is then struck from the count, so an
/// enclosing measurement does not see it.
pub(crate) fn require_allocator() -> Result<(), ProbeError> {
    let before = thread_total();
    drop(black_box(Box::new(0_u8)));
    let is_counted = thread_total() != before;
    TOTAL.set(before);
    if is_counted { Ok(()) } else { Err(ProbeError::AllocatorNotInstalled) }
}
