//! The heart of worldfan: what a model is, and the one function that plays it.
//!
//! The shortest model is a function from a random stream to a struct that derives [`Outcome`]:
//!
//! ```
//! use worldfan_core::*;
//!
//! #[derive(Outcome)]
//! struct Game {
//!     rolls: u32,
//! }
//!
//! let until_six = FnModel::new(|stream| {
//!     let misses = std::iter::repeat_with(|| stream.between(1, 6)).take_while(|&face| face != 6);
//!     Game { rolls: 1 + misses.count() as u32 }
//! });
//!
//! let mut context = until_six.new_context();
//! let seed = RunSeed::new(0).matchup(until_six.matchup_id()).world(WorldId::new(7));
//! play(&until_six, &mut context, seed, &mut NoRecorder);
//! assert!(context.outcome().is_some_and(|game| game.rolls > 0));
//! ```
//!
//! Any other implements [`Model`], whose value holds a situation's read-only invariants. All that
//! changes is in its context, which the caller owns and [`play`] resets in place, so playing
//! allocates nothing. This crate knows nothing of threads, files or Arrow; `worldfan-run` adds those
//! to any model, and `worldfan-main` a command line.

#![deny(clippy::float_arithmetic)]

mod adder;
mod column;
mod digest;
mod error;
mod function;
mod histogram;
mod layout;
mod model;
#[expect(clippy::float_arithmetic, reason = "columns of floats")]
mod outcome;
mod probability;
mod recorder;
#[expect(clippy::float_arithmetic, reason = "IEEE arithmetic on exact sums")]
mod statistics;
mod stream;
mod summary;
mod sweep;
mod table;
mod tally;
mod values;

pub use column::{Column, ColumnKind};
pub use digest::{Digest, OutcomeHasher, ParseDigestError};
pub use error::{LayoutError, OutcomeError};
pub use function::{FnContext, FnModel};
pub use histogram::{Histogram, percentile_rank};
pub use layout::Layout;
pub use model::{Model, UNWRITTEN, play};
pub use outcome::{Outcome, Rows, Value};
pub use probability::Probability;
pub use recorder::{NoRecorder, Recorder, RowBuffer};
pub use statistics::{Estimate, Statistics};
pub use stream::Stream;
pub use summary::Summary;
pub use sweep::{FnSweep, FnSweepContext, Sweep, SweepContext};
pub use table::{Label, Table};
pub use tally::Tally;
pub use values::Cell;
pub use worldfan_derive::Outcome;
pub use worldfan_invariants::{
    BLOCK_WORLDS, MatchupId, MatchupSeed, RunSeed, StreamKey, StreamName, SubjectId, WorldId,
    WorldRange, WorldSeed,
};
