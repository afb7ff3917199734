//! Building on worlds that another program played.

use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use worldfan_core::FnModel;
use worldfan_run::{Program, Runner, Shard, Shards};

use crate::{assert_failed, assert_refused, contents};

const WORLDS: u64 = 80_000;

/// A cap of 99,995 binds in one world of 25,000, and in none of those that a sample has.
fn capped(cap: u32, played: &AtomicU64) -> [FnModel<'_, u32>; 1] {
    [FnModel::new(move |stream| {
        played.fetch_add(1, Relaxed);
        stream.below(100_000).min(cap)
    })]
}

fn runner<'a>(folder: &Path, program: Program) -> Runner<'a> {
    Runner::new().worlds(WORLDS).output(folder).light_audit().program(program)
}

fn programs() -> [Program; 2] {
    let current = Program::current().unwrap();
    [current, current.with("an edit")]
}

#[test]
fn an_edit_that_moves_only_rare_worlds_is_refused() {
    let (root, played) = (tempfile::tempdir().unwrap(), AtomicU64::new(0));
    let [whole, stopped, shard] = ["whole", "stopped", "shard"].map(|it| root.path().join(it));
    let ([first, second], model) = (programs(), capped(100_000, &played));
    let is_far = || played.load(Relaxed) > WORLDS - 2000;
    assert_failed(runner(&stopped, first).threads(1).cancel(&is_far).run(&model), "cancelled");
    runner(&whole, first).run(&model).unwrap();
    runner(&shard, first).shard(Shard::new(0, 1).unwrap()).run(&model).unwrap();

    let (edited, before) = (capped(99_995, &played), contents(root.path()));
    let shards = Shards::open([&shard]).unwrap();
    Runner::new().merge(&shards).sample_check().run(&edited).expect("a sample alone misses it");
    for runner in [
        Runner::new().worlds(WORLDS).output(&stopped).resume(),
        Runner::new().worlds(2 * WORLDS).output(&whole).extend(),
        Runner::new().merge(&shards),
        runner(&stopped, second).resume(),
        runner(&stopped, second).worlds(2 * WORLDS).extend(),
        runner(&whole, second).resume(),
        runner(&whole, second).worlds(2 * WORLDS).extend(),
        runner(&root.path().join("merged"), second).merge(&shards),
    ] {
        assert_refused(runner.run(&edited), "and this model gives 99995");
        assert!(contents(root.path()) == before);
    }
}

#[test]
fn an_edit_that_moves_no_world_costs_one_check() {
    let (root, played) = (tempfile::tempdir().unwrap(), AtomicU64::new(0));
    let [grown, whole] = ["grown", "whole"].map(|it| root.path().join(it));
    let ([first, second], model) = (programs(), capped(100_000, &played));
    let plays = |runner: Runner, more| {
        played.store(0, Relaxed);
        runner.worlds(WORLDS + more).extend().run(&model).unwrap();
        played.load(Relaxed)
    };
    plays(runner(&grown, first), 0);
    assert!(plays(runner(&grown, second), 1) > WORLDS);
    assert!(plays(runner(&grown, second), 2) < WORLDS / 4);
    plays(runner(&whole, second), 2);
    assert!(contents(&grown) == contents(&whole));

    plays(Runner::new().output(&grown), 3);
    assert!(!second.has_played(&grown), "some of its worlds are no longer that program's");
}

#[test]
fn a_record_that_is_left_behind_vouches_for_nothing_and_blocks_nothing() {
    let (root, played) = (tempfile::tempdir().unwrap(), AtomicU64::new(0));
    let [ours, other, emptied] = ["ours", "other", "emptied"].map(|it| root.path().join(it));
    let [first, second] = programs();
    runner(&ours, first).worlds(10).run(&capped(9, &played)).unwrap();
    runner(&other, second).worlds(10).run(&capped(8, &played)).unwrap();
    fs::create_dir(&emptied).unwrap();
    for folder in [&other, &emptied] {
        fs::copy(ours.join(".program"), folder.join(".program")).unwrap();
    }
    assert!(first.has_played(&ours) && !first.has_played(&other));
    runner(&emptied, second).worlds(10).run(&capped(8, &played)).unwrap();
    assert!(second.has_played(&emptied));
}

#[test]
fn another_programs_shard_must_be_whole_before_it_is_checked() {
    let (root, played) = (tempfile::tempdir().unwrap(), AtomicU64::new(0));
    let [shard, merged] = ["shard", "merged"].map(|it| root.path().join(it));
    let ([first, second], model) = (programs(), capped(9, &played));
    runner(&shard, first).worlds(10).shard(Shard::new(0, 1).unwrap()).run(&model).unwrap();
    fs::remove_dir_all(shard.join("outcome")).unwrap();
    let shards = Shards::open([&shard]).unwrap();
    assert_failed(runner(&merged, second).merge(&shards).run(&model), "missing");
    assert!(!merged.exists());
}
