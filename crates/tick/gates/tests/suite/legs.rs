//! Legs that disagree, or cannot run.

use std::process::Command;

use worldfan_gates::{Digests, Leg, Legs, printed_digest};

use crate::tree::Tree;
use crate::{assert_green, assert_red};

const HEADING: &str = "worldfan-digests 1 model sum simulation-version 1";

/// A tree whose binary prints `value` as its digest, and the digests for a value of 1.
fn printing(value: &str) -> (Tree, Digests) {
    let tree = Tree::new();
    tree.package("leg", "");
    let print = format!(r#"println!("{HEADING}\none {{:032x}} 1 world", {value});"#);
    tree.write("crates/leg/src/main.rs", &format!("fn main() {{ {print} }}"));
    (tree, Digests::parse(&format!("{HEADING}\none {:032x} 1 world", 1), "expected").unwrap())
}

#[test]
fn a_release_build_that_differs_is_red() {
    let (tree, expected) = printing("u8::from(cfg!(debug_assertions))");
    let workspace = tree.open();
    let legs = Legs::new(&workspace, "leg");
    assert_green(&legs.check(Leg::Debug, &expected));
    assert_red(&legs.check(Leg::Release, &expected), "(1 world) in release");
}

#[test]
fn a_digest_that_depends_on_the_process_is_red() {
    let (tree, _) = printing("std::process::id()");
    let workspace = tree.open();
    let legs = Legs::new(&workspace, "leg");
    assert_red(&legs.check(Leg::Debug, &legs.run(Leg::Debug).unwrap()), "sum one is");
}

#[test]
fn a_leg_that_cannot_run_is_red() {
    let (tree, expected) = printing(r#""x".parse::<u8>().expect("it broke")"#);
    let workspace = tree.open();
    let legs = Legs::new(&workspace, "leg").cross_toolchain("no-toolchain");
    assert_red(&legs.check(Leg::Debug, &expected), "it broke");
    assert_red(&legs.check(Leg::Aarch64, &expected), "could not run");
    assert_red(&legs.check(Leg::Wasm32, &expected), "could not run");
}

#[test]
fn a_runner_that_prints_no_digest_is_an_error() {
    let error = printed_digest(Command::new(env!("CARGO")).arg("--version")).unwrap_err();
    assert!(error.to_string().contains("no JSON object with a `digest`"), "{error}");
}

#[test]
fn a_leg_reuses_the_build_of_a_shell() {
    let (tree, expected) = printing("1");
    let script = r#"fn main() {
        println!("cargo::rerun-if-env-changed=CARGO_PKG_NAME");
        println!("cargo::rerun-if-env-changed=CARGO_MANIFEST_DIR");
        let before = std::fs::read_to_string("runs").unwrap_or_default();
        std::fs::write("runs", before + "ran ").unwrap();
    }"#;
    tree.write("crates/leg/build.rs", script);
    let mut shell = Command::new(env!("CARGO"));
    shell.args(["build", "--quiet", "--target-dir", "target"]).current_dir(tree.path(""));
    shell.env_remove("CARGO_PKG_NAME").env_remove("CARGO_MANIFEST_DIR");
    assert!(shell.status().unwrap().success());

    assert_green(&Legs::new(&tree.open(), "leg").check(Leg::Debug, &expected));
    assert_eq!(std::fs::read_to_string(tree.path("crates/leg/runs")).unwrap(), "ran ");
}
