//! Plays any [`Model`](worldfan_core::Model) in many worlds on every core, and keeps the worlds
//! as summaries, Arrow batches or a folder of Parquet.
//!
//! The digest, the summaries and the files' bytes are the same for any thread count and store.
//!
//! ```
//! use worldfan_core::FnModel;
//! use worldfan_run::{Runner, StoredRun};
//!
//! let die = FnModel::new(|stream| stream.between(1, 6));
//! let folder = tempfile::tempdir()?;
//! let results = Runner::new().worlds(50_000).output(folder.path()).run(&[die])?;
//! let mean = results.summaries()[0].statistics("outcome", 0, "value").unwrap().mean();
//! assert!((mean.value - 3.5).abs() < 4.0 * mean.standard_error.unwrap());
//! assert_eq!(StoredRun::open(folder.path())?.check()?, results.digest());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Batches, folders and sinks need the feature `parquet`, which is on by default.

mod audit;
mod erased;
mod error;
mod limits;
mod matchup;
mod plan;
mod precision;
mod results;
mod runner;
mod shard;
#[cfg(feature = "parquet")]
mod storage;
mod summaries;
mod worker;

pub use error::{RunError, SinkError};
pub use limits::{THREADS_MAX, WORLDS_MAX};
pub use precision::Precision;
pub use results::Results;
pub use runner::Runner;
pub use shard::Shard;
#[cfg(feature = "parquet")]
pub use storage::*;
pub use worldfan_store::{Shape, StoreError, threads_that_fit};
