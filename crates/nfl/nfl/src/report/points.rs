//! The margin and the total. Each point has its own bar, since any wider bin hides the spikes.

use std::ops::RangeInclusive;

use worldfan_analysis::outlook::Counts;
use worldfan_report::document::{Block, Cell, Histogram, Table, Tone};

use super::game::Game;
use super::words::{self, SIDE_TONES, chance, chance_cell};
use crate::estimates::Chance;
use crate::words::{decimal, percent};

const KEY_NUMBERS: [i32; 4] = [3, 7, 10, 14];
const BANDS: [(&str, RangeInclusive<i32>); 2] = [("1–8", 1..=8), ("17+", 17..=i32::MAX)];
/// No chart goes further, whatever the worlds hold.
const POINTS_MAX: i32 = 600;
/// Other totals, by their distance from the line or the median.
const LADDER: [f64; 5] = [-7.0, -3.0, 0.0, 3.0, 7.0];

/// Whether each bar gives its figure to a pointer, which makes a chart six times as large.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Hints {
    Given,
    Withheld,
}

pub(super) fn margin(game: &Game, hints: Hints) -> Block {
    let (margin, [away, home]) = (&game.outlook.margin, game.teams);
    let line = game.inputs.spread_line;
    let values = extent(margin, line.into_iter().chain([-7.0, 7.0]));
    let [low, high] = [5, 95].map(|it| words::margin(game.teams, margin.percentile(it)));
    let summary = most_worlds(&low, &high);
    let mut chart =
        Histogram::new(&format!("The chance of each margin. {summary}"), values.clone())
            .legend(&format!("← {away} by"), Tone::Warm)
            .legend(&format!("{home} by →"), Tone::Cool);
    for (value, hits) in margin.iter() {
        let tone = [Tone::Warm, Tone::Plain, Tone::Cool][(value.signum() + 1) as usize];
        chart =
            bar(chart, value, game.chance(hits), tone, hints.of(words::margin(game.teams, value)));
    }
    chart = KEY_NUMBERS.iter().fold(chart, |chart, &key| chart.stress(key).stress(-key));
    let step = tick_step(&values, 7);
    let is_tick = |value: i32| value != 0 && (value % step == 0 || value.abs() == 3 && step == 7);
    for value in values.clone().filter(|&value| is_tick(value)) {
        chart = chart.tick(value, &value.abs().to_string());
    }
    if let Some(line) = line {
        chart = chart.marker(line, &format!("Line: {}", words::spread(game.teams, line)));
    }
    let sides = [format!("{away} covers"), format!("{home} covers")];
    let verdict = line.map(|line| against(margin, line, sides.each_ref().map(String::as_str)));
    let blocks = [Block::text(&summary), chart.into(), key_numbers(game).into()];
    let notes = verdict.into_iter().chain(beyond(margin, &values)).collect::<Vec<_>>().join(" ");
    Block::card("Margin of victory", blocks.into_iter().chain([Block::note(&notes)]))
}

pub(super) fn total(game: &Game, hints: Hints) -> Block {
    let (total, line) = (&game.outlook.total, game.inputs.total_line);
    let median = f64::from(total.percentile(50));
    let values = extent(total, line.into_iter().chain([(median - 7.0).max(2.0), median + 7.0]));
    let [low, high] = [5, 95].map(|it| total.percentile(it).to_string());
    let summary = most_worlds(&low, &high);
    let mut chart = Histogram::new(&format!("The chance of each total. {summary}"), values.clone())
        .legend(&format!("Points by both teams; mean {}", decimal(total.mean(), 1)), Tone::Plain);
    let mut likeliest = Vec::from_iter(total.iter());
    for &(value, hits) in &likeliest {
        chart =
            bar(chart, value, game.chance(hits), Tone::Plain, hints.of(format!("{value} points")));
    }
    likeliest.sort_by_key(|&(_, hits)| std::cmp::Reverse(hits));
    likeliest.truncate(KEY_NUMBERS.len());
    chart = likeliest.iter().fold(chart, |chart, &(value, _)| chart.stress(value));
    let step = tick_step(&values, if values.end() - values.start() < 40 { 5 } else { 10 });
    for value in values.clone().filter(|value| value % step == 0) {
        chart = chart.tick(value, &value.to_string());
    }
    if let Some(line) = line {
        chart = chart.marker(line, &format!("Line: {line}"));
    }
    let likeliest: Vec<_> = likeliest.iter().map(|(value, _)| value.to_string()).collect();
    let likeliest = format!("Likeliest: {}.", likeliest.join(", "));
    let verdict = line.map(|line| against(total, line, ["under", "over"]));
    let notes = verdict.into_iter().chain([likeliest]).chain(beyond(total, &values));
    let ladder = ladder(total, line.unwrap_or(median + 0.5));
    let notes = Block::note(&notes.collect::<Vec<_>>().join(" "));
    Block::card("Total points", [Block::text(&summary), chart.into(), ladder.into(), notes])
}

/// From the 5th and 95th percentiles.
fn most_worlds(low: &str, high: &str) -> String {
    if low == high {
        format!("Nine worlds in ten, or more: {low}.")
    } else {
        format!("Nine worlds in ten: from {low} to {high}.")
    }
}

impl Hints {
    fn of(self, name: String) -> Option<String> {
        (self == Self::Given).then_some(name)
    }
}

fn bar(
    chart: Histogram,
    value: i32,
    chance: Chance,
    tone: Tone,
    name: Option<String>,
) -> Histogram {
    let chart = chart.bar(value, chance.probability(), tone);
    name.iter()
        .fold(chart, |chart, name| chart.hint(value, &format!("{name}: {}", percent(chance))))
}

/// All but the thinnest tails, and the values that must show, with a little room at each end.
fn extent(counts: &Counts, shown: impl Iterator<Item = f64>) -> RangeInclusive<i32> {
    let values = shown.map(|value| value as i32).chain([1, 99].map(|it| counts.percentile(it)));
    let values = values.map(|value| value.clamp(-POINTS_MAX, POINTS_MAX));
    let (low, high) =
        values.fold((POINTS_MAX, -POINTS_MAX), |(low, high), it| (low.min(it), high.max(it)));
    low - 2..=high + 2
}

/// The least multiple of `unit` whose labels stay apart on a phone.
fn tick_step(values: &RangeInclusive<i32>, unit: i32) -> i32 {
    unit * (1 + (values.end() - values.start()) / (14 * unit))
}

fn beyond(counts: &Counts, values: &RangeInclusive<i32>) -> Option<String> {
    let outside = chance(counts, |value| !values.contains(&value));
    (outside.hits > 0).then(|| format!("Beyond the chart: {}.", percent(outside)))
}

/// `sides` name what is below the line and what is above it.
fn against(counts: &Counts, line: f64, [below, above]: [&str; 2]) -> String {
    let [under, push, over] = split(counts, line).map(percent);
    let push = if line.fract() == 0.0 { format!(", push {push}") } else { String::new() };
    format!("At the line: {below} {under}, {above} {over}{push}.")
}

/// The chances of being below a line, on it and above it.
fn split(counts: &Counts, line: f64) -> [Chance; 3] {
    [f64::lt, f64::eq, f64::gt].map(|is| chance(counts, |value| is(&value.into(), &line)))
}

fn key_numbers(game: &Game) -> Table {
    let exact = KEY_NUMBERS.map(|points| (points.to_string(), points..=points));
    let bands = BANDS.map(|(name, points)| (name.to_owned(), points));
    let columns: Vec<_> = exact.into_iter().chain(bands).collect();
    let headings = ["Win by"].into_iter().chain(columns.iter().map(|(name, _)| name.as_str()));
    let mut table = Table::new("Key numbers", headings.map(Cell::text)).even();
    for ((team, tone), sign) in game.teams.iter().zip(SIDE_TONES).zip([-1, 1]) {
        let cells = columns.iter().map(|(_, by)| {
            chance_cell(chance(&game.outlook.margin, |it| by.contains(&it.saturating_mul(sign))))
        });
        table = table.row([Cell::text(team.code()).keyed(tone)].into_iter().chain(cells));
    }
    table
}

fn ladder(total: &Counts, middle: f64) -> Table {
    let lines = LADDER.map(|step| middle + step).into_iter().filter(|&line| line > 0.0);
    // A sum of floats may not be the decimal that it should be.
    let lines: Vec<f64> = lines.map(|line| (line * 100.0).round() / 100.0).collect();
    let headings = ["Total".into()].into_iter().chain(lines.iter().map(f64::to_string));
    let table = Table::new("Other totals", headings.map(Cell::text)).even();
    [("Over", 2), ("Under", 0)].into_iter().fold(table, |table, (name, side)| {
        let cells = lines.iter().map(|&line| chance_cell(split(total, line)[side]));
        table.row([Cell::text(name)].into_iter().chain(cells))
    })
}
