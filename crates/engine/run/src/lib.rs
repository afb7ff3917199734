//! Plays any [`Model`](worldfan_core::Model) in many worlds on every core, and keeps the worlds
//! as summaries, Arrow batches or a folder of Parquet.
//!
//! The digest, the summaries and the files' bytes are the same for any thread count and store.
//!
//! ```
//! use worldfan_core::*;
//! use worldfan_run::{Runner, StoredRun};
//!
//! struct Die;
//!
//! impl Model for Die {
//!     const NAME: &'static str = "die";
//!     const SIMULATION_VERSION: u32 = 1;
//!     type Context = (Stream, i32);
//!     type Event = ();
//!
//!     fn matchup(&self) -> &str { "d6" }
//!     fn layout(&self) -> Result<Layout, LayoutError> {
//!         Layout::new("die", [Table::new("rolls", 1).integer("face")])
//!     }
//!     fn new_context(&self) -> Self::Context { Default::default() }
//!     fn reset(&self, roll: &mut Self::Context, seed: WorldSeed) {
//!         *roll = (Stream::open(seed, StreamName::MAIN), 0);
//!     }
//!     fn step<R: Recorder<()> + ?Sized>(&self, roll: &mut Self::Context, _: &mut R) {
//!         roll.1 = roll.0.between(1, 6);
//!     }
//!     fn is_finished(&self, roll: &Self::Context) -> bool { roll.1 > 0 }
//!     fn outcome(&self, roll: &Self::Context, values: &mut [i32]) { values[0] = roll.1; }
//! }
//!
//! let folder = tempfile::tempdir()?;
//! let results = Runner::new().worlds(50_000).output(folder.path()).run(&[Die])?;
//! assert!((results.summaries()[0].mean("rolls", 0, "face").unwrap() - 3.5).abs() < 0.05);
//! assert_eq!(StoredRun::open(folder.path())?.check()?, results.digest());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod audit;
mod check;
mod destination;
mod disk;
mod enclosing;
mod erased;
mod error;
mod files;
mod folder;
mod limits;
mod lock;
mod manifest;
mod matchup;
mod merge;
mod outline;
mod plan;
mod recheck;
mod results;
mod runner;
mod scan;
mod scheduler;
mod shard;
mod shards;
mod sink;
mod slice;
mod stored;
mod tables;
mod worker;

pub use enclosing::enclosing_run;
pub use error::{RunError, SinkError};
pub use limits::{THREADS_MAX, WORLDS_MAX};
pub use outline::Outline;
pub use results::Results;
pub use runner::{Runner, StoreKind};
pub use scan::{Chunk, Pick, Scan};
pub use shard::Shard;
pub use shards::Shards;
pub use sink::Sink;
pub use slice::Slice;
pub use stored::StoredRun;
pub use worldfan_store::{
    PortableFooter, RecordBatch, Shape, StoreError, arrow_array, threads_that_fit,
};
