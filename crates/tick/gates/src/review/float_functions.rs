//! The functions by which integer code could get floats from portable code without naming one.

use std::collections::BTreeSet;

use super::items::{Function, Items};
use super::levels::Levels;
use super::modules::Code;
use super::source::Source;

/// The path of each function in a portable file that names a float, or is certain to call one
/// that does. There is none if no code is at the integer level.
pub(super) fn paths(codes: &[Code], levels: &Levels) -> BTreeSet<String> {
    if codes.iter().all(|code| levels.is_all_portable(code)) {
        return BTreeSet::new();
    }
    let items: Vec<_> = codes.iter().map(|code| Items::of(&code.sources)).collect();
    let mut pending = Vec::new();
    for (code, items) in codes.iter().zip(&items) {
        let is_portable = |it: &&Function| levels.is_portable(code.package, &it.source.file);
        pending.extend(items.functions.iter().filter(is_portable).map(|it| (code, it)));
    }
    let (mut paths, mut known) = (BTreeSet::new(), BTreeSet::new());
    loop {
        let uses_floats = |&mut (_, it): &mut (_, &Function)| {
            (it.start..it.body.end).any(|at| it.source.is_float(at))
                || it.body.clone().filter_map(|at| callee(it, at)).any(|it| known.contains(&it))
        };
        let found: Vec<_> = pending.extract_if(.., uses_floats).collect();
        if found.is_empty() {
            return paths;
        }
        for (code, function) in found {
            paths.extend(paths_of(code, function));
            known.insert((function.owner, function.name));
        }
    }
}

/// The type and name of what is called at `at`, where the tokens show them.
fn callee<'a>(
    &Function { source, owner, .. }: &Function<'a>,
    at: usize,
) -> Option<(&'a str, &'a str)> {
    let owner = match [source.before(at, 2), source.before(at, 1)] {
        ["self", "."] | ["Self", "::"] => owner,
        [_, "."] => return None,
        [name, "::"] if name.starts_with(char::is_uppercase) => name,
        _ => "",
    };
    (source.text(at + 1) == "(").then_some((owner, source.text(at)))
}

/// A method is named through the module of its type or trait, which may be in another file.
fn paths_of(code: &Code, function: &Function) -> Vec<String> {
    let Function { name, owner, source, start, .. } = *function;
    let library = code.package.library().map_or("", |target| &target.name);
    let module = |source: &Source, at| {
        let inline = source.parents(at).filter(|&open| source.before(open, 2) == "mod");
        let inline = inline.map(|open| format!("::{}", source.before(open, 1)));
        let inline: String = Vec::from_iter(inline).into_iter().rev().collect();
        format!("{}{}{inline}", library.replace('-', "_"), source.module)
    };
    if owner.is_empty() {
        return vec![format!("{}::{name}", module(source, start))];
    }
    let tokens = code.sources.iter().flat_map(|source| source.all().map(move |at| (source, at)));
    let definitions = tokens.filter(|(source, at)| {
        source.text(*at) == owner && matches!(source.before(*at, 1), "struct" | "enum" | "trait")
    });
    definitions.map(|(source, at)| format!("{}::{owner}::{name}", module(source, at))).collect()
}
