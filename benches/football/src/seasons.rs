//! Whole seasons beside the peer's games, and their memory.

use std::hint::black_box;
use std::process::{Command, Stdio};

use worldfan_core::Model;
use worldfan_football::League;
use worldfan_run::Runner;
use worldfan_season::{Odds, Season};

use crate::{PEER_GAMES, ROUNDS, Result, finish, per_cpu_second, play_peer, report};

const TIMED_WORLDS: u64 = 1024;

pub(crate) fn speed() -> Result<()> {
    let league = League::bundled();
    let layout = Season::builder(&league).build()?.layout()?;
    let played = league.fixtures().iter().filter(|game| game.score.is_some()).count();
    let games = (layout.table("games").ok_or("a season has games")?.rows() - played) as f64;
    let (mut ratios, mut stored, mut rates) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        let peer = per_cpu_second(PEER_GAMES, play_peer)?;
        let rate =
            |is_stored| per_cpu_second(TIMED_WORLDS, |worlds| run(&league, worlds, 1, is_stored));
        let seasons = rate(false)?;
        stored.push(rate(true)? * games / peer);
        ratios.push(seasons * games / peer);
        rates.push(seasons);
    }
    report(&format!("seasons of {games} games, in games, times fbsim-core"), ratios);
    report("the same in Parquet", stored);
    report("seasons per CPU-second", rates);
    Ok(())
}

/// All the work of `worldfan season`: strengths, games, standings, playoffs, draft, digest and odds.
pub(crate) fn run(league: &League, worlds: u64, threads: usize, is_stored: bool) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let mut runner = Runner::new().worlds(worlds).threads(threads);
    if is_stored {
        runner = runner.output(folder.path());
    }
    black_box(runner.run_tallied(&[Season::builder(league).build()?], Odds::new, |_| Vec::new())?);
    Ok(())
}

pub(crate) fn memory() -> Result<()> {
    for (is_stored, what) in [(false, "summaries"), (true, "Parquet")] {
        let megabytes = |worlds: u64| -> Result<f64> {
            let mut command = Command::new(std::env::current_exe()?);
            command.args(["season-child", &worlds.to_string(), &is_stored.to_string()]);
            match finish(command.stdout(Stdio::piped()).spawn()?)? {
                0 => Err("peak memory is read from /proc, which this system does not have".into()),
                kilobytes => Ok(kilobytes as f64 / 1024.0),
            }
        };
        let (small, large) = (megabytes(10_000)?, megabytes(100_000)?);
        println!("peak MB of 10,000 and 100,000 seasons, {what}: {small:.1}, {large:.1}");
        println!("their ratio: {:.2}", large / small);
    }
    Ok(())
}
