//! Shards, merges, kills and Ctrl-C. The tests that need ClickHouse or Dask are in `xtask/system`.

use std::process::{Child, Stdio};
use std::thread::sleep;
use std::time::Duration;

use crate::{Desk, parts, season};

#[test]
fn a_merge_prints_and_stores_what_the_whole_run_does() {
    let year = season();
    let schedule = format!("season,week,away_team,home_team\n{year},3,KC,BUF\n{year},3,TB,DET\n");
    for command in [
        "game KC BUF --spread KC:-1 --worlds 2100".into(),
        format!("slate --schedule games.csv --season {year} --week 3 --worlds 1100"),
        "season --worlds 3 --players".into(),
    ] {
        let desk = Desk::new();
        desk.write("games.csv", &schedule);
        let whole = desk.json(&format!("{command} --out whole"));
        let shard =
            |it| desk.json(&format!("{command} --shard {it}/3 --out {it}"))["worlds"].clone();
        assert_eq!((0..3).map(|it| shard(it).as_u64().unwrap()).sum::<u64>(), whole["worlds"]);
        assert_eq!(desk.json("merge 2 0 1 --out merged"), whole, "{command}");
        assert_eq!(desk.contents("merged"), desk.contents("whole"), "{command}");
        assert_eq!(desk.json(&format!("{command} --out merged --resume")), whole);
        assert_eq!(desk.json("check 1")["shard"], "1/3");
    }
}

#[test]
fn an_extended_run_is_the_longer_one() {
    let desk = Desk::new();
    for (name, command) in [("game", "game KC BUF --worlds 11"), ("season", "season --worlds 1")] {
        desk.json(&format!("{command} --out {name}"));
        desk.json(&format!("{command}00 --out {name} --extend"));
        desk.json(&format!("{command}00 --out whole-{name}"));
        assert_eq!(desk.contents(name), desk.contents(&format!("whole-{name}")));
    }
}

#[test]
fn what_cannot_be_joined_or_resumed_is_bad_input() {
    let desk = Desk::new();
    desk.write("roster.csv", "player,status\nJosh Allen,out\n");
    let game = "game KC BUF --worlds 1025";
    desk.text(&format!("{game} --shard 0/2 --out a"));
    desk.text(&format!("{game} --shard 1/2 --out b --roster roster.csv"));
    desk.refuses("merge a b --out c", 2, "run.league");
    desk.refuses("merge a --out c", 2, "no shard has worlds 1024 to 1024");
    desk.text(&format!("{game} --out whole"));
    desk.refuses("merge whole --out whole/new/run", 2, "inside one of them");
    desk.refuses("merge whole --out a/new", 2, "is inside the run");
    desk.refuses("merge whole --out whole", 2, "not an empty folder");
    desk.refuses(&format!("{game} --out whole/new"), 2, "is inside the run");
    desk.refuses(&format!("{game} --out -"), 2, "a run is a folder");
    desk.refuses("merge whole --out -", 2, "a run is a folder");
    desk.refuses("merge a a --out c", 2, "overlap");
    desk.refuses("fantasy a --scoring ppr", 2, "merge the shards first");
    desk.refuses(&format!("{game} --shard 2/2"), 2, "is not a shard");
    desk.refuses(&format!("{game} --resume"), 2, "needs --out");
    desk.refuses(
        &format!("{game} --shard 0/2 --out a --resume --total 40"),
        2,
        "total_line is unset, not 40",
    );
    desk.refuses(&format!("{game} --clickhouse http://me:hush@127.0.0.1:1"), 2, "may not hold");
}

#[test]
#[cfg(unix)]
fn a_run_that_no_disk_holds_is_refused_beforehand() {
    Desk::new().refuses("season --players --worlds 4e9 --out new/run", 2, "MB free");
}

#[test]
#[cfg(target_os = "linux")]
fn more_threads_than_fit_in_memory_give_the_same_run() {
    let (desk, slate) = (Desk::new(), format!("slate --season {} --worlds 1", season()));
    let script = format!("ulimit -v 500000 && exec \"$0\" {slate} --threads 1024 --json");
    let mut limited = std::process::Command::new("sh");
    let output = limited.args(["-c", &script, env!("CARGO_BIN_EXE_worldfan")]).output().unwrap();
    let (code, stdout, stderr) = parts(output);
    assert_eq!(code, Some(0), "{stderr}");
    assert_eq!(serde_json::from_str(&stdout).ok(), Some(desk.json(&slate)));
}

/// Starts a run, and returns once it has staged a block.
fn underway(desk: &Desk, command: &str) -> Child {
    let mut process = desk.command(command);
    let child = process.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let staged = || desk.path("run/.staging").read_dir().into_iter().flatten().flatten();
    for _ in 0..30_000 {
        if staged().any(|entry| entry.path().extension().is_some_and(|it| it == "block")) {
            return child;
        }
        sleep(Duration::from_millis(2));
    }
    panic!("no block was staged: {:?}", child.wait_with_output());
}

#[test]
fn a_killed_run_is_plainly_incomplete_and_resumes_to_the_same_bytes() {
    let (desk, game) = (Desk::new(), "game KC BUF --worlds 40000");
    let mut child = underway(&desk, &format!("{game} --out run --threads 1"));
    child.kill().unwrap();
    child.wait().unwrap();
    for reader in ["check run", "plays run --world 0", "merge run", "fantasy run --scoring ppr"] {
        desk.refuses(reader, 1, "incomplete");
    }
    desk.refuses(&format!("{game} --out run"), 2, "add --resume");
    assert_eq!(
        desk.json(&format!("{game} --out run --resume")),
        desk.json(&format!("{game} --out whole"))
    );
    assert_eq!(desk.contents("run"), desk.contents("whole"));
}

#[test]
#[cfg(unix)]
fn ctrl_c_says_how_to_resume() {
    let desk = Desk::new();
    let child = underway(&desk, "game KC BUF --worlds 2e6 --out run --threads 1");
    let signal = format!("kill -INT {}", child.id());
    assert!(std::process::Command::new("sh").args(["-c", &signal]).status().unwrap().success());
    let (code, _, stderr) = parts(child.wait_with_output().unwrap());
    assert_eq!(code, Some(130));
    assert_eq!(stderr, "interrupted: to finish, run the same command with --resume\n");
}
