//! Outcomes as Arrow columns over pooled memory, and their way to and from Parquet.
//!
//! An [`OutcomeStore`] gives each worker a [`Part`], which it fills one [`Block`] of worlds at a
//! time. A [`SharedStore`] keeps every block of a matchup; a [`PerWorkerStore`] recycles each
//! worker's one block. A [`TableWriter`] makes each block a Parquet row group. Most users want
//! `worldfan-run`, which drives all of this.
//!
//! ```
//! use worldfan_core::{Layout, Table, WorldRange};
//! use worldfan_store::{Encoder, OutcomeStore, PerWorkerStore, Shape, TableWriter};
//!
//! let shape = Shape::new("one die", Layout::new("die", [Table::new("rolls", 1).integer("face")])?);
//! let mut store = PerWorkerStore::new(std::slice::from_ref(&shape), 1)?;
//! let mut part = store.parts().remove(0);
//! let (mut encoder, mut file) = (Encoder::new()?, TableWriter::new(Vec::new(), &shape, 0)?);
//! for worlds in WorldRange::first(3000).blocks() {
//!     let mut block = part.start_block(&shape, worlds)?;
//!     worlds.iter().for_each(|world| block.put(world, &[world.get() as i32 % 6 + 1]));
//!     let block = block.finish();
//!     assert_eq!(block.batch(0)?.num_rows() as u64, worlds.len());
//!     file.append(block, &mut encoder)?;
//! }
//! assert!(file.finish()?.starts_with(b"PAR1"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod memory;
mod shape;
#[cfg(feature = "parquet")]
mod storage;

pub use error::StoreError;
pub use memory::{check_memory, threads_that_fit};
pub use shape::Shape;
#[cfg(feature = "parquet")]
pub use storage::*;
