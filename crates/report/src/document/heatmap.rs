//! The chance of each pair of whole numbers, as a square of cells.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::{Block, Tone};
use crate::markup::{bounded, escape, label_below, label_beside, stretched};

/// Cells of one shade share a path, so fewer shades make a smaller page.
const SHADES: f64 = 12.0;

/// Two sides' scores: the [warm](Tone::Warm) one's upward, and the cool one's across. A cell has
/// the tone of the side with more, and the likeliest is in full colour.
#[derive(Clone, Debug)]
#[must_use]
pub struct Heatmap {
    description: String,
    names: [String; 2],
    values: RangeInclusive<i32>,
    cells: BTreeMap<[i32; 2], f64>,
    ticks: Vec<i32>,
}

impl Heatmap {
    /// Both axes have the same `values`. `description` is read to those who cannot see it.
    pub fn new(description: &str, names: [&str; 2], values: RangeInclusive<i32>) -> Self {
        let (cells, ticks) = Default::default();
        Self { description: escape(description), names: names.map(escape), values, cells, ticks }
    }

    /// Sets the chance of a pair, if it is within the axes.
    pub fn cell(mut self, pair: [i32; 2], chance: f64) -> Self {
        if pair.iter().all(|value| self.values.contains(value)) {
            self.cells.insert(pair, bounded(chance));
        }
        self
    }

    /// Labels a value on both axes.
    pub fn tick(mut self, value: i32) -> Self {
        self.ticks.extend(self.values.contains(&value).then_some(value));
        self
    }

    fn place(&self, value: i32) -> usize {
        value.abs_diff(*self.values.start()) as usize
    }

    fn shapes(&self, size: usize) -> String {
        let likeliest = self.cells.values().copied().fold(0.0, f64::max);
        let mut paths = BTreeMap::<_, String>::new();
        for (&[up, across], chance) in &self.cells {
            // Without the power, all but a few dozen cells would be too faint to see.
            let root = bounded(chance / likeliest).sqrt();
            let shade = (root * root.sqrt() * SHADES).round() as u8;
            let tone = [Tone::Cool, Tone::Plain, Tone::Warm][(up.cmp(&across) as i8 + 1) as usize];
            if shade > 0 {
                let (x, y) = (self.place(across), size - 1 - self.place(up));
                *paths.entry((tone, shade)).or_default() += &format!("M{x} {y}h.9");
            }
        }
        let paths = paths.into_iter().map(|((tone, shade), path)| {
            let opacity = f64::from(shade) / SHADES;
            format!(r#"<path class="{}" opacity="{opacity:.2}" d="{path}"/>"#, tone.class())
        });
        let paths: String = paths.collect();
        format!(r#"<g class="cells" transform="translate(.05 .5)">{paths}</g>"#)
    }
}

impl From<Heatmap> for Block {
    fn from(chart: Heatmap) -> Self {
        let size = chart.place(*chart.values.end()).saturating_add(1);
        let tick = |&value: &i32| {
            let (share, text) =
                ((chart.place(value) as f64 + 0.5) / size as f64, value.to_string());
            label_below(share, &text) + &label_beside(1.0 - share, &text)
        };
        let [up, across] = &chart.names;
        Self(format!(
            "<div class=\"chart heatmap\"><svg role=\"img\" aria-label=\"{}\">\
             <rect class=\"frame\" width=\"100%\" height=\"100%\"/>\
             <line y1=\"100%\" x2=\"100%\"/>{}{}\
             <text class=\"strong start warm\" x=\"-20\" y=\"-9\">↑ {up}</text>\
             <text class=\"strong end cool\" x=\"100%\" y=\"100%\" dy=\"34\">{across} →</text>\
             </svg></div>",
            chart.description,
            stretched(size, size, &chart.shapes(size)),
            chart.ticks.iter().map(tick).collect::<String>(),
        ))
    }
}
