//! A run writes only a folder that it has to itself, and only inside it.

use std::sync::Barrier;
use std::{fs, thread};

use tempfile::tempdir;
use worldfan_core::RunSeed;
use worldfan_run::{Runner, Shards, StoredRun, enclosing_run};

use crate::toy::{Fault, Toy};
use crate::{assert_failed, assert_refused, contents};

#[test]
fn a_folder_in_use_is_refused_and_left_as_it_was() {
    let parent = tempdir().unwrap();
    let run = |name| Runner::new().worlds(10).output(parent.path().join(name)).run(&Toy::slate());
    run("new/nested").unwrap();
    fs::write(parent.path().join("notes.txt"), "mine").unwrap();
    let before = contents(parent.path());
    for name in ["new/nested", "new", "notes.txt", "notes.txt/run"] {
        assert_refused(run(name), "not an empty folder");
    }
    assert!(contents(parent.path()) == before);
    assert!(!parent.path().join("new/nested/.staging").exists());
}

#[test]
#[cfg(unix)]
fn no_run_is_written_inside_another() {
    let (parent, slate) = (tempdir().unwrap(), Toy::slate());
    let path = |name: &str| parent.path().join(name);
    let runner = |name: &str| Runner::new().worlds(10).output(path(name));
    runner("whole").run(&slate).unwrap();
    runner("shard").shard("1/2".parse().unwrap()).run(&slate).unwrap();
    runner("stopped").run(&[Toy::faulty("a", Fault::PanicIn(0))]).unwrap_err();
    let (before, shards) = (contents(parent.path()), Shards::open([path("whole")]).unwrap());
    for run in ["whole", "shard", "stopped"] {
        let links = tempdir().unwrap();
        std::os::unix::fs::symlink(path(run), links.path().join("run")).unwrap();
        std::os::unix::fs::symlink(path(run).join("new"), links.path().join("dangling")).unwrap();
        let inside = ["new", "new/deeper", "games", ".staging", &format!("../no/../{run}/new")];
        let linked = ["run/new", "dangling"].map(|it| links.path().join(it));
        for output in inside.map(|it| path(run).join(it)).iter().chain(&linked) {
            assert_eq!(enclosing_run(output), path(run).canonicalize().ok());
            assert_refused(runner("").output(output).resume().run(&slate), "is inside the run");
            assert_refused(runner("").output(output).merge(&shards).run(&slate), "is inside");
        }
    }
    assert!(contents(parent.path()) == before);
    fs::write(path("manifest.json"), r#"{"name": "a web page's"}"#).unwrap();
    runner("whole/../beside").run(&slate).unwrap();
}

#[test]
fn a_staging_folder_that_is_not_ours_is_left_alone() {
    for files in [&[".staging/draft.txt"][..], &[".staging/draft.txt", "manifest.json"]] {
        let folder = tempdir().unwrap();
        fs::create_dir(folder.path().join(".staging")).unwrap();
        files.iter().for_each(|name| fs::write(folder.path().join(name), "mine").unwrap());
        let (before, runner) = (contents(folder.path()), Runner::new().output(folder.path()));
        for runner in [runner.clone(), runner.resume()] {
            assert_refused(runner.run(&Toy::slate()), "not an empty folder");
        }
        assert!(contents(folder.path()) == before);
    }
}

#[test]
fn of_several_runs_that_race_for_a_folder_exactly_one_gets_it() {
    for _ in 0..10 {
        let (folder, barrier) = (tempdir().unwrap(), Barrier::new(4));
        let race = |seed| {
            let runner = Runner::new().worlds(1).seed(RunSeed::new(seed)).output(folder.path());
            barrier.wait();
            runner.run(&[Toy::new("a", 1)])
        };
        let results = thread::scope(|scope| {
            [0, 1, 2, 3].map(|seed| scope.spawn(move || race(seed))).map(|run| run.join().unwrap())
        });
        let (won, lost): (Vec<_>, Vec<_>) = results.into_iter().partition(Result::is_ok);
        lost.into_iter().for_each(|result| assert_refused(result, "not an empty folder"));
        let digests: Vec<_> = won.into_iter().flatten().map(|results| results.digest()).collect();
        assert_eq!(digests, [StoredRun::open(folder.path()).unwrap().check().unwrap()]);
    }
}

#[test]
fn any_name_gives_safe_and_distinct_files() {
    let long = "ü".repeat(500) + &"x".repeat(500);
    let names = ["../../up", "/abs", "a b", "a_b", "A_B", "", "_hidden", "nul\0\n\"*?", &long];
    let folder = tempdir().unwrap();
    Runner::new()
        .worlds(2)
        .output(folder.path())
        .run(&names.map(|name| Toy::new(name, 1)))
        .unwrap();
    let files = contents(&folder.path().join("games"));
    let folded: std::collections::BTreeSet<_> =
        files.keys().map(|name| name.to_lowercase()).collect();
    assert_eq!(folded.len(), names.len());
    for name in folded {
        assert!(name.len() < 100 && name.as_bytes()[0].is_ascii_alphanumeric(), "{name}");
        assert!(name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-.".contains(&byte)));
    }
    StoredRun::open(folder.path()).unwrap().check().unwrap();
}

#[test]
fn a_write_that_fails_is_an_error_that_names_the_file() {
    let folder = tempdir().unwrap();
    let remove_table = |_| drop(fs::remove_dir_all(folder.path().join("players")));
    let runner = Runner::new().threads(1).output(folder.path()).progress(&remove_table);
    assert_failed(runner.run(&[Toy::new("a", 1)]), ".parquet");
    assert_failed(StoredRun::open(folder.path()), "incomplete");
}
