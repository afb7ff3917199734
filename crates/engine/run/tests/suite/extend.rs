//! Adding worlds to a finished run.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use worldfan_core::{FnModel, RunSeed};
use worldfan_run::{Runner, Shard};

use crate::claims::insurer;
use crate::{assert_failed, assert_refused, contents};

#[test]
fn an_extended_run_has_the_bytes_of_a_long_one() {
    let (root, models) = (tempfile::tempdir().unwrap(), [insurer(2), insurer(1).named("small")]);
    let run = |name: &str, worlds, threads| {
        let runner = Runner::new().worlds(worlds).threads(threads).output(root.path().join(name));
        let report = |_: &[()]| vec![(format!("report-{worlds}"), Vec::new())];
        runner.extend().run_tallied(&models, |_| (), report).unwrap().0.digest()
    };
    // Within the first block, at the end of a file, and beyond it.
    for (worlds, threads) in [(100, 1), (2100, 3), (32_768, 2), (33_000, 1)] {
        run("grown", worlds, threads);
    }
    assert_eq!(run("grown", 35_000, 3), run("whole", 35_000, 2));
    assert!(contents(&root.path().join("grown")) == contents(&root.path().join("whole")));
}

#[test]
fn with_a_sample_check_stored_worlds_are_read_and_not_played_again() {
    let (folder, played) = (tempfile::tempdir().unwrap(), AtomicU64::new(0));
    let model = [FnModel::new(|stream| {
        played.fetch_add(1, Relaxed);
        stream.below(100)
    })];
    let runner = Runner::new().output(folder.path()).light_audit().sample_check().extend();
    runner.clone().worlds(60_000).run(&model).unwrap();
    played.store(0, Relaxed);
    assert_failed(runner.clone().worlds(61_000).cancel(&|| true).run(&model), "cancelled");
    runner.worlds(61_000).run(&model).unwrap();
    // The new ones and the rest of their block, and two samples of an eighth.
    assert!((1000..18_000).contains(&played.load(Relaxed)), "{played:?}");
}

#[test]
fn an_extension_that_fails_can_be_taken_back() {
    let root = tempfile::tempdir().unwrap();
    let runner =
        |name: &str, worlds| Runner::new().worlds(worlds).output(root.path().join(name)).extend();
    let model = [insurer(1)];
    for (name, worlds) in [("first", 3000), ("second", 34_000), ("grown", 3000)] {
        runner(name, worlds).run(&model).unwrap();
    }
    for (worlds, same) in [(3000, "first"), (34_000, "second")] {
        let played = AtomicU64::new(0);
        let count = |worlds| _ = played.fetch_add(worlds, Relaxed);
        let is_far = || played.load(Relaxed) > 70_000;
        let longer = runner("grown", 1_000_000).threads(1).progress(&count).cancel(&is_far);
        assert_failed(longer.run(&model), "cancelled");
        assert_refused(runner("grown", 2999).run(&model), "1000000 worlds, not 2999");
        assert_refused(runner("grown", worlds).run(&[insurer(2)]), "other parameters");
        runner("grown", worlds).run(&model).unwrap();
        assert!(contents(&root.path().join("grown")) == contents(&root.path().join(same)));
    }
}

#[test]
fn another_run_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let runner = |worlds| Runner::new().worlds(worlds).output(folder.path());
    runner(2000).run(&[insurer(2)]).unwrap();
    let before = contents(folder.path());
    for (runner, claims, cause) in [
        (runner(3000).resume(), 2, "2000 worlds, not 3000"),
        (runner(1000).extend(), 2, "2000 worlds, not 1000"),
        (runner(3000).extend().seed(RunSeed::new(1)), 2, "seed 0, not"),
        (runner(3000).extend().shard(Shard::new(0, 2).unwrap()), 2, "shard"),
        (runner(3000).extend(), 3, "other parameters"),
    ] {
        assert_refused(runner.run(&[insurer(claims)]), cause);
        assert!(contents(folder.path()) == before);
    }
}
