//! What differs when a model shares its package with a `main`.

use std::collections::BTreeMap;
use std::fs;
use std::ops::{Range, RangeInclusive};
use std::path::Path;

use proc_macro2::{TokenStream, TokenTree};

use super::hazards::banned_methods;
use super::items::{Function, Items};
use super::modules::Code;
use super::source::{Finding, Source};
use crate::GateError;
use crate::workspace::list_files;

/// The lines that no model runs: `main`, the functions that only it leads to, and imports, which
/// are found where they are used.
pub(super) struct MainOnly<'a>(Vec<(&'a Path, RangeInclusive<usize>)>);

impl<'a> MainOnly<'a> {
    pub(super) fn of(code: &'a Code, items: &Items<'a>) -> Result<Self, GateError> {
        let mut spans: Vec<(&Source, Range<usize>)> = Vec::new();
        for source in &code.sources {
            let imports = source.all().filter(|&at| source.text(at) == "use");
            let imports = imports.filter(|&at| source.text(at + 1) != "<");
            let end = |at| source.onwards(at).find(|&at| source.text(at) == ";").unwrap_or(at);
            spans.extend(imports.map(|at| (source, at..end(at) + 1)));
        }
        // A test names the function that builds its model, so tests count too.
        let mentions = count_names(&code.package.manifest_path.with_file_name(""))?;
        let mut pending: Vec<_> = items.functions.iter().filter(|it| !is_of_a_trait(it)).collect();
        let imports = spans.len();
        loop {
            let count = |spans: &[(&Source, Range<usize>)], name| -> usize {
                let within = |(source, span): &(&Source, Range<usize>)| {
                    span.clone().filter(|&at| source.text(at) == name).count()
                };
                spans.iter().map(within).sum()
            };
            let is_main_only = |it: &mut &Function<'a>| {
                let own = [(it.source, it.start..it.body.end)];
                (it.name, it.owner) == ("main", "")
                    || count(&spans[imports..], it.name) > 0
                        && mentions.get(it.name)
                            == Some(&(count(&own, it.name) + count(&spans, it.name)))
            };
            let found: Vec<_> = pending.extract_if(.., is_main_only).collect();
            if found.is_empty() {
                break;
            }
            spans.extend(found.iter().map(|it| (it.source, it.start..it.body.end + 1)));
        }
        let lines = spans.into_iter().map(|(source, span)| {
            // A closing bracket has the line of the one that opens it.
            let last = span.clone().map(|at| source.line(at)).max().unwrap_or_default();
            (source.file.as_path(), source.line(span.start)..=last)
        });
        Ok(Self(lines.collect()))
    }

    pub(super) fn holds(&self, found: &Finding) -> bool {
        self.0.iter().any(|(file, lines)| *file == found.file && lines.contains(&found.line))
    }
}

impl Code<'_> {
    /// Whether clippy could find what the scan cannot: a banned method, a function that is cast
    /// to its address, or code that a build script writes.
    pub(super) fn needs_types(&self) -> bool {
        let (methods, items) = (Vec::from_iter(banned_methods()), Items::of(&self.sources));
        let is_unclear = |source: &Source, at| {
            let [name, next, target] = source.three(at);
            let is_method = match [source.before(at, 2), source.before(at, 1)] {
                [_, "."] => matches!(next, "(" | "::"),
                [owner, "::"] => owner == ">" || owner.starts_with(char::is_uppercase),
                _ => false,
            };
            let is_cast =
                next == "as" && target.starts_with(['u', 'i']) && source.before(at, 1) != ".";
            is_method && methods.iter().any(|method| method == name)
                || is_cast && items.functions.iter().any(|function| function.name == name)
                || source.string(at) == Some("OUT_DIR")
        };
        self.sources.iter().any(|source| source.all().any(|at| is_unclear(source, at)))
    }
}

/// The engine calls a trait's methods, whoever else names them.
fn is_of_a_trait(&Function { source, start, .. }: &Function) -> bool {
    source.parents(start).next().is_some_and(|open| {
        let heading = (0..open).rev().map(|at| source.text(at));
        let mut heading = heading.take_while(|word| !matches!(*word, "" | ";" | "{" | "}"));
        heading.any(|word| matches!(word, "for" | "trait"))
    })
}

/// How often each name occurs in the Rust files of a folder.
fn count_names(folder: &Path) -> Result<BTreeMap<String, usize>, GateError> {
    let (mut files, mut counts) = (Vec::new(), BTreeMap::new());
    list_files(folder, &mut files)?;
    files.retain(|file| file.extension().is_some_and(|ending| ending == "rs"));
    let tokens = files.iter().filter_map(|file| fs::read_to_string(file).ok()?.parse().ok());
    let mut pending: Vec<TokenStream> = tokens.collect();
    while let Some(tokens) = pending.pop() {
        for tree in tokens {
            match tree {
                TokenTree::Group(group) => pending.push(group.stream()),
                TokenTree::Ident(name) => *counts.entry(name.to_string()).or_default() += 1,
                _ => {}
            }
        }
    }
    Ok(counts)
}
