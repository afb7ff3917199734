//! What a run gives back.

use worldfan_core::{Digest, Summary};
#[cfg(feature = "parquet")]
use worldfan_store::RecordBatch;

/// The summaries of a finished run, and its batches if they were kept.
#[derive(Clone, Debug)]
pub struct Results {
    pub(crate) summaries: Vec<Summary>,
    /// For each matchup, for each table, one batch a block.
    #[cfg(feature = "parquet")]
    pub(crate) batches: Vec<Vec<Vec<RecordBatch>>>,
}

impl Results {
    pub(crate) fn new(summaries: Vec<Summary>) -> Self {
        Self {
            summaries,
            #[cfg(feature = "parquet")]
            batches: Vec::new(),
        }
    }

    /// The digest of every world of every matchup.
    pub fn digest(&self) -> Digest {
        self.summaries.iter().map(Summary::digest).sum()
    }

    /// One summary for each matchup, in the order in which they were given.
    pub fn summaries(&self) -> &[Summary] {
        &self.summaries
    }

    /// One table of one matchup in world order, a batch for each block. It is `None` if there is
    /// no such matchup or table, or without [`Runner::keep_batches`](crate::Runner::keep_batches).
    #[cfg(feature = "parquet")]
    pub fn batches(&self, matchup: &str, table: &str) -> Option<&[RecordBatch]> {
        let matchup = self.summaries.iter().position(|summary| summary.matchup() == matchup)?;
        let tables = self.summaries[matchup].layout().tables();
        let table = tables.iter().position(|candidate| candidate.name() == table)?;
        self.batches.get(matchup)?.get(table).map(Vec::as_slice)
    }
}
