//! Bad settings are refused before anything is written, and a bad model is named.

use tempfile::tempdir;
use worldfan_run::{Runner, StoreKind, StoredRun, WORLDS_MAX};

use crate::toy::{Fault, Toy};
use crate::{STORES, assert_failed, assert_refused};

#[test]
fn bad_requests_are_refused_and_leave_no_folder() {
    let parent = tempdir().unwrap();
    let folder = parent.path().join("run");
    let (runner, slate) = (|| Runner::new().output(&folder), Toy::slate());
    assert_refused(runner().worlds(0).run(&slate), "number of worlds");
    assert_refused(runner().worlds(u64::MAX).run(&slate), "number of worlds");
    assert_refused(runner().threads(0).run(&slate), "number of threads");
    assert_refused(runner().threads(1_000_000).run(&slate), "number of threads");
    assert_refused(runner().run::<Toy>(&[]), "no matchup");
    let twice = [Toy::new("a", 1), Toy::new("b", 1), Toy::new("a", 2)];
    assert_refused(runner().run(&twice), "\"a\" is listed twice");
    let mixed = [Toy::new("a", 2), Toy::faulty("b", Fault::OtherColumn)];
    assert_refused(runner().run(&mixed), "different tables or columns");
    assert_refused(runner().run(&[Toy::faulty("a", Fault::BadName)]), "not a usable name");
    let (huge, wide) = (|| runner().worlds(WORLDS_MAX), [Toy::new("a", 10_000)]);
    assert_refused(huge().store(StoreKind::Shared).run(&wide), "use the per-worker store");
    assert_refused(huge().keep_batches().run(&wide), "keep fewer worlds");
    #[cfg(unix)]
    assert_refused(huge().run(&[Toy::new("a", 100_000)]), "MB free: keep fewer worlds");
    for name in ["", "../up", "/root", "a/b", ".staging", "Manifest.json", "games", "twice"] {
        let runner = runner().attach("twice", "").attach(name, "");
        assert_refused(runner.run(&slate), "cannot be attached");
    }
    assert_refused("both".parse::<StoreKind>(), "use shared or per-worker");
    assert!(!folder.exists());
}

#[test]
fn a_faulty_model_is_an_error_that_names_the_matchup_and_world() {
    let cases = [
        (Fault::PanicIn(4321), "panicked in world 4321 of \"bad\": the ball burst"),
        (
            Fault::NotBooleanIn(77),
            "world 77 of \"bad\" has a bad outcome: the boolean players.starred is 2 in row 1",
        ),
        (Fault::Skips(2000), "world 2000 of \"bad\" has a bad outcome: play_block never reported"),
        (Fault::Repeats(9), "world 9 of \"bad\" has a bad outcome: play_block reported it twice"),
        (Fault::PanicInContext, "setting up \"bad\": no context today"),
    ];
    for (fault, words) in cases {
        let (runner, slate) =
            (Runner::new().threads(3), [Toy::new("good", 1), Toy::faulty("bad", fault)]);
        assert_failed(runner.run(&slate), words);
        for store in STORES {
            let folder = tempdir().unwrap();
            assert_failed(runner.clone().store(store).output(folder.path()).run(&slate), words);
            assert_failed(StoredRun::open(folder.path()), "incomplete");
        }
    }
}

#[test]
fn one_worker_s_failure_stops_the_others() {
    let runner = Runner::new().worlds(WORLDS_MAX).threads(2);
    assert_failed(runner.run(&[Toy::faulty("a", Fault::PanicIn(5))]), "world 5 of");
}
