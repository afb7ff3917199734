//! Reading chosen values back.

use std::fs;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use worldfan_run::arrow_array::cast::AsArray;
use worldfan_run::arrow_array::types::{Int32Type, Int64Type};
use worldfan_run::{RunError, Runner, StoredRun};

use crate::toy::{Toy, alone};
use crate::{assert_failed, assert_refused};

#[test]
fn picked_values_are_those_played_on_any_number_of_threads() {
    // The second has 512 worlds to a row group, and the worlds fill more than one of its files.
    let (models, worlds) = ([Toy::new("a", 3), Toy::new("wide", 4_100)], 17_000);
    let folder = tempfile::tempdir().unwrap();
    Runner::new().worlds(worlds).output(folder.path()).run(&models).unwrap();
    let run = StoredRun::open(folder.path()).unwrap();
    let mut scan = run.scan();
    let picks = [
        scan.pick("wide", "games", 0, "steps").unwrap(),
        scan.pick("a", "players", 2, "points").unwrap(),
        scan.pick("a", "players", 0, "starred").unwrap(),
    ];
    assert_eq!(scan.pick("a", "players", 2, "points").unwrap(), picks[1]);
    let keep = |rows: &mut Vec<_>, chunk: &worldfan_run::Chunk| {
        for (at, world) in chunk.worlds().iter().enumerate() {
            rows.push((world.get(), picks.map(|pick| chunk.values(pick)[at])));
        }
    };
    let narrow = Toy::new("wide", 1);
    let played = |world| {
        let a = alone(&models[0], 0, world);
        (world, [alone(&narrow, 0, world)[0], a[5], a[2]])
    };
    let expected: Vec<_> = (0..worlds).map(played).collect();
    let mut in_order = Vec::new();
    let visit = |chunk: &_| {
        keep(&mut in_order, chunk);
        Ok::<_, RunError>(())
    };
    scan.each(visit).unwrap();
    assert!(in_order == expected);
    for threads in [1, 3, 64] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        assert!(pool.install(|| scan.fold(Vec::new, keep)).unwrap().concat() == expected);
    }
}

#[test]
fn an_unknown_value_is_refused_and_a_damaged_file_fails() {
    let folder = tempfile::tempdir().unwrap();
    Runner::new().worlds(10).output(folder.path()).run(&[Toy::new("a", 3)]).unwrap();
    let run = StoredRun::open(folder.path()).unwrap();
    let mut scan = run.scan();
    assert_refused(scan.pick("b", "games", 0, "steps"), "no matchup");
    assert_refused(scan.pick("a", "players", 3, "points"), "row 3");
    assert_refused(scan.pick("a", "players", 0, "goals"), "goals");
    scan.pick("a", "games", 0, "steps").unwrap();
    let file = fs::read_dir(folder.path().join("games")).unwrap().next().unwrap().unwrap().path();
    let mut bytes = fs::read(&file).unwrap();
    bytes[10] ^= 1;
    fs::write(&file, bytes).unwrap();
    assert_failed(scan.fold(|| (), |(), _| ()), "its hash");
}

#[test]
fn batches_have_the_chosen_columns_in_order_until_cancelled() {
    let (models, worlds) = ([Toy::new("a", 1), Toy::new("b", 1)], 33_000);
    let (folder, flag) = (tempfile::tempdir().unwrap(), Arc::new(AtomicBool::new(false)));
    Runner::new().worlds(worlds).output(folder.path()).run(&models).unwrap();
    let run = Arc::new(StoredRun::open(folder.path()).unwrap().cancel_on(flag.clone()));
    let batches = || run.clone().batches("games", &["steps".into(), "world".into()], &["b".into()]);
    let mut rows = Vec::new();
    for batch in batches().unwrap().map(Result::unwrap) {
        assert_eq!(batch.schema(), batches().unwrap().empty().schema());
        let steps = batch.column(0).as_primitive::<Int32Type>().values();
        let ids = batch.column(1).as_primitive::<Int64Type>().values();
        rows.extend(ids.iter().map(|&id| id as u64).zip(steps.iter().copied()));
    }
    assert!(rows.into_iter().eq((0..worlds).map(|world| (world, alone(&models[1], 0, world)[0]))));

    flag.store(true, Ordering::Relaxed);
    assert!(matches!(Vec::from_iter(batches().unwrap())[..], [Err(RunError::Cancelled)]));
    assert!(matches!(run.scan().each(|_| Ok(())), Err(RunError::Cancelled)));
    assert!(matches!(run.check(), Err(RunError::Cancelled)));
}
