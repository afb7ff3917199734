//! A library's functions and structs, by name.

use std::collections::BTreeSet;
use std::ops::Range;

use super::source::Source;

/// A model's methods that no visit or copy calls, though a variable may have the same name.
const PLAYING: [&str; 4] = ["reset", "step", "tick", "outcome"];

const SCALARS: &str = "bool u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize Option < > \
    f32 f64 Fixed Fixed64 Probability Stream Vec2";

#[derive(Default)]
pub(super) struct Items<'a> {
    /// Macros too.
    pub(super) functions: Vec<Function<'a>>,
    structs: Vec<Struct<'a>>,
    /// Each struct and enum, with the tokens of its definition.
    pub(super) types: Vec<(&'a str, &'a Source, Range<usize>)>,
    /// Each `impl`, with its type and its tokens.
    pub(super) impls: Vec<(&'a str, &'a Source, Range<usize>)>,
    /// Each model, and a word of its `type Context`.
    contexts: Vec<(&'a str, &'a str)>,
    /// The types that implement `Game`. Each is its own context, and is shown by its `State`.
    pub(super) games: Vec<&'a str>,
}

pub(super) struct Function<'a> {
    pub(super) name: &'a str,
    /// The type of the `impl` that it is in, or the trait, if any.
    pub(super) owner: &'a str,
    pub(super) source: &'a Source,
    /// Where its `fn` is.
    pub(super) start: usize,
    pub(super) body: Range<usize>,
}

pub(super) struct Struct<'a> {
    pub(super) name: &'a str,
    pub(super) fields: Vec<Field<'a>>,
    pub(super) derives_state: bool,
}

pub(super) struct Field<'a> {
    pub(super) name: &'a str,
    /// The tokens of its type.
    pub(super) kind: Vec<&'a str>,
    pub(super) is_public: bool,
    /// The tokens within its `#[state(..)]` attributes.
    options: Vec<&'a str>,
}

impl<'a> Field<'a> {
    pub(super) fn is_scratch(&self) -> bool {
        self.options.contains(&"scratch")
    }

    /// The name of the function in its `#[state(visit = ..)]`.
    pub(super) fn visitor(&self) -> Option<&'a str> {
        let mut options = self.options.split(|&word| word == ",");
        options.find(|option| option.starts_with(&["visit", "="]))?.last().copied()
    }

    /// Whether it holds a single value. A collection may be scratch or a table, in ways that names
    /// do not show.
    pub(super) fn is_scalar(&self) -> bool {
        self.kind.iter().all(|word| SCALARS.split(' ').any(|scalar| scalar == *word))
    }
}

impl<'a> Items<'a> {
    pub(super) fn of(sources: &'a [Source]) -> Self {
        let mut items = Self::default();
        for source in sources {
            // The braces of the latest `impl`, and its type.
            let mut block = (0..0, "");
            for at in source.all() {
                let owner = if block.0.contains(&at) { block.1 } else { "" };
                let braces = || source.item(at).last().and_then(|last| source.parents(last).next());
                let body = || braces().filter(|&open| open > at && source.text(open) == "{");
                if let ["struct" | "enum", name, _] = source.three(at) {
                    items.types.push((name, source, source.item(at)));
                }
                match (source.three(at), source.before(at, 1)) {
                    (["impl", ..], "" | ";" | "{" | "}" | "]") => {
                        let Some(open) = body() else { continue };
                        block = (source.inside(open), implementor(source, at..open));
                        items.impls.push((block.1, source, source.item(at)));
                        if (at..open).any(|at| matches!(source.three(at), ["Game", "for", _])) {
                            items.games.push(block.1);
                            items.contexts.push((block.1, block.1));
                        }
                    }
                    (["trait", name, _], _) => {
                        let Some(open) = body() else { continue };
                        block = (source.inside(open), name);
                    }
                    (["fn", name, _] | ["macro_rules", "!", name], _) => {
                        let Some(body) = body().map(|open| source.inside(open)) else { continue };
                        items.functions.push(Function { start: at, name, owner, source, body });
                    }
                    (["struct", name, _], _) => {
                        let Some(open) = body() else { continue };
                        let (fields, derives_state) =
                            (fields(source, open), derives_state(source, at));
                        items.structs.push(Struct { name, fields, derives_state });
                    }
                    (["type", "Context", "="], _) => {
                        let words = source.item(at).skip(3).map(|at| source.text(at));
                        items.contexts.extend(words.map(|word| (owner, word)));
                    }
                    _ => {}
                }
            }
        }
        items
    }

    pub(super) fn tick_models(&self) -> impl Iterator<Item = &'a str> {
        self.functions.iter().filter(|item| item.name == "visit_state").map(|item| item.owner)
    }

    /// The words of a model's context type.
    pub(super) fn context_of(&self, model: &str) -> impl Iterator<Item = &'a str> {
        self.contexts.iter().filter(move |(owner, _)| *owner == model).map(|&(_, word)| word)
    }

    pub(super) fn only_struct(&self, name: &str) -> Option<&Struct<'a>> {
        only(self.structs.iter().filter(|item| item.name == name))
    }

    pub(super) fn only_function(&self, name: &str) -> Option<&Function<'a>> {
        only(self.functions.iter().filter(|item| item.name == name))
    }

    /// What the call at `at` is certain to run. A free function may share a method's name.
    pub(super) fn callee(&self, source: &Source, at: usize) -> Option<&Function<'a>> {
        let (name, [module, sign]) = (source.text(at), [2, 1].map(|back| source.before(at, back)));
        let is_of_a_module = sign == "::" && module.starts_with(char::is_lowercase);
        self.only_function(name).or_else(|| only(self.methods("", name)).filter(|_| is_of_a_module))
    }

    pub(super) fn methods(&self, owner: &str, name: &str) -> impl Iterator<Item = &Function<'a>> {
        self.functions.iter().filter(move |item| item.owner == owner && item.name == name)
    }

    /// A model's method, and every function that it may call.
    pub(super) fn reachable(&self, owner: &str, name: &str) -> Vec<&Function<'a>> {
        let (mut reached, mut seen) = (Vec::from_iter(self.methods(owner, name)), BTreeSet::new());
        let mut next = 0;
        while let Some(&Function { source, body, .. }) = reached.get(next) {
            let is_field =
                |at| source.before(at, 1) == "." && !matches!(source.text(at + 1), "(" | "::");
            let words = body.clone().filter(|&at| !is_field(at)).map(|at| source.text(at));
            for word in words.filter(|&word| seen.insert(word)) {
                let is_called = |item: &&Function| {
                    item.name == word && !(item.owner == owner && PLAYING.contains(&word))
                };
                reached.extend(self.functions.iter().filter(is_called));
            }
            next += 1;
        }
        reached
    }
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}

/// The last name outside angle brackets in an `impl`'s heading.
fn implementor(source: &Source, heading: Range<usize>) -> &str {
    let (mut angles, mut name) = (0, "");
    for at in heading.take_while(|&at| source.text(at) != "where") {
        match source.text(at) {
            "<" => angles += 1,
            ">" => angles -= 1,
            word if angles == 0 && source.is_name(at) => name = word,
            _ => {}
        }
    }
    name
}

/// Whether the attributes before the `struct` at `at` derive `State`.
fn derives_state(source: &Source, at: usize) -> bool {
    let attributes = (0..at).rev().take_while(|&at| !matches!(source.text(at), ";" | "{" | "}"));
    let mut names = attributes.filter(|&at| source.text(at) == "State");
    names.any(|at| source.parents(at).next().is_some_and(|open| source.before(open, 1) == "derive"))
}

/// The tokens within the `state(..)` attributes of the field whose colon is at `colon`, with a comma
/// after each attribute's.
fn state_options(source: &Source, colon: usize) -> Vec<&str> {
    let braces = source.parents(colon).next();
    let is_own = |&at: &usize| {
        Some(at) != braces && (source.text(at) != "," || source.parents(at).next() != braces)
    };
    let attributes = (0..colon).rev().take_while(is_own);
    let attributes = attributes.filter(|&at| matches!(source.three(at), ["state", "(", _]));
    let options = attributes.map(|at| source.inside(at + 1).map(|at| source.text(at)));
    options.flat_map(|option| option.chain([","])).collect()
}

fn fields(source: &Source, open: usize) -> Vec<Field<'_>> {
    let colons = source.onwards(open + 1).filter(|&at| source.text(at) == ":");
    let kind = |at| source.item(at + 1).map(|at| source.text(at)).filter(|&word| word != ",");
    let field = |at| Field {
        name: source.before(at, 1),
        kind: kind(at).collect(),
        is_public: source.before(at, 2) == "pub",
        options: state_options(source, at),
    };
    colons.map(field).collect()
}
