//! Shows the whole state to a visitor.
//!
//! Every struct is taken apart without `..`, so a new field does not compile until it is shown.

use worldfan_fixed::Vec2;
use worldfan_replay::StateVisitor;
use worldfan_spatial::{Cell, Entities, FlowField};

use crate::state::State;
use crate::terrain::Terrain;
use crate::{Aura, Enemy, Explosion, Loot, Player, Projectile, Prop};

pub(crate) const PROP_GROUPS: [&str; 2] = ["terrain", "props"];

pub(crate) fn visit<V: StateVisitor>(state: &State, visitor: &mut V) {
    let State {
        tick,
        wave_stream,
        loot_stream,
        counters,
        player,
        auras,
        enemies,
        projectiles,
        explosions,
        drops,
        terrain,
        flow,
    } = state;
    visitor.entity("world", 0);
    visitor.field("tick", (*tick).into());
    visitor.stream("wave_stream", wave_stream);
    visitor.stream("loot_stream", loot_stream);
    visitor.field("next_enemy", enemies.next_id().to_bits().into());
    visitor.field("next_projectile", projectiles.next_id().to_bits().into());
    visitor.field("next_explosion", explosions.next_id().to_bits().into());
    visitor.field("next_drop", drops.next_id().to_bits().into());
    visit_player(player, auras, visitor);
    visit_pool("enemies", enemies, visitor, visit_enemy);
    visit_pool("projectiles", projectiles, visitor, visit_projectile);
    visit_pool("explosions", explosions, visitor, visit_explosion);
    visit_pool("drops", drops, visitor, visit_loot);
    visit_terrain(terrain, visitor);
    visit_flow(flow, visitor);
    // Last, so that a difference is named by its cause and not by its tally.
    visitor.entity("counters", 0);
    counters.named().for_each(|(name, count)| visitor.field(name, count.into()));
}

fn visit_pool<T, V: StateVisitor>(
    group: &'static str,
    pool: &Entities<T>,
    visitor: &mut V,
    fields: impl Fn(&T, &mut V),
) {
    for (id, entity) in pool.iter() {
        visitor.entity(group, id.to_bits().into());
        fields(entity, visitor);
    }
}

fn visit_position(position: Vec2, visitor: &mut impl StateVisitor) {
    visitor.field("x", position.x.to_bits().into());
    visitor.field("y", position.y.to_bits().into());
}

fn visit_player(player: &Player, auras: &[Aura], visitor: &mut impl StateVisitor) {
    let Player { position, health, gems, shield_ticks, bolt_cooldown_ticks, bomb_cooldown_ticks } =
        *player;
    visitor.entity("player", 0);
    visit_position(position, visitor);
    visitor.field("health", health.into());
    visitor.field("gems", gems.into());
    visitor.field("shield_ticks", shield_ticks.into());
    visitor.field("bolt_cooldown_ticks", bolt_cooldown_ticks.into());
    visitor.field("bomb_cooldown_ticks", bomb_cooldown_ticks.into());
    for (id, &Aura { kind, collider_radius, cooldown_ticks }) in (0..).zip(auras) {
        visitor.entity("auras", id);
        visitor.field("kind", kind as i64);
        visitor.field("collider_radius", collider_radius.to_bits().into());
        visitor.field("cooldown_ticks", cooldown_ticks.into());
    }
}

fn visit_enemy(enemy: &Enemy, visitor: &mut impl StateVisitor) {
    let Enemy { position, health, kind, slowed_ticks } = *enemy;
    visit_position(position, visitor);
    visitor.field("health", health.into());
    visitor.field("kind", kind as i64);
    visitor.field("slowed_ticks", slowed_ticks.into());
}

fn visit_projectile(bolt: &Projectile, visitor: &mut impl StateVisitor) {
    let Projectile { position, velocity, ticks_left } = *bolt;
    visit_position(position, visitor);
    visitor.field("velocity_x", velocity.x.to_bits().into());
    visitor.field("velocity_y", velocity.y.to_bits().into());
    visitor.field("ticks_left", ticks_left.into());
}

fn visit_explosion(bomb: &Explosion, visitor: &mut impl StateVisitor) {
    let Explosion { position, age_ticks } = *bomb;
    visit_position(position, visitor);
    visitor.field("age_ticks", age_ticks.into());
}

fn visit_loot(loot: &Loot, visitor: &mut impl StateVisitor) {
    let Loot { position, kind, ticks_left } = *loot;
    visit_position(position, visitor);
    visitor.field("kind", kind as i64);
    visitor.field("ticks_left", ticks_left.into());
}

fn visit_terrain<V: StateVisitor>(terrain: &Terrain, visitor: &mut V) {
    let Terrain { seed: _, chunk, props } = terrain;
    let [terrain_group, props_group] = PROP_GROUPS;
    visitor.entity(terrain_group, 0);
    // The seed acts only through the keys that it gives chunks.
    visitor.field("seed", terrain.key(Cell::default()).get().cast_signed());
    visitor.field("chunk_x", chunk.x.into());
    visitor.field("chunk_y", chunk.y.into());
    visitor.field("next_prop", props.next_id().to_bits().into());
    visit_pool(props_group, props, visitor, |&Prop { position, radius }, visitor: &mut V| {
        visit_position(position, visitor);
        visitor.field("radius", radius.to_bits().into());
    });
}

/// The cells go in as one fingerprint, or they would be most of a detailed recording.
fn visit_flow(flow: &FlowField, visitor: &mut impl StateVisitor) {
    // Odd, so that a change to any one cell changes the fingerprint.
    const MIX: u64 = 0x9e37_79b9_7f4a_7c15;
    let cells = flow.cells().fold(0_u64, |bits, cell| {
        let Vec2 { x, y } = flow.direction(cell).unwrap_or_default();
        let [x, y] = [x, y].map(|axis| u64::from(axis.to_bits().cast_unsigned()));
        let cell = (x << 32 | y) ^ u64::from(flow.is_blocked(cell));
        (bits.rotate_left(23) ^ cell).wrapping_mul(MIX)
    });
    visitor.entity("flow", 0);
    visitor.field("origin_x", flow.origin().x.into());
    visitor.field("origin_y", flow.origin().y.into());
    visitor.field("cells", cells.cast_signed());
}
