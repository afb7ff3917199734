//! The review of a package that has a `main` beside its model.

use worldfan_gates::{SimulationRules, Verdict};

use crate::hazards::assert_found;
use crate::tree::Tree;
use crate::{assert_green, assert_red};

const MAIN: &str = "crates/game/src/main.rs";

/// `BODY` is on line 1, in the model.
const PROGRAM: &str = r#"fn model() -> impl Fn(u32) -> u32 { |x| { BODY; x } }
use std::{env, fs, time::Instant};
struct Options(u32);
impl Options { fn from_arguments() -> Self { Self(env::args().count() as u32) } }
fn report(report: u32) { save(report as f64 / 2.0); }
fn save(mean: f64) { let _ = fs::File::create(format!("{mean}")); }
fn main() {
    let start = Instant::now();
    report(model()(Options::from_arguments().0));
    println!("{:?}", start.elapsed());
}
#[test] fn gates() { model(); }"#;

fn program(file: &str, body: &str) -> Tree {
    let tree = Tree::new();
    tree.package("game", "");
    tree.write(file, &PROGRAM.replace("BODY", body));
    tree
}

fn review(tree: &Tree, path: &str, portable: &[&str]) -> Verdict {
    let workspace = tree.open();
    let rules = SimulationRules::of_program(&workspace, path);
    rules.map(|rules| rules.portable_floats(portable).check(&workspace)).into()
}

#[test]
fn main_and_what_only_it_calls_are_free_at_either_level() {
    for file in [MAIN, "crates/game/src/lib.rs"] {
        let tree = program(file, "x + 1");
        assert_green(&review(&tree, "crates/game", &["."]));
        assert_green(&review(&tree, file, &[]));
    }
}

#[test]
fn the_model_is_held_to_the_rules_although_main_calls_it() {
    let red = |body, portable: &[&str], line, hazard| {
        let verdict = review(&program(MAIN, body), "crates/game", portable);
        assert_found(&verdict, &format!("{MAIN}:{line}:"), hazard);
    };
    red("Instant::now()", &["."], 1, "the wall clock");
    red("std::time::UNIX_EPOCH.elapsed()", &["."], 1, "the wall clock");
    red("save(0.0)", &["."], 6, "the file system");
    red("(x as f64).exp()", &["."], 1, "`worldfan_float::exp`");
    red("(1.5 * 3.0) as u32", &[], 1, "float");
}

#[test]
fn a_trait_method_is_reviewed_and_so_is_a_platforms_function_in_main() {
    let tree = program(MAIN, "");
    let source = "trait Tick { fn tick(&self); }
        impl Tick for u8 { fn tick(&self) { std::env::args(); } }
        fn main() { 1.tick(); f64::ln(2.0); }";
    tree.write(MAIN, source);
    let verdict = review(&tree, MAIN, &["."]);
    assert_found(&verdict, "main.rs:2:", "not in the context");
    assert_found(&verdict, "main.rs:3:", "`worldfan_float::ln`");
}

#[test]
fn nothing_is_built_unless_a_call_takes_types_to_judge() {
    let tree = program(MAIN, "");
    tree.write(MAIN, "fn main() {} fn f(x: f64) -> f64 { worldfan_float::exp(x).sqrt() }");
    assert_green(&review(&tree, MAIN, &["."]));
    assert!(!tree.path("target").exists());
    tree.write(MAIN, "fn main() {} struct F; impl F { fn exp(&self) {} } fn f(x: F) { x.exp() }");
    assert_green(&review(&tree, MAIN, &["."]));
    assert!(tree.path("target").exists());
    for (rule, name) in [("$name::exp(1.0)", "f64"), ("1_f64.$name()", "exp")] {
        let definition = format!("macro_rules! grow {{ ($name:ident) => {{ {rule} }} }}");
        tree.write(MAIN, &format!("{definition} fn main() {{ grow!({name}); }}"));
        assert_found(&review(&tree, MAIN, &["."]), "main.rs:1:", "`worldfan_float::exp`");
    }
}

#[test]
fn a_binary_that_needs_a_feature_is_reviewed() {
    let tree = program(MAIN, "(x as f64).exp()");
    let binary = "[[bin]]\nname = 'game'\nrequired-features = ['extra']";
    tree.package("game", &format!("[features]\nextra = []\n{binary}"));
    assert_found(&review(&tree, MAIN, &["."]), "main.rs:1:", "`worldfan_float::exp`");
}

#[test]
fn an_example_is_reviewed_without_its_library() {
    let example = "crates/game/examples/dice.rs";
    let tree = program(example, "");
    tree.write("crates/game/src/lib.rs", "pub fn now() { std::time::Instant::now(); }");
    assert_green(&review(&tree, example, &["."]));
    assert_red(&review(&tree, "crates/game", &["."]), "lib.rs:1:");
    assert_red(&review(&tree, "crates/gone", &["."]), "crates/gone");
    assert_red(&review(&tree, "crates", &["."]), "in no member");
}

#[test]
fn a_type_that_only_main_leads_to_is_free_unless_a_model_may_hold_it() {
    let source = "fn model() { let _ = (Vec::<u8>::new(), BODY); }
        struct Pacer { next: std::time::Instant }
        impl Pacer { fn new() -> Self { Self { next: std::time::Instant::now() } } }
        enum Link { Udp(std::net::UdpSocket), Paced(Pacer) }
        impl Drop for Link { fn drop(&mut self) { std::env::args(); } }
        fn main() { model(); let _ = Link::Paced(Pacer::new()); }
        #[test] fn gates() { model(); }";
    let tree = program(MAIN, "");
    let review_with = |body, more: &str| {
        tree.write(MAIN, &(source.replace("BODY", body) + more));
        review(&tree, MAIN, &["."])
    };
    assert_green(&review_with("0", ""));
    assert_found(&review_with("None::<Pacer>", ""), "main.rs:2:", "the wall clock");
    assert_red(&review_with("P::new()", "\nuse self::Pacer as P;"), "main.rs:3:");
    for verdict in [review_with("None::<Link>", ""), review_with("0", "impl Game for Link {}")] {
        for line in 2..=5 {
            assert_red(&verdict, &format!("main.rs:{line}:"));
        }
    }
}
