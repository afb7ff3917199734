//! Two peers play the arena over a poor network: one walks, and the other works the weapons.
//!
//! They play twice. The second time, one peer's build has a fault.

mod network;

use std::error::Error;

use worldfan_arena::{Arena, Scenario, World};
use worldfan_core::{Model, RunSeed, Stream, StreamName, WorldId, WorldSeed};
use worldfan_replay::{Input, Mismatch, StateDigest, TickModel, Trace, state_digest};
use worldfan_rollback::ggrs::{DesyncDetection, GgrsEvent};
use worldfan_rollback::{Rollback, TickPlayers};

/// The bits of the arena's input that hold the stick. The others are its buttons.
const STICK: Input = 0xffff;

fn tick(arena: &Arena, world: &mut World, inputs: &[Input]) {
    arena.tick(world, inputs[0] & STICK | inputs[1] & !STICK);
}

/// Misreads the stick in tick 700.
fn faulty_tick(arena: &Arena, world: &mut World, inputs: &[Input]) {
    tick(arena, world, &[inputs[0] ^ if world.tick() == 699 { 0x40 } else { 0 }, inputs[1]]);
}

/// Stands in for a player's hands, with a new random input six times a second.
fn input(player: usize, tick: u32) -> Input {
    Stream::open(seed(player as u64, u64::from(tick / 10)), StreamName::MAIN).bits() as Input
}

fn seed(run: u64, world: u64) -> WorldSeed {
    RunSeed::new(run).matchup(Arena::new(Scenario::Stress).matchup_id()).world(WorldId::new(world))
}

#[derive(Debug, PartialEq)]
enum Ending {
    Digests([StateDigest; 2]),
    Desync { reported_tick: i32, cause: Mismatch },
}

fn play(arena: &Arena, builds: [TickPlayers<Arena>; 2]) -> Result<Ending, Box<dyn Error>> {
    let clock = network::Clock::default();
    let mut sessions = network::connect(2, &clock, |builder| {
        builder.with_desync_detection_mode(DesyncDetection::On { interval: 8 })
    })?;
    let mut games =
        [0, 1].map(|peer| Rollback::new(arena, seed(0, 0), &sessions[peer], builds[peer]));
    while !games.iter().all(Rollback::is_finished) {
        clock.next_frame();
        for (player, session) in sessions.iter_mut().enumerate() {
            session.add_local_input(player, input(player, games[player].tick()))?;
            games[player].advance(session)?;
            for event in session.events() {
                if let GgrsEvent::DesyncDetected { frame, .. } = event {
                    // Between machines, these bytes would go over a reliable connection.
                    let theirs = Trace::from_bytes(&games[1].trace()?.to_bytes())?;
                    let cause = games[0].trace()?.diff(&theirs)?.ok_or("the traces agree")?;
                    return Ok(Ending::Desync { reported_tick: frame, cause });
                }
            }
        }
    }
    Ok(Ending::Digests(games.map(|game| state_digest(arena, game.context()))))
}

fn main() -> Result<(), Box<dyn Error>> {
    let arena = Arena::new(Scenario::Stress);
    for second_build in [tick, faulty_tick] {
        match play(&arena, [tick, second_build])? {
            Ending::Digests([first, second]) => println!("the peers end on {first} and {second}"),
            Ending::Desync { reported_tick, cause } => {
                println!("GGRS reports a desync by tick {reported_tick}\n{cause}");
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The game with no network, in which one player may miss the inputs of one second.
    fn alone(arena: &Arena, absent: Option<usize>) -> StateDigest {
        let mut world = arena.new_context();
        arena.reset(&mut world, seed(0, 0));
        for now in 0..arena.ticks() {
            let is_there = |player| Some(player) != absent || now / 60 != 10;
            let inputs = [0, 1].map(|player| input(player, now) * Input::from(is_there(player)));
            tick(arena, &mut world, &inputs);
        }
        state_digest(arena, &world)
    }

    #[test]
    fn both_peers_end_as_the_game_does_with_no_network_and_both_players_matter() {
        let arena = Arena::new(Scenario::Stress);
        let expected = alone(&arena, None);
        assert_eq!(play(&arena, [tick, tick]).unwrap(), Ending::Digests([expected; 2]));
        assert_ne!(alone(&arena, Some(0)), expected);
        assert_ne!(alone(&arena, Some(1)), expected);
    }

    #[test]
    fn the_fault_is_named_by_its_tick_and_field() {
        let ending = play(&Arena::new(Scenario::Stress), [tick, faulty_tick]).unwrap();
        let Ending::Desync { cause, .. } = ending else { panic!("{ending:?}") };
        let start = "first difference at tick 700 (second 12): player 0, field x: ";
        assert!(cause.to_string().starts_with(start), "{cause}");
    }
}
