//! The time of a run that more cores cannot shorten, and what it means for 64 of them.
//!
//! Some of it is fixed: what passes before the first of 64 workers starts, and after the last
//! block is played. Some grows with the run, as the manifest does, and all of that is done by the
//! thread that calls the runner.

use std::sync::{Mutex, OnceLock};
use std::time::Instant;

use cpu_time::{ProcessTime, ThreadTime};
use worldfan_core::BLOCK_WORLDS;
use worldfan_football::{League, Matchup};
use worldfan_run::{Runner, StoreKind};

use crate::{ROUNDS, Result, report};

const CORES: u64 = 64;
const LONG_WORLDS: u64 = 1 << 20;

/// In seconds.
struct Times {
    /// Checking the settings, starting the threads and locking the folder.
    before: f64,
    /// Merging summaries and digests, the last file's splice, footer and sync, and the manifest.
    after: f64,
    caller_cpu: f64,
    cpu: f64,
}

pub(crate) fn fraction() -> Result<()> {
    let league = League::bundled();
    let matchups = [league.matchup("KC".parse()?, "BUF".parse()?).build()?];
    for (is_stored, what) in [(false, "summaries"), (true, "Parquet")] {
        let short = (0..ROUNDS).map(|_| time(&matchups, CORES * BLOCK_WORLDS, CORES, is_stored));
        let short = short.collect::<Result<Vec<_>>>()?;
        let long = time(&matchups, LONG_WORLDS, 1, is_stored)?;
        let milliseconds =
            |part: fn(&Times) -> f64| short.iter().map(|it| 1e3 * part(it)).collect();
        report(&format!("ms before the first block, {what}"), milliseconds(|it| it.before));
        report(&format!("ms after the last block, {what}"), milliseconds(|it| it.after));
        let mut fixed: Vec<f64> = short.iter().map(|it| it.before + it.after).collect();
        fixed.sort_by(f64::total_cmp);
        let [growing, whole] = [long.caller_cpu, long.cpu].map(|it| it / LONG_WORLDS as f64);
        println!("ns a game, {what}: {:.0}, of which {:.1} serial", 1e9 * whole, 1e9 * growing);
        for games in [1e6, 1e7, 1e8] {
            let serial = fixed[ROUNDS / 2] + games * growing;
            let spread = games * (whole - growing);
            let percent = 100.0 * serial / (serial + spread);
            let speed_up = (serial + spread) / (serial + spread / CORES as f64);
            println!(
                "{games:e} games, {what}: {percent:.3}% serial, \
                 so at most {speed_up:.1} times as fast on {CORES} cores"
            );
        }
    }
    Ok(())
}

fn time(matchups: &[Matchup], worlds: u64, workers: u64, is_stored: bool) -> Result<Times> {
    let folder = tempfile::tempdir()?;
    let (first_worker, last_block) = (OnceLock::new(), Mutex::new(Instant::now()));
    let note_block = |_| *last_block.lock().expect("no holder panics") = Instant::now();
    let mut runner = Runner::new().worlds(worlds).threads(workers as usize).progress(&note_block);
    if is_stored {
        runner = runner.store(StoreKind::PerWorker).output(folder.path());
    }
    // A worker makes its tally just before its first block.
    let note_worker = |_: &Matchup| _ = first_worker.get_or_init(Instant::now);
    let (start, caller_cpu, cpu) = (Instant::now(), ThreadTime::now(), ProcessTime::now());
    runner.run_tallied(matchups, note_worker, |_| Vec::new())?;
    let after = last_block.lock().expect("no holder panics").elapsed();
    let before = *first_worker.get().ok_or("no worker started")? - start;
    let [before, after, caller_cpu, cpu] =
        [before, after, caller_cpu.elapsed(), cpu.elapsed()].map(|it| it.as_secs_f64());
    Ok(Times { before, after, caller_cpu, cpu })
}
