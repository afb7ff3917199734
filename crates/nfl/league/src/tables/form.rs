//! How far teams are from their usual selves in one game.

use serde::{Deserialize, Serialize};

/// Standard deviations of traits from game to game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Form {
    /// The level that one offence gains and the other loses.
    pub opposed_level: u16,
    /// The level that both offences gain.
    pub shared_level: u16,
    /// The pass rate.
    pub pass_rate: Swing,
    /// The pace.
    pub pace: Swing,
    /// The air edge.
    pub air_edge: Swing,
}

/// Standard deviations from game to game, out of 32,768, of what no team has a usual level of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Texture {
    /// The share by which an offence's plays draw more fouls. The officials' part is shared.
    pub fouls: Swing,
    /// How far an offence's dropbacks' tilt differs between their best results and their middling ones.
    pub depth: u16,
    /// Not a deviation: the pass rate that a day's air edge brings with it, since a team calls more
    /// of what is working.
    pub adaptation: u16,
}

/// A trait's standard deviations.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Swing {
    /// Each team's own part.
    pub own: u16,
    /// The part that the day gives both, as the weather does.
    pub shared: u16,
}
