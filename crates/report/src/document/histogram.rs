//! The chance of each whole number, as bars.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::{Block, Tone};
use crate::markup::{bounded, escape, hundredths, label_below, label_beside, stretched, upright};

/// Between the lines of the grid, in percent: the first that needs no more than four of them.
const GRID_STEPS: [u32; 6] = [1, 2, 5, 10, 20, 25];

/// A bar for each whole number of a range. Whatever is added outside the range is left out.
#[derive(Clone, Debug)]
#[must_use]
pub struct Histogram {
    description: String,
    values: RangeInclusive<i32>,
    bars: BTreeMap<i32, Bar>,
    /// Ticks, the marker and the axis's words.
    labels: String,
}

#[derive(Clone, Debug)]
struct Bar {
    chance: f64,
    tone: Tone,
    is_stressed: bool,
    hint: Option<String>,
}

impl Histogram {
    /// `description` is read to those who cannot see it.
    pub fn new(description: &str, values: RangeInclusive<i32>) -> Self {
        let (bars, labels) = Default::default();
        Self { description: escape(description), values, bars, labels }
    }

    /// Sets a value's bar.
    pub fn bar(mut self, value: i32, chance: f64, tone: Tone) -> Self {
        if self.values.contains(&value) {
            let bar = Bar { chance: bounded(chance), tone, is_stressed: false, hint: None };
            self.bars.insert(value, bar);
        }
        self
    }

    /// Draws a value's bar in full colour.
    pub fn stress(mut self, value: i32) -> Self {
        self.bars.entry(value).and_modify(|bar| bar.is_stressed = true);
        self
    }

    /// Gives a value's bar words that show under a pointer.
    pub fn hint(mut self, value: i32, text: &str) -> Self {
        self.bars.entry(value).and_modify(|bar| bar.hint = Some(escape(text)));
        self
    }

    /// Labels a value on the axis.
    pub fn tick(mut self, value: i32, text: &str) -> Self {
        if self.values.contains(&value) {
            self.labels += &label_below(self.across(value.into()), &escape(text));
        }
        self
    }

    /// Draws a dashed line at a value, with words above it.
    pub fn marker(mut self, value: f64, text: &str) -> Self {
        let across = self.across(value);
        let side = match across {
            0.0..0.2 => " start",
            0.2..0.8 => "",
            0.8..=1.0 => " end",
            _ => return self,
        };
        let (x, text) = (hundredths(across), escape(text));
        self.labels += &format!(
            "<line class=\"marker\" x1=\"{x}%\" x2=\"{x}%\" y1=\"-4\" y2=\"100%\"/>\
             <text class=\"strong{side}\" x=\"{x}%\" y=\"-9\">{text}</text>"
        );
        self
    }

    /// Adds words under the axis: at its left for a warm tone, its right for a cool one, and
    /// otherwise in the middle.
    pub fn legend(mut self, text: &str, tone: Tone) -> Self {
        let place = match tone {
            Tone::Warm => r#"class="strong start warm""#,
            Tone::Cool => r#"class="strong end cool" x="100%""#,
            Tone::Plain => r#"x="50%""#,
        };
        self.labels += &format!(r#"<text {place} y="100%" dy="34">{}</text>"#, escape(text));
        self
    }

    fn place(&self, value: i32) -> usize {
        value.abs_diff(*self.values.start()) as usize
    }

    fn width(&self) -> usize {
        self.place(*self.values.end()).saturating_add(1)
    }

    fn across(&self, value: f64) -> f64 {
        (value - f64::from(*self.values.start()) + 0.5) / self.width() as f64
    }

    /// One path for each colour keeps a page of hundreds of charts small.
    fn shapes(&self, top: f64) -> String {
        let (mut paths, mut hints) = (BTreeMap::<_, String>::new(), String::new());
        for (&value, bar) in &self.bars {
            let place = self.place(value);
            *paths.entry((bar.tone, bar.is_stressed)).or_default() +=
                &upright(place, bar.chance / top);
            if let Some(hint) = &bar.hint {
                hints += &format!(r#"<path d="M{place}.5 0v100"><title>{hint}</title></path>"#);
            }
        }
        let paths = paths.into_iter().map(|((tone, is_stressed), path)| {
            let strength = if is_stressed { "" } else { " soft" };
            format!(r#"<path class="bars {}{strength}" d="{path}"/>"#, tone.class())
        });
        paths.chain([format!(r#"<g class="hints">{hints}</g>"#)]).collect()
    }
}

impl From<Histogram> for Block {
    fn from(chart: Histogram) -> Self {
        let top = chart.bars.values().map(|bar| bar.chance).fold(0.01, f64::max) * 1.04;
        let step = GRID_STEPS.into_iter().find(|&step| top * 100.0 < f64::from(5 * step));
        let percents = (0..).step_by(step.unwrap_or(50) as usize);
        let lines = percents.take_while(|&percent| f64::from(percent) <= top * 100.0);
        let line = |percent: u32| {
            let down = 1.0 - f64::from(percent) / 100.0 / top;
            let label = label_beside(down, &format!("{percent}%"));
            format!(r#"<line x2="100%" y1="{0}%" y2="{0}%"/>{label}"#, hundredths(down))
        };
        Self(format!(
            r#"<div class="chart histogram"><svg role="img" aria-label="{}">{}{}{}</svg></div>"#,
            chart.description,
            lines.map(line).collect::<String>(),
            stretched(chart.width(), 100, &chart.shapes(top)),
            chart.labels
        ))
    }
}
