//! The player and the two auras.

use worldfan_fixed::{Fixed, Vec2, fixed};
use worldfan_replay::State;

const GEMS_PER_LEVEL: u32 = 15;
const LEVEL_MAX: u32 = 6;

/// The one whom the horde hunts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
pub struct Player {
    #[state(flatten)]
    pub(crate) position: Vec2,
    pub(crate) health: i32,
    pub(crate) gems: u32,
    pub(crate) shield_ticks: u32,
    pub(crate) bolt_cooldown_ticks: u32,
    pub(crate) bomb_cooldown_ticks: u32,
}

impl Player {
    /// The radius of the body, in metres.
    pub const RADIUS: Fixed = fixed!(0.5);
    /// Full health.
    pub const HEALTH_MAX: i32 = 100;
    /// Metres a tick.
    pub(crate) const SPEED: Fixed = fixed!(0.0667);

    pub(crate) const START: Self = Self {
        position: Vec2::ZERO,
        health: Self::HEALTH_MAX,
        gems: 0,
        shield_ticks: 0,
        bolt_cooldown_ticks: 0,
        bomb_cooldown_ticks: 0,
    };

    /// The centre of the body.
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// From 1 to [`HEALTH_MAX`](Self::HEALTH_MAX).
    pub fn health(&self) -> i32 {
        self.health
    }

    /// From 0 to 6, by the gems gathered. Each level widens the auras.
    pub fn level(&self) -> u32 {
        (self.gems / GEMS_PER_LEVEL).min(LEVEL_MAX)
    }

    /// Whether a recent hit or death keeps enemies from doing harm.
    pub fn is_shielded(&self) -> bool {
        self.shield_ticks > 0
    }
}

/// What an aura does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, State)]
#[non_exhaustive]
pub enum AuraKind {
    /// Narrow and quick.
    Flame,
    /// Wide, and slows what it hits.
    Frost,
}

pub(crate) struct AuraTraits {
    radius: Fixed,
    radius_per_level: Fixed,
    pub(crate) period_ticks: u32,
    pub(crate) targets: usize,
    pub(crate) damage: i16,
    pub(crate) slow_ticks: u8,
}

impl AuraKind {
    /// The aura kind's name, in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Flame => "flame",
            Self::Frost => "frost",
        }
    }

    pub(crate) const fn traits(self) -> AuraTraits {
        match self {
            Self::Flame => AuraTraits {
                radius: fixed!(2),
                radius_per_level: fixed!(0.2),
                period_ticks: 12,
                targets: 6,
                damage: 8,
                slow_ticks: 0,
            },
            Self::Frost => AuraTraits {
                radius: fixed!(3.5),
                radius_per_level: fixed!(0.3),
                period_ticks: 30,
                targets: 12,
                damage: 4,
                slow_ticks: 60,
            },
        }
    }
}

/// A circle around the player that pulses, hitting the nearest enemies inside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
pub struct Aura {
    pub(crate) kind: AuraKind,
    pub(crate) collider_radius: Fixed,
    pub(crate) cooldown_ticks: u32,
}

impl Aura {
    pub(crate) const fn new(kind: AuraKind) -> Self {
        Self { kind, collider_radius: kind.traits().radius, cooldown_ticks: 0 }
    }

    /// The aura's kind.
    pub fn kind(&self) -> AuraKind {
        self.kind
    }

    /// How near an enemy's centre must be.
    pub fn radius(&self) -> Fixed {
        self.collider_radius
    }

    /// Rewrites the collider if `level` gives it another size, and says whether it did.
    pub(crate) fn fit_collider(&mut self, level: u32) -> bool {
        let traits = self.kind.traits();
        let radius = traits.radius + traits.radius_per_level * level as i32;
        let has_changed = radius != self.collider_radius;
        if has_changed {
            self.collider_radius = radius;
        }
        has_changed
    }
}
