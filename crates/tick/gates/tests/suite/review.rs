//! The gates that read a tree.

use worldfan_gates::SimulationRules;

use crate::tree::Tree;
use crate::{assert_green, assert_red};

const LIBRARY: &str = "crates/game/src/lib.rs";
const USES_FILES: &str = "[dependencies]\nfiles.path = '../files'";

#[test]
fn every_hazard_in_a_simulation_crate_is_red_even_if_allowed() {
    let hazards = [
        ("pub static A: std::sync::Mutex<u8> = std::sync::Mutex::new(0);", "a lock"),
        ("pub use std::sync::atomic::AtomicU32 as Counter;", "atomic"),
        ("pub fn c(x: i32) -> i32 { (x as f32) as i32 }", "a float"),
        ("pub fn d() -> i32 { (1.5 * 3.0) as i32 }", "floating-point arithmetic"),
        ("pub fn e() -> i32 { 2_f64.sqrt() as i32 }", "a float"),
        ("pub fn f(m: std::collections::HashSet<u8>) -> usize { m.len() }", "hash order"),
        ("pub fn g() { std::time::Instant::now(); }", "the wall clock"),
        ("pub fn h() { std::hash::RandomState::new(); }", "ambient randomness"),
        ("pub fn i() -> bool { std::env::var(\"X\").is_ok() }", "not in the context"),
        ("thread_local!(pub static J: u8 = 0);", "not in the context"),
    ];
    let tree = Tree::new();
    tree.package("game", "");
    tree.write(LIBRARY, &format!("#![allow(clippy::all)]\n{}", hazards.map(|h| h.0).join("\n")));
    let verdict = SimulationRules::new(&["game"]).check(&tree.open());
    for (line, (_, hazard)) in (2..).zip(hazards) {
        let place = format!("{LIBRARY}:{line}:");
        let is_named = |fault: &str| fault.starts_with(&place) && fault.contains(hazard);
        assert!(verdict.evidence().lines().any(is_named), "{place} {}", verdict.evidence());
    }
    assert!(!verdict.is_pass());
}

#[test]
fn an_exception_covers_one_function_and_other_crates_are_free() {
    let tree = Tree::new();
    tree.package("game", USES_FILES);
    tree.package("files", "");
    tree.write("crates/files/src/lib.rs", "pub use std::time::Instant;");
    let mean = "pub fn mean(sum: i32) -> f64 {\n    sum as f64 / 2.0\n}\n";
    tree.write(LIBRARY, mean);
    let (workspace, strict) = (tree.open(), SimulationRules::new(&["game"]));
    assert_red(&strict.check(&workspace), "game must not depend on files");
    let rules = strict.trust(&["files"]).except(LIBRARY, "mean", "a report");
    assert_green(&rules.check(&workspace));
    assert_red(&rules.clone().except(LIBRARY, "gone", "old").check(&workspace), "no exception");
    tree.write(LIBRARY, &format!("{mean}pub const HALF: f32 = 0.5;"));
    assert_red(&rules.check(&workspace), "lib.rs:4:");
    tree.write(LIBRARY, "not Rust");
    assert_red(&rules.check(&workspace), "could not run");
}

#[test]
fn a_dependency_against_the_layers_is_red() {
    let tree = Tree::new();
    tree.package("game", USES_FILES);
    tree.package("files", "[dev-dependencies]\ngame.path = '../game'");
    let workspace = tree.open();
    let (files, game): ((_, &[_]), (_, &[_])) = (("files", &[]), ("game", &["files"]));
    assert_green(&workspace.layering(&[files, game]));
    assert_red(&workspace.layering(&[files, ("game", &[])]), "game must not depend on files");
    assert_red(&workspace.layering(&[game, files]), "game must be listed after files");
    assert_red(&workspace.layering(&[files]), "game is in no layer");
    assert_red(&workspace.layering(&[files, game, ("gone", &[])]), "gone is not in the workspace");
}

#[test]
fn every_way_to_mute_a_test_is_red() {
    let tree = Tree::new();
    tree.package("game", "");
    let workspace = tree.open();
    let (sound, tests) = ("#[cfg(test)] mod tests;", "crates/game/src/tests.rs");
    tree.write(tests, "#[test] fn runs() { let _ = \"#[ignore]\"; } // #[ignore]");
    for (muted, evidence) in [
        ("#[test]\n#[ignore = \"slow\"] fn a() {}", "lib.rs:2: a test is ignored"),
        ("mod m { #[cfg_attr(unix, ignore)] #[test] fn a() {} }", "a test is ignored"),
        ("#[cfg(any())] #[test] fn a() {}", "compiled out"),
        ("#![cfg(all(test, false))]", "compiled out"),
        ("// #[test]\nfn a() {}", "commented out"),
        ("//! Text\n//! ```ignore\n//! ```", "lib.rs:2: a doctest is ignored"),
        ("/// ```rust,ignore-linux\n/// ```\nfn a() {}", "a doctest is ignored"),
    ] {
        tree.write(LIBRARY, &format!("{muted}\n{sound}"));
        assert_red(&workspace.no_muted_tests(), evidence);
    }
    tree.write(LIBRARY, "");
    assert_red(&workspace.no_muted_tests(), "tests.rs: no `mod` names this file");
    tree.write(LIBRARY, sound);
    assert_green(&workspace.no_muted_tests());

    tree.write("README.md", "```rust,ignore\n```");
    assert_red(&workspace.no_muted_tests(), "README.md:1: a doctest is ignored");
    tree.package("game", "[lib]\ntest = false\ndoctest = false");
    let verdict = tree.open().no_muted_tests();
    assert_red(&verdict, "`test = false`");
    assert_red(&verdict, "`doctest = false`");
}
