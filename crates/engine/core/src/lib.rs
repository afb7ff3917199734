//! The heart of worldfan: what a model is, and the one function that plays it.
//!
//! A [`Model`] value holds a situation's read-only invariants. All that changes is in its context,
//! which the caller owns and [`play`] resets in place, so playing allocates nothing. This crate
//! knows nothing of threads, files or Arrow; `worldfan-run` adds those to any model.
//!
//! ```
//! use worldfan_core::*;
//!
//! /// Rolls a die until it shows a six.
//! struct UntilSix;
//!
//! #[derive(Default)]
//! struct Rolls { stream: Stream, count: i32, face: u32 }
//!
//! impl Model for UntilSix {
//!     const NAME: &'static str = "until-six";
//!     const SIMULATION_VERSION: u32 = 1;
//!     type Context = Rolls;
//!     type Event = u32;
//!
//!     fn matchup(&self) -> &str { "one die" }
//!     fn layout(&self) -> Result<Layout, LayoutError> {
//!         Layout::new("die", [Table::new("rolls", 1).integer("count")])
//!     }
//!     fn new_context(&self) -> Rolls { Rolls::default() }
//!     fn reset(&self, rolls: &mut Rolls, seed: WorldSeed) {
//!         *rolls = Rolls { stream: Stream::open(seed, StreamName::MAIN), ..Rolls::default() };
//!     }
//!     fn step<R: Recorder<u32> + ?Sized>(&self, rolls: &mut Rolls, recorder: &mut R) {
//!         rolls.face = 1 + rolls.stream.below(6);
//!         rolls.count += 1;
//!         recorder.record(rolls.face);
//!     }
//!     fn is_finished(&self, rolls: &Rolls) -> bool { rolls.face == 6 }
//!     fn outcome(&self, rolls: &Rolls, values: &mut [i32]) { values[0] = rolls.count; }
//! }
//!
//! let (mut rolls, mut faces) = (UntilSix.new_context(), RowBuffer::with_capacity(1000));
//! let seed = RunSeed::new(0).matchup(UntilSix.matchup_id()).world(WorldId::new(7));
//! play(&UntilSix, &mut rolls, seed, &mut faces);
//! assert_eq!(faces.rows().last(), Some(&6));
//! ```

#![deny(clippy::float_arithmetic)]

mod adder;
mod column;
mod digest;
mod histogram;
mod layout;
mod model;
mod probability;
mod recorder;
mod stream;
mod summary;
mod tally;

pub use column::{Column, ColumnKind};
pub use digest::{Digest, OutcomeHasher, ParseDigestError};
pub use histogram::{Histogram, percentile_rank};
pub use layout::{Label, Layout, LayoutError, Table};
pub use model::{Model, UNWRITTEN, play};
pub use probability::Probability;
pub use recorder::{NoRecorder, Recorder, RowBuffer};
pub use stream::Stream;
pub use summary::Summary;
pub use tally::Tally;
pub use worldfan_invariants::{
    BLOCK_WORLDS, MatchupId, MatchupSeed, RunSeed, StreamKey, StreamName, SubjectId, WorldId,
    WorldRange, WorldSeed,
};
