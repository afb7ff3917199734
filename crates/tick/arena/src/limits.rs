//! The sizes of a world's memory, and the rules that bound them.

/// Why a pool cannot refuse: each is sized by a rule's ceiling, or grown before the tick.
pub(crate) const HAS_ROOM: &str = "pools are sized before the tick: call `between_ticks` first";

pub(crate) const ENEMIES_MAX: u32 = 100_000;
/// More bodies than this outgrow a core's cache, and their memory is worth fetching early. Tests
/// lower it, so that their scenes take both ways.
pub(crate) const CACHED_MAX: usize = if cfg!(test) { 100 } else { 10_000 };
/// A rule of the game, not a pool's size: with this many on the ground, no more fall.
pub(crate) const DROPS_MAX: usize = 256;
/// The side of the flow field's window, in cells of one metre.
pub(crate) const WINDOW_CELLS: i32 = 48;

pub(crate) const BOLT_PERIOD_TICKS: u32 = 12;
pub(crate) const BOLT_LIFE_TICKS: u32 = 45;
pub(crate) const PROJECTILES_MAX: usize = BOLT_LIFE_TICKS.div_ceil(BOLT_PERIOD_TICKS) as usize;

pub(crate) const BOMB_PERIOD_TICKS: u32 = 300;
pub(crate) const EXPLOSIONS_MAX: usize =
    crate::Explosion::LIFE_TICKS.div_ceil(BOMB_PERIOD_TICKS) as usize;
