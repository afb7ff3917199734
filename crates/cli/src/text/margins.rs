//! The margin's histogram. Each point has its own column, since any wider bin hides the spikes.

use worldfan_nfl::Forecast;
use worldfan_nfl::words::percent;
use worldfan_report::document::Table;

/// The widest margin that is drawn.
const REACH: i32 = 35;
const HEIGHT: u64 = 8;
const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const TICKS: [i32; 9] = [0, 3, 7, 10, 14, 17, 21, 28, REACH];
const KEY_NUMBERS: [i32; 6] = [1, 3, 6, 7, 10, 14];
const ONE_SCORE: i32 = 8;
const SCALE_WIDTH: usize = 7;

pub(super) fn histogram(forecast: &Forecast) -> String {
    let margin = &forecast.distributions.margin;
    let bars: Vec<_> = (-REACH..=REACH).map(|bar| margin.chance(|value| value == bar)).collect();
    let tallest = *bars.iter().max_by_key(|bar| bar.hits).expect("the range is not empty");
    let eighths = |hits: u64| (hits * HEIGHT * 8).div_ceil(tallest.hits.max(1));

    let mut lines = vec!["Margin of victory".to_owned()];
    for row in (0..HEIGHT).rev() {
        let cell = |hits| EIGHTHS[eighths(hits).saturating_sub(row * 8).min(8) as usize];
        let cells: String = bars.iter().map(|bar| cell(bar.hits)).collect();
        let scale = if row == HEIGHT - 1 { percent(tallest) + " ┐" } else { "│".into() };
        lines.push(format!("{scale:>SCALE_WIDTH$}{cells}"));
    }
    let tick = |margin: i32| if TICKS.contains(&margin.abs()) { '┬' } else { '─' };
    lines.push(format!("{:>SCALE_WIDTH$}{}", '└', (-REACH..=REACH).map(tick).collect::<String>()));
    lines.push(tick_labels());
    let away = format!("← {} by", forecast.game.away_team);
    let width = SCALE_WIDTH + REACH as usize - 2;
    lines.push(format!("{away:>width$}     {} by →", forecast.game.home_team));
    lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
}

/// The digit nearest the middle stands under its tick, so that the two halves mirror each other.
fn tick_labels() -> String {
    let mut line = String::new();
    for margin in (-REACH..=REACH).filter(|margin| TICKS.contains(&margin.abs())) {
        let label = margin.abs().to_string();
        let overhang = if margin < 0 { label.len() - 1 } else { 0 };
        let start = SCALE_WIDTH + (margin + REACH) as usize - overhang;
        line = format!("{line:<start$}{label}");
    }
    line
}

pub(super) fn key_numbers(forecast: &Forecast) -> String {
    let exact = KEY_NUMBERS.map(|points| (points.to_string(), points..=points));
    let bands = [
        (format!("1-{ONE_SCORE}"), 1..=ONE_SCORE),
        (format!("{}+", REACH + 1), REACH + 1..=i32::MAX),
    ];
    let columns: Vec<_> = exact.into_iter().chain(bands).collect();
    let names = columns.iter().map(|(name, _)| name.as_str());
    let mut table = Table::headed(["Wins by"].into_iter().chain(names));
    for (team, sign) in [(forecast.game.away_team, -1), (forecast.game.home_team, 1)] {
        let margin = &forecast.distributions.margin;
        let chances = columns.iter().map(|(_, by)| margin.chance(|it| by.contains(&(it * sign))));
        table.push(team, chances.map(percent));
    }
    table.to_string()
}
