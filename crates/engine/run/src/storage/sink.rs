//! A destination other than a folder, such as a database.

use worldfan_core::{Digest, WorldRange};

use crate::{Outline, SinkError, Slice};

/// Takes a run's worlds as they are played.
///
/// A run that is repeated or resumed sends its slices again, perhaps cut at other places, so a
/// sink must count each world once. [`Outline::id`] tells runs apart, also those of one model with
/// different parameters, as far as its [fingerprint](Outline::fingerprint) shows them.
pub trait Sink: Sync {
    /// Called before anything is played, with the run's attachments by name.
    fn begin(&self, run: &Outline, attachments: &[(String, Vec<u8>)]) -> Result<(), SinkError>;

    /// Called by several workers at once, between blocks. A worker waits for it to return, so a
    /// slow sink can slow the run rather than fill memory.
    fn put(&self, slice: &Slice) -> Result<(), SinkError>;

    /// Called once every slice of `worlds` has been put, with those worlds' digest for each of the
    /// outline's matchups. A shard's worlds are only some of the run's, and may be none.
    fn finish(&self, worlds: WorldRange, digests: &[Digest]) -> Result<(), SinkError>;
}
