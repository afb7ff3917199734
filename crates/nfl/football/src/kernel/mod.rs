//! Playing many games at once, one to each lane of a vector.
//!
//! Games are kept as [`columns`] of 16-bit numbers, and every play takes the same [`step`]: a few
//! passes that the compiler turns into vector code, with table look-ups between them. A [`batch`]
//! keeps the lanes full. A lone game takes the same passes, in one lane.

mod batch;
mod columns;
mod games;
mod late;
mod pass;
mod step;

pub(crate) use batch::Batch;
pub use batch::{GameQueue, QueuedGame};
pub(crate) use step::step_alone;
