//! The league-wide figures that every game is drawn from, as integers.
//!
//! [`Tables`] holds them. Each table is a [`Grid`] of [`cells`], whose axes are [`classes`] of a
//! game's numbers, and a cell holds a chance or a distribution of [`codes`]. Their meaning belongs
//! to the football model, so they change whenever the league file's format does.

pub mod cells;
pub mod classes;
pub mod codes;
mod figures;
mod form;
mod grid;
mod plays;
mod response;
mod traits;

pub use figures::{Choices, Covers, Fouls, Kicks, LENGTHS, RESULT_WIDTH, Snaps, Tables, Timing};
pub use form::{Form, Swing, Texture};
pub use grid::{DRAW_RANGE, Grid, Quantiles, TILT_UNIT};
pub use plays::{Foul, FoulTiming, SnapKind, Takeover};
pub use response::{
    LEVEL_MAX, LEVEL_MIN, LEVEL_STEP, LEVELS, LevelRates, Response, ResponseNode, SCORING_ERAS,
    scoring_era,
};
pub use traits::{TRAIT_UNIT, Traits};
