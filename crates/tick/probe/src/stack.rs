//! The stack of a thread's next allocation.

use std::backtrace::Backtrace;
use std::cell::Cell;
use std::hint::black_box;
use std::sync::OnceLock;
use std::thread;

use crate::total::uncounted;

/// The function whose frame ends the traced work's part of a stack.
pub(crate) const OUTERMOST: &str = "run_traced_work";

/// What to do at the next allocation.
#[derive(Clone, Copy)]
enum Watch {
    Nothing,
    Stack,
    Size,
}

thread_local! {
    // The allocator reads these two, so they have no destructor.
    static WATCH: Cell<Watch> = const { Cell::new(Watch::Nothing) };
    static SIZE: Cell<Option<usize>> = const { Cell::new(None) };
    static STACK: Cell<Option<Backtrace>> = const { Cell::new(None) };
}

/// The size of the first allocation that `Backtrace::capture` makes, if backtraces are on.
///
/// It holds a lock by then, and so may a panic. To capture another there would wait for ever.
static SIZE_UNDER_LOCK: OnceLock<Option<usize>> = OnceLock::new();

/// Puts the earlier watch back, even if the work panics.
struct Restore(Watch);

impl Drop for Restore {
    fn drop(&mut self) {
        WATCH.set(self.0);
    }
}

/// Runs `work`, and returns the stack of its first allocation too, if that could be read.
pub(crate) fn of_first_allocation<T>(work: impl FnOnce() -> T) -> (T, Option<Backtrace>) {
    let _restore = Restore(WATCH.replace(Watch::Nothing));
    let outer = uncounted(|| {
        SIZE_UNDER_LOCK.get_or_init(size_under_lock);
        STACK.take()
    });
    WATCH.set(Watch::Stack);
    let result = run_traced_work(work);
    (result, STACK.replace(outer))
}

/// Runs the probe's own work, whose allocations are not the ones to trace.
pub(crate) fn unwatched<T>(work: impl FnOnce() -> T) -> T {
    let _restore = Restore(WATCH.replace(Watch::Nothing));
    black_box(black_box(work)())
}

#[inline(never)]
fn run_traced_work<T>(work: impl FnOnce() -> T) -> T {
    // The optimiser assumes that allocating reads no variable. Using the result keeps this frame.
    WATCH.with(|watch| _ = black_box(watch));
    black_box(black_box(work)())
}

/// The allocator calls this.
#[inline]
pub(crate) fn capture_if_asked(bytes: usize) {
    match WATCH.replace(Watch::Nothing) {
        Watch::Nothing => {}
        Watch::Size => SIZE.set(Some(bytes)),
        Watch::Stack => capture(bytes),
    }
}

#[cold]
fn capture(bytes: usize) {
    if !thread::panicking() && SIZE_UNDER_LOCK.get() != Some(&Some(bytes)) {
        uncounted(|| _ = STACK.try_with(|stack| stack.set(Some(Backtrace::force_capture()))));
    }
}

fn size_under_lock() -> Option<usize> {
    // The first call reads the environment, which allocates too.
    drop(Backtrace::capture());
    WATCH.set(Watch::Size);
    drop(black_box(Backtrace::capture()));
    WATCH.set(Watch::Nothing);
    SIZE.take()
}
