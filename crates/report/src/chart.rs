//! A chart of a few series on two linear axes, as SVG.

use std::fmt::Write;

use crate::markup::escape;

/// How every chart starts.
const OPENING: &str = r#"<svg class="worldfan-chart" "#;
const WIDTH: f64 = 640.0;
const HEIGHT: f64 = 360.0;
const LEFT: f64 = 64.0;
const RIGHT: f64 = WIDTH - 24.0;
const TOP: f64 = 60.0;
const BOTTOM: f64 = HEIGHT - 48.0;
/// The first is for what the others are compared with.
const COLOURS: [&str; 4] = ["#9aa5b1", "#c2410c", "#1d4ed8", "#15803d"];
/// Beyond this a number is no figure of a report, and an axis could overflow.
const MAGNITUDE_MAX: f64 = 1e15;

/// Bars, dots and lines, with a title and a legend.
///
/// ```
/// use worldfan_report::Chart;
///
/// let chart = Chart::new("A die", "Face", "Throws")
///     .bars("Fair", (1..=6).map(|face| (f64::from(face), 10.0)))
///     .dots("Ours", [(1.0, 12.0), (2.0, 9.0), (6.0, 8.0)]);
/// assert!(worldfan_report::is_chart(chart.to_svg().as_bytes()));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Chart {
    title: String,
    labels: [String; 2],
    series: Vec<Series>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mark {
    Bars,
    Dots,
    Line,
}

#[derive(Clone, Debug)]
struct Series {
    name: String,
    mark: Mark,
    points: Vec<(f64, f64)>,
}

/// Whether a file that starts with these bytes is a [`Chart`].
pub fn is_chart(start: &[u8]) -> bool {
    start.starts_with(OPENING.as_bytes())
}

impl Chart {
    /// A chart with no series. Points that are not finite are left out of those that are added.
    pub fn new(title: &str, x_label: &str, y_label: &str) -> Self {
        Self { title: escape(title), labels: [x_label, y_label].map(escape), series: Vec::new() }
    }

    /// Adds bars from zero.
    pub fn bars(self, name: &str, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        self.with(name, Mark::Bars, points)
    }

    /// Adds dots.
    pub fn dots(self, name: &str, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        self.with(name, Mark::Dots, points)
    }

    /// Adds a line through the points, in their order.
    pub fn line(self, name: &str, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        self.with(name, Mark::Line, points)
    }

    fn with(
        mut self,
        name: &str,
        mark: Mark,
        points: impl IntoIterator<Item = (f64, f64)>,
    ) -> Self {
        let points = points.into_iter().filter(|(x, y)| x.abs() + y.abs() < MAGNITUDE_MAX);
        self.series.push(Series { name: escape(name), mark, points: points.collect() });
        self
    }

    /// The whole file. It has a white ground, so that it can be read on a dark page.
    pub fn to_svg(&self) -> String {
        let points = || self.series.iter().flat_map(|series| &series.points);
        let has_bars = self.series.iter().any(|series| series.mark == Mark::Bars);
        let x = Axis::around(points().map(|point| point.0), [LEFT, RIGHT], false);
        let y = Axis::around(points().map(|point| point.1), [BOTTOM, TOP], has_bars);
        let mut elements = self.frame(&x, &y);
        let mut legend_x = LEFT;
        for (series, colour) in self.series.iter().zip(COLOURS.iter().cycle()) {
            elements.push(format!(r#"<g fill="{colour}">{}</g>"#, series.draw(&x, &y, colour)));
            elements.push(format!(
                r#"<circle cx="{}" cy="42" r="5" fill="{colour}"/><text x="{}" y="46">{}</text>"#,
                legend_x + 5.0,
                legend_x + 15.0,
                series.name
            ));
            legend_x += 36.0 + 7.0 * series.name.chars().count() as f64;
        }
        format!(
            "{OPENING}xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{HEIGHT}\" \
             viewBox=\"0 0 {WIDTH} {HEIGHT}\" font-family=\"sans-serif\" font-size=\"12\" \
             fill=\"#1f2933\">\n{}\n</svg>\n",
            elements.join("\n")
        )
    }

    /// The ground, the title, the grid and the axes' words.
    fn frame(&self, x: &Axis, y: &Axis) -> Vec<String> {
        let (title, [x_label, y_label]) = (&self.title, &self.labels);
        let (middle_x, middle_y) = ((LEFT + RIGHT) / 2.0, (TOP + BOTTOM) / 2.0);
        let centred = r#"text-anchor="middle""#;
        let mut elements = vec![
            format!(r#"<title>{title}</title><rect width="100%" height="100%" fill="white"/>"#),
            format!(r#"<text x="{LEFT}" y="24" font-size="15" font-weight="bold">{title}</text>"#),
            format!(r#"<text x="{middle_x}" y="{}" {centred}>{x_label}</text>"#, HEIGHT - 10.0),
            format!(
                r#"<text transform="translate(16 {middle_y}) rotate(-90)" {centred}>{y_label}</text>"#
            ),
        ];
        elements.extend(y.ticks().map(|(place, text)| {
            let line = format!(r##"<path d="M{LEFT} {place:.1}H{RIGHT}" stroke="#e4e7eb"/>"##);
            let (left, level) = (LEFT - 8.0, place + 4.0);
            format!(r#"{line}<text x="{left}" y="{level:.1}" text-anchor="end">{text}</text>"#)
        }));
        elements.extend(x.ticks().map(|(place, text)| {
            let mark = format!(r##"<path d="M{place:.1} {BOTTOM}v5" stroke="#9aa5b1"/>"##);
            format!(r#"{mark}<text x="{place:.1}" y="{}" {centred}>{text}</text>"#, BOTTOM + 18.0)
        }));
        elements
    }
}

impl Series {
    fn draw(&self, x: &Axis, y: &Axis, colour: &str) -> String {
        let width = (0.7 * (RIGHT - LEFT) / self.points.len() as f64).min(18.0);
        let mut shapes = String::new();
        for (across, up) in self.points.iter().map(|point| (x.place(point.0), y.place(point.1))) {
            let (left, zero) = (across - width / 2.0, y.place(0.0));
            let written = match self.mark {
                Mark::Bars => write!(
                    shapes,
                    r#"<path d="M{left:.1} {zero:.1}V{up:.1}h{width:.1}V{zero:.1}z"/>"#
                ),
                Mark::Dots => write!(shapes, r#"<circle cx="{across:.1}" cy="{up:.1}" r="4"/>"#),
                Mark::Line => write!(shapes, "{across:.1},{up:.1} "),
            };
            written.expect("a string takes any text");
        }
        match self.mark {
            Mark::Line => {
                format!(
                    r#"<polyline points="{shapes}" fill="none" stroke="{colour}" stroke-width="2"/>"#
                )
            }
            _ => shapes,
        }
    }
}

/// A range of values, laid between two pixels.
struct Axis {
    low: f64,
    high: f64,
    /// Between ticks: one, two or five times a power of ten.
    step: f64,
    pixels: [f64; 2],
}

impl Axis {
    fn around(values: impl Iterator<Item = f64>, pixels: [f64; 2], has_zero: bool) -> Self {
        let ends = values.chain(has_zero.then_some(0.0)).map(|value| (value, value));
        let (low, high) = ends.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((0.0, 1.0));
        let least = 1e-9 * (1.0 + high.abs());
        let length = if high - low > least { high - low } else { 1.0 + high.abs() };
        let power = 10f64.powf((length / 7.0).log10().floor());
        let steps = [1.0, 2.0, 5.0].map(|factor| factor * power);
        let step = steps.into_iter().find(|step| length / step <= 7.0).unwrap_or(10.0 * power);
        let room = 0.04 * length;
        let low = if has_zero && low == 0.0 { low } else { low - room };
        Self { low, high: high + room, step, pixels }
    }

    fn place(&self, value: f64) -> f64 {
        let [start, end] = self.pixels;
        start + (end - start) * (value - self.low) / (self.high - self.low)
    }

    /// Each tick's pixel and text.
    fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        let decimals = (-self.step.log10() - 1e-9).ceil().max(0.0) as usize;
        let ticks = (self.low / self.step).ceil() as i64..=(self.high / self.step).floor() as i64;
        let values = ticks.map(|tick| tick as f64 * self.step);
        values.map(move |value| (self.place(value), format!("{value:.decimals$}")))
    }
}
