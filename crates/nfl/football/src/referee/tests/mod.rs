//! Scripted games, which need no league, and an audit of games drawn from the bundled one.

mod audit;
mod cases;
mod clock;
mod coverage;
mod fouls;
mod kicks;
mod million;
mod narration;
mod overtime;
mod plays;
mod script;

use worldfan_league::tables::Takeover::*;

use self::plays::*;
use self::script::{Script, check};
use crate::play::TryResult::*;
use crate::state::State;
use crate::{Rules, Side};

/// Every set of rules, in a script's words.
fn every_rules() -> impl Iterator<Item = String> {
    Rules::SEASONS.flat_map(|season| [format!("{season}"), format!("{season} playoff")])
}
