//! Shards, and joining them.

use std::path::{Path, PathBuf};

use serde_json::json;
use tempfile::tempdir;
use worldfan_core::{Digest, RunSeed, WorldId};
use worldfan_run::{Runner, Shard, Shards, StoredRun};

use crate::toy::{Toy, alone};
use crate::{STORES, assert_failed, assert_refused, contents};

/// Into a second file, with a short last block.
const WORLDS: u64 = 36_000;

fn runner() -> Runner<'static> {
    Runner::new().worlds(WORLDS).inputs(json!({"line": 3.5})).attach("league", "figures")
}

fn shard(root: &Path, runner: Runner, name: &str, text: &str) -> PathBuf {
    let runner = runner.shard(text.parse().unwrap()).output(root.join(name));
    runner.run(&Toy::slate()).unwrap();
    root.join(name)
}

#[test]
fn merged_shards_are_the_unsharded_run_byte_for_byte() {
    let root = tempdir().unwrap();
    let whole = runner().output(root.path().join("whole")).run(&Toy::slate()).unwrap();
    // Mixed cuts, and more shards than there are blocks.
    let forty: Vec<_> = (0..40).rev().map(|index| format!("{index}/40")).collect();
    for (cut, texts) in ["0/1", "2/3 0/3 1/3", "3/4 0/2 2/4", &forty.join(" ")].iter().enumerate() {
        let make = |(index, text)| {
            let runner = runner().store(STORES[index % 2]).threads(1 + index % 3);
            shard(root.path(), runner, &format!("{cut}-{index}"), text)
        };
        let folders: Vec<_> = texts.split(' ').enumerate().map(make).collect();
        let digests = folders.iter().map(|it| StoredRun::open(it).unwrap().check().unwrap());
        assert_eq!(digests.sum::<Digest>(), whole.digest());
        let (shards, out) = (Shards::open(folders).unwrap(), root.path().join(cut.to_string()));
        let merged = Runner::new().merge(&shards).threads(1 + cut).output(&out);
        let merged = merged.run(&Toy::slate()).unwrap();
        assert!(contents(&out) == contents(&root.path().join("whole")), "{texts}");
        for (ours, theirs) in merged.summaries().iter().zip(whole.summaries()) {
            assert_eq!(ours.digest(), theirs.digest());
            assert_eq!(ours.histogram("games", 0, "steps"), theirs.histogram("games", 0, "steps"));
            assert_eq!(ours.sum("players", 0, "points"), theirs.sum("players", 0, "points"));
        }
    }
}

#[test]
fn a_shard_holds_its_own_worlds_under_their_own_numbers() {
    let root = tempdir().unwrap();
    let run = StoredRun::open(shard(root.path(), runner(), "last", "2/3")).unwrap();
    assert_eq!(run.worlds().to_string(), "24576..36000");
    assert_eq!(run.world("a", WorldId::new(35_000)).unwrap(), alone(&Toy::new("a", 3), 0, 35_000));
    assert_refused(run.world("a", WorldId::new(0)), "it holds worlds 24576 to 35999");
    let counts = run.scan().fold(|| 0, |count, chunk| *count += chunk.worlds().len());
    assert_eq!(counts.unwrap().iter().sum::<u64>(), run.worlds().len());
}

#[test]
fn shards_that_do_not_make_one_run_are_refused_with_the_reason() {
    let root = tempdir().unwrap();
    let first = shard(root.path(), runner(), "first", "0/3");
    let cases = [
        (runner(), "2/3", "no shard has worlds 12288 to 24575"),
        (runner(), "1/3", "no shard has worlds 24576 to 35999"),
        (runner(), "1/4", "overlap in worlds 9216 to 12287"),
        (runner().seed(RunSeed::new(7)), "1/3", "seed 7, not seed 0"),
        (runner().worlds(36_001), "1/3", "36001 worlds, not 36000"),
        (runner().attach("roster", ""), "1/3", "another roster"),
        (runner().inputs(json!({"line": 4})), "1/3", "line is 4, not 3.5"),
    ];
    for (index, (runner, text, words)) in cases.into_iter().enumerate() {
        let other = shard(root.path(), runner, &index.to_string(), text);
        assert_refused(Shards::open([&first, &other]), words);
    }
    let older = shard(root.path(), runner(), "older", "1/3");
    crate::stored::forge(&older, |manifest| manifest["simulation_version"] = json!(2));
    assert_refused(
        Shards::open([&first, &older]),
        "simulation version 2, not simulation version 3",
    );
    for text in ["3/3", "0/0", "-1/3", "1", "0/9999999"] {
        assert_refused(text.parse::<Shard>(), "is not a shard");
    }
}

#[test]
fn a_damaged_shard_and_other_matchups_give_no_run() {
    let root = tempdir().unwrap();
    let (only, out) =
        (shard(root.path(), runner().worlds(10), "only", "0/1"), root.path().join("out"));
    let shards = Shards::open([&only]).unwrap();
    let merge = Runner::new().merge(&shards).output(&out).sample_check();
    assert_refused(merge.run(&[Toy::new("a", 3)]), "not those that this release makes");
    let (name, mut bytes) = contents(&only).pop_first().unwrap();
    bytes[20] ^= 1;
    std::fs::write(only.join(&name), bytes).unwrap();
    assert_failed(merge.run(&Toy::slate()), &name);
    assert_failed(StoredRun::open(&out), "incomplete");
}
