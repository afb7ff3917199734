//! What differs when a model shares its package with a `main`.

use std::collections::{BTreeMap, BTreeSet};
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

/// The lines that no model runs: `main`, the functions and types that only it leads to, and imports,
/// which are found where they are used.
pub(super) struct MainOnly<'a>(Vec<(&'a Path, RangeInclusive<usize>)>);

/// Some tokens of a file.
type Span<'a> = (&'a Source, Range<usize>);

impl<'a> MainOnly<'a> {
    pub(super) fn of(
        code: &'a Code,
        items: &Items<'a>,
        test_folder: Option<&Path>,
    ) -> Result<Self, GateError> {
        let mut spans: Vec<Span> = Vec::new();
        for source in &code.sources {
            let imports = source.all().filter(|&at| source.text(at) == "use");
            let imports = imports.filter(|&at| source.text(at + 1) != "<");
            let end = |at| source.onwards(at).find(|&at| source.text(at) == ";").unwrap_or(at);
            spans.extend(imports.map(|at| (source, at..end(at) + 1)));
        }
        // A test names the function that builds its model, so tests count too.
        let package = code.package.manifest_path.with_file_name("");
        let mentions = count_names([package.as_path()].into_iter().chain(test_folder))?;
        let (imports, mut pending) = (spans.len(), Vec::new());
        for function in items.functions.iter().filter(|it| !is_of_a_trait(it)) {
            let span = (function.source, function.start..function.body.end + 1);
            match (function.name, function.owner) {
                ("main", "") => spans.push(span),
                (name, _) => pending.push((name, vec![span])),
            }
        }
        // A type goes with all its methods. A model is reviewed whoever names it.
        for &(name, ..) in items.types.iter().filter(|it| items.context_of(it.0).next().is_none()) {
            let parts = items.types.iter().chain(&items.impls).filter(|it| it.0 == name);
            pending.push((name, parts.map(|(_, source, span)| (*source, span.clone())).collect()));
        }
        // What an import renames may be used anywhere.
        for (source, span) in &spans[..imports] {
            for at in span.clone().filter(|&at| source.text(at + 1) == "as") {
                pending.retain(|(name, _)| *name != source.text(at));
            }
        }
        loop {
            let is_main_only = |(name, own): &mut (&str, Vec<Span>)| {
                count(name, spans[imports..].iter()) > 0
                    && mentions.get(*name) == Some(&count(name, spans.iter().chain(&*own)))
            };
            let found: Vec<_> = pending.extract_if(.., is_main_only).collect();
            if found.is_empty() {
                break;
            }
            spans.extend(found.into_iter().flat_map(|(_, own)| own));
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
    /// to its address, a method that a macro is given, or code that a build script writes.
    pub(super) fn needs_types(&self) -> bool {
        let (methods, items) = (Vec::from_iter(banned_methods()), Items::of(&self.sources));
        let is_unclear = |source: &Source, at| {
            let [name, next, target] = source.three(at);
            let is_method = match [source.before(at, 2), source.before(at, 1)] {
                [_, "."] => matches!(next, "(" | "::"),
                ["." | "::", "$"] => return true,
                [_, "::"] if source.before(at, 3) == "$" => true,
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

/// How often a name occurs in spans, which may overlap.
fn count<'s, 'a: 's>(name: &str, spans: impl Iterator<Item = &'s Span<'a>>) -> usize {
    let places = spans.flat_map(|(source, span)| {
        span.clone().filter(move |&at| source.text(at) == name).map(move |at| (&source.file, at))
    });
    BTreeSet::from_iter(places).len()
}

/// How often each name occurs in the Rust files of some folders, which may overlap.
fn count_names<'a>(
    folders: impl Iterator<Item = &'a Path>,
) -> Result<BTreeMap<String, usize>, GateError> {
    let (mut files, mut counts) = (Vec::new(), BTreeMap::new());
    for folder in folders {
        list_files(&folder.canonicalize().map_err(GateError::io(folder))?, &mut files)?;
    }
    files.sort();
    files.dedup();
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
