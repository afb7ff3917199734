//! Nothing is allocated in a reset, a tick or a snapshot.

use worldfan_arena::{Arena, Scenario, World};
use worldfan_core::Model;
use worldfan_probe::{Allocations, Sentinel, measure};
use worldfan_replay::TickModel;

use crate::{seed, start};

#[test]
fn no_scenario_allocates_even_in_its_first_world() {
    for arena in Scenario::ALL.map(Arena::new).into_iter().chain([Arena::crowd(600)]) {
        let checked = Sentinel::new().warm_up_rounds(0).rounds(1).check_model(&arena);
        assert!(checked.is_ok(), "{}: {checked:?}", arena.matchup());
    }
}

#[test]
fn a_small_pool_grows_between_ticks_and_never_in_one() {
    let (arena, mut world) = (Arena::new(Scenario::Ramp), World::with_capacity(0));
    let ((), in_reset) = measure(|| arena.reset(&mut world, seed(&arena, 0))).unwrap();
    assert_eq!(in_reset, Allocations::NONE);
    let mut growths = 0;
    while !arena.is_finished(&world) {
        let ((), between) = measure(|| arena.between_ticks(&mut world)).unwrap();
        growths += u32::from(between != Allocations::NONE);
        let input = arena.scripted_input(&world);
        assert_eq!(measure(|| arena.tick(&mut world, input)).unwrap().1, Allocations::NONE);
    }
    // To 1, 2, 4 and so on up to 256.
    assert_eq!(growths, 9);
}

#[test]
fn a_snapshot_and_a_restore_allocate_nothing() {
    let arena = Arena::new(Scenario::Stress);
    let (mut world, mut snapshot) = (start(&arena, 0), arena.new_context());
    let checked = Sentinel::new().warm_up_rounds(0).rounds(300).check(|_| {
        arena.tick(&mut world, 0);
        arena.copy_state(&world, &mut snapshot);
        arena.copy_state(&snapshot, &mut world);
    });
    checked.unwrap();
    assert_eq!((snapshot.tick(), snapshot.enemies().len()), (300, 500));
}
