//! Replays and state digests for fixed-tick games, and where two runs part.
//!
//! Derive [`State`](trait@State) and implement [`Game`], or implement [`TickModel`] for a game with
//! settings. You can then [record](Replay::record) a game, [verify](Replay::verify) that a later
//! build still plays it bit for bit, and learn the first tick, entity and field at which it does
//! not. This crate knows no files: bytes go in and out.
//!
//! ```
//! use worldfan_core::{Model, RunSeed, WorldId};
//! use worldfan_replay::{Game, Input, Replay, State, check_rewind, lockstep};
//!
//! /// Takes one stride per tick, for two seconds.
//! #[derive(Default, State)]
//! struct Walker<const STRIDE: i32> { tick: u32, x: i32 }
//!
//! impl<const STRIDE: i32> Game for Walker<STRIDE> {
//!     const NAME: &'static str = "walker";
//!
//!     fn tick(&mut self, input: Input) {
//!         self.tick += 1;
//!         self.x += if input == 1 { -STRIDE } else { STRIDE };
//!     }
//!     fn is_finished(&self) -> bool { self.tick == 120 }
//! }
//!
//! let game = Walker::<2>::model();
//! let seed = RunSeed::new(0).matchup(game.matchup_id()).world(WorldId::new(0));
//! let bytes = Replay::record(&game, seed)?.to_bytes();
//!
//! let replay = Replay::from_bytes(&bytes)?;
//! assert_eq!(replay.digests().len(), 2);
//! replay.verify_with(&game)?;
//! check_rewind(&game, seed)?;
//!
//! assert_eq!(
//!     lockstep(&game, &Walker::<3>::model(), seed).unwrap_err().to_string(),
//!     "first difference at tick 1 (second 1): walker 0, field x: 2 in the first game, \
//!      3 in the second game",
//! );
//! # Ok::<(), worldfan_replay::ReplayError>(())
//! ```
//!
//! Tick `n` is the state after `n` ticks, so tick 0 is the start. Second 1 ends with tick
//! [`TICKS_PER_SECOND`](TickModel::TICKS_PER_SECOND).

#![deny(clippy::float_arithmetic)]

mod checks;
mod detail;
mod diff;
mod digest;
mod error;
mod format;
mod frame;
mod game;
mod mismatch;
mod model;
mod playback;
mod recording;
mod replay;
mod settings;
mod state;
mod trace;
mod wire;

pub use checks::{check_rewind, check_step, lockstep};
pub use diff::Diff;
pub use digest::{StateDigest, digest_where, group_digest, state_digest};
pub use error::ReplayError;
pub use game::{Game, GameModel};
pub use mismatch::{Difference, Mismatch};
pub use model::{Input, StateVisitor, TickModel};
pub use playback::Playback;
pub use recording::Recording;
pub use replay::Replay;
pub use settings::{Settings, SettingsError};
pub use state::{Name, Nested, State, Unnamed};
pub use trace::Trace;
/// Implements [`State`](trait@State), whose documentation lists the types and attributes.
pub use worldfan_derive::State;
