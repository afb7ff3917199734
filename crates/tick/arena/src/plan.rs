//! What a scenario fixes: its length, its horde, its ground and its player.

use worldfan_fixed::Fixed;

use crate::Scenario;

pub(crate) const RAMP_ENEMIES: u32 = 246;
pub(crate) const STRESS_ENEMIES: u32 = 500;
pub(crate) const WAVE_PERIOD_TICKS: u32 = 120;
/// How long an enemy of a crowd lives before another takes its place elsewhere.
pub(crate) const CROWD_STAY_TICKS: u32 = 120;
const CROWD_AREA_PER_ENEMY: i32 = 2;

/// The invariants of one game.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan {
    pub(crate) ticks: u32,
    pub(crate) horde: Horde,
    pub(crate) route: Route,
    /// Whether the player has auras and bombs. Bolts are always there.
    pub(crate) has_abilities: bool,
    /// The share of a chunk's plots that hold a prop.
    pub(crate) prop_percent: u32,
}

/// How enemies arrive.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Horde {
    /// About `size` at a time from one side, while fewer than `ceiling` live.
    Waves { size: u32, ceiling: u32 },
    /// Topped up every tick to a number that rises evenly to `peak`.
    Ramp { peak: u32 },
    /// Topped up every tick.
    Held { enemies: u32 },
    /// Topped up every tick, evenly over a square around the player.
    Crowd { enemies: u32, half_side: Fixed },
}

/// Where the scripted player goes.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Route {
    Stand,
    East,
    /// Away from enemies and toward drops.
    Evade,
    /// Around a square.
    Tour,
}

impl Plan {
    pub(crate) fn of(scenario: Scenario) -> Self {
        let waves = |size, ceiling| Horde::Waves { size, ceiling };
        let (ticks, horde, route, prop_percent) = match scenario {
            Scenario::Baseline => (3600, waves(24, 300), Route::Evade, 15),
            Scenario::IdleCombat => (3600, waves(32, 300), Route::Stand, 15),
            Scenario::Marathon => (3600, waves(40, 300), Route::East, 15),
            Scenario::Ramp => (3600, Horde::Ramp { peak: RAMP_ENEMIES }, Route::Evade, 15),
            Scenario::Stress => (1800, Horde::Held { enemies: STRESS_ENEMIES }, Route::Evade, 15),
            Scenario::Props => (3600, waves(40, 300), Route::Tour, 75),
        };
        Self { ticks, horde, route, has_abilities: scenario != Scenario::Baseline, prop_percent }
    }

    pub(crate) fn crowd(enemies: u32) -> Self {
        let half_side = Fixed::from_ratio(enemies as i32 * CROWD_AREA_PER_ENEMY, 64).sqrt() * 4;
        let horde = Horde::Crowd { enemies, half_side };
        Self { ticks: 1200, horde, route: Route::Stand, has_abilities: true, prop_percent: 15 }
    }

    /// The most enemies that may be alive once `tick` ticks have been played.
    pub(crate) fn ceiling_at(&self, tick: u32) -> u32 {
        match self.horde {
            Horde::Waves { ceiling, .. } => ceiling,
            Horde::Ramp { peak } => peak * tick.min(self.ticks) / self.ticks,
            Horde::Held { enemies } | Horde::Crowd { enemies, .. } => enemies,
        }
    }
}
