//! The names of a simulation: run seed, matchup and world, and the seeds that follow from them.
//!
//! A world's randomness is a function of those three names alone. World 7 is therefore the same
//! on any number of threads, in a run of any size, whatever else is in the run.
//!
//! ```
//! use worldfan_invariants::{MatchupId, RunSeed, StreamName, WorldId, WorldRange};
//!
//! let matchup = RunSeed::new(0).matchup(MatchupId::from_name("2025_07_TB_DET"));
//! let world = matchup.world(WorldId::new(7));
//! assert_ne!(world.key(StreamName::MAIN), world.key(StreamName::new("weather")));
//!
//! // Workers get contiguous shares made of whole blocks.
//! let worlds = WorldRange::first(10_000);
//! assert_eq!(worlds.share(0, 2).end(), worlds.share(1, 2).start());
//! ```
#![no_std]

mod ids;
mod mix;
mod range;
mod seed;

pub use ids::{MatchupId, RunSeed, StreamName, SubjectId, WorldId};
pub use range::{BLOCK_WORLDS, WorldRange};
pub use seed::{MatchupSeed, StreamKey, WorldSeed};
