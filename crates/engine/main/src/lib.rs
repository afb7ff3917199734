//! A command line for any [`Model`], in one call.
//!
//! ```no_run
//! use worldfan_core::FnModel;
//!
//! fn main() -> std::process::ExitCode {
//!     worldfan_main::run(&[FnModel::new(|stream| stream.between(1, 6))])
//! }
//! ```
//!
//! The program then takes `--worlds`, `--seed`, `--threads`, `--until`, `--percentiles`, `--shard`,
//! `--json` and `--world`, and shows its progress. With the feature `parquet`, which is on by
//! default, it also takes `--out`, `--resume`, `--extend`, `--merge` and `--sample-check`. To add options of your own,
//! flatten [`Options`] into them.

mod error;
mod figures;
mod numbers;
mod options;
#[cfg(feature = "parquet")]
mod program;
mod rounding;
#[cfg(feature = "parquet")]
mod storage;
mod text;
mod world;

use std::fmt::Debug;
use std::process::ExitCode;

use clap::Parser;
pub use error::Error;
pub use numbers::whole;
pub use options::Options;
pub use serde_json::json;
use worldfan_core::Model;

/// Plays `matchups` as the command line says, and prints the results. The exit code is 2 for a bad
/// request, and 1 for any other failure.
pub fn run<M: Model<Event: Debug>>(matchups: &[M]) -> ExitCode {
    Options::parse().run(matchups)
}
