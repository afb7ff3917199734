//! NFL games, snap by snap, from tables fitted to real plays.
//!
//! A [`League`] holds the tables, teams and players. A [`Matchup`] of two of its teams is a
//! [`Model`](worldfan_core::Model): it plays in a [`Game`] that the caller owns, with integers
//! alone and without allocating. `worldfan-run` plays it on every core and stores the worlds.
//! [`play_block`](worldfan_core::Model::play_block) plays many worlds side by side, in the widest
//! vectors that the processor has, and gives each the result that it has alone.
//!
//! ```
//! use worldfan_core::{Model, RowBuffer, RunSeed, WorldId, play};
//! use worldfan_football::{League, Matchup, Side};
//!
//! let league = League::bundled();
//! let matchup = league.matchup("KC".parse()?, "BUF".parse()?).build()?;
//! let (mut game, mut log) = (matchup.new_context(), RowBuffer::with_capacity(Matchup::EVENTS_MAX));
//!
//! let world = RunSeed::new(0).matchup(matchup.matchup_id()).world(WorldId::new(7));
//! play(&matchup, &mut game, world, &mut log);
//! for event in log.rows() {
//!     println!("{}", matchup.describe(event));
//! }
//! assert_eq!(log.rows().last().unwrap().score_after(Side::Home), game.score(Side::Home));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![deny(clippy::float_arithmetic)]

mod betting_line;
mod box_score;
mod branchless;
mod changes;
mod club;
mod coach;
mod dice;
mod event;
mod form;
mod game;
mod kernel;
mod league;
mod league_file;
mod lineup;
mod log;
mod matchup;
mod narration;
mod play;
mod rating;
mod referee;
mod roster;
mod rules;
mod shares;
mod stakes;
mod start;
mod state;
mod tables;
mod updates;
mod world;

pub use betting_line::BettingLine;
pub use changes::{RosterChange, RosterError};
pub use club::{Club, Style};
pub use event::{Event, EventKind};
pub use game::Game;
use game::Played;
pub use league::{Fixture, League};
pub use league_file::LeagueError;
pub use matchup::{Matchup, MatchupBuilder, MatchupError};
pub use rating::{Baseline, Expectation, Rating};
pub use roster::{Player, Position};
pub use rules::{Rules, UnknownSeason};
pub use start::{Choice, Start, StartError};
pub use state::Side;
pub use updates::GameNews;
pub use worldfan_league::{Team, UnknownTeam};

/// What `worldfan-fit` needs to bake a league. It is not part of the public API: it changes with
/// the model, and that crate pins this one's exact version.
#[doc(hidden)]
pub mod fitting {
    pub use crate::betting_line::{CHANCE_UNIT, Finals, HALF_POINT, deviate};
    pub use crate::form::{Form, Swing, Texture};
    pub use crate::league::LeagueParts;
    pub use crate::lineup::Traits;
    pub use crate::play::{Foul, FoulTiming, SnapKind, Takeover};
    pub use crate::roster::{ROSTER_MAX, Touch, USAGE_TOTAL};
    pub use crate::rules::{KICKOFF_SPOT, SAFETY_KICK_SPOT};
    pub use crate::shares::SAME_POSITION;
    pub use crate::stakes::Race;
    pub use crate::state::{LastPlay, Motion, Phase, State};
    pub use crate::tables::*;
}

/// What `worldfan-season` needs to play many matchups' games side by side, and the gates to compare
/// the ways of doing so. It is not part of the public API either.
#[doc(hidden)]
pub mod many {
    pub use crate::game::Played;
    pub use crate::kernel::{Order, Orders, Path};
}
