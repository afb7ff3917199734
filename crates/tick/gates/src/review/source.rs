//! A Rust file as a flat list of tokens, macros' bodies included and test code left blank.

use std::iter::successors;
use std::ops::Range;
use std::path::PathBuf;

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

/// The signs that make one token when they touch.
const OPERATORS: &str = ":: .. ..= -> => == != <= >= += -= *= /= %= ^= &= |=";

pub(super) struct Source {
    /// From the workspace's root.
    pub(super) file: PathBuf,
    /// Its path within the crate, such as `::world::clock`.
    pub(super) module: String,
    tokens: Vec<Token>,
}

/// A breach of the rules, and where it is.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Finding {
    pub(super) file: PathBuf,
    pub(super) line: usize,
    pub(super) message: String,
    pub(super) kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    /// A float that is the same on every target.
    Float,
    /// A float function that is not.
    Platform,
    Other,
}

struct Token {
    text: String,
    line: usize,
    /// The token's closing bracket, or itself.
    end: usize,
    /// The opening bracket around it.
    parent: Option<usize>,
    is_conditional: bool,
}

impl Source {
    pub(super) fn new(
        file: PathBuf,
        module: String,
        tokens: TokenStream,
        is_conditional: bool,
    ) -> Self {
        let mut source = Self { file, module, tokens: Vec::new() };
        source.flatten(tokens, None, is_conditional);
        source.all().for_each(|at| source.apply_cfg(at));
        source
    }

    pub(super) fn all(&self) -> Range<usize> {
        0..self.tokens.len()
    }

    /// Empty in test code and outside the file.
    pub(super) fn text(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", |token| &token.text)
    }

    pub(super) fn before(&self, at: usize, distance: usize) -> &str {
        self.text(at.wrapping_sub(distance))
    }

    /// The token and the two after it.
    pub(super) fn three(&self, at: usize) -> [&str; 3] {
        [0, 1, 2].map(|ahead| self.text(at + ahead))
    }

    pub(super) fn is_name(&self, at: usize) -> bool {
        let text = self.text(at);
        text.starts_with(|first: char| first.is_alphabetic() || first == '_')
            && !text.contains(['"', '\''])
    }

    /// Whether it is a float's type, or a literal that is one.
    pub(super) fn is_float(&self, at: usize) -> bool {
        self.is_typed_float(at) || self.is_decimal(at)
    }

    /// Whether it is `f32` or `f64`, alone or as a literal's suffix.
    pub(super) fn is_typed_float(&self, at: usize) -> bool {
        let text = self.text(at);
        matches!(text, "f32" | "f64")
            || self.is_number(at) && (text.ends_with("f32") || text.ends_with("f64"))
    }

    /// A macro such as `fixed!` may take a decimal for an integer, and `pair.0.1` holds none.
    pub(super) fn is_decimal(&self, at: usize) -> bool {
        self.is_number(at)
            && self.text(at).contains('.')
            && self.before(at, 1) != "."
            && self.parents(at).next().is_none_or(|open| self.before(open, 1) != "!")
    }

    fn is_number(&self, at: usize) -> bool {
        let text = self.text(at);
        text.starts_with(|first: char| first.is_ascii_digit()) && !text.starts_with("0x")
    }

    /// The text of a string literal, with its escapes as they are.
    pub(super) fn string(&self, at: usize) -> Option<&str> {
        self.text(at).trim_matches(['r', '#']).strip_prefix('"')?.strip_suffix('"')
    }

    /// Whether it is under a `cfg`, so that clippy may not have seen it.
    pub(super) fn is_conditional(&self, at: usize) -> bool {
        self.tokens[at].is_conditional
    }

    /// The token after this one, or after the brackets that this one opens.
    pub(super) fn next(&self, at: usize) -> usize {
        1 + self.tokens.get(at).map_or(at, |token| token.end)
    }

    /// What is between the bracket at `open` and its partner.
    pub(super) fn inside(&self, open: usize) -> Range<usize> {
        open + 1..self.next(open) - 1
    }

    /// This token and the later ones in the same brackets, without entering other brackets.
    pub(super) fn onwards(&self, at: usize) -> impl Iterator<Item = usize> {
        let parent = self.tokens.get(at).and_then(|token| token.parent);
        let end = parent.map_or(self.tokens.len(), |open| self.tokens[open].end);
        successors(Some(at), |&at| Some(self.next(at))).take_while(move |&at| at < end)
    }

    /// The first token of each part of a bracketed list.
    pub(super) fn list(&self, open: usize) -> impl Iterator<Item = usize> {
        self.onwards(open + 1).filter(move |&at| at == open + 1 || self.before(at, 1) == ",")
    }

    /// The opening brackets around a token, innermost first.
    pub(super) fn parents(&self, at: usize) -> impl Iterator<Item = usize> {
        successors(self.tokens[at].parent, |&open| self.tokens[open].parent)
    }

    /// The item, statement, field or match arm that starts at `start`.
    pub(super) fn item(&self, start: usize) -> Range<usize> {
        let (mut angles, mut has_block, mut has_value, mut end) = (0, false, false, start);
        for at in self.onwards(start) {
            end = self.next(at);
            match self.text(at) {
                "<" => angles += 1,
                ">" => angles -= 1,
                "fn" if self.text(at + 1) == "(" => {}
                "fn" | "impl" | "struct" | "enum" | "trait" | "if" | "while" => has_block = true,
                "=>" => (has_block, angles) = (false, 0),
                "=" if !has_block && angles <= 0 => has_value = true,
                "{" if !has_value && self.text(end) != "else" => break,
                "," if !has_block && angles <= 0 => break,
                ";" => break,
                _ => {}
            }
        }
        start..end
    }

    pub(super) fn finding(&self, at: usize, message: String) -> Finding {
        Finding { file: self.file.clone(), line: self.line(at), message, kind: Kind::Other }
    }

    pub(super) fn line(&self, at: usize) -> usize {
        self.tokens[at].line
    }

    fn flatten(&mut self, tokens: TokenStream, parent: Option<usize>, is_conditional: bool) {
        let mut is_joined = false;
        for tree in tokens {
            let (at, line) = (self.tokens.len(), tree.span().start().line);
            let token = |text, end| Token { text, line, end, parent, is_conditional };
            if let TokenTree::Group(group) = &tree {
                let [open, close] = match group.delimiter() {
                    Delimiter::Brace => ["{", "}"],
                    Delimiter::Bracket => ["[", "]"],
                    _ => ["(", ")"],
                };
                self.tokens.push(token(open.into(), at));
                let is_selected = self.before(at, 2) == "cfg_select";
                self.flatten(group.stream(), Some(at), is_conditional || is_selected);
                self.tokens[at].end = self.tokens.len();
                self.tokens
                    .push(Token { parent: Some(at), ..token(close.into(), self.tokens.len()) });
            } else {
                let (text, last) = (tree.to_string(), self.before(at, 1));
                let joined = format!("{last}{text}");
                if is_joined && (last == "'" || OPERATORS.split(' ').any(|known| known == joined)) {
                    self.tokens[at - 1].text = joined;
                } else {
                    self.tokens.push(token(text, at));
                }
            }
            is_joined = matches!(tree, TokenTree::Punct(sign) if sign.spacing() == Spacing::Joint);
        }
    }

    /// If an attribute starts at `at`, blanks or marks the code that it makes conditional.
    fn apply_cfg(&mut self, at: usize) {
        let is_inner = self.text(at + 1) == "!";
        let open = at + 1 + usize::from(is_inner);
        let is_test = match (self.text(at), self.three(open)) {
            ("#", ["[", "test", "]"]) => true,
            ("#", ["[", "cfg", "("]) => self.needs_test(open + 3),
            _ => return,
        };
        let code = match self.tokens[at].parent {
            _ if !is_inner => self.item(at),
            Some(parent) => self.inside(parent),
            None => self.all(),
        };
        for token in &mut self.tokens[code] {
            token.is_conditional = true;
            if is_test {
                token.text.clear();
            }
        }
    }

    /// Whether the condition at `at` holds only in a build of tests.
    fn needs_test(&self, at: usize) -> bool {
        match self.text(at) {
            "test" | "doctest" => true,
            "all" => self.list(at + 1).any(|part| self.needs_test(part)),
            "any" => self.list(at + 1).all(|part| self.needs_test(part)),
            _ => false,
        }
    }
}
