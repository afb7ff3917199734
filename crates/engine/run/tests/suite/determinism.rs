//! Threads, stores, the size of a run and the order of its matchups change no result.

use std::sync::atomic::{AtomicU64, Ordering};

use tempfile::tempdir;
use worldfan_core::{Model, RunSeed, Summary, WorldId};
use worldfan_run::arrow_array::{cast::AsArray, types::Int32Type};
use worldfan_run::{Runner, StoredRun};

use crate::toy::{Toy, alone};
use crate::{STORES, contents};

#[test]
fn any_threads_and_either_store_give_one_digest_and_the_same_bytes() {
    // Four files a table, the last one short; and more workers than worlds.
    for (worlds, files) in [(100_000, 25), (3, 7)] {
        let runner = Runner::new().worlds(worlds);
        let digest = runner.run(&Toy::slate()).unwrap().digest();
        let mut first = None;
        for (threads, store) in [1, 2, 3, 7, 64].into_iter().flat_map(|n| STORES.map(|s| (n, s))) {
            let (folder, runner) =
                (tempdir().unwrap(), runner.clone().threads(threads).store(store));
            assert_eq!(runner.run(&Toy::slate()).unwrap().digest(), digest);
            assert_eq!(runner.output(folder.path()).run(&Toy::slate()).unwrap().digest(), digest);
            let found = contents(folder.path());
            assert_eq!(found.len(), files);
            assert!(*first.get_or_insert(found.clone()) == found, "{threads} threads, {store:?}");
            assert_eq!(StoredRun::open(folder.path()).unwrap().check().unwrap(), digest);
        }
    }
}

#[test]
fn summaries_are_those_of_a_plain_loop_in_the_caller_s_order() {
    let slate = Toy::slate();
    let results = Runner::new().worlds(2500).seed(RunSeed::new(9)).threads(7).run(&slate).unwrap();
    assert_eq!(results.summaries().len(), 3);
    for (toy, found) in slate.iter().zip(results.summaries()) {
        let mut plain = Summary::new(toy.matchup(), &toy.layout().unwrap());
        (0..2500).for_each(|world| plain.add(WorldId::new(world), &alone(toy, 9, world)));
        assert_eq!((found.matchup(), found.digest()), (toy.matchup(), plain.digest()));
        assert_eq!(found.sum("players", 0, "points"), plain.sum("players", 0, "points"));
        assert_eq!(found.histogram("games", 0, "steps"), plain.histogram("games", 0, "steps"));
    }
}

#[test]
fn world_7_is_the_same_in_any_size_of_run_and_any_slate() {
    let slate = Toy::slate();
    for (worlds, matchups) in [(10, &slate[..1]), (10_000, &slate[..1]), (10_000, &slate[..])] {
        let folder = tempdir().unwrap();
        Runner::new().worlds(worlds).output(folder.path()).run(matchups).unwrap();
        let stored = StoredRun::open(folder.path()).unwrap().world("b", WorldId::new(7));
        assert_eq!(stored.unwrap(), alone(&slate[0], 0, 7));
    }
}

#[test]
fn the_order_of_matchups_and_attachments_changes_no_byte() {
    let (one, other, mut slate) = (tempdir().unwrap(), tempdir().unwrap(), Toy::slate());
    let runner = Runner::new().worlds(3000).threads(2);
    runner.clone().attach("x", "1").attach("y", "2").output(one.path()).run(&slate).unwrap();
    slate.reverse();
    runner.attach("y", "2").attach("x", "1").output(other.path()).run(&slate).unwrap();
    assert!(contents(one.path()) == contents(other.path()));
}

#[test]
fn both_stores_keep_the_same_batches_in_world_order() {
    let runner = Runner::new().worlds(5000).threads(4);
    let [shared, private] =
        STORES.map(|store| runner.clone().store(store).keep_batches().run(&Toy::slate()).unwrap());
    let batches = shared.batches("a", "players").unwrap();
    assert_eq!(Some(batches), private.batches("a", "players"));
    let names: Vec<_> = batches[0].schema_ref().fields().iter().map(|field| field.name()).collect();
    assert_eq!(names, ["game_id", "world", "player", "points", "starred"]);
    let points =
        batches.iter().flat_map(|batch| batch["points"].as_primitive::<Int32Type>().values());
    let outcomes = (0..5000).map(|world| alone(&Toy::new("a", 3), 0, world));
    assert!(points.copied().eq(outcomes.flat_map(|values| [values[1], values[3], values[5]])));
    assert_eq!(shared.batches("a", "coaches"), None);
    assert_eq!(runner.run(&Toy::slate()).unwrap().batches("a", "players"), None);
}

#[test]
fn each_block_is_played_once_and_reported() {
    for store in STORES {
        let (slate, folder) = (Toy::slate(), tempdir().unwrap());
        let (blocks, worlds) = (AtomicU64::new(0), AtomicU64::new(0));
        let progress = |count| {
            blocks.fetch_add(1, Ordering::Relaxed);
            worlds.fetch_add(count, Ordering::Relaxed);
        };
        let runner = Runner::new().worlds(5000).threads(3).store(store).output(folder.path());
        runner.progress(&progress).run(&slate).unwrap();
        assert_eq!((blocks.into_inner(), worlds.into_inner()), (15, 15_000));
        assert_eq!(slate.map(|toy| toy.worlds_played.into_inner()), [5000; 3]);
    }
}
