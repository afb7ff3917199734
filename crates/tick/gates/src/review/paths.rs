//! Banned paths in the source, followed through `use`, whether or not this machine compiles them.

use std::collections::{BTreeMap, BTreeSet};

use super::hazards::{FILES, banned_paths};
use super::source::{Finding, Source};
use crate::workspace::Package;

/// How many `use`s in a row a name is followed through.
const ALIASES_MAX: usize = 3;

/// A path as it is written, with the token at which it ends.
type Written<'a> = (Vec<&'a str>, usize);

pub(super) fn banned(sources: &[Source], package: &Package) -> Vec<Finding> {
    // Without the dependency, `rand::random` is the library's own.
    let is_crate = |name: &str| {
        name == "std" || package.dependencies.iter().any(|used| used.name.replace('-', "_") == name)
    };
    let bans: BTreeMap<_, _> = banned_paths()
        .filter(|(path, _)| path.split_once("::").is_some_and(|(root, _)| is_crate(root)))
        .collect();
    let mut uses = BTreeMap::<_, Vec<_>>::new();
    for source in sources {
        let starts = source.all().filter(|&at| starts_path(source, at));
        for (written, end) in starts.flat_map(|at| read_paths(source, at, &[])) {
            uses.entry((written, source.is_conditional(end))).or_default().push((source, end));
        }
    }
    let (imports, mut findings) = (Imports::of(sources), Vec::new());
    for ((written, is_conditional), places) in uses {
        let ban = imports.meanings(written).into_iter().find_map(|path| {
            // A `Path`'s methods read files, and only clippy can tell those calls.
            if is_conditional && path.starts_with(&["std", "path"]) {
                return Some((path.join("::"), FILES));
            }
            let mut starts = (2..=path.len()).map(|length| path[..length].join("::"));
            starts.find_map(|start| bans.get(&start).map(|&hazard| (start, hazard)))
        });
        let Some((path, hazard)) = ban else { continue };
        let message = format!("use of `{path}` ({hazard})");
        findings.extend(places.iter().map(|(source, at)| source.finding(*at, message.clone())));
    }
    findings
}

/// Whether `at` is a name that neither a `.` nor a module's `::` leads to.
fn starts_path(source: &Source, at: usize) -> bool {
    let is_continued = source.before(at, 1) == "::" && source.is_name(at.wrapping_sub(2));
    source.is_name(at) && !is_continued && source.before(at, 1) != "."
}

/// The path at `at`, or every path of a `use` tree.
fn read_paths<'a>(source: &'a Source, at: usize, prefix: &[&'a str]) -> Vec<Written<'a>> {
    let path = match source.text(at) {
        "{" => return source.list(at).flat_map(|part| read_paths(source, part, prefix)).collect(),
        "::" => return read_paths(source, at + 1, prefix),
        "self" | "super" | "crate" => prefix.to_vec(),
        // What stands before it is a keyword, as in `return ::std::process::id()`.
        "std" => vec!["std"],
        "core" | "alloc" if prefix.is_empty() && source.before(at, 2) != "crate" => vec!["std"],
        name => [prefix, &[name]].concat(),
    };
    match source.three(at) {
        [_, "::", next] if next != "<" => read_paths(source, at + 2, &path),
        _ => vec![(path, at)],
    }
}

/// What each imported name stands for, anywhere in the library. Globs are under `*`.
struct Imports<'a>(BTreeMap<&'a str, BTreeSet<Vec<&'a str>>>);

impl<'a> Imports<'a> {
    fn of(sources: &'a [Source]) -> Self {
        let mut imports = BTreeMap::<_, BTreeSet<_>>::new();
        for source in sources {
            let imports_at = |&at: &usize| {
                matches!([source.before(at, 1), source.text(at)], [_, "use"] | ["extern", "crate"])
            };
            let trees = source.all().filter(imports_at);
            for (mut path, end) in trees.flat_map(|at| read_paths(source, at + 1, &[])) {
                let name = match source.three(end) {
                    ["*", ..] => path.pop(),
                    [_, "as", alias] => Some(alias),
                    _ => path.last().copied(),
                };
                imports.entry(name.unwrap_or_default()).or_default().insert(path);
            }
        }
        Self(imports)
    }

    fn targets(&self, name: &'a str) -> impl Iterator<Item = &Vec<&'a str>> {
        self.0.get(name).into_iter().flatten()
    }

    /// The paths that `written` may stand for.
    fn meanings(&self, written: Vec<&'a str>) -> BTreeSet<Vec<&'a str>> {
        let globbed = self.targets("*").map(|module| [&module[..], &written].concat());
        let mut meanings: BTreeSet<_> = globbed.collect();
        meanings.insert(written);
        for _ in 0..ALIASES_MAX {
            for path in meanings.clone() {
                let Some((first, rest)) = path.split_first() else { continue };
                meanings.extend(self.targets(first).map(|target| [target, rest].concat()));
            }
        }
        meanings
    }
}
