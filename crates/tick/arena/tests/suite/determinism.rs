//! A world depends on its seed and inputs, and on nothing about the memory that it is played in.

use worldfan_arena::{Arena, Player, Scenario, World};
use worldfan_core::{Model, NoRecorder, Stream, StreamName};
use worldfan_fixed::Fixed;
use worldfan_pool::ContextPool;
use worldfan_replay::{TickModel, check_rewind, check_step, state_digest};

use crate::{played, seed, start};

#[test]
fn a_game_in_a_pooled_world_equals_one_in_a_new_world() {
    let mut pool = ContextPool::new(1, || Arena::new(Scenario::Baseline).new_context());
    for (number, scenario) in (0..).zip(Scenario::ALL.into_iter().rev()) {
        let arena = Arena::new(scenario);
        let pooled = played(&arena, pool.rent().unwrap(), number);
        let new = played(&arena, arena.new_context(), number);
        assert!(pooled == new, "{scenario}");
        assert_eq!(state_digest(&arena, &pooled), state_digest(&arena, &new));
        assert_eq!(pooled.auras(), new.auras());
        pool.give_back(pooled).unwrap();
    }
}

#[test]
fn a_pools_size_and_earlier_use_change_nothing() {
    let arena = Arena::new(Scenario::Ramp);
    let expected = state_digest(&arena, &played(&arena, arena.new_context(), 0));
    let used = played(&Arena::crowd(700), World::with_capacity(3), 5);
    for world in [0, 7, 246, 20_000].map(World::with_capacity).into_iter().chain([used]) {
        assert_eq!(state_digest(&arena, &played(&arena, world, 0)), expected);
    }
}

/// The fixtures pin no crowd. These move only with the simulation version.
#[test]
fn a_crowd_of_5000_keeps_its_digests() {
    let arena = Arena::crowd(5000);
    let mut world = start(&arena, 0);
    for digest in ["6806f275d99610f2", "5e3ec607780b2c98", "1fb605d974e00fa8", "608609dca34c31f6"] {
        (0..300).for_each(|_| arena.step(&mut world, &mut NoRecorder));
        assert_eq!(state_digest(&arena, &world).to_string(), digest);
    }
}

#[test]
fn every_tick_can_be_rewound_and_repeated() {
    for arena in [Scenario::Stress, Scenario::Props].map(Arena::new) {
        check_rewind(&arena, seed(&arena, 0)).unwrap();
    }
}

#[test]
fn a_step_is_one_turn_of_the_scripted_player() {
    let arena = Arena::new(Scenario::Baseline);
    check_step(&arena, seed(&arena, 0)).unwrap();
}

#[test]
fn any_input_is_played_within_the_rules() {
    let arena = Arena::new(Scenario::Props);
    let (mut world, mut input) = (start(&arena, 0), 0);
    let mut stream = Stream::open(seed(&arena, 0), StreamName::MAIN);
    for tick in 0..arena.ticks() + 10 {
        if tick % 20 == 0 {
            input = stream.bits() as u32;
        }
        let before = world.player().position();
        arena.tick(&mut world, input);
        let player = world.player();
        assert!(player.position().distance(before) < Fixed::from_ratio(7, 100));
        assert!((1..=Player::HEALTH_MAX).contains(&player.health()));
        for prop in world.props().values() {
            let clear = prop.radius() + Player::RADIUS - Fixed::STEP * 8;
            assert!(prop.position().distance_squared(player.position()) >= clear.squared());
        }
    }
    assert_eq!(world.tick(), arena.ticks());
}
