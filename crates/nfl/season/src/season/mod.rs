//! A whole season, from its schedule to its counts over many worlds.

mod block;
mod builder;
mod calendar;
mod columns;
mod error;
mod game;
mod invariants;
mod model;
mod odds;
mod players;
mod progress;
mod rows;
mod strengths;
mod world;

pub use builder::SeasonBuilder;
pub use error::SeasonError;
pub use invariants::Season;
pub use odds::{Branch, GameOdds, Odds, PlayerOdds, TeamOdds};
pub use world::SeasonWorld;
