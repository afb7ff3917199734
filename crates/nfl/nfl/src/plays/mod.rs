//! Plays one stored world again, from its run alone, and gives its play-by-play.

mod error;
mod game;
mod request;
mod season;

pub use error::PlaysError;
pub use game::{PlayRow, Replay};
pub use request::{Plays, PlaysRequest};
pub use season::{WorldGame, WorldSeason, WorldTeam};
