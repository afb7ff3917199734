//! Plays any worldfan tick game under [GGRS](ggrs) rollback netcode.
//!
//! GGRS trades inputs with the peers, and decides when to save, restore and tick. A [`Rollback`]
//! does that for a [`TickModel`](worldfan_replay::TickModel), in snapshots that it made at the
//! start, so that it allocates nothing. Here a session with no network rolls back in every frame:
//!
//! ```
//! use worldfan_core::{Model, RunSeed, WorldId};
//! use worldfan_replay::{Game, Input, State};
//! use worldfan_rollback::{Config, Rollback, ggrs::SessionBuilder};
//!
//! #[derive(Default, State)]
//! struct TugOfWar { rope: i32 }
//!
//! impl Game for TugOfWar {
//!     const NAME: &'static str = "tug-of-war";
//!
//!     fn tick(&mut self, input: Input) {
//!         self.rope += i32::from(input as u8) - i32::from((input >> 8) as u8);
//!     }
//!     fn is_finished(&self) -> bool { self.rope.abs() >= 100 }
//! }
//!
//! let model = TugOfWar::model();
//! let seed = RunSeed::new(0).matchup(model.matchup_id()).world(WorldId::new(0));
//! let mut session = SessionBuilder::<Config>::new().start_synctest_session()?;
//! let mut game = Rollback::new(&model, seed, &session, |_, game, inputs| {
//!     game.tick(inputs[0] & 0xff | inputs[1] << 8);
//! });
//! while !game.is_finished() {
//!     session.add_local_input(0, 5)?;
//!     session.add_local_input(1, 3)?;
//!     game.advance(&mut session)?;
//! }
//! assert_eq!((game.tick(), game.context().rope), (50, 100));
//! # Ok::<(), worldfan_rollback::RollbackError>(())
//! ```
//!
//! The example `rollback` plays the arena between two peers, and explains a desync.

mod checksum;
mod rollback;
mod session;

pub use ggrs;
pub use rollback::{Rollback, RollbackError, TickPlayers};
pub use session::{Config, Session};
