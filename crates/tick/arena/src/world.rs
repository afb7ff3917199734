//! The context that a game is played in, and what a viewer may see of it.

use worldfan_spatial::{Entities, FlowField};

use crate::limits::ENEMIES_MAX;
use crate::state::State;
use crate::workspace::Workspace;
use crate::{Aura, Counters, Enemy, Explosion, Loot, Player, Projectile, Prop};

/// One game in progress. Any [`Arena`](crate::Arena) can play in any world.
///
/// Worlds are equal when their states are, whatever their pools' sizes and earlier use.
#[derive(Debug)]
pub struct World {
    pub(crate) state: State,
    pub(crate) workspace: Workspace,
    pub(crate) has_auras: bool,
}

impl World {
    /// A world with room for `enemies` at once, up to [`CROWD_MAX`](crate::Arena::CROWD_MAX). It
    /// grows between ticks if a game needs more.
    pub fn with_capacity(enemies: usize) -> Self {
        let enemies = enemies.min(ENEMIES_MAX as usize);
        Self { state: State::new(enemies), workspace: Workspace::new(enemies), has_auras: false }
    }

    /// How many ticks have been played.
    pub fn tick(&self) -> u32 {
        self.state.tick
    }

    /// The player.
    pub fn player(&self) -> &Player {
        &self.state.player
    }

    /// The player's auras: two, or none in a game without abilities.
    pub fn auras(&self) -> &[Aura] {
        if self.has_auras { &self.state.auras } else { &[] }
    }

    /// The living enemies.
    pub fn enemies(&self) -> &Entities<Enemy> {
        &self.state.enemies
    }

    /// The bolts in flight.
    pub fn projectiles(&self) -> &Entities<Projectile> {
        &self.state.projectiles
    }

    /// The bombs that are burning or blasting.
    pub fn explosions(&self) -> &Entities<Explosion> {
        &self.state.explosions
    }

    /// The drops on the ground.
    pub fn drops(&self) -> &Entities<Loot> {
        &self.state.drops
    }

    /// The props of the loaded chunks. One that streams in again has a new id.
    pub fn props(&self) -> &Entities<Prop> {
        &self.state.terrain.props
    }

    /// The field that steers the horde.
    pub fn flow_field(&self) -> &FlowField {
        &self.state.flow
    }

    /// Kills, deaths and all else that has happened so far.
    pub fn counters(&self) -> &Counters {
        &self.state.counters
    }

    /// Grows the pools to `capacity`, if they are smaller.
    pub(crate) fn grow_to(&mut self, capacity: usize) {
        if capacity > self.state.enemies.capacity() {
            self.state.enemies.grow_to(capacity).expect("memory for the enemies");
            self.workspace = Workspace::new(capacity);
        }
    }
}

impl PartialEq for World {
    fn eq(&self, other: &Self) -> bool {
        self.state == other.state
    }
}

impl Eq for World {}
