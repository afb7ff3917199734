//! What `worldfan-fit` writes and a game reads, and the facts that every NFL crate shares.
//!
//! ```
//! use worldfan_league::{Statistic, Team, calendar};
//!
//! let team: Team = "OAK".parse()?;
//! assert_eq!((team.code(), team.nickname()), ("LV", "Raiders"));
//! assert_eq!(calendar::regular_weeks(2026), 18);
//! assert_eq!(Statistic::ReceivingYards.column(), "receiving_yards");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![deny(clippy::float_arithmetic)]

pub mod calendar;
mod statistic;
mod team;

pub use statistic::{Statistic, StatisticKind};
pub use team::{Team, UnknownTeam};
