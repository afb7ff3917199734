//! Hazards that show in the tokens themselves, most of which clippy has no lint for.

use super::hazards::{ADDRESS, AMBIENT, CLOCK, FLOAT, RANDOMNESS};
use super::source::{Finding, Kind, Source};

/// How the functions start that take a pointer only for what it points to, or to compare it.
const POINTER_USERS: [&str; 10] =
    ["_mm", "vld", "vst", "v128_", "eq", "addr_eq", "copy", "read", "write", "from_raw_parts"];

pub(super) fn hazards(source: &Source) -> impl Iterator<Item = Finding> {
    source.all().filter_map(|at| {
        let (what, hazard) = (ambient(source, at))
            .or_else(|| address(source, at).map(|what| (what, ADDRESS)))
            .or_else(|| is_float(source, at).then(|| (source.text(at), FLOAT)))?;
        let kind = if hazard == FLOAT { Kind::Float } else { Kind::Other };
        Some(Finding { kind, ..source.finding(at, format!("use of `{what}` ({hazard})")) })
    })
}

fn ambient(source: &Source, at: usize) -> Option<(&str, &'static str)> {
    let is_cargos = |name: &str| name.starts_with("CARGO_") || name == "OUT_DIR";
    let what = match source.three(at) {
        ["static", "mut", _] => "static mut",
        ["static", "ref", _] => "static ref",
        // It lets a static or a model hold a cell.
        ["Sync", "for", _] => "unsafe impl Sync",
        ["extern", "{", _] | ["extern", _, "{"] => "extern",
        ["thread_local", "!", _] => "thread_local!",
        [name @ ("env" | "option_env"), "!", _]
            if !source.string(at + 3).is_some_and(is_cargos) =>
        {
            name
        }
        ["libc", "::", _] if source.text(at + 3) == "(" => "libc",
        [name @ ("_rdtsc" | "__rdtscp"), ..] => return Some((name, CLOCK)),
        [name, ..] if name.starts_with("_rdrand") || name.starts_with("_rdseed") => {
            return Some((name, RANDOMNESS));
        }
        _ => return None,
    };
    Some((what, AMBIENT))
}

/// Tokens have no types, so a pointer cannot be followed to its cast. It is found where it is made.
fn address(source: &Source, at: usize) -> Option<&str> {
    let what = match source.three(at) {
        ["*", "const", _] => "*const",
        ["*", "mut", _] => "*mut",
        ["&", "raw", "const" | "mut"] => "&raw",
        [name @ ("addr_of" | "addr_of_mut"), "!", _] => name,
        [name @ ("as_ptr" | "as_mut_ptr" | "as_ptr_range" | "as_mut_ptr_range"), ..] => name,
        [name @ ("transmute" | "transmute_copy"), "(" | "::", _] => {
            return statement(source, at)
                .any(|text| matches!(text, "usize" | "isize" | "&"))
                .then_some(name);
        }
        _ => {
            let text = source.string(at).filter(|_| source.before(at, 2) != "doc")?;
            return (text.contains(":p}") || text.contains(":#p}")).then_some("{:p}");
        }
    };
    let callee = source.parents(at).next().filter(|&open| source.text(open) == "(");
    let callee = callee.map_or("", |open| source.before(open, 1));
    let is_cast = statement(source, at).any(|text| matches!(text, "addr" | "expose_provenance"))
        || source.onwards(at).any(|at| matches!(source.three(at), ["as", "usize" | "u64", _]));
    (is_cast || !POINTER_USERS.iter().any(|start| callee.starts_with(start))).then_some(what)
}

fn statement(source: &Source, at: usize) -> impl Iterator<Item = &str> {
    let is_within = |text: &&str| !matches!(*text, "" | ";" | "{" | "}");
    let earlier = (0..at).rev().map(|at| source.text(at)).take_while(is_within);
    earlier.chain((at..).map(|at| source.text(at)).take_while(is_within))
}

fn is_float(source: &Source, at: usize) -> bool {
    let [text, next, _] = source.three(at);
    let is_conversion = (text.ends_with("f32") || text.ends_with("f64")) && next == "(";
    // These two are harmless unless they are computed with, which clippy tells where it looks.
    source.is_typed_float(at)
        || source.is_conditional(at) && (source.is_decimal(at) || is_conversion)
}
