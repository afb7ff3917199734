//! A model whose worlds depend on earlier ones is an error, never a result.

use tempfile::tempdir;
use worldfan_run::Runner;

use crate::coin::{Coin, Flaw};
use crate::{STORES, assert_failed};

fn flawed(flaw: Flaw) -> [Coin; 1] {
    [Coin { flaw: Some(flaw), ..Coin::new(100) }]
}

#[test]
fn leftovers_and_unwritten_cells_name_the_world_and_column_on_any_threads() {
    let leftover = "of \"a\" has a bad outcome: tosses.hit is 1 in row 0, but 0 when";
    let unwritten = "of \"a\" has a bad outcome: outcome leaves tosses.hit unwritten in row 0";
    for (flaw, words) in [
        (Flaw::KeepsCount(1), leftover),
        (Flaw::KeepsHit, leftover),
        (Flaw::EchoesHit, leftover),
        (Flaw::WritesOnlyHits, unwritten),
        (Flaw::WritesOnlyMisses, unwritten),
        (Flaw::AddsToCell, "tosses.hit is 0 in row 0, but 1 when"),
    ] {
        for (worlds, threads) in [(500, 1), (4096, 1), (4096, 2), (4096, 4)] {
            assert_failed(Runner::new().worlds(worlds).threads(threads).run(&flawed(flaw)), words);
        }
    }
    let two = Runner::new().worlds(2).run(&flawed(Flaw::KeepsCount(1)));
    assert_failed(two, &format!("world 1 {leftover}"));
}

#[test]
fn a_flaw_that_shows_late_or_once_is_found_too() {
    let runner = Runner::new().worlds(300_000).threads(1);
    assert_failed(runner.run(&flawed(Flaw::KeepsCount(299_990))), "world 299999 of");
    assert_failed(runner.run(&flawed(Flaw::SkipsWorld(250_001))), "world 250001 of");
}

#[test]
fn each_matchup_plays_in_its_own_context() {
    let sizes = [("a", 3), ("b", 40), ("c", 2)];
    let slate = sizes.map(|(name, size)| Coin { name, size, ..Coin::new(100) });
    for (threads, store) in [(1, STORES[0]), (1, STORES[1]), (2, STORES[0]), (2, STORES[1])] {
        let (folder, runner) = (tempdir().unwrap(), Runner::new().threads(threads).store(store));
        let results = runner.output(folder.path()).run(&slate).unwrap();
        let means = results.summaries().iter().map(|it| it.mean("tosses", 0, "size").unwrap());
        assert!(means.eq([3.0, 40.0, 2.0]));
    }
}

#[test]
fn a_large_run_plays_few_worlds_twice() {
    let model = [Coin::new(100)];
    Runner::new().worlds(10_000_000).run(&model).unwrap();
    assert!(model.map(|it| it.resets.into_inner())[0] < 10_200_000);
}

#[test]
fn a_light_audit_plays_one_world_of_each_block_twice_and_finds_a_leftover() {
    let (model, runner) = ([Coin::new(100)], Runner::new().worlds(3000).light_audit());
    runner.run(&model).unwrap();
    // World 7 looks unwritten, so it is played again too.
    assert_eq!(model.map(|it| it.resets.into_inner()), [3000 + 3 + 1]);
    assert_failed(runner.run(&flawed(Flaw::KeepsCount(1))), "played alone in a new context");
}
