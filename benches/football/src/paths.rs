//! Each width of vector, and what it costs to start.

use std::hint::black_box;
use std::process::{Command, Stdio};
use std::time::Instant;

use worldfan_football::{League, VectorPath};
use worldfan_run::Runner;

use crate::{
    PEER_GAMES, ROUNDS, Result, SUMMARY_WORLDS, finish, per_cpu_second, play_peer, report,
};

pub(crate) fn speed() -> Result<()> {
    let paths: Vec<VectorPath> = VectorPath::all().collect();
    let mut rounds = Vec::new();
    for _ in 0..ROUNDS {
        let peer = per_cpu_second(PEER_GAMES, play_peer)?;
        let rate = |&path| per_cpu_second(SUMMARY_WORLDS, |worlds| play(path, worlds));
        rounds.push((peer, paths.iter().map(rate).collect::<Result<Vec<_>>>()?));
    }
    for (at, path) in paths.iter().enumerate() {
        let over_peer = rounds.iter().map(|(peer, rates)| rates[at] / peer);
        report(&format!("{path}, times fbsim-core"), over_peer.collect());
    }
    Ok(())
}

fn play(path: VectorPath, worlds: u64) -> Result<()> {
    let league = League::bundled();
    let matchup = league.matchup("KC".parse()?, "BUF".parse()?).build()?.by_path(path);
    black_box(Runner::new().worlds(worlds).threads(1).run(&[matchup])?);
    Ok(())
}

/// A whole process that plays one world, so it overstates the time to the first snap.
pub(crate) fn start_up() -> Result<()> {
    let children =
        [("game", &["child", "1", "1", "false"][..]), ("season", &["season-child", "1", "false"])];
    for (what, arguments) in children {
        let mut games = Vec::new();
        for _ in 0..ROUNDS {
            let rate = per_cpu_second(SUMMARY_WORLDS, |worlds| play(VectorPath::widest(), worlds))?;
            let (mut command, start) = (Command::new(std::env::current_exe()?), Instant::now());
            finish(command.args(arguments).stdout(Stdio::piped()).spawn()?)?;
            games.push(start.elapsed().as_secs_f64() * rate);
        }
        report(&format!("a process that plays one {what}, in games"), games);
    }
    Ok(())
}
