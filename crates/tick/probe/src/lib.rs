//! A counting allocator, a sentinel that proves code allocates nothing, and a per-tick probe.
//!
//! Install [`CountingAllocator`] in a test binary; your product keeps its own allocator. Counts
//! are per thread, so tests that run side by side do not disturb each other.
//!
//! ```
//! use worldfan_probe::{CountingAllocator, Sentinel, measure};
//!
//! #[global_allocator]
//! static ALLOCATOR: CountingAllocator = CountingAllocator;
//!
//! let (mut squares, allocations) = measure(|| Vec::<u64>::with_capacity(100))?;
//! assert_eq!((allocations.bytes(), allocations.count()), (800, 1));
//!
//! // Reusing the buffer is free. Letting it grow is caught.
//! Sentinel::new().check(|round| {
//!     squares.clear();
//!     squares.push(round * round);
//! })?;
//! assert!(Sentinel::new().check(|round| squares.push(round * round)).is_err());
//! # Ok::<(), worldfan_probe::ProbeError>(())
//! ```
//!
//! For a [`Model`](worldfan_core::Model), use [`Sentinel::check_model`]. To see which ticks
//! allocate, how much and how often, use a [`Probe`]. A failure names the [`Site`] that allocated.

mod allocations;
mod allocator;
mod error;
mod measure;
mod probe;
mod report;
mod samples;
mod sentinel;
mod site;
mod stack;
mod total;

pub use allocations::Allocations;
pub use allocator::CountingAllocator;
pub use error::ProbeError;
pub use measure::{measure, trace};
pub use probe::Probe;
pub use report::{Report, Statistics};
pub use samples::{Sample, Samples};
pub use sentinel::Sentinel;
pub use site::Site;
