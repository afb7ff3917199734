//! The before/after protocol: a claim about speed that anyone can recompute.
//!
//! A [`Suite`] holds the cases to measure. A [`Project`] builds them at any commit;
//! [`CargoProject`] does so for a Cargo workspace. A [`Round`] archives a leg of raw CSV files
//! before the work and another after it, and gives their [`Comparison`].
//!
//! ```
//! use worldfan_core::Digest;
//! use worldfan_gates::protocol::{Case, Instruments, Run, Step, Suite};
//! use worldfan_probe::CountingAllocator;
//!
//! #[global_allocator]
//! static ALLOCATOR: CountingAllocator = CountingAllocator;
//!
//! let suite = Suite::new().case(Case::new("buffer", "fill", 0), || {
//!     let (buffer, step) = Step::measure(|| vec![7_u8; 100])?;
//!     Ok(Run::new(vec![step], Digest::of_bytes(&buffer)))
//! });
//! assert_eq!(suite.run("buffer")?.steps()[0].bytes(), 100);
//! # Ok::<(), worldfan_gates::protocol::Cause>(())
//! ```

mod cargo;
mod case;
mod changes;
mod comparison;
mod counter;
mod error;
mod git;
mod leg;
mod project;
mod round;
mod rows;
mod statistics;
mod suite;
mod wire;

pub use cargo::CargoProject;
pub use case::{Case, Count, Run, Step};
pub use comparison::{CaseComparison, Comparison};
pub use error::{Cause, ProtocolError};
pub use project::{Instruments, Project};
pub use round::Round;
pub use statistics::Finding;
pub use suite::Suite;
