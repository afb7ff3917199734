//! Bolts, auras, bombs, and the horde's blows.

use worldfan_fixed::{Fixed, Vec2, fixed};

use crate::limits::{BOLT_LIFE_TICKS, BOLT_PERIOD_TICKS, BOMB_PERIOD_TICKS, HAS_ROOM};
use crate::state::State;
use crate::workspace::Workspace;
use crate::{Explosion, Player, Projectile};

pub(crate) const BOLT_RANGE: Fixed = fixed!(10);
const BOLT_SPEED: Fixed = fixed!(0.3);
const BOLT_DAMAGE: i16 = 12;

pub(crate) const BOMB_RANGE: Fixed = fixed!(7);
const BOMB_DAMAGE: i16 = 60;

/// How far past the player's body an enemy's blow reaches.
const BLOW_REACH: Fixed = fixed!(0.1);
const HIT_SHIELD_TICKS: u32 = 20;
const DEATH_SHIELD_TICKS: u32 = 120;

/// Counts a cooldown down, and says whether it has run out.
fn is_ready(cooldown_ticks: &mut u32) -> bool {
    *cooldown_ticks = cooldown_ticks.saturating_sub(1);
    *cooldown_ticks == 0
}

fn nearest_position(state: &State, workspace: &Workspace, range: Fixed) -> Option<Vec2> {
    let nearest = workspace.nearest(&state.enemies, state.player.position, range);
    nearest.map(|slot| state.enemies.values()[slot].position)
}

pub(crate) fn shoot(state: &mut State, workspace: &mut Workspace, is_held: bool) {
    if is_ready(&mut state.player.bolt_cooldown_ticks)
        && is_held
        && let Some(target) = nearest_position(state, workspace, BOLT_RANGE)
    {
        let position = state.player.position;
        let velocity = position.direction_to(target) * BOLT_SPEED;
        let bolt = Projectile { position, velocity, ticks_left: BOLT_LIFE_TICKS };
        state.projectiles.spawn(bolt).expect(HAS_ROOM);
        state.player.bolt_cooldown_ticks = BOLT_PERIOD_TICKS;
    }
}

pub(crate) fn fly_bolts(state: &mut State, workspace: &mut Workspace) {
    let State { projectiles, enemies, counters, .. } = state;
    projectiles.retain(|_, bolt| {
        bolt.position += bolt.velocity;
        bolt.ticks_left -= 1;
        if let Some(slot) = workspace.nearest(enemies, bolt.position, Projectile::RADIUS) {
            enemies.values_mut()[slot].hurt(BOLT_DAMAGE);
            counters.bolt_hits += 1;
            return false;
        }
        bolt.ticks_left > 0 && workspace.plots.touching(bolt.position, Projectile::RADIUS).is_none()
    });
}

pub(crate) fn pulse_auras(state: &mut State, workspace: &mut Workspace) {
    let State { auras, player, enemies, counters, .. } = state;
    for aura in auras {
        counters.collider_writes += u32::from(aura.fit_collider(player.level()));
        if !is_ready(&mut aura.cooldown_ticks) {
            continue;
        }
        let traits = aura.kind.traits();
        aura.cooldown_ticks = traits.period_ticks;
        let radius = aura.collider_radius;
        for &slot in workspace.nearest_few(enemies, player.position, radius, traits.targets) {
            let enemy = &mut enemies.values_mut()[slot];
            enemy.hurt(traits.damage);
            enemy.slowed_ticks = enemy.slowed_ticks.max(traits.slow_ticks);
            counters.aura_hits += 1;
        }
    }
}

pub(crate) fn throw_bomb(state: &mut State, workspace: &mut Workspace, is_held: bool) {
    if is_ready(&mut state.player.bomb_cooldown_ticks)
        && is_held
        && let Some(position) = nearest_position(state, workspace, BOMB_RANGE)
    {
        state.explosions.spawn(Explosion { position, age_ticks: 0 }).expect(HAS_ROOM);
        state.player.bomb_cooldown_ticks = BOMB_PERIOD_TICKS;
    }
}

pub(crate) fn burn_fuses(state: &mut State, workspace: &mut Workspace) {
    let State { explosions, enemies, counters, .. } = state;
    explosions.retain(|_, bomb| {
        bomb.age_ticks += 1;
        if bomb.age_ticks == Explosion::FUSE_TICKS {
            let mut kills = 0;
            for &mut slot in workspace.within(enemies.values(), bomb.position, Explosion::RADIUS) {
                kills += u32::from(enemies.values_mut()[slot].hurt(BOMB_DAMAGE));
            }
            counters.explosions += 1;
            counters.explosion_kills_peak = counters.explosion_kills_peak.max(kills);
        }
        bomb.age_ticks < Explosion::LIFE_TICKS
    });
}

/// The nearest enemy in reach strikes. A player who dies rises on the spot, so that a scenario
/// always runs its length.
pub(crate) fn take_blow(state: &mut State, workspace: &mut Workspace) {
    let State { player, enemies, counters, .. } = state;
    if is_ready(&mut player.shield_ticks)
        && let Some(slot) = workspace.nearest(enemies, player.position, Player::RADIUS + BLOW_REACH)
    {
        let damage = enemies.values()[slot].kind.traits().damage.min(player.health);
        player.health -= damage;
        player.shield_ticks = HIT_SHIELD_TICKS;
        counters.damage_taken += damage as u32;
        if player.health == 0 {
            (player.health, player.shield_ticks) = (Player::HEALTH_MAX, DEATH_SHIELD_TICKS);
            counters.deaths += 1;
        }
    }
}
