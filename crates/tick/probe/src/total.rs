//! What each thread has allocated.

use std::cell::Cell;
use std::hint::black_box;

use crate::Allocations;

thread_local! {
    // With a const initialiser and no destructor, using this never calls the global allocator
    // and still works while the thread is being torn down.
    static TOTAL: Cell<Allocations> = const { Cell::new(Allocations::NONE) };
}

pub(crate) fn add(bytes: usize) {
    // An allocator must not unwind, which `with` may do.
    let _ = TOTAL.try_with(|total| total.set(total.get().plus(Allocations::new(bytes as u64, 1))));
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

/// Runs the probe's own work, and strikes what it allocates from the count.
pub(crate) fn uncounted<T>(work: impl FnOnce() -> T) -> T {
    let before = thread_total();
    let result = black_box(black_box(work)());
    TOTAL.set(before);
    result
}
