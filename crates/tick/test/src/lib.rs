//! The standard worldfan gates, as one call in a test.
//!
//! Add this crate as a dev-dependency, and call [`check_model`] for any [`Model`] or
//! [`check_game`] for a [`TickModel`]. A failure panics with a line for each gate. [`Checks`] has
//! the options.
//!
//! | Gate | Passes if |
//! |---|---|
//! | `allocation` | No world or tick allocates. A failure names the line |
//! | `reuse` | A used context plays as a new one does, and `outcome` sets every cell |
//! | `blocks` | `play_block` gives each world the outcome that `step` does |
//! | `threads` | The worlds have one digest on 1, 2 and 7 threads |
//! | `rewind` | A game's state is all reset, copied and shown, under its script and random inputs |
//! | `review` | The package's source has no lock, clock, hash order, file or platform's `exp` |
//! | `digests` | They are those in a file, if you [pin](Checks::pin) one |
//!
//! This crate installs the counting allocator in the test binary. If your program has an allocator
//! of its own, put that one under `#[cfg(not(test))]`.

mod checks;
mod size;

pub use checks::Checks;
use worldfan_core::Model;
pub use worldfan_gates::{Report, Verdict};
use worldfan_probe::CountingAllocator;
use worldfan_replay::TickModel;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

/// Runs the standard gates on a model, and reviews the calling package with portable floats.
///
/// # Panics
/// With the report, if a gate fails.
#[track_caller]
pub fn check_model<M: Model>(model: &M) {
    Checks::new().check_model(model);
}

/// Runs the standard gates on a fixed-tick game, and reviews the calling package with portable
/// floats.
///
/// # Panics
/// With the report, if a gate fails.
#[track_caller]
pub fn check_game<M: TickModel>(game: &M) {
    Checks::new().check_game(game);
}
