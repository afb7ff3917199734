//! Each fast path gives what the plain rule gives, with every set of vector instructions.

use fearless_simd::Level;
use worldfan_core::{MatchupId, RunSeed, Stream, StreamName, WorldId};
use worldfan_fixed::{Fixed, Vec2, fixed};
use worldfan_replay::TickModel;
use worldfan_spatial::nearest_first;

use super::{press, snapshot, start};
use crate::plan::Horde;
use crate::state::State;
use crate::{Arena, Controls, Enemy, EnemyKind, Player, Scenario, World};
use crate::{chase, loot, steering, waves};

/// The instruction sets that this processor has.
fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let between = [best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)];
    #[cfg(not(target_arch = "x86_64"))]
    let between = [None];
    between.into_iter().flatten().chain([Level::baseline(), best]).collect()
}

fn stream() -> Stream {
    let seed = RunSeed::new(1).matchup(MatchupId::new(0)).world(WorldId::new(0));
    Stream::open(seed, StreamName::MAIN)
}

fn offset(stream: &mut Stream, [width, height]: [Fixed; 2]) -> Vec2 {
    let [x, y] = [width, height].map(|side| stream.between(-side.to_bits(), side.to_bits()));
    Vec2::new(Fixed::from_bits(x), Fixed::from_bits(y))
}

/// Gives `check` worlds whose tick has begun, with hordes from one pile to a thin scatter.
fn for_each_scene(mut check: impl FnMut(&Arena, &mut World)) {
    let (mut arena, mut stream) = (Arena::new(Scenario::Props), stream());
    arena.plan.horde = Horde::Held { enemies: 0 };
    let mut ground = start(&arena);
    let shapes = [(0, 0), (1, 1), (4, 4), (12, 12), (40, 40), (0, 60), (60, 0), (900, 900)];
    for (width, height) in shapes {
        for count in [0, 1, 2, 17, 64, 65, 300, 500] {
            press(&arena, &mut ground, Controls::default().walking(Vec2::from_ints(-2, 1)), 7);
            let mut scene = snapshot(&arena, &ground);
            let player = scene.player().position();
            let mut position = player;
            for _ in 0..count {
                position = match stream.below(8) {
                    0 => position,
                    1 | 2 => position + offset(&mut stream, [fixed!(1.2); 2]),
                    _ => player + offset(&mut stream, [width, height].map(Fixed::from_int)),
                };
                let mut enemy = Enemy::new(EnemyKind::ALL[stream.below(4) as usize], position);
                enemy.slowed_ticks = [0, 0, 0, 1, 60][stream.below(5) as usize];
                enemy.health = [0, -9, enemy.health][stream.below(20).min(2) as usize];
                scene.state.enemies.spawn(enemy).unwrap();
            }
            // One world plays them all, so that each meets what another left in the workspace.
            let before = snapshot(&arena, &ground);
            for level in levels() {
                arena.copy_state(&scene, &mut ground);
                ground.workspace.level = level;
                ground.workspace.begin_tick(&ground.state);
                check(&arena, &mut ground);
            }
            arena.copy_state(&before, &mut ground);
        }
    }
}

fn plain_push(enemies: &[Enemy], slot: usize) -> Vec2 {
    let (own, mut sum) = (&enemies[slot], [0_i64; 2]);
    for (other_slot, other) in enemies.iter().enumerate().filter(|(_, other)| other.is_alive()) {
        let touch = own.radius() + other.radius();
        if own.position.distance_squared(other.position) < touch.squared() {
            let gap = own.position - other.position;
            let [mut x, y, touch] = [gap.x, gap.y, touch].map(|length| i64::from(length.to_bits()));
            if gap == Vec2::ZERO {
                x = slot.cmp(&other_slot) as i64 * 4096;
            }
            let softness = (1 << 48) / (touch * touch) + 1;
            let depth = ((1 << 48) - (x * x + y * y) * softness).max(0) >> 32;
            sum = [sum[0] + x * depth, sum[1] + y * depth];
        }
    }
    let [x, y] = sum.map(|sum| Fixed::from_bits((sum / (4 << 16)) as i32));
    Vec2::new(x.clamp(fixed!(-0.15), fixed!(0.15)), y.clamp(fixed!(-0.15), fixed!(0.15)))
}

fn plain_push_out(position: Vec2, center: Vec2, touch: Fixed) -> Option<Vec2> {
    (position.distance_squared(center) < touch.squared())
        .then(|| center + (position - center).checked_normalize().unwrap_or(Vec2::X) * touch)
}

fn plain_move(state: &mut State) {
    let State { enemies, flow, player, counters, terrain, .. } = state;
    let before = enemies.values().to_vec();
    for (slot, enemy) in enemies.values_mut().iter_mut().enumerate() {
        if !enemy.is_alive() {
            continue;
        }
        let steered = flow.direction_at(enemy.position);
        counters.flow_steps += u32::from(steered.is_some());
        counters.chase_steps += u32::from(steered.is_none());
        let heading = steered.unwrap_or(enemy.position.direction_to(player.position));
        let speed = enemy.kind.traits().speed / if enemy.is_slowed() { 2 } else { 1 };
        let moved = enemy.position + heading * speed + plain_push(&before, slot);
        let radius = enemy.radius();
        let moved =
            plain_push_out(moved, player.position, Player::RADIUS + radius).unwrap_or(moved);
        let mut props = terrain.props.values().iter();
        let pushed =
            props.find_map(|prop| plain_push_out(moved, prop.position, prop.radius + radius));
        enemy.position = pushed.unwrap_or(moved);
        enemy.slowed_ticks = enemy.slowed_ticks.saturating_sub(1);
    }
}

#[test]
fn the_horde_moves_as_each_enemy_would_by_the_plain_rule() {
    for_each_scene(|arena, world| {
        let mut plain = snapshot(arena, world);
        plain_move(&mut plain.state);
        steering::move_enemies(&mut world.state, &mut world.workspace);
        assert!(*world == plain, "{:?}", world.workspace.level);
    });
}

#[test]
fn the_dead_and_those_beyond_the_leash_leave() {
    for_each_scene(|arena, world| {
        let mut plain = snapshot(arena, world);
        let State { enemies, drops, loot_stream, counters, player, .. } = &mut plain.state;
        enemies.retain(|_, enemy| {
            if !enemy.is_alive() {
                counters.kills += 1;
                counters.drops += u32::from(loot::roll(drops, loot_stream, enemy.position));
            }
            let is_near = enemy.position.distance_squared(player.position) <= fixed!(32).squared();
            enemy.is_alive() && is_near
        });
        waves::despawn(&arena.plan, &mut world.state, &mut world.workspace);
        assert!(*world == plain, "{:?}", world.workspace.level);
    });
}

#[test]
fn queries_find_what_a_look_at_every_enemy_finds() {
    let mut stream = stream();
    for_each_scene(|_, World { state, workspace, .. }| {
        let (enemies, ids) = (state.enemies.values(), state.enemies.ids());
        for radius in [fixed!(0.1), fixed!(2), fixed!(10)] {
            let center = state.player.position + offset(&mut stream, [fixed!(6); 2]);
            let is_within = |slot: usize, radius: Fixed| {
                enemies[slot].position.distance_squared(center) <= radius.squared()
            };
            let mut ranked: Vec<_> = (0..ids.len()).filter(|&n| enemies[n].is_alive()).collect();
            ranked.sort_by_key(|&slot| nearest_first(center, enemies[slot].position, ids[slot]));
            let nearest = ranked.iter().find(|&&n| is_within(n, radius + enemies[n].radius()));
            assert_eq!(workspace.nearest(&state.enemies, center, radius), nearest.copied());

            ranked.retain(|&slot| is_within(slot, radius));
            for count in [usize::MAX, 6] {
                let found = workspace.nearest_few(&state.enemies, center, radius, count);
                ranked.truncate(count);
                assert_eq!(found.len(), ranked.len());
                assert!(ranked.iter().all(|slot| found.contains(slot)));
            }
        }
    });
}

#[test]
fn a_sure_stride_is_the_rules_and_nearly_all_are_sure() {
    let (mut stream, mut unsure) = (stream(), 0);
    for round in 0..1_000_000 {
        let sides = [0, 0].map(|_| Fixed::from_bits((1 << stream.below(28)) - 1));
        let gap = offset(&mut stream, if round % 4 == 0 { sides } else { [sides[0]; 2] });
        let speed = EnemyKind::ALL[stream.below(4) as usize].traits().speed / stream.between(1, 2);
        let mut heading = [[gap.x.to_bits()], [gap.y.to_bits()]];
        let [is_sure] = chase::aim(&mut heading, |_| speed.to_bits());
        let [x, y] = heading.map(|[steps]| Fixed::from_bits(steps));
        assert!(!is_sure || Vec2::new(x, y) * speed == gap.normalize() * speed, "{gap:?}");
        unsure += u32::from(!is_sure);
    }
    assert!(unsure < 10_000, "{unsure}");
}
