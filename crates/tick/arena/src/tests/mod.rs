//! Tests that must set a scene or reach into the state. The rest are in `tests/suite`.

mod behaviour;
mod digests;
mod fast_paths;

use worldfan_core::{Model, NoRecorder, RunSeed, WorldId};
use worldfan_replay::TickModel;

use crate::{Arena, Controls, World};

fn start(arena: &Arena) -> World {
    let mut world = arena.new_context();
    arena.reset(&mut world, RunSeed::new(0).matchup(arena.matchup_id()).world(WorldId::new(0)));
    world
}

fn step(arena: &Arena, world: &mut World) {
    arena.step(world, &mut NoRecorder);
}

fn press(arena: &Arena, world: &mut World, controls: Controls, ticks: u32) {
    for _ in 0..ticks {
        arena.between_ticks(world);
        arena.tick(world, controls.into());
    }
}

fn snapshot(arena: &Arena, world: &World) -> World {
    let mut copy = arena.new_context();
    arena.copy_state(world, &mut copy);
    copy
}
