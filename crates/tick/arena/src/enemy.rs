//! The kinds of enemy.

use worldfan_fixed::{Fixed, Vec2, fixed};
use worldfan_replay::State;

/// The radius of the largest body, which bounds every search for one that touches something.
pub(crate) const RADIUS_MAX: Fixed = fixed!(0.6);

/// What an enemy is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, State)]
#[non_exhaustive]
pub enum EnemyKind {
    /// The common one.
    #[default]
    Grunt,
    /// Faster than the player, and frail.
    Runner,
    /// Slow, large and hard to kill.
    Brute,
    /// Small, and dead at a touch.
    Swarmer,
}

pub(crate) struct Traits {
    name: &'static str,
    radius: Fixed,
    /// Metres a tick.
    pub(crate) speed: Fixed,
    pub(crate) health: i16,
    pub(crate) damage: i32,
}

const TRAITS: [Traits; 4] = [
    Traits { name: "grunt", radius: fixed!(0.4), speed: fixed!(0.04), health: 20, damage: 9 },
    Traits { name: "runner", radius: fixed!(0.3), speed: fixed!(0.075), health: 12, damage: 7 },
    Traits { name: "brute", radius: RADIUS_MAX, speed: fixed!(0.025), health: 90, damage: 20 },
    Traits { name: "swarmer", radius: fixed!(0.25), speed: fixed!(0.05), health: 4, damage: 3 },
];

impl EnemyKind {
    /// Every kind.
    pub const ALL: [Self; 4] = [Self::Grunt, Self::Runner, Self::Brute, Self::Swarmer];

    /// The enemy kind's name, in lower case.
    pub const fn name(self) -> &'static str {
        self.traits().name
    }

    /// The radius of its body, in metres.
    #[inline]
    pub const fn radius(self) -> Fixed {
        self.traits().radius
    }

    /// The health with which it spawns.
    pub const fn health_max(self) -> i32 {
        self.traits().health as i32
    }

    #[inline]
    pub(crate) const fn traits(self) -> &'static Traits {
        &TRAITS[self as usize]
    }
}

/// One of the horde.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, State)]
// In this order, so that `status` is one load.
#[repr(C)]
pub struct Enemy {
    #[state(flatten)]
    pub(crate) position: Vec2,
    pub(crate) health: i16,
    pub(crate) kind: EnemyKind,
    pub(crate) slowed_ticks: u8,
}

impl Enemy {
    pub(crate) fn new(kind: EnemyKind, position: Vec2) -> Self {
        Self { position, health: kind.traits().health, kind, slowed_ticks: 0 }
    }

    /// The enemy's centre.
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// The enemy's kind.
    pub fn kind(&self) -> EnemyKind {
        self.kind
    }

    /// The radius of its body.
    #[inline]
    pub fn radius(&self) -> Fixed {
        self.kind.radius()
    }

    /// The damage that it can still take.
    pub fn health(&self) -> i32 {
        self.health.into()
    }

    /// Whether frost has halved its speed.
    pub fn is_slowed(&self) -> bool {
        self.slowed_ticks > 0
    }

    /// An enemy that dies stays in the list until the tick's one despawn pass.
    pub(crate) fn is_alive(&self) -> bool {
        self.health > 0
    }

    /// All but its position, for a loop that should run in vector lanes.
    #[inline(always)]
    pub(crate) fn status(&self) -> Status {
        let (kind, slowed_ticks) = (self.kind as u32, u32::from(self.slowed_ticks));
        Status(u32::from(self.health.cast_unsigned()) | kind << 16 | slowed_ticks << 24)
    }

    /// Deals `damage` to a living enemy, and says whether that killed it.
    pub(crate) fn hurt(&mut self, damage: i16) -> bool {
        self.health -= damage;
        !self.is_alive()
    }
}

/// An enemy's last three fields as the one word that they fill. Loops vectorise over whole words.
#[derive(Clone, Copy, Default)]
pub(crate) struct Status(u32);

impl Status {
    #[inline(always)]
    pub(crate) fn is_alive(self) -> bool {
        (self.0 << 16).cast_signed() > 0
    }

    #[inline(always)]
    pub(crate) fn is_slowed(self) -> bool {
        self.0 >> 24 != 0
    }

    /// In steps.
    #[inline(always)]
    pub(crate) fn radius(self) -> i32 {
        self.of_kind(|kind| kind.radius)
    }

    /// In steps a tick, frost included.
    #[inline(always)]
    pub(crate) fn speed(self) -> i32 {
        self.of_kind(|kind| kind.speed) >> u32::from(self.is_slowed())
    }

    /// Chooses by the kind's two bits, since lanes cannot index a table.
    #[inline(always)]
    fn of_kind(self, measure: impl Fn(&Traits) -> Fixed) -> i32 {
        let of = |kind: usize| measure(&TRAITS[kind]).to_bits();
        let (is_odd, is_high) = (self.0 & 1 << 16 != 0, self.0 & 2 << 16 != 0);
        let (low, high) = if is_odd { (of(1), of(3)) } else { (of(0), of(2)) };
        if is_high { high } else { low }
    }
}
