//! Replays and state digests for fixed-tick games, and where two runs part.
//!
//! Implement [`TickModel`], and you can [record](Replay::record) a game, [verify](Replay::verify)
//! that a later build still plays it bit for bit, and learn the first tick, entity and field at
//! which it does not. This crate knows no files: bytes go in and out.
//!
//! ```
//! use worldfan_core::*;
//! use worldfan_replay::*;
//!
//! /// Takes one stride per tick, for two seconds.
//! struct Walk { stride: i32 }
//!
//! #[derive(Clone, Copy, Default)]
//! struct Walker { tick: u32, x: i32 }
//!
//! impl TickModel for Walk {
//!     const TICKS_PER_SECOND: u32 = 60;
//!
//!     fn settings(&self) -> Settings { Settings::new().with("stride", self.stride) }
//!     fn from_settings(settings: &Settings) -> Result<Self, SettingsError> {
//!         Ok(Walk { stride: settings.parse::<i8>("stride")?.into() })
//!     }
//!     fn scripted_input(&self, _: &Walker) -> Input { 1 }
//!     fn tick(&self, walker: &mut Walker, input: Input) {
//!         walker.tick += 1;
//!         walker.x += if input == 1 { self.stride } else { 0 };
//!     }
//!     fn copy_state(&self, source: &Walker, target: &mut Walker) { *target = *source; }
//!     fn visit_state<V: StateVisitor>(&self, walker: &Walker, visitor: &mut V) {
//!         visitor.entity("walker", 0);
//!         visitor.field("tick", walker.tick.into());
//!         visitor.field("x", walker.x.into());
//!     }
//! }
//! # impl Model for Walk {
//! #     const NAME: &'static str = "walk";
//! #     const SIMULATION_VERSION: u32 = 1;
//! #     type Context = Walker;
//! #     type Event = ();
//! #     fn matchup(&self) -> &str { "walk" }
//! #     fn layout(&self) -> Result<Layout, LayoutError> {
//! #         Layout::new("walk", [Table::new("walks", 1).integer("x")])
//! #     }
//! #     fn new_context(&self) -> Walker { Walker::default() }
//! #     fn reset(&self, walker: &mut Walker, _: WorldSeed) { *walker = Walker::default(); }
//! #     fn step<R: Recorder<()> + ?Sized>(&self, walker: &mut Walker, _: &mut R) {
//! #         self.tick(walker, self.scripted_input(walker));
//! #     }
//! #     fn is_finished(&self, walker: &Walker) -> bool { walker.tick == 120 }
//! #     fn outcome(&self, walker: &Walker, values: &mut [i32]) { values[0] = walker.x; }
//! # }
//!
//! let game = Walk { stride: 2 };
//! let seed = RunSeed::new(0).matchup(game.matchup_id()).world(WorldId::new(0));
//! let bytes = Replay::record(&game, seed)?.to_bytes();
//!
//! let replay = Replay::from_bytes(&bytes)?;
//! assert_eq!(replay.digests().len(), 2);
//! replay.verify::<Walk>()?;
//! check_rewind(&game, seed)?;
//!
//! assert_eq!(
//!     lockstep(&game, &Walk { stride: 3 }, seed).unwrap_err().to_string(),
//!     "first difference at tick 1 (second 1): walker 0, field x: 2 in the first game, \
//!      3 in the second game",
//! );
//! # Ok::<(), ReplayError>(())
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
mod mismatch;
mod model;
mod playback;
mod recording;
mod replay;
mod settings;
mod state;
mod wire;

pub use checks::{check_rewind, check_step, lockstep};
pub use diff::Diff;
pub use digest::{StateDigest, digest_where, group_digest, state_digest};
pub use error::ReplayError;
pub use mismatch::{Difference, Mismatch};
pub use model::{Input, StateVisitor, TickModel};
pub use playback::Playback;
pub use recording::Recording;
pub use replay::Replay;
pub use settings::{Settings, SettingsError};
pub use state::{Name, Nested, State, Unnamed};
/// Implements [`State`](trait@State), whose documentation lists the types and attributes.
pub use worldfan_derive::State;
