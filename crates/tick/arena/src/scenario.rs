//! The six named scenarios.

use std::fmt;
use std::str::FromStr;

/// A set piece of the game. The [crate docs](crate#scenarios) describe each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scenario {
    /// Waves against a player with no abilities.
    Baseline,
    /// Waves against a player who stands still and uses every ability.
    IdleCombat,
    /// A walk east for a minute.
    Marathon,
    /// A horde that grows from 0 to 246 enemies.
    Ramp,
    /// A horde held at 500 enemies.
    Stress,
    /// A tour through dense props.
    Props,
}

/// The text names no scenario.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the scenarios are baseline, idle-combat, marathon, ramp, stress and props")]
#[non_exhaustive]
pub struct ParseScenarioError;

impl Scenario {
    /// Every scenario.
    pub const ALL: [Self; 6] =
        [Self::Baseline, Self::IdleCombat, Self::Marathon, Self::Ramp, Self::Stress, Self::Props];

    /// The scenario's name on the command line and in replays.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Baseline => "baseline",
            Self::IdleCombat => "idle-combat",
            Self::Marathon => "marathon",
            Self::Ramp => "ramp",
            Self::Stress => "stress",
            Self::Props => "props",
        }
    }
}

impl fmt::Display for Scenario {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Scenario {
    type Err = ParseScenarioError;

    fn from_str(text: &str) -> Result<Self, ParseScenarioError> {
        Self::ALL.into_iter().find(|scenario| scenario.name() == text).ok_or(ParseScenarioError)
    }
}
