//! The float functions whose last bits depend on the target, and what to use instead.

use super::items::Items;
use super::source::{Finding, Kind, Source};

pub(super) const PLATFORM: &str = "a float function that differs between platforms";

/// Rust's names and C's, with their replacement. Rust documents each as of unspecified precision.
const FUNCTIONS: &[(&str, &str)] = &[
    ("exp", "`worldfan_float::exp`"),
    ("ln", "`worldfan_float::ln`"),
    ("powf pow", "`worldfan_float::powf`"),
    ("powi", "`worldfan_float::powi`"),
    ("exp2", "`worldfan_float::powf(2.0, x)`"),
    ("exp_m1 expm1", "`worldfan_float::exp_m1`"),
    ("ln_1p log1p", "`worldfan_float::ln_1p`"),
    ("log2", "`worldfan_float::log2`"),
    ("log10", "`worldfan_float::log10`"),
    ("log", "`worldfan_float::ln(x) / worldfan_float::ln(base)`"),
    ("cbrt", "`worldfan_float::cbrt`"),
    ("hypot", "`(x * x + y * y).sqrt()`"),
    ("sinh cosh tanh", "its formula in `worldfan_float::exp`"),
    ("asinh acosh atanh", "its formula in `worldfan_float::ln`"),
    ("sin", "`worldfan_float::sin`"),
    ("cos", "`worldfan_float::cos`"),
    ("tan sin_cos", "`worldfan_float::sin` and `worldfan_float::cos`"),
    ("asin", "`worldfan_float::asin`"),
    ("acos", "`worldfan_float::acos`"),
    ("atan", "`worldfan_float::atan`"),
    ("atan2", "`worldfan_float::atan2`"),
    ("to_degrees to_radians", "multiplication by a constant"),
    ("abs_sub", "`(x - y).max(0.0)`"),
    ("gamma ln_gamma tgamma lgamma", "`worldfan_float::ln_gamma`"),
    ("erf erfc", "`worldfan_float::normal_cdf`"),
    ("algebraic_add algebraic_sub algebraic_mul algebraic_div algebraic_rem", "the operator"),
];

/// Names that are no stable method of a float, with the tokens by which a package makes them one.
const OPTIONAL_METHODS: [(&str, &[&[&str]]); 4] = [
    ("pow", &[&["Pow"], &["num_traits"], &["num", "::", "traits"]]),
    ("gamma ln_gamma", &[&["float_gamma"]]),
    ("erf erfc", &[&["float_erf"]]),
    ("expm1 log1p tgamma lgamma", &[]),
];

/// Parts of the names of vector instructions that only estimate, or that change the rounding.
const INEXACT_INTRINSICS: [&str; 8] =
    ["_rcp", "_rsqrt", "vrecpe", "vrsqrte", "x4_relaxed_", "x2_relaxed_", "_mm_setcsr", "_MM_SET_"];

/// Each function's name, with why it is refused.
pub(super) fn functions() -> impl Iterator<Item = (&'static str, String)> {
    FUNCTIONS.iter().flat_map(|&(names, replacement)| {
        names.split(' ').map(move |name| (name, format!("{PLATFORM}: use {replacement}")))
    })
}

/// Those that the tokens show. Integer code needs no search for methods: its floats are refused.
pub(super) fn calls(
    source: &Source,
    is_portable: bool,
    package: &[Source],
    items: &Items,
) -> impl Iterator<Item = Finding> {
    let functions: Vec<_> = functions().collect();
    source.all().filter_map(move |at| {
        let text = source.text(at);
        let reason = |name| functions.iter().find(|it| it.0 == name).map(|it| it.1.clone());
        let reason = match [3, 2, 1].map(|back| source.before(at, back)) {
            _ if is_inexact_intrinsic(text) => format!("{PLATFORM}: use exact arithmetic"),
            [_, "f32" | "f64", "::"] | ["f32" | "f64", ">", "::"] => reason(text)?,
            [_, _, "." | "::"] if is_portable => reason(text).filter(|_| {
                is_unseen(source, at, package)
                    && is_float_method(text, package)
                    && may_be_of_a_float(source, at, items)
            })?,
            [_, _, "fn"] if is_in_extern(source, at) => match text {
                "log" | "logf" => reason("ln")?,
                _ => reason(text).or_else(|| reason(text.strip_suffix('f')?))?,
            },
            _ => return None,
        };
        let finding = source.finding(at, format!("use of `{text}` ({reason})"));
        Some(Finding { kind: Kind::Platform, ..finding })
    })
}

fn is_inexact_intrinsic(name: &str) -> bool {
    ["_mm", "_MM", "vr", "f32x", "f64x"].iter().any(|start| name.starts_with(start))
        && INEXACT_INTRINSICS.iter().any(|part| name.contains(part))
}

fn is_in_extern(source: &Source, at: usize) -> bool {
    let open = source.parents(at).next();
    open.is_some_and(|open| [1, 2].iter().any(|&back| source.before(open, back) == "extern"))
}

/// Whether clippy may not see this method: it is under a `cfg`, or in a macro that may be.
fn is_unseen(source: &Source, at: usize, package: &[Source]) -> bool {
    let mut macros = source.parents(at).filter(|&open| source.before(open, 3) == "macro_rules");
    // A path is how a macro calls a method of `Fixed`, so it is left to clippy wherever it can be.
    let is_conditional = |name| {
        package.iter().any(|it| it.all().any(|at| it.text(at) == name && it.is_conditional(at)))
    };
    source.is_conditional(at)
        || macros.any(|open| source.before(at, 1) == "." || is_conditional(source.before(open, 1)))
}

fn is_float_method(name: &str, package: &[Source]) -> bool {
    let optional = OPTIONAL_METHODS.iter().find(|it| it.0.split(' ').any(|known| known == name));
    optional.is_none_or(|(_, signs)| {
        let mut tokens = package.iter().flat_map(|source| source.all().map(|at| source.three(at)));
        tokens.any(|three| signs.iter().any(|sign| three.starts_with(sign)))
    })
}

/// Whether the source fails to show that this is a method of another type, such as `Fixed`.
fn may_be_of_a_float(source: &Source, at: usize, items: &Items) -> bool {
    let is_fixed = |word: &str| word.starts_with("Fixed") || word.starts_with("fixed");
    let receiver = source.before(at, 2);
    let is_call = source.text(at + 1) == "(";
    let takes_text = source.string(at + 2).is_some() && matches!(source.text(at + 3), "," | ")");
    match [source.before(at, 4), source.before(at, 3), receiver, source.before(at, 1)] {
        _ if is_call && takes_text => return false,
        [.., "."] if !is_call => return false,
        [.., "self", "."] | [.., "Self", "::"] => {
            let block =
                items.impls.iter().rfind(|it| it.1.file == source.file && it.2.contains(&at));
            let owner = block.map_or("", |it| it.0);
            // A type without a method of that name may dereference to a float.
            let is_own = items.types.iter().any(|it| it.0 == owner)
                && items.methods(owner, source.text(at)).next().is_some();
            return !is_own && !is_fixed(owner);
        }
        [_, "$", name, "::"] | ["$", name, ">", "::"] => return name != "crate",
        [.., "::"] => return receiver == "Pow",
        _ => {}
    }
    let function = (0..at).rev().find(|&start| source.text(start) == "fn");
    let function = function.map(|start| source.item(start)).filter(|it| it.contains(&at));
    let mut function = function.unwrap_or(at..at);
    let has_floats = function.clone().any(|at| source.is_float(at));
    // A parameter is declared in its function, and a field anywhere.
    let scope = if source.before(at, 3) == "." { source.all() } else { function.clone() };
    let types = scope.filter(|&at| source.three(at)[..2] == [receiver, ":"]);
    let types = types.map(|at| source.item(at + 2).any(|at| is_fixed(source.text(at))));
    let is_declared_fixed = types.reduce(|one, other| one && other) == Some(true);
    let is_all_fixed = function.any(|at| is_fixed(source.text(at)));
    !is_declared_fixed && (has_floats || !is_all_fixed)
}
