//! Football's speed beside fbsim-core, its use of a second core, its memory, and whole seasons.
//!
//! A shared machine's speed drifts, so each round measures both sides back to back and only the
//! rounds' ratios are reported. Name one of [`PARTS`] to run it alone.

mod paths;
mod seasons;
mod serial;

use std::error::Error;
use std::hint::black_box;
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use cpu_time::ProcessTime;
use fbsim_core::game::context::GameContext;
use fbsim_core::game::play::GameSimulator;
use fbsim_core::team::FootballTeam;
use rand::SeedableRng;
use rand::rngs::SmallRng;
use worldfan_football::League;
use worldfan_run::{Runner, StoreKind};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const ROUNDS: usize = 9;
const PEER_GAMES: u64 = 4_000;
const SUMMARY_WORLDS: u64 = 400_000;
const STORED_WORLDS: u64 = 65_536;
const WORLDS_PER_CORE: u64 = 300_000;

type Part = (&'static str, fn() -> Result<()>);

const PARTS: [Part; 8] = [
    ("speed", speed),
    ("paths", paths::speed),
    ("start-up", paths::start_up),
    ("threads", threads),
    ("serial", serial::fraction),
    ("memory", memory),
    ("seasons", seasons::speed),
    ("season-memory", seasons::memory),
];

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => PARTS.iter().try_for_each(|(_, part)| part()),
        ["season-child", worlds, is_stored] => {
            seasons::run(&League::bundled(), worlds.parse()?, 2, is_stored.parse()?)?;
            println!("{}", peak_kilobytes().unwrap_or(0));
            Ok(())
        }
        ["child", worlds, threads, is_stored] => {
            play(worlds.parse()?, threads.parse()?, is_stored.parse()?)?;
            println!("{}", peak_kilobytes().unwrap_or(0));
            Ok(())
        }
        ref other => match PARTS.iter().find(|(name, _)| [*name] == other[..]) {
            Some((_, part)) => part(),
            None => {
                let parts = PARTS.map(|(name, _)| name).join(" | ");
                Err(format!("usage: worldfan-football-bench [{parts}]").into())
            }
        },
    }
}

/// A whole run, as `worldfan game KC BUF` does it: league, players, digest and summaries.
fn play(worlds: u64, threads: usize, is_stored: bool) -> Result<()> {
    let league = League::bundled();
    let matchup = league.matchup("KC".parse()?, "BUF".parse()?).build()?;
    let folder = tempfile::tempdir()?;
    let mut runner = Runner::new().worlds(worlds).threads(threads);
    if is_stored {
        runner = runner.store(StoreKind::PerWorker).output(folder.path());
    }
    black_box(runner.run(&[matchup])?);
    Ok(())
}

/// The peer gets its fastest generator, and is built once outside the loop.
fn play_peer(games: u64) -> Result<()> {
    let (home, away, simulator) = (FootballTeam::new(), FootballTeam::new(), GameSimulator::new());
    let mut random = SmallRng::seed_from_u64(0);
    for _ in 0..games {
        black_box(simulator.sim(&home, &away, GameContext::new(), &mut random)?);
    }
    Ok(())
}

fn per_cpu_second(games: u64, work: impl FnOnce(u64) -> Result<()>) -> Result<f64> {
    let start = ProcessTime::now();
    work(games)?;
    Ok(games as f64 / start.elapsed().as_secs_f64())
}

fn speed() -> Result<()> {
    let (mut peer, mut summarised, mut stored) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        let rate = per_cpu_second(PEER_GAMES, play_peer)?;
        summarised.push(per_cpu_second(SUMMARY_WORLDS, |worlds| play(worlds, 1, false))? / rate);
        stored.push(per_cpu_second(STORED_WORLDS, |worlds| play(worlds, 1, true))? / rate);
        peer.push(rate);
    }
    report("fbsim-core, games per CPU-second", peer);
    report("with player statistics, times fbsim-core", summarised);
    report("with every player's rows in Parquet, times fbsim-core", stored);
    Ok(())
}

fn spawn(worlds: u64, threads: usize, is_stored: bool) -> Result<Child> {
    let arguments = [worlds.to_string(), threads.to_string(), is_stored.to_string()];
    let mut command = Command::new(std::env::current_exe()?);
    Ok(command.arg("child").args(arguments).stdout(Stdio::piped()).spawn()?)
}

/// Waits for a child, and returns its peak memory in kilobytes.
fn finish(child: Child) -> Result<u64> {
    Ok(String::from_utf8(child.wait_with_output()?.stdout)?.trim().parse()?)
}

fn threads() -> Result<()> {
    for (is_stored, what) in [(false, "summaries"), (true, "Parquet")] {
        let mut ratios = Vec::new();
        for _ in 0..ROUNDS {
            let start = Instant::now();
            let pair =
                [spawn(WORLDS_PER_CORE, 1, is_stored)?, spawn(WORLDS_PER_CORE, 1, is_stored)?];
            pair.into_iter().try_for_each(|child| finish(child).map(drop))?;
            let (processes, start) = (start.elapsed(), Instant::now());
            finish(spawn(2 * WORLDS_PER_CORE, 2, is_stored)?)?;
            ratios.push(processes.div_duration_f64(start.elapsed()));
        }
        report(&format!("two threads' throughput over two processes', {what}"), ratios);
    }
    Ok(())
}

fn memory() -> Result<()> {
    let megabytes =
        |worlds| -> Result<f64> { Ok(finish(spawn(worlds, 2, true)?)? as f64 / 1024.0) };
    let (small, large) = (megabytes(200_000)?, megabytes(2_000_000)?);
    if small == 0.0 {
        return Err("peak memory is read from /proc, which this system does not have".into());
    }
    println!("peak MB, per-worker store, 200,000 and 2,000,000 worlds: {small:.1}, {large:.1}");
    println!("their ratio: {:.2}", large / small);
    Ok(())
}

fn peak_kilobytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    line.split_whitespace().next()?.parse().ok()
}

fn report(what: &str, mut values: Vec<f64>) {
    values.sort_by(f64::total_cmp);
    let (low, median, high) = (values[0], values[values.len() / 2], values[values.len() - 1]);
    println!("{what}: median {median:.2} (from {low:.2} to {high:.2})");
}
