//! Why a check did not pass.

use worldfan_core::{LayoutError, WorldRange};

use crate::{Allocations, Site};

/// The code allocated, or the check could not have told.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProbeError {
    /// Nothing is counting, so any code would seem clean.
    #[error(
        "allocations are not being counted: add `#[global_allocator] static ALLOCATOR: \
         CountingAllocator = CountingAllocator;` to this binary"
    )]
    AllocatorNotInstalled,
    /// The sentinel was set to measure no rounds.
    #[error("a sentinel must measure at least one round")]
    NoRounds,
    /// A probe measured nothing.
    #[error("the probe has no samples")]
    NoSamples,
    /// A probe could not hold all that it was to measure.
    #[error("the probe has no room for that many samples")]
    NoRoom,
    /// The text is not a probe's CSV.
    #[error("line {line}: {reason}")]
    #[non_exhaustive]
    Csv {
        /// The line, counted from 1.
        line: u64,
        /// What is wrong with it.
        reason: String,
    },
    /// The model's layout is invalid, so its outcome cannot be taken.
    #[error("the model's layout is invalid: {0}")]
    Layout(#[from] LayoutError),
    /// A measured round allocated.
    #[error(
        "round {first_round} was the first to allocate ({first}); {allocating_rounds} of \
         {rounds} measured rounds did ({total})\n{site}"
    )]
    #[non_exhaustive]
    Allocated {
        /// The first such round, counted from 0 with the warm-up. For a model it is the world.
        first_round: u64,
        /// What that round allocated.
        first: Allocations,
        /// How many measured rounds allocated.
        allocating_rounds: u64,
        /// How many rounds were measured.
        rounds: u64,
        /// What they allocated together.
        total: Allocations,
        /// Where the first allocation was made.
        site: Site,
    },
    /// The model is clean one world at a time, but its `play_block` is not.
    #[error("play_block allocated over worlds {worlds} ({total})\n{site}")]
    #[non_exhaustive]
    BlockAllocated {
        /// The worlds it was given.
        worlds: WorldRange,
        /// What it allocated.
        total: Allocations,
        /// Where the first allocation was made.
        site: Site,
    },
}
