//! The allocator that counts. This file holds all of the crate's unsafe code.

use std::alloc::{GlobalAlloc, Layout, System};

use crate::{stack, total};

/// The system's allocator, with a count of what each thread asks of it.
///
/// Install it with `#[global_allocator]`. A reallocation counts as one allocation of its whole
/// new size, whether it grows or shrinks. Freeing takes nothing off.
#[derive(Clone, Copy, Debug, Default)]
pub struct CountingAllocator;

#[expect(unsafe_code, reason = "GlobalAlloc is an unsafe trait")]
// SAFETY: Every method passes its arguments to `System` and returns its answer unchanged, so
// `System`'s guarantees are ours. Counting does not unwind, and allocates only to read
// the stack, once, before `System` is called.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size(), layout.align());
        // SAFETY: Our caller keeps the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size(), layout.align());
        // SAFETY: Our caller keeps the same contract.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        count(new_size, layout.align());
        // SAFETY: Our caller keeps the same contract, and `pointer` came from `System`.
        unsafe { System.realloc(pointer, layout, new_size) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: Our caller keeps the same contract, and `pointer` came from `System`.
        unsafe { System.dealloc(pointer, layout) }
    }
}

fn count(bytes: usize, alignment: usize) {
    total::add(bytes);
    stack::capture_if_asked((bytes, alignment));
}
