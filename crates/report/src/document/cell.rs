//! Tables, whose cells hold words or small charts.

use super::markup::{bounded, escape, hundredths, stretched, upright};
use super::{Block, Tone};

/// Rows under a row of headings. A row's first cell is its name.
#[derive(Clone, Debug)]
#[must_use]
pub struct Table {
    name: String,
    headings: String,
    rows: String,
    classes: Vec<&'static str>,
}

/// What stands in one place of a [`Table`]. Charts take their places as shares of the width.
#[derive(Clone, Debug)]
#[must_use]
pub struct Cell {
    contents: String,
    classes: Vec<&'static str>,
    shade: Option<f64>,
}

impl Table {
    /// `name` is read to those who cannot see it.
    pub fn new(name: &str, headings: impl IntoIterator<Item = Cell>) -> Self {
        let headings = headings.into_iter().map(|cell| cell.element("th", r#" scope="col""#));
        Self {
            name: escape(name),
            headings: headings.collect(),
            rows: "".into(),
            classes: Vec::new(),
        }
    }

    /// Makes it a close grid of figures. Otherwise a column of charts takes the spare width.
    pub fn even(mut self) -> Self {
        self.classes.push("even");
        self
    }

    /// Gives more of its width to the rows' names.
    pub fn roomy(mut self) -> Self {
        self.classes.push("roomy");
        self
    }

    /// Adds a row.
    pub fn row(mut self, cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut cells = cells.into_iter();
        self.rows += "<tr>";
        self.rows.extend(cells.next().map(|name| name.element("th", r#" scope="row""#)));
        self.rows.extend(cells.map(|cell| cell.element("td", "")));
        self.rows += "</tr>\n";
        self
    }
}

impl From<Table> for Block {
    fn from(Table { name, headings, rows, classes }: Table) -> Self {
        let class = class(&classes);
        Self(format!(
            "<div class=\"table\"><table{class} aria-label=\"{name}\">\
             <thead><tr>{headings}</tr></thead>\n<tbody>{rows}</tbody></table></div>"
        ))
    }
}

impl Cell {
    /// Words or a figure.
    pub fn text(text: impl AsRef<str>) -> Self {
        Self { contents: escape(text.as_ref()), classes: Vec::new(), shade: None }
    }

    /// Words that give way to a short form on a narrow screen.
    pub fn abbreviated(short: &str, long: &str) -> Self {
        let (short, long) = (escape(short), escape(long));
        let contents =
            format!(r#"<span class="short">{short}</span><span class="long">{long}</span>"#);
        Self { contents, classes: Vec::new(), shade: None }
    }

    /// Adds small print after the words.
    pub fn detail(mut self, text: &str) -> Self {
        self.contents += &format!(" <small>{}</small>", escape(text));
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
        let contents =
            format!(r#"<span class="unseen">{name}</span><svg aria-hidden="true">{ticks}</svg>"#);
        Self { contents, classes: vec!["plot"], shade: None }
    }

    fn chart(description: Option<&str>, tone: Tone, shapes: &str) -> Self {
        let contents = match description.map(escape) {
            Some(words) => format!(r#"<svg role="img"><title>{words}</title>{shapes}</svg>"#),
            None => format!(r#"<svg aria-hidden="true">{shapes}</svg>"#),
        };
        Self { contents, classes: vec!["plot", tone.class()], shade: None }
    }

    fn element(self, tag: &str, attributes: &str) -> String {
        let mut opening = format!("{tag}{attributes}{}", class(&self.classes));
        opening.extend(self.shade.map(|shade| format!(r#" style="--shade:{shade:.2}""#)));
        format!("<{opening}>{}</{tag}>", self.contents)
    }
}

/// A level band about the middle of a cell, which is 24 pixels high.
fn band(classes: &[&str], [from, to]: [f64; 2], height: u8) -> String {
    let (x, width, y) =
        (hundredths(from), hundredths(bounded(to) - bounded(from)), 12 - height / 2);
    format!(r#"<rect{} x="{x}%" y="{y}" width="{width}%" height="{height}"/>"#, class(classes))
}

fn class(names: &[&str]) -> String {
    if names.is_empty() { String::new() } else { format!(r#" class="{}""#, names.join(" ")) }
}
