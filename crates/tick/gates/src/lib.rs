//! Gates that hold a simulation to zero allocation and the same bits everywhere.
//!
//! `worldfan-test` runs the standard ones in a `#[test]`; this crate is for a choice of your own, and
//! for other processors. It knows no game. Your own `xtask` hands it models, and each gate returns a [`Verdict`] that a
//! [`Report`] prints and turns into an exit code.
//!
//! | To check | Use |
//! |---|---|
//! | That a game's worlds end | [`check_length`] |
//! | Allocation | [`allocation_per_world`], [`allocation_per_tick`] |
//! | Resets, snapshots, visits and settings | [`rewind`], [`context_reuse`] |
//! | Worlds side by side | [`blocks_match_steps`], [`blocks_agree`], [`threads_agree`] |
//! | Digests | [`Digests`], [`Fixtures`], [`Legs`], [`thread_counts`] |
//! | The source | [`SimulationRules`], [`Workspace::layering`], [`Workspace::no_muted_tests`] |
//!
//! ```
//! use worldfan_gates::{Digests, Report};
//!
//! let heading = "worldfan-digests 1 model dice simulation-version 1";
//! let here = Digests::parse(&format!("{heading}\nsixes {:032x} 6 rolls", 1), "here")?;
//! let there = Digests::parse(&format!("{heading}\nsixes {:032x} 7 rolls", 2), "there")?;
//!
//! let mut report = Report::new();
//! report.add("digests: here", here.compare(&here, "here"));
//! assert!(report.is_green());
//! report.add("digests: there", here.compare(&there, "there"));
//! assert!(!report.is_green());
//! # Ok::<(), worldfan_gates::GateError>(())
//! ```

mod allocation;
mod blocks;
mod cases;
mod command;
mod digests;
mod error;
mod fixtures;
mod hidden;
mod layering;
mod legs;
mod length;
mod muted;
mod outcomes;
#[cfg(feature = "protocol")]
pub mod protocol;
mod report;
mod reuse;
mod review;
mod rewind;
mod seed;
mod threads;
mod trial;
mod workspace;

pub use allocation::{allocation_per_tick, allocation_per_world};
pub use blocks::{blocks_agree, blocks_match_steps};
pub use digests::Digests;
pub use error::GateError;
pub use fixtures::Fixtures;
pub use legs::{Leg, Legs};
pub use length::check_length;
pub use report::{Report, Verdict};
pub use reuse::context_reuse;
pub use review::SimulationRules;
pub use rewind::rewind;
pub use threads::{printed_digest, thread_counts, threads_agree};
pub use workspace::Workspace;
