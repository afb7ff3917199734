//! The level of the review that allows portable floats, and its border with the integer level.

use worldfan_gates::{SimulationRules, Verdict};

use crate::hazards::assert_found;
use crate::tree::Tree;
use crate::{assert_green, assert_red};

const LIBRARY: &str = "crates/game/src/lib.rs";
const FIXED: &str = "#[derive(Clone, Copy)] pub struct Fixed(pub i32);
    impl Fixed { pub fn exp(self) -> Self { self } pub fn ln(self) -> Self { self } }";
const CFGS: [&str; 2] = ["all()", "target_os = \"none\""];

/// Each is the body of a function of `x: f64`, with the replacement that its refusal names.
const PLATFORM: &[(&str, &str)] = &[
    ("x.exp();", "`worldfan_float::exp`"),
    ("(x as f32).ln();", "`worldfan_float::ln`"),
    ("f64::ln(x);", "`worldfan_float::ln`"),
    ("<f64>::powf(x, x);", "`worldfan_float::powf`"),
    ("[x].map(f64::sin);", "`worldfan_float::sin`"),
    ("let y = x + 1.0; y.powi(3);", "`worldfan_float::powi`"),
    ("x.hypot(x);", ".sqrt()"),
    ("x.cbrt();", "`worldfan_float::cbrt`"),
    ("x.log10();", "`worldfan_float::log10`"),
    ("x.atan2(x);", "`worldfan_float::atan2`"),
    ("x.log(\"ten\".len() as f64);", "`worldfan_float::ln(x) /"),
    ("x.to_radians();", "multiplication"),
    ("x.tanh(); Fixed(1);", "`worldfan_float::exp`"),
    ("unsafe extern \"C\" { safe fn logf(x: f32) -> f32; }", "`worldfan_float::ln`"),
    ("macro_rules! grow { ($x:expr) => { $x.exp_m1() } }", "`worldfan_float::exp_m1`"),
    ("cfg_select! { target_os = \"none\" => { x.exp(); } _ => {} }", "`worldfan_float::exp`"),
    ("trait A: Sized { fn a(self); } impl A for f64 { fn a(self) { self.ln(); } }", "::ln`"),
    ("trait A { fn ln(self); } impl A for f64 { fn ln(self) { Self::ln(self); } }", "::ln`"),
    ("macro_rules! real { ($t:ty) => { <$t>::sin(1.0) } } real!(f64);", "`worldfan_float::sin`"),
    (
        "struct M(f64); impl std::ops::Deref for M { type Target = f64; \
            fn deref(&self) -> &f64 { &self.0 } } impl M { fn a(&self) { self.ln(); } }",
        "`worldfan_float::ln`",
    ),
    ("#[cfg(target_arch = \"x86_64\")] use std::arch::x86_64::_mm_rsqrt_ps;", "exact"),
];

const PORTABLE: &[&str] = &[
    "(x * x + 1.5 / x - x % 2.0).sqrt().abs().mul_add(x, 1e-3);",
    "(x.floor(), x.ceil(), x.round(), x.trunc(), x.round_ties_even());",
    "(x.min(1.0).max(0.0).clamp(0.0, 1.0), x < 2.0, x == x + 1.0, x.total_cmp(&x));",
    "(x as i64, x as f32, f64::from(3), f64::from_bits(x.to_bits()), std::f64::consts::LN_2);",
    "(worldfan_float::exp(x), [x].map(worldfan_float::ln), Fixed::exp(Fixed(1)));",
    "let rate: Fixed = Fixed(x as i32); rate.exp();",
];

/// Methods that only share a name with a float's, where the scan has no types.
const NAMESAKES: &str = r#"
    macro_rules! kilo { ($n:expr) => { 10_u64.pow($n) } }
    macro_rules! grow { ($t:ident) => { $t::exp($t(1)) } } pub fn grown() -> Fixed { grow!(Fixed) }
    #[cfg(target_os = "none")] fn c(greeks: &Greeks, to: &Log) { greeks.gamma(); to.log("tick"); }
    pub struct Log; impl Log { pub fn log(&self, _: f64) {} }
    #[cfg(target_os = "none")] impl Log { fn d(&self, x: f64) { self.log(x); Self::log(self, x) } }"#;

fn functions<'a>(bodies: impl Iterator<Item = &'a str> + Clone) -> String {
    let all = CFGS.iter().flat_map(|cfg| bodies.clone().map(move |body| (cfg, body)));
    let function =
        |(line, (cfg, body))| format!("#[cfg({cfg})] pub fn f{line}(x: f64) {{ {body} }}\n");
    (1..).zip(all).map(function).collect()
}

fn game(library: &str) -> Tree {
    let tree = Tree::new();
    tree.package("worldfan-float", "");
    let float = "pub fn exp(x: f64) -> f64 { x } pub fn ln(x: f64) -> f64 { x }";
    tree.write("crates/worldfan-float/src/lib.rs", float);
    tree.package("game", "[dependencies]\nworldfan-float.path = '../worldfan-float'");
    tree.write(LIBRARY, &format!("{library}\n{FIXED}"));
    tree
}

fn review(tree: &Tree, portable: &[&str]) -> Verdict {
    let rules = SimulationRules::new(&["game"]).trust(&["worldfan-float"]);
    rules.portable_floats(portable).check(&tree.open())
}

#[test]
fn a_platforms_function_is_red_under_any_cfg_with_its_replacement() {
    let mut library = functions(PLATFORM.iter().map(|case| case.0));
    library += "type Money = f64; pub fn a(x: Money) -> Money { Money::exp(x) + x.ln() }\n";
    library += "pub fn b() { std::time::Instant::now(); }";
    let verdict = review(&game(&library), &["game"]);
    let typed = ["`worldfan_float::exp`", "the wall clock"];
    let advice = CFGS.iter().flat_map(|_| PLATFORM.iter().map(|case| case.1)).chain(typed);
    for (line, advice) in (1..).zip(advice) {
        assert_found(&verdict, &format!("{LIBRARY}:{line}:"), advice);
    }
}

#[test]
fn exact_floats_are_green_only_where_they_are_allowed() {
    let fixed = "#[cfg(target_os = \"none\")] fn a(x: Fixed) -> Fixed { x.exp().ln() }
        pub fn b(x: f64) -> Fixed { Fixed(x as i32).exp().ln() }";
    let tree = game(&(functions(PORTABLE.iter().copied()) + fixed + NAMESAKES));
    for place in ["game", LIBRARY, "crates/game", "./crates/", "."] {
        assert_green(&review(&tree, &[place]));
    }
    let verdict = review(&tree, &["crates/gam"]);
    assert_red(&verdict, "`portable_floats` names crates/gam, which is not reviewed");
    assert_red(&verdict, "game is at the integer level, but depends on worldfan-float");
    for line in 1..=CFGS.len() * PORTABLE.len() {
        assert_found(&verdict, &format!("{LIBRARY}:{line}:"), "a float");
    }
}

#[test]
fn a_method_that_a_trait_or_a_feature_gives_to_floats_is_red() {
    let library = r#"#![cfg_attr(target_os = "none", feature(float_gamma))] use num_traits::*;
        pub fn a(x: f64) -> f64 { x.pow(1.5) }
        #[cfg(target_os = "none")] fn b(x: f64) -> f64 { x.pow(1.5) }
        #[cfg(target_os = "none")] fn c(x: f64) -> f64 { x.gamma() }
        pub fn d(n: u32) -> u32 { n.pow(2) }"#;
    let tree = Tree::new();
    tree.package("num-traits", "");
    let pow = "pub trait Pow: Sized { fn pow(self, _: f64) -> Self { self } } impl Pow for f64 {}";
    tree.write("crates/num-traits/src/lib.rs", pow);
    tree.package("game", "[dependencies]\nnum-traits.path = '../num-traits'");
    tree.write(LIBRARY, library);
    let rules = SimulationRules::new(&["game"]).trust(&["num-traits"]).portable_floats(&["game"]);
    let verdict = rules.check(&tree.open());
    for (line, advice) in [(2, "::powf`"), (3, "::powf`"), (4, "::ln_gamma`")] {
        assert_found(&verdict, &format!("{LIBRARY}:{line}:"), advice);
    }
    assert_eq!(verdict.evidence().lines().count(), 3, "{}", verdict.evidence());
}

const ENGINE: &str = "mod draws; pub use draws::{HALF, coin, unit, whole};
    pub struct Stream(pub u8);
    impl Stream { pub fn bits(&self) -> u8 { self.0 } }";

const DRAWS: &str = "pub const HALF: f64 = 0.5;
    pub fn unit() -> f64 { HALF }
    pub fn coin() -> bool { unit() < HALF }
    pub fn whole() -> u8 { normal() } fn normal() -> u8 { 1 }
    impl crate::Stream { pub fn normal(&self) -> f32 { self.0.into() } }
    #[macro_export] macro_rules! double { ($x:expr) => { $x + $x } }";

/// None of them names a float.
const BORROWED: [&str; 6] = [
    "engine::unit() < engine::unit();",
    "engine::coin();",
    "stream.normal().is_finite();",
    "[stream].map(engine::Stream::normal);",
    "engine::HALF as i32;",
    "engine::double!(engine::HALF);",
];

#[test]
fn integer_code_gets_no_float_from_portable_code() {
    let tree = Tree::new();
    tree.package("engine", "");
    tree.write(
        "crates/engine/src/lib.rs",
        &format!("{ENGINE}\npub fn leak() -> bool {{ coin() }}"),
    );
    tree.write("crates/engine/src/draws.rs", DRAWS);
    tree.package("game", "[dependencies]\nengine.path = '../engine'");
    let bodies = BORROWED.iter().chain(&["stream.bits() + engine::whole();"]);
    let function = |(line, body)| format!("pub fn f{line}(stream: &engine::Stream) {{ {body} }}\n");
    tree.write(LIBRARY, &(1..).zip(bodies).map(function).collect::<String>());

    let rules = SimulationRules::new(&["engine", "game"]);
    let verdict =
        rules.clone().portable_floats(&["crates/engine/src/draws.rs"]).check(&tree.open());
    for line in 1..=BORROWED.len() {
        assert_found(&verdict, &format!("{LIBRARY}:{line}:"), "float");
    }
    assert_found(
        &verdict,
        "engine/src/lib.rs:4:",
        "a float function, in code at the integer level",
    );
    assert_eq!(verdict.evidence().lines().count(), BORROWED.len() + 1, "{}", verdict.evidence());

    tree.write(LIBRARY, "");
    let verdict = rules.portable_floats(&["engine"]).check(&tree.open());
    assert_red(&verdict, "game is at the integer level, but depends on engine");
}
