//! The cells of a table, which hold words or small charts.

use std::fmt::Display;

use super::Tone;
use crate::markup::{bounded, class, escape, hundredths, stretched, upright};

/// What stands in one place of a [`Table`](super::Table). Charts take their places as shares of the width.
#[derive(Clone, Debug)]
#[must_use]
pub struct Cell {
    /// What plain text and Markdown show. A chart has none.
    pub(super) words: String,
    html: String,
    classes: Vec<&'static str>,
    shade: Option<f64>,
}

impl<T: Display> From<T> for Cell {
    fn from(text: T) -> Self {
        Self::text(text.to_string())
    }
}

impl Cell {
    /// Words or a figure.
    pub fn text(text: impl AsRef<str>) -> Self {
        let words = text.as_ref();
        Self { words: words.into(), html: escape(words), classes: Vec::new(), shade: None }
    }

    /// Words that give way to a short form on a narrow screen.
    pub fn abbreviated(short: &str, long: &str) -> Self {
        let (short, cell) = (escape(short), Self::text(long));
        let html =
            format!(r#"<span class="short">{short}</span><span class="long">{}</span>"#, cell.html);
        Self { html, ..cell }
    }

    /// Adds small print after the words.
    pub fn detail(mut self, text: &str) -> Self {
        self.words += &format!(" {text}");
        self.html += &format!(" <small>{}</small>", escape(text));
        self
    }

    /// Puts a dot of colour before the words.
    pub fn keyed(mut self, tone: Tone) -> Self {
        self.classes.extend(["keyed", tone.class()]);
        self
    }

    /// Sets the words in bold.
    pub fn strong(mut self) -> Self {
        self.classes.push("strong");
        self
    }

    /// Colours the ground, the more the greater `share` is. Next to nothing greys the words.
    pub fn shaded(mut self, share: f64, tone: Tone) -> Self {
        self.classes.extend(["shaded", tone.class()]);
        self.classes.extend((hundredths(share) < 0.3).then_some("faint"));
        Self { shade: Some(bounded(share)), ..self }
    }

    /// A bar from the left. Its figure belongs in another cell.
    pub fn bar(share: f64, tone: Tone) -> Self {
        Self::chart(None, tone, &band(&[], [0.0, share], 10))
    }

    /// A thin band between the outer `shares`, a thick one between the inner, and a mark at the
    /// middle one.
    pub fn range(description: &str, shares: [f64; 5], tone: Tone) -> Self {
        let [lowest, low, middle, high, highest] = shares;
        let (outer, inner) = (band(&["soft"], [lowest, highest], 4), band(&[], [low, high], 10));
        let mark = format!(r#"<line x1="{0}%" x2="{0}%" y1="3" y2="21"/>"#, hundredths(middle));
        Self::chart(Some(description), tone, &(outer + &inner + &mark))
    }

    /// A ring and a dot with a band between them, on a track. Their figures belong in other cells.
    pub fn change(ring: f64, dot: f64, tone: Tone) -> Self {
        let (track, span) = (band(&["track"], [0.0, 1.0], 2), [ring.min(dot), ring.max(dot)]);
        let (band, [ring, dot]) = (band(&["soft"], span, 4), [ring, dot].map(hundredths));
        let shapes = format!(
            "{track}{band}<circle class=\"ring\" cx=\"{ring}%\" cy=\"12\" r=\"4\"/>\
             <circle cx=\"{dot}%\" cy=\"12\" r=\"5\"/>"
        );
        Self::chart(None, tone, &shapes)
    }

    /// Upright bars side by side, each a share of the height.
    pub fn bars(description: &str, heights: &[f64], tone: Tone) -> Self {
        let bars = heights.iter().enumerate().filter(|&(_, &height)| hundredths(height) > 0.0);
        let path: String = bars.map(|(place, &height)| upright(place, height)).collect();
        let bars = stretched(heights.len(), 100, &format!(r#"<path class="bars" d="{path}"/>"#));
        Self::chart(Some(description), tone, &bars)
    }

    /// The heading of a column of charts: labels at their places, and a `name` that is not shown.
    pub fn scale(name: &str, ticks: impl IntoIterator<Item = (f64, String)>) -> Self {
        let tick = |(share, text): (f64, String)| {
            format!(r#"<text x="{}%" y="11">{}</text>"#, hundredths(share), escape(&text))
        };
        let (name, ticks) = (escape(name), ticks.into_iter().map(tick).collect::<String>());
        let html =
            format!(r#"<span class="unseen">{name}</span><svg aria-hidden="true">{ticks}</svg>"#);
        Self { html, classes: vec!["plot"], ..Self::text("") }
    }

    fn chart(description: Option<&str>, tone: Tone, shapes: &str) -> Self {
        let html = match description.map(escape) {
            Some(words) => format!(r#"<svg role="img"><title>{words}</title>{shapes}</svg>"#),
            None => format!(r#"<svg aria-hidden="true">{shapes}</svg>"#),
        };
        Self { html, classes: vec!["plot", tone.class()], ..Self::text("") }
    }

    pub(super) fn element(&self, tag: &str, attributes: &str) -> String {
        let mut opening = format!("{tag}{attributes}{}", class(&self.classes));
        opening.extend(self.shade.map(|shade| format!(r#" style="--shade:{shade:.2}""#)));
        format!("<{opening}>{}</{tag}>", self.html)
    }
}

/// A level band about the middle of a cell, which is 24 pixels high.
fn band(classes: &[&str], [from, to]: [f64; 2], height: u8) -> String {
    let (x, width, y) =
        (hundredths(from), hundredths(bounded(to) - bounded(from)), 12 - height / 2);
    format!(r#"<rect{} x="{x}%" y="{y}" width="{width}%" height="{height}"/>"#, class(classes))
}
