//! Every refusal goes red, and writes no leg.

use super::*;

#[track_caller]
fn assert_before_refuses(repository: &Repository, expected: &str) {
    assert_error(repository.round().before(repository), expected);
    assert!(!repository.path("benches").exists());
}

#[track_caller]
fn assert_after_refuses(repository: &Repository, expected: &str) {
    assert_error(repository.after(), expected);
    assert!(!repository.path("benches/rounds/r/after").exists());
}

#[test]
fn a_name_is_never_a_path() {
    for name in ["", ".", "..", "../x", "a/b", "/x", "a\\b", "C:x", "-x", "a b", &"x".repeat(65)] {
        assert_error(Round::new(".", name), "is not a usable name");
    }
    assert!(Round::new(".", "v0.2_lock-step").is_ok());
}

#[test]
fn before_needs_a_clean_tree_and_green_gates() {
    let mut repository = Repository::new();
    repository.write("notes", "");
    assert_before_refuses(&repository, "?? notes");
    repository.commit_all();
    repository.write("notes", "more");
    assert_before_refuses(&repository, "the tree is dirty");
    repository.commit_all();
    repository.is_green = false;
    assert_before_refuses(&repository, "verify is red");
}

#[test]
fn before_needs_cases_that_work_and_repeat() {
    let repository = Repository::new();
    for (game, expected) in [
        ("", "there are none"),
        ("walk 1 a 0 1 0", "it took no step"),
        ("walk 1 random 1 1 0", "another run of the same build"),
        ("../walk 1 a 1 1 0", "not a usable name"),
        ("walk 1 a 1 1 0\nWalk 1 a 1 1 0", "two are called Walk"),
    ] {
        repository.commit("game", game);
        assert_before_refuses(&repository, expected);
    }
}

#[test]
fn a_leg_is_never_overwritten() {
    let repository = Repository::started();
    assert_error(repository.round().before(&repository), "before exists");
    assert_error(repository.round().report(), "after does not exist");
    repository.after().unwrap();
    assert_error(repository.after(), "after exists");
}

#[test]
fn after_needs_the_before_leg_committed_first() {
    let repository = Repository::new();
    assert_after_refuses(&repository, "before does not exist");
    repository.round().before(&repository).unwrap();
    assert_after_refuses(&repository, "not as committed");
    repository.write(".git/info/exclude", "*.csv");
    assert_after_refuses(&repository, "Git ignores");
    repository.write(".git/info/exclude", "");
    repository.commit("game", &GAME.replace("1000", "500"));
    assert_after_refuses(&repository, "changed before it was committed:\ngame");
}

#[test]
fn after_needs_the_before_leg_unmodified() {
    let (repository, index) = (Repository::started(), "benches/rounds/r/before/leg.csv");
    let text = fs::read_to_string(repository.path(index)).unwrap();
    repository.write(index, &text.replace("abacus", "adding machine"));
    assert_after_refuses(&repository, "not as committed");
    repository.commit_all();
    assert_after_refuses(&repository, "exactly one commit");
}

#[test]
fn after_needs_the_before_commit_in_its_history() {
    let repository = Repository::started();
    repository.git(&["checkout", "--quiet", "--orphan", "rewritten"]);
    repository.commit_all();
    assert_after_refuses(&repository, "not in this history");
}

#[test]
fn after_needs_the_same_setting_a_clean_tree_and_green_gates() {
    let started = Repository::started;
    assert_after_refuses(&Repository { machine: "a loom", ..started() }, "their machine");
    assert_after_refuses(&Repository { compiler: "rustc 2", ..started() }, "their compiler");
    assert_after_refuses(&Repository { is_green: false, ..started() }, "verify is red");
    let repository = started();
    assert_error(repository.round().repeats(3).after(&repository), "take at least 8");
    assert_error(repository.round().repeats(usize::MAX).after(&repository), "too many");
    repository.write("game", "");
    assert_after_refuses(&repository, "the tree is dirty");
}

#[test]
fn after_needs_the_same_cases_seeds_order_and_results() {
    let repository = Repository::started();
    for (game, expected) in [
        ("walk 1 a 20 1000 64", "cases or their order"),
        ("fight 2 b 20 5000 0\nwalk 1 a 20 1000 64", "cases or their order"),
        (&GAME.replace("fight 2", "fight 3"), "seed of fight"),
        (&GAME.replace("b 20", "b 19"), "number of steps of fight"),
        (&GAME.replace(" b ", " c "), "the digest of fight moved"),
    ] {
        repository.commit("game", game);
        assert_after_refuses(&repository, expected);
    }
}

#[test]
fn a_fixture_may_be_added_but_not_changed_or_removed() {
    let repository = Repository::started();
    repository.commit("fixtures/digest", "5678");
    assert_after_refuses(&repository, "fixtures moved:\nfixtures/digest");
    repository.git(&["mv", "fixtures/digest", "fixtures/other"]);
    repository.commit_all();
    assert_after_refuses(&repository, "fixtures moved:\nfixtures/digest");
    repository.commit("fixtures/digest", "1234");
    repository.after().unwrap();
}

#[test]
fn changes_must_be_listed_and_leave_results_alone() {
    let repository = Repository::started();
    for (list, expected) in [
        ("1\n# None\n", "changes.txt, line 3: no change is listed"),
        ("1\ndigest: Sort less\nresults: Round down", "line 3: a change that alters results"),
        ("1\nsafe: Inline", "line 2: expected `no-risk:` or `digest:`"),
        ("1\ndigest:", "line 2: say what changed"),
        ("2\n", "line 1: this is worldfan-changes version 2"),
    ] {
        repository.commit(CHANGES, &format!("worldfan-changes {list}"));
        assert_after_refuses(&repository, expected);
    }
}
