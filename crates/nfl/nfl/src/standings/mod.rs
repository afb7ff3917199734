//! Ranks finished games into divisions, seeds and draft order, in nflseedR's columns.

mod ranking;
mod request;

pub use ranking::StandingsRow;
pub use request::{StandingsReport, StandingsRequest};
