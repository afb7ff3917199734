//! Projectiles, explosions, drops and props.

use worldfan_fixed::{Fixed, Vec2, fixed};
use worldfan_replay::State;

/// A bolt in flight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, State)]
pub struct Projectile {
    #[state(flatten)]
    pub(crate) position: Vec2,
    pub(crate) velocity: Vec2,
    pub(crate) ticks_left: u32,
}

impl Projectile {
    /// The radius of a bolt, in metres.
    pub const RADIUS: Fixed = fixed!(0.15);

    /// The projectile's centre.
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// Metres a tick.
    pub fn velocity(&self) -> Vec2 {
        self.velocity
    }
}

/// A bomb, from its throw until its blast has faded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, State)]
pub struct Explosion {
    #[state(flatten)]
    pub(crate) position: Vec2,
    pub(crate) age_ticks: u32,
}

impl Explosion {
    /// The radius of the blast, in metres.
    pub const RADIUS: Fixed = fixed!(5);
    /// The age at which it goes off.
    pub const FUSE_TICKS: u32 = 20;
    /// The age at which it is gone.
    pub const LIFE_TICKS: u32 = 40;

    /// The explosion's centre.
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// The ticks since it was thrown.
    pub fn age_ticks(&self) -> u32 {
        self.age_ticks
    }

    /// Whether it has gone off.
    pub fn has_detonated(&self) -> bool {
        self.age_ticks >= Self::FUSE_TICKS
    }
}

/// What a drop gives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, State)]
#[non_exhaustive]
pub enum LootKind {
    /// Counts toward the next level.
    #[default]
    Gem,
    /// Restores health.
    Heart,
}

impl LootKind {
    /// The kind's name, in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Gem => "gem",
            Self::Heart => "heart",
        }
    }
}

/// A drop: what a dead enemy left on the ground.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, State)]
pub struct Loot {
    #[state(flatten)]
    pub(crate) position: Vec2,
    pub(crate) kind: LootKind,
    pub(crate) ticks_left: u32,
}

impl Loot {
    /// Where it lies.
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// The drop's kind.
    pub fn kind(&self) -> LootKind {
        self.kind
    }
}

/// A round rock that stops bodies and bolts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, State)]
pub struct Prop {
    #[state(flatten)]
    pub(crate) position: Vec2,
    pub(crate) radius: Fixed,
}

impl Prop {
    /// The prop's centre.
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// The prop's radius, in metres.
    pub fn radius(&self) -> Fixed {
        self.radius
    }
}
