//! Memory that a worker makes once and uses again: contexts, handles, arrays and scratch.
//!
//! Nothing here is synchronised, because each worker owns its pools. A pool of N holds exactly N.
//!
//! | Pool | When it has nothing left | When it is full |
//! |---|---|---|
//! | [`ContextPool`] | refuses | hands the context back |
//! | [`HandlePool`] | refuses | |
//! | [`ArrayPool`] | allocates, and counts that | frees the smallest array |
//! | [`Scratch`] | refuses | |
//!
//! ```
//! let mut pool = worldfan_pool::ArrayPool::<i32>::new(1);
//! for _matchup in 0..10 {
//!     let mut scores = pool.rent(1000)?;
//!     assert_eq!(scores, [0; 1000]);
//!     scores[0] = 7;
//!     pool.give_back(scores);
//! }
//! assert_eq!(pool.fresh_allocations(), 1);
//! # Ok::<(), std::collections::TryReserveError>(())
//! ```

mod arrays;
mod contexts;
mod handles;
mod scratch;

pub use arrays::ArrayPool;
pub use contexts::ContextPool;
pub use handles::{HandlePool, PoolExhausted};
pub use scratch::Scratch;
