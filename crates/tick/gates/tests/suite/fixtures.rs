//! Fixtures, and the bless that moves them.

use std::fs;
use std::process::Command;

use worldfan_gates::{Digests, Fixtures, GateError, Verdict};

use crate::tree::Tree;
use crate::walk::{Fault, Walk};
use crate::{assert_green, assert_red};

const FILE: &str = "digests/walk.txt";

fn blessed() -> (Tree, Fixtures, Digests) {
    let (tree, digests) = (Tree::new(), Walk::<1>(Fault::None).digests());
    let fixtures = Fixtures::new(tree.path("digests"));
    assert_red(&fixtures.check(&digests), "walk is missing");
    assert_eq!(fixtures.bless(&digests).unwrap(), [tree.path(FILE)]);
    assert_green(&fixtures.check(&digests));
    (tree, fixtures, digests)
}

fn commit(tree: &Tree) {
    for arguments in ["init", "add .", "commit --no-gpg-sign --no-verify -m Bless"] {
        let mut git = Command::new("git");
        git.current_dir(tree.path("")).args(["-c", "user.name=t", "-c", "user.email=t@localhost"]);
        assert!(git.args(arguments.split(' ')).output().unwrap().status.success());
    }
}

#[test]
fn a_moved_digest_is_red_until_a_higher_version_is_blessed() {
    let (_tree, fixtures, digests) = blessed();
    let moved = Walk::<1>(Fault::MovesAProp).digests();
    assert_red(&fixtures.check(&moved), "stroll/props");
    assert!(matches!(fixtures.bless(&moved), Err(GateError::Refused(_))));
    assert_eq!(fixtures.read().unwrap(), digests);

    let raised = Walk::<2>(Fault::MovesAProp).digests();
    assert_red(&fixtures.check(&raised), "simulation version 2, but 1");
    fixtures.bless(&raised).unwrap();
    assert_green(&fixtures.check(&raised));
    assert!(fixtures.bless(&digests).unwrap_err().to_string().contains("went back"));
}

#[test]
fn a_case_may_be_added_within_a_version_but_not_dropped() {
    let (_tree, fixtures, digests) = blessed();
    let mut more = digests.clone();
    more.add_worlds("more", &Walk::<1>(Fault::None), 9, ("walks", "x")).unwrap();
    assert_red(&fixtures.check(&more), "walk more is missing");
    fixtures.bless(&more).unwrap();
    assert_red(&fixtures.check(&digests), "walk more is a stray");
    assert!(matches!(fixtures.bless(&digests), Err(GateError::Refused(_))));
}

#[test]
fn a_stray_or_damaged_file_is_red() {
    let (tree, fixtures, digests) = blessed();
    let text = digests.to_string();
    for (stray, text, evidence) in [
        ("digests/copy.txt", text.clone(), "a stray file"),
        ("digests/empty.txt", String::new(), "a stray file"),
        ("digests/run.txt", text.replace("model walk", "model run"), "run is a stray"),
    ] {
        tree.write(stray, &text);
        assert_red(&fixtures.check(&digests), evidence);
        fs::remove_file(tree.path(stray)).unwrap();
    }
    for (damaged, evidence) in [
        (text.replace("1 at most", "2 at most"), "2 at most"),
        (text.replace("digests 1", "digests 2"), "walk.txt:1: this release reads format 1, not 2"),
        (text.clone() + "extra 12ab 3 rolls", "walk.txt:6: a digest is 32"),
        (text.clone() + &text, "walk.txt:7: the case `stroll` is given twice"),
    ] {
        tree.write(FILE, &damaged);
        assert_red(&fixtures.check(&digests), evidence);
    }
}

#[test]
fn a_history_that_was_not_read_is_no_pass() {
    let tree = Tree::new();
    commit(&tree);
    let fixtures = Fixtures::new(tree.path("digests"));
    fixtures.bless(&Walk::<1>(Fault::None).digests()).unwrap();
    assert_eq!(fixtures.check_history(), Verdict::NotRun("no fixture has been committed".into()));
    commit(&tree);
    let mut git = Command::new("git");
    git.current_dir(tree.path("")).args(["clone", "--no-local", "--depth=1", ".", "shallow"]);
    assert!(git.output().unwrap().status.success());
    let verdict = Fixtures::new(tree.path("shallow/digests")).check_history();
    assert_eq!(verdict, Verdict::NotRun("a shallow clone lacks the history".into()));
}

#[test]
fn deleting_or_editing_a_committed_fixture_is_no_way_around_the_version() {
    let (tree, fixtures, _) = blessed();
    assert!(!fixtures.check_history().is_pass());
    commit(&tree);
    assert_green(&fixtures.check_history());

    let moved = Walk::<1>(Fault::MovesAProp).digests();
    fs::remove_dir_all(tree.path("digests")).unwrap();
    assert!(matches!(fixtures.bless(&moved), Err(GateError::Refused(_))));
    tree.write(FILE, &moved.to_string());
    commit(&tree);
    assert_red(&fixtures.check_history(), "raise SIMULATION_VERSION");

    fixtures.bless(&Walk::<2>(Fault::MovesAProp).digests()).unwrap();
    assert_green(&fixtures.check_history());
}
