//! Hazards however they are spelt, and wherever they are in a library.

use worldfan_gates::{SimulationRules, Verdict};

use crate::tree::Tree;
use crate::{assert_green, assert_red};

const LIBRARY: &str = "crates/game/src/lib.rs";
const MANIFEST: &str = "[features]\nfast = []\nslow = []\n[dependencies]\nhelp.path = '../help'";
const HELP: &str = "pub use std::fs::read as load; pub fn half() -> f64 { 0.5 }";

const STATE: &str = "not in the context";
const FILES: &str = "the file system";
const ADDRESS: &str = "an address";
const FLOAT: &str = "float";

/// Each is the body of a function of `x: &[u8]`.
const HAZARDS: &[(&str, &str)] = &[
    ("static mut N: u8 = 0; unsafe { N += 1 }", STATE),
    ("struct S(std::cell::Cell<u8>); unsafe impl Sync for S {}", STATE),
    ("static N: std::sync::OnceLock<u8> = std::sync::OnceLock::new();", "a lock"),
    ("use std::sync::atomic::{AtomicU8 as A}; static N: A = A::new(0);", "a lock"),
    ("std::thread_local!(static N: u8 = 0);", STATE),
    ("unsafe extern \"C\" { fn getpid() -> i32; }", STATE),
    ("option_env!(\"SEED\");", STATE),
    ("std::io::stdin();", STATE),
    ("std::process::Command::new(\"date\");", STATE),
    ("let _ = || return ::std::process::id();", STATE),
    ("std::fs::read_to_string(\"map\");", FILES),
    ("std::fs::File::open(\"map\");", FILES),
    ("use std::{fs as disk}; disk::read_dir(\".\");", FILES),
    ("use std::env::{self as outside}; outside::current_dir();", FILES),
    ("use std::env::*; temp_dir();", FILES),
    ("extern crate std as base; use base::env as e; e::current_exe();", FILES),
    ("std::path::Path::new(\"map\").exists();", FILES),
    ("&x as *const _ as usize;", ADDRESS),
    ("let p = x.as_ptr(); p as u64;", ADDRESS),
    ("(&raw const x).addr();", ADDRESS),
    ("core::ptr::from_ref(&x).addr();", ADDRESS),
    ("std::ptr::addr_of!(x) as usize;", ADDRESS),
    ("std::ptr::NonNull::from(x).addr();", ADDRESS),
    ("unsafe { std::mem::transmute::<&u8, usize>(&x[0]) };", ADDRESS),
    ("format!(\"{x:p}\");", ADDRESS),
    ("(x[0] as f64).sin();", FLOAT),
    ("f32::sin(x[0].into());", FLOAT),
    ("2_f64.powi(x[0].into());", FLOAT),
    ("let y = 0.5; y * y;", FLOAT),
    ("core::f64::consts::PI;", FLOAT),
];

/// Hazards that take types to find, and so a build.
const TYPED_HAZARDS: &[(&str, &str)] = &[
    ("help::load(\"map\");", FILES),
    ("help::half().asinh();", FLOAT),
    ("help::half as usize;", ADDRESS),
    ("unsafe { x.align_to::<u64>() };", ADDRESS),
];

fn game(library: &str) -> Tree {
    let tree = Tree::new();
    tree.package("help", "");
    tree.write("crates/help/src/lib.rs", HELP);
    tree.package("game", MANIFEST);
    tree.write(LIBRARY, library);
    tree
}

fn review(tree: &Tree) -> Verdict {
    SimulationRules::new(&["game"]).trust(&["help"]).check(&tree.open())
}

#[track_caller]
pub(crate) fn assert_found(verdict: &Verdict, place: &str, hazard: &str) {
    let is_named = |fault: &str| fault.contains(place) && fault.contains(hazard);
    assert!(
        verdict.evidence().lines().any(is_named),
        "no {hazard} at {place}\n{}",
        verdict.evidence()
    );
}

#[test]
fn every_hazard_is_red_under_every_cfg() {
    let built = ["all()", "not(debug_assertions)", "feature = \"fast\"", "not(feature = \"fast\")"];
    let unbuilt = [
        "target_arch = \"riscv64\"",
        "not(clippy)",
        "all(feature = \"fast\", not(feature = \"slow\"))",
        "any(test, target_os = \"none\")",
    ];
    let typed = built.iter().flat_map(|cfg| TYPED_HAZARDS.iter().map(move |hazard| (cfg, hazard)));
    let all = built.iter().chain(&unbuilt);
    let all = all.flat_map(|cfg| HAZARDS.iter().map(move |hazard| (cfg, hazard)));
    let cases: Vec<_> = (1..).zip(all.chain(typed)).collect();
    let functions = cases.iter().map(|(line, (cfg, (body, _)))| {
        format!("#[cfg({cfg})] pub fn f{line}(x: &[u8]) {{ {body} }}\n")
    });
    let verdict = review(&game(&functions.collect::<String>()));
    for (line, (_, (_, hazard))) in cases {
        assert_found(&verdict, &format!("{LIBRARY}:{line}:"), hazard);
    }
}

#[test]
fn every_file_and_macro_of_the_library_is_read() {
    let tree = game(
        r#"#[cfg(target_os = "none")] mod outer;
        #[path = "../../../shared.rs"] pub(crate) mod moved;
        #[cfg_attr(target_os = "none", path = "bare.rs")] mod platform;
        include!("pasted.in");
        include!(concat!(env!("OUT_DIR"), "/made.rs"));
        #[macro_export] macro_rules! unused { () => { std::env::current_dir() } }"#,
    );
    let script = r#"fn main() {
        std::fs::write(std::env::var("OUT_DIR").unwrap() + "/made.rs", "static mut M: u8 = 0;");
    }"#;
    tree.write("crates/game/build.rs", script);
    tree.write("crates/game/src/outer.rs", "mod inline { mod inner; }");
    tree.write("crates/game/src/platform.rs", "");
    let files = ["outer/inline/inner/mod.rs", "../../../shared.rs", "bare.rs", "pasted.in"];
    for file in files {
        tree.write(&format!("crates/game/src/{file}"), "static mut N: u8 = 0;");
    }
    let verdict = review(&tree);
    for file in files.into_iter().chain(["made.rs"]) {
        assert_found(&verdict, &format!("{file}:1:"), "static mut");
    }
    assert_found(&verdict, "lib.rs:6:", FILES);
}

#[test]
fn what_only_looks_like_a_hazard_is_green() {
    let tree = game(
        r#"//! No `static mut`, `f64` or `{:p}` here.
        use std::{fmt::Write, sync::Arc, time::Duration};
        pub static TABLE: [u32; 2] = [0x1f32, 2];
        pub const ABOUT: [&str; 2] = [env!("CARGO_PKG_VERSION"), "static mut f64"];
        pub struct File(pub &'static mut u8, pub Arc<Duration>);
        mod rand { pub fn random() {} }
        mod fs { pub fn read() {} }
        macro_rules! fixed { ($number:literal) => { stringify!($number) } }
        #[cfg(not(debug_assertions))]
        pub fn a(x: ((u8, u8), u8), y: &u8) -> bool {
            (rand::random(), fs::read(), fixed!(2.25), std::slice::from_ref(y));
            std::ptr::eq(y, &x.0.1)
        }
        pub fn b(x: &[u8; 4]) -> u32 { unsafe { std::ptr::read_unaligned(x.as_ptr().cast()) } }
        #[cfg(test)] mod tests;
        #[cfg(all(test, unix))] fn c<A, B>() -> f64 where A: Sized, B: Sized { 0.5 }
        #[test] fn d() { std::fs::read("map"); }"#,
    );
    tree.write("crates/game/src/tests.rs", "static mut N: f64 = 0.0;");
    tree.write("crates/game/src/main.rs", "fn main() { std::fs::read(\"map\"); }");
    assert_green(&review(&tree));
}

#[test]
fn test_code_hides_nothing_that_follows_it() {
    let verdict = review(&game(
        "#[cfg(test)] use std::fmt; static mut A: u8 = 0;
        #[cfg(test)] impl<A, B> T<A, B> {} static mut B: u8 = 0;
        struct S { #[cfg(test)] a: u8, b: *const u8 }
        fn f() { #[cfg(test)] if let 1..=2 = 3 {} static mut C: u8 = 0; }",
    ));
    (1..=4).for_each(|line| assert_red(&verdict, &format!("lib.rs:{line}:")));
}

#[test]
fn a_crate_without_a_library_is_red() {
    let tree = game("");
    tree.package("tool", "");
    std::fs::rename(tree.path("crates/tool/src/lib.rs"), tree.path("crates/tool/src/main.rs"))
        .unwrap();
    let verdict = SimulationRules::new(&["game", "tool"]).trust(&["help"]).check(&tree.open());
    assert_red(&verdict, "library");
}
