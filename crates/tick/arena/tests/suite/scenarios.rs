//! Each scenario does what its row in the crate docs says.

use std::collections::BTreeSet;

use worldfan_arena::{Arena, Controls, Scenario, World};
use worldfan_core::{Model, NoRecorder};
use worldfan_fixed::Fixed;
use worldfan_replay::TickModel;

use crate::{played, start};

/// The live enemies before the first tick and after each.
fn populations(arena: &Arena) -> Vec<usize> {
    let (mut world, mut live) = (start(arena, 0), vec![]);
    live.push(world.enemies().len());
    while !arena.is_finished(&world) {
        arena.step(&mut world, &mut NoRecorder);
        live.push(world.enemies().len());
    }
    live
}

fn idled(arena: &Arena) -> World {
    let mut world = start(arena, 0);
    while !arena.is_finished(&world) {
        arena.tick(&mut world, Controls::default().into());
    }
    world
}

#[test]
fn every_scenario_does_its_work() {
    for arena in Scenario::ALL.map(Arena::new).into_iter().chain([Arena::crowd(500)]) {
        let world = played(&arena, arena.new_context(), 0);
        assert_eq!(arena.check_work(&world), Ok(()), "{}", arena.matchup());
    }
}

#[test]
fn an_unplayed_world_or_an_idle_player_has_not_done_the_work() {
    for arena in Scenario::ALL.map(Arena::new) {
        assert_eq!(arena.check_work(&start(&arena, 0)).unwrap_err().measure, "ticks");
    }
    let arena = Arena::new(Scenario::Marathon);
    assert!(arena.check_work(&idled(&arena)).is_err());
    let arena = Arena::new(Scenario::Baseline);
    assert_eq!(
        arena.check_work(&idled(&arena)).unwrap_err().to_string(),
        "the arena did not do its work: kills is 0, and must be at least 30"
    );
}

#[test]
fn the_ramp_rises_from_0_to_246_and_stress_holds_500() {
    let ramp = populations(&Arena::new(Scenario::Ramp));
    assert_eq!((ramp[0], ramp[1], ramp[1800], ramp[3600], ramp.len()), (0, 0, 123, 246, 3601));
    assert!(ramp.is_sorted());
    assert_eq!(populations(&Arena::new(Scenario::Stress))[1..], [500; 1800]);
}

#[test]
fn the_marathon_walks_240_metres_east() {
    let arena = Arena::new(Scenario::Marathon);
    let world = played(&arena, arena.new_context(), 0);
    let end = world.player().position();
    assert_eq!((end.x.round_to_int(), end.y), (240, Fixed::ZERO));
    assert_eq!(world.counters().chunk_transitions, 15);
}

#[test]
fn a_crowd_keeps_its_size_and_density() {
    let arena = Arena::crowd(5000);
    let mut world = start(&arena, 0);
    for tick in 0..400 {
        arena.step(&mut world, &mut NoRecorder);
        assert_eq!(world.enemies().len(), 5000);
        // A band clear of the player and the rim: 2,800 square metres, so 1,400 at the start.
        let in_band = world.enemies().values().iter().filter(|enemy| {
            let position = enemy.position();
            (30..40).contains(&position.x.abs().max(position.y.abs()).floor_to_int())
        });
        let count = in_band.count();
        assert!((1250..1650).contains(&count), "{count} in tick {tick}");
    }
}

#[test]
fn survival_and_kills_vary_by_seed() {
    for arena in [Scenario::Baseline, Scenario::Stress].map(Arena::new) {
        let layout = arena.layout().unwrap();
        let outcomes = (0..12).map(|number| {
            let world = played(&arena, arena.new_context(), number);
            let mut values = vec![-1; layout.value_count()];
            arena.outcome(&world, &mut values);
            let column = |name| values[layout.index("outcomes", 0, name).unwrap()];
            assert_eq!(column("kills"), world.counters().kills.cast_signed());
            assert_eq!(column("survived") == 1, column("deaths") == 0);
            (column("survival_ticks"), column("kills"))
        });
        let (survivals, kills): (BTreeSet<_>, BTreeSet<_>) = outcomes.unzip();
        assert!(survivals.len() >= 4, "{survivals:?}");
        assert!(survivals.contains(&arena.ticks().cast_signed()), "{survivals:?}");
        assert!(kills.len() >= 8, "{kills:?}");
    }
}
