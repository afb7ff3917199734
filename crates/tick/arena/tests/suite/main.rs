//! The arena through its public interface.

mod allocations;
mod determinism;
mod scenarios;
mod settings;
mod state;

use worldfan_arena::{Arena, World};
use worldfan_core::{Model, NoRecorder, RunSeed, WorldId, WorldSeed, play};

#[global_allocator]
static ALLOCATOR: worldfan_probe::CountingAllocator = worldfan_probe::CountingAllocator;

fn seed(arena: &Arena, world: u64) -> WorldSeed {
    RunSeed::new(0).matchup(arena.matchup_id()).world(WorldId::new(world))
}

fn start(arena: &Arena, number: u64) -> World {
    let mut world = arena.new_context();
    arena.reset(&mut world, seed(arena, number));
    world
}

fn played(arena: &Arena, mut world: World, number: u64) -> World {
    play(arena, &mut world, seed(arena, number), &mut NoRecorder);
    world
}
