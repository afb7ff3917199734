//! The stack of a thread's next allocation.

use std::backtrace::Backtrace;
use std::cell::Cell;
use std::hint::black_box;
use std::sync::OnceLock;
use std::thread;

use crate::total::uncounted;

/// The function whose frame ends the traced work's part of a stack.
pub(crate) const OUTERMOST: &str = "run_traced_work";

/// The size and alignment of an allocation.
type Shape = (usize, usize);

/// What to do at the next allocation.
#[derive(Clone, Copy)]
enum Watch {
    Nothing,
    Stack,
    Shape,
}

thread_local! {
    // The allocator reads these two, so they have no destructor.
    static WATCH: Cell<Watch> = const { Cell::new(Watch::Nothing) };
    static SHAPE: Cell<Option<Shape>> = const { Cell::new(None) };
    static STACK: Cell<Option<Backtrace>> = const { Cell::new(None) };
}

/// The shape of the first allocation that `Backtrace::capture` makes, if backtraces are on.
///
/// It holds a lock by then, and so may a panic. To capture another there would wait for ever.
static SHAPE_UNDER_LOCK: OnceLock<Option<Shape>> = OnceLock::new();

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
        SHAPE_UNDER_LOCK.get_or_init(shape_under_lock);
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
pub(crate) fn capture_if_asked(shape: Shape) {
    match WATCH.replace(Watch::Nothing) {
        Watch::Nothing => {}
        Watch::Shape => SHAPE.set(Some(shape)),
        Watch::Stack => capture(shape),
    }
}

#[cold]
fn capture(shape: Shape) {
    if !thread::panicking() && SHAPE_UNDER_LOCK.get() != Some(&Some(shape)) {
        uncounted(|| _ = STACK.try_with(|stack| stack.set(Some(Backtrace::force_capture()))));
    }
}

fn shape_under_lock() -> Option<Shape> {
    // The first call reads the environment, which allocates too.
    drop(Backtrace::capture());
    WATCH.set(Watch::Shape);
    drop(black_box(Backtrace::capture()));
    WATCH.set(Watch::Nothing);
    SHAPE.take()
}
