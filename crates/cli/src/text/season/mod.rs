//! Seasons as text.

mod leaders;
mod leverage;
mod odds;
mod world;

pub(crate) use self::odds::season;
pub(crate) use self::world::season_world;
