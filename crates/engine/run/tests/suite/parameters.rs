//! Worlds of a model with other parameters are never resumed, merged or taken for the same run.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use serde_json::json;
use tempfile::{TempDir, tempdir};
use worldfan_core::Model;
use worldfan_run::{Runner, Shards, StoredRun};

use crate::coin::Coin;
use crate::resume::Kept;
use crate::stored::forge;
use crate::tennis::FINAL;
use crate::tennis::example::Tennis;
use crate::{assert_refused, contents};

const WORLDS: u64 = 80_000;
const CHANGED: Tennis = Tennis { holds_percent: [83, 78], ..FINAL };
const OTHER: &str = "worlds of a model with other parameters";

fn runner(folder: &Path) -> Runner<'static> {
    Runner::new().worlds(WORLDS).output(folder)
}

fn crashed(model: &[impl Model], blocks: u64) -> TempDir {
    let (folder, played) = (tempdir().unwrap(), AtomicU64::new(1));
    let crash = |_| assert!(played.fetch_add(1, Ordering::Relaxed) < blocks, "a power cut");
    let runner = runner(folder.path()).threads(1).progress(&crash);
    assert!(catch_unwind(AssertUnwindSafe(|| runner.run(model))).is_err());
    folder
}

fn shard(model: &[impl Model], shard: &str) -> TempDir {
    let folder = tempdir().unwrap();
    runner(folder.path()).shard(shard.parse().unwrap()).run(model).unwrap();
    folder
}

/// Makes it a run of release 0.1.
fn forget_fingerprint(folder: &TempDir) {
    forge(folder.path(), |it| drop(it.as_object_mut().unwrap().remove("fingerprint").unwrap()));
}

fn assert_told_apart<M: Model>(model: &[M], changed: &[M]) {
    for blocks in [10, 40] {
        let folder = crashed(model, blocks);
        let resume = runner(folder.path()).resume();
        for _ in ["interrupted", "finished"] {
            let before = contents(folder.path());
            assert_refused(resume.run(changed), OTHER);
            assert!(contents(folder.path()) == before);
            resume.run(model).unwrap();
        }
    }
    let halves = [shard(model, "0/2"), shard(changed, "1/2")];
    for _ in ["with fingerprints", "without"] {
        for either in [model, changed] {
            let parent = tempdir().unwrap();
            let merge = |shards| runner(&parent.path().join("run")).merge(&shards).run(either);
            assert_refused(Shards::open(&halves).and_then(merge), OTHER);
            assert!(!parent.path().join("run").exists());
        }
        if StoredRun::open(&halves[0]).unwrap().outline().fingerprint().is_some() {
            halves.iter().for_each(forget_fingerprint);
        }
    }
}

#[test]
fn a_changed_parameter_is_refused_by_resume_and_merge() {
    assert_told_apart(&[FINAL], &[CHANGED]);
}

#[test]
fn so_is_one_that_changes_a_world_in_a_thousand() {
    assert_told_apart(&[Coin::new(100)], &[Coin::new(110)]);
}

#[test]
fn shards_of_another_simulation_version_merge_unless_their_fingerprints_differ() {
    let halves = [shard(&[FINAL], "0/2"), shard(&[FINAL], "1/2"), shard(&[CHANGED], "1/2")];
    halves.iter().for_each(|it| forge(it.path(), |it| it["simulation_version"] = json!(0)));
    Runner::new().merge(&Shards::open(&halves[..2]).unwrap()).run(&[CHANGED]).unwrap();
    assert_refused(Shards::open([&halves[0], &halves[2]]), OTHER);
}

#[test]
fn shards_with_and_without_a_fingerprint_merge_to_the_whole_run() {
    let halves = [shard(&[FINAL], "0/2"), shard(&[FINAL], "1/2")];
    forget_fingerprint(&halves[0]);
    let (merged, shards) = (tempdir().unwrap(), Shards::open(&halves).unwrap());
    runner(merged.path()).merge(&shards).run(&[FINAL]).unwrap();
    let whole = tempdir().unwrap();
    runner(whole.path()).run(&[FINAL]).unwrap();
    assert!(contents(merged.path()) == contents(whole.path()));
}

#[test]
fn a_sink_knows_a_run_by_an_id_that_only_its_parameters_change() {
    let id = |runner: Runner, model| {
        let sink = Kept::default();
        runner.worlds(3000).sink(&sink).run(&[Coin::new(model)]).unwrap();
        sink.id.into_inner().unwrap()
    };
    let folder = tempdir().unwrap();
    runner(folder.path()).worlds(3000).run(&[Coin::new(100)]).unwrap();
    let stored = || StoredRun::open(&folder).unwrap().outline().id();
    for runner in [Runner::new().threads(3), Runner::new().shard("1/2".parse().unwrap())] {
        assert_eq!(id(runner.clone(), 100), stored());
        assert_ne!(id(runner, 200), stored());
    }
    forget_fingerprint(&folder);
    assert_eq!(id(runner(folder.path()).resume(), 100), stored());
}

#[test]
fn samples_of_release_0_1_resume_with_their_own_model_alone() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../fixtures/runs");
    for name in ["v1", "v1-interrupted"] {
        let folder = tempdir().unwrap();
        for (file, bytes) in contents(&fixtures.join(name)) {
            fs::create_dir_all(folder.path().join(&file).parent().unwrap()).unwrap();
            fs::write(folder.path().join(file), bytes).unwrap();
        }
        let sample = StoredRun::open(fixtures.join("v1")).unwrap();
        let runner = runner(folder.path()).worlds(1100).inputs(sample.inputs().clone()).resume();
        let runner = runner.attach("players.csv", sample.attachment("players.csv").unwrap());
        assert_refused(runner.run(&[CHANGED]), OTHER);
        assert_eq!(runner.run(&[FINAL]).unwrap().digest(), sample.digest());
    }
}
