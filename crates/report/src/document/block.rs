//! Words, and the ways to group parts.

use crate::markup::escape;

/// A finished part of a page. Tables and charts become one with `into`.
#[derive(Clone, Debug)]
#[must_use]
pub struct Block(pub(super) String);

impl Block {
    /// A paragraph.
    pub fn text(text: &str) -> Self {
        Self(format!("<p>{}</p>", escape(text)))
    }

    /// Small print.
    pub fn note(text: &str) -> Self {
        Self(format!(r#"<p class="note">{}</p>"#, escape(text)))
    }

    /// Small print that ends in links, each a name and an address. Only `https` is followed.
    pub fn credit(text: &str, links: &[(&str, &str)]) -> Self {
        let link = |&(name, address): &(&str, &str)| match address.starts_with("https://") {
            true => format!(r#"<a href="{}">{}</a>"#, escape(address), escape(name)),
            false => escape(name),
        };
        let links: Vec<_> = links.iter().map(link).collect();
        Self(format!(r#"<p class="note">{} {}</p>"#, escape(text), links.join(" · ")))
    }

    /// What a reader must not miss.
    pub fn notice(label: &str, text: &str) -> Self {
        Self(format!(r#"<p class="notice"><b>{}</b> {}</p>"#, escape(label), escape(text)))
    }

    /// A row of large figures, each under its name.
    pub fn figures<'a>(figures: impl IntoIterator<Item = (&'a str, String)>) -> Self {
        Self::terms("figures", figures)
    }

    /// A list of names and their values, for looking up.
    pub fn facts<'a>(facts: impl IntoIterator<Item = (&'a str, String)>) -> Self {
        Self::terms("facts", facts)
    }

    fn terms<'a>(class: &str, terms: impl IntoIterator<Item = (&'a str, String)>) -> Self {
        let term = |(name, value): (&str, String)| {
            format!("<div><dt>{}</dt><dd>{}</dd></div>", escape(name), escape(&value))
        };
        let terms: String = terms.into_iter().map(term).collect();
        Self(format!(r#"<dl class="{class}">{terms}</dl>"#))
    }

    /// Blocks on a ground of their own, under a title unless that is empty.
    pub fn card(title: &str, blocks: impl IntoIterator<Item = Self>) -> Self {
        let title =
            if title.is_empty() { "".into() } else { format!("<h3>{}</h3>", escape(title)) };
        Self(format!(r#"<div class="card">{title}{}</div>"#, join(blocks)))
    }

    /// Blocks two abreast where there is room, and otherwise one under another.
    pub fn columns(blocks: impl IntoIterator<Item = Self>) -> Self {
        Self(format!(r#"<div class="columns">{}</div>"#, join(blocks)))
    }

    /// Blocks one under another, as one of some [`columns`](Self::columns).
    pub fn stack(blocks: impl IntoIterator<Item = Self>) -> Self {
        Self(format!(r#"<div class="stack">{}</div>"#, join(blocks)))
    }

    /// Blocks that are hidden until their label is pressed.
    pub fn folded(label: &str, blocks: impl IntoIterator<Item = Self>) -> Self {
        let (label, blocks) = (escape(label), join(blocks));
        Self(format!(r#"<details class="folded"><summary>{label}</summary>{blocks}</details>"#))
    }
}

pub(super) fn join(blocks: impl IntoIterator<Item = Block>) -> String {
    blocks.into_iter().map(|block| block.0 + "\n").collect()
}
