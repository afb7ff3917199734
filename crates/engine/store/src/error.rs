//! What can go wrong in a store.

use std::io;

use worldfan_core::WorldRange;

const MEGABYTE: u64 = 1_000_000;

/// Why outcomes could not be held, written or read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what its fields are")]
pub enum StoreError {
    /// The columns would not fit in memory. Nothing was allocated.
    #[error(
        "the columns need {} MB of memory, and {} MB are free",
        needed_bytes.div_ceil(MEGABYTE),
        free_bytes / MEGABYTE
    )]
    #[non_exhaustive]
    TooLarge { needed_bytes: u64, free_bytes: u64 },
    /// The allocator refused a block's columns.
    #[error("there is no memory left for a block's columns")]
    OutOfMemory,
    /// The worlds are not within one block, or are another worker's.
    #[error("worlds {0} are not one of this worker's blocks")]
    NotOwnBlock(WorldRange),
    /// The data is not of the matchup, table or worlds expected.
    #[error("{0}")]
    Mismatch(String),
    /// Arrow or Parquet refused the data.
    #[error("{0}")]
    Format(String),
    /// Reading or writing failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}
