//! The rules, each in a scene of its own.

use worldfan_core::{Model, NoRecorder, RunSeed, WorldId, play};
use worldfan_fixed::{Fixed, Vec2, fixed};

use super::{press, start};
use crate::plan::Horde;
use crate::{Arena, Controls, Enemy, EnemyKind, Explosion, Player, Prop, Scenario, World};

/// Bare ground on which only `enemies` stand, and no others arrive.
fn scene(has_abilities: bool, enemies: impl IntoIterator<Item = Enemy>) -> (Arena, World) {
    let mut arena = Arena::new(Scenario::IdleCombat);
    arena.plan.horde = Horde::Waves { size: 0, ceiling: 500 };
    (arena.plan.has_abilities, arena.plan.prop_percent) = (has_abilities, 0);
    let mut world = start(&arena);
    for enemy in enemies {
        world.state.enemies.spawn(enemy).unwrap();
    }
    (arena, world)
}

fn at(kind: EnemyKind, x: i32, y: i32) -> Enemy {
    Enemy::new(kind, Vec2::from_ints(x, y))
}

fn wait(arena: &Arena, world: &mut World, ticks: u32) {
    press(arena, world, Controls::default(), ticks);
}

fn damage(world: &World) -> Vec<i32> {
    world.enemies().values().iter().map(|enemy| enemy.kind.health_max() - enemy.health()).collect()
}

#[test]
fn of_four_equally_far_enemies_the_lowest_id_is_shot() {
    let places = [(8, 0), (0, 8), (-8, 0), (0, -8)];
    let orders = (0..256_usize).map(|code| [0, 2, 4, 6].map(|shift| code >> shift & 3));
    for order in orders.filter(|order| (0..4).all(|place| order.contains(&place))) {
        let brutes = order.map(|place| at(EnemyKind::Brute, places[place].0, places[place].1));
        let (arena, mut world) = scene(false, brutes);
        press(&arena, &mut world, Controls::default().firing(true), 1);
        wait(&arena, &mut world, 40);
        assert_eq!(damage(&world), [12, 0, 0, 0], "{order:?}");
    }
}

#[test]
fn an_aura_hits_the_nearest_and_breaks_a_tie_by_id() {
    let far = |x, y| Enemy::new(EnemyKind::Brute, Vec2::from_ints(x, y) * fixed!(1.75));
    let mut ring = [far(1, 0), far(0, 1), far(-1, 0), far(0, -1)];
    for _ in 0..4 {
        ring.rotate_left(1);
        let near = [at(EnemyKind::Brute, 1, 1); 5];
        let (arena, mut world) = scene(true, ring.into_iter().chain(near));
        wait(&arena, &mut world, 1);
        // Frost deals 4 to all nine. Flame deals 8 to six: the five near ones and the oldest.
        assert_eq!(damage(&world), [12, 4, 4, 4, 12, 12, 12, 12, 12]);
        assert!(world.enemies().values().iter().all(Enemy::is_slowed));
    }
}

#[test]
fn a_collider_is_rewritten_only_when_its_size_changes() {
    let (arena, mut world) = scene(true, []);
    for (gems, writes, flame) in [(0, 0, 2), (14, 0, 2), (75, 2, 3), (89, 2, 3)] {
        world.state.player.gems = gems;
        wait(&arena, &mut world, 100);
        assert_eq!(world.counters().collider_writes, writes);
        assert_eq!(world.auras()[0].radius().round_to_int(), flame);
    }
}

#[test]
fn the_flow_field_changes_every_fifteenth_tick_and_at_no_other() {
    let (arena, mut world) = scene(false, []);
    for tick in 0..300 {
        let before = world.flow_field().clone();
        press(&arena, &mut world, Controls::default().walking(Vec2::X), 1);
        assert_eq!(*world.flow_field() != before, tick % 15 == 0, "tick {tick}");
    }
    assert_eq!((world.counters().flow_recomputes, world.counters().recenters), (20, 2));
}

#[test]
fn the_chase_is_only_for_those_whom_the_field_cannot_steer() {
    for (x, flow_steps, chase_steps) in [(10, 20, 0), (30, 0, 20)] {
        let (arena, mut world) = scene(false, [at(EnemyKind::Grunt, x, 0)]);
        wait(&arena, &mut world, 20);
        let counters = world.counters();
        assert_eq!((counters.flow_steps, counters.chase_steps), (flow_steps, chase_steps));
        assert!(world.enemies().values()[0].position.x < Fixed::from_int(x) - Fixed::HALF);
    }
}

#[test]
fn an_enemy_walks_round_a_prop_that_stops_a_bolt() {
    let (arena, mut world) = scene(false, [at(EnemyKind::Grunt, 5, 5)]);
    let prop = Prop { position: Vec2::from_ints(2, 2), radius: Fixed::ONE };
    world.state.terrain.props.spawn(prop).unwrap();
    world.state.place_window();
    press(&arena, &mut world, Controls::default().firing(true), 1);
    assert_eq!(world.projectiles().len(), 1);
    for _ in 0..300 {
        wait(&arena, &mut world, 1);
        assert!(world.enemies().values()[0].position.distance(prop.position) > fixed!(1.39));
    }
    assert_eq!(world.counters().bolt_hits, 0);
    assert!(world.counters().damage_taken > 0);
}

#[test]
fn bodies_on_one_spot_are_pushed_apart() {
    let (arena, mut world) = scene(false, [at(EnemyKind::Grunt, 0, 15); 2]);
    wait(&arena, &mut world, 30);
    let [first, second] = world.enemies().values() else { panic!("two enemies") };
    assert!(first.position.distance(second.position) > fixed!(0.6));
}

#[test]
fn an_explosion_kills_dozens_in_one_tick_and_the_rest_keep_their_order() {
    let pack = (0..48).map(|place| at(EnemyKind::Grunt, 13 + place % 6, place / 6 - 4));
    let bystander = [at(EnemyKind::Grunt, -20, 0)];
    let (arena, mut world) = scene(true, bystander.into_iter().chain(pack).chain(bystander));
    let bomb = Explosion { position: Vec2::from_ints(15, 0), age_ticks: Explosion::FUSE_TICKS - 1 };
    world.state.explosions.spawn(bomb).unwrap();
    wait(&arena, &mut world, 1);
    assert_eq!((world.counters().kills, world.counters().explosion_kills_peak), (48, 48));
    assert!(world.enemies().ids().iter().map(|id| id.to_bits()).eq([0, 49]));
    assert!(!world.drops().is_empty());
}

#[test]
fn survival_stops_at_the_first_death_and_the_game_goes_on() {
    let (arena, mut world) = scene(false, [at(EnemyKind::Brute, 1, 0)]);
    wait(&arena, &mut world, 100);
    // Five blows of 20, one every 20 ticks from the first.
    assert_eq!((world.counters().deaths, world.counters().survival_ticks), (1, 81));
    assert_eq!(world.player().health(), Player::HEALTH_MAX);
    wait(&arena, &mut world, 200);
    assert_eq!((world.counters().deaths, world.counters().survival_ticks), (2, 81));
}

#[test]
fn chunks_stream_out_and_come_back_the_same() {
    let (mut arena, _) = scene(false, []);
    arena.plan.prop_percent = 75;
    let mut world = start(&arena);
    let sorted = |world: &World| {
        let mut props = world.props().values().to_vec();
        props.sort_by_key(|prop| (prop.position.x, prop.position.y));
        props
    };
    let home = sorted(&world);
    press(&arena, &mut world, Controls::default().walking(Vec2::X), 1200);
    assert!(world.props().len() > 200);
    assert!(world.props().values().iter().all(|prop| !home.contains(prop)));
    press(&arena, &mut world, Controls::default().walking(-Vec2::X), 1200);
    assert_eq!(sorted(&world), home);
    assert_eq!(world.counters().chunk_transitions, 10);
}

#[test]
fn an_arena_without_enemies_has_not_done_its_work() {
    for scenario in Scenario::ALL {
        let (arena, mut empty) = (Arena::new(scenario), Arena::new(scenario));
        empty.plan.horde = Horde::Held { enemies: 0 };
        let mut world = empty.new_context();
        let seed = RunSeed::new(0).matchup(arena.matchup_id()).world(WorldId::new(0));
        play(&empty, &mut world, seed, &mut NoRecorder);
        assert_eq!(arena.check_work(&world).unwrap_err().found, 0, "{scenario}");
    }
}
