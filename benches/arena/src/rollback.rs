//! The most enemies for which GGRS's longest rollback fits in a 60 Hz frame.
//!
//! Every frame is that rollback: a restore, eight ticks, seven saves, and the checksum of every
//! eighth tick. The time is that of `Rollback::advance`, with GGRS's own work and no network.

use worldfan_arena::Arena;
use worldfan_core::{Model, RunSeed, WorldId};
use worldfan_replay::TickModel;
use worldfan_rollback::ggrs::{GgrsError, GgrsRequest, SessionBuilder, SyncTestSession};
use worldfan_rollback::{Config, Rollback, Session};

use crate::Result;
use crate::rounds::timed;

const FRAME_MILLISECONDS: f64 = 1e3 / Arena::TICKS_PER_SECOND as f64;
const TICKS_REPEATED: usize = 7;
const CHECKSUM_INTERVAL: u32 = 8;
/// A crowd is steady after two seconds, and a horde has closed in after ten.
const CROWD_FRAMES: u32 = 300;
const HORDE_FRAMES: u32 = 900;
/// The search ends when it knows the answer to one part in this many.
const PRECISION: u32 = 50;

/// A sync test, which rolls back in every frame, with the checksums of a game between peers.
struct Worst(SyncTestSession<Config>);

impl Session for Worst {
    type Config = Config;

    fn window(&self) -> usize {
        TICKS_REPEATED + 1
    }

    fn players(&self) -> usize {
        self.0.players()
    }

    fn checksum_interval(&self) -> Option<u32> {
        Some(CHECKSUM_INTERVAL)
    }

    fn requests(&mut self) -> std::result::Result<Vec<GgrsRequest<Config>>, GgrsError> {
        self.0.requests()
    }
}

pub fn run() -> Result<()> {
    search(
        "a crowd, spread out (the aim is 100000)",
        Arena::crowd,
        Arena::CROWD_MAX,
        CROWD_FRAMES,
    )?;
    search("a horde, piled on the player", Arena::horde, Arena::HORDE_MAX, HORDE_FRAMES)
}

/// Bisects for the largest game in which 95% of the frames fit.
fn search(what: &str, game: fn(u32) -> Arena, most: u32, frames: u32) -> Result<()> {
    println!("{what}, milliseconds a frame:");
    let (mut fits, mut too_many, mut enemies) = (0, most, most);
    while too_many - fits > (too_many / PRECISION).max(1) {
        let times = frame_times(&game(enemies), frames)?;
        let [median, p95, p100] =
            [50, 95, 100].map(|percent| times[(times.len() * percent).div_ceil(100) - 1]);
        println!("  {enemies} enemies: median {median:.2}, P95 {p95:.2}, longest {p100:.2}");
        *(if p95 <= FRAME_MILLISECONDS { &mut fits } else { &mut too_many }) = enemies;
        enemies = fits.midpoint(too_many);
    }
    println!("  the most whose P95 is within {FRAME_MILLISECONDS:.2}: {fits}");
    Ok(())
}

/// In ascending order, without the first frames, which cannot go back the whole way.
fn frame_times(arena: &Arena, frames: u32) -> Result<Vec<f64>> {
    let builder = SessionBuilder::new().with_num_players(1)?.with_check_distance(TICKS_REPEATED);
    let mut session = Worst(builder.start_synctest_session()?);
    let seed = RunSeed::new(0).matchup(arena.matchup_id()).world(WorldId::new(0));
    let mut game =
        Rollback::new(arena, seed, &session, |arena, world, inputs| arena.tick(world, inputs[0]));
    let mut times = Vec::new();
    for _ in 0..frames {
        session.0.add_local_input(0, arena.scripted_input(game.context()))?;
        let (played, seconds) = timed(|| game.advance(&mut session));
        played?;
        times.push(seconds * 1e3);
    }
    times.drain(..=TICKS_REPEATED);
    times.sort_by(f64::total_cmp);
    Ok(times)
}
