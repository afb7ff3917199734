//! Whether games played at a spread and a total average that spread and total.

use worldfan_football::Team;

use super::trial::{Trial, at_lines, game_mean};
use super::{Mark, Plot, Report, Row, Table, Unit};
use crate::FitError;
use crate::walk::in_parallel;

const SPREADS: [f64; 7] = [-23.0, -13.5, -3.0, 0.0, 7.0, 17.5, 23.0];
const TOTALS: [f64; 5] = [27.0, 36.5, 45.0, 54.5, 65.0];
const TOLERANCE: f64 = 0.25;
/// A mean's standard error has to be a small part of the tolerance.
const WORLDS_FACTOR: u64 = 25;
/// About the standard deviation of a margin or a total.
const POINTS_DEVIATION: f64 = 13.0;

/// One pair of lines, and how far the mean margin and total were from them.
struct Cell {
    lines: [f64; 2],
    errors: [f64; 2],
}

pub(super) fn score(trial: &Trial, report: &mut Report) -> Result<(), FitError> {
    let grid = TOTALS.iter().flat_map(|&total| SPREADS.map(|spread| [spread, total]));
    let grid: Vec<_> = grid.enumerate().collect();
    let worlds = trial.worlds.saturating_mul(WORLDS_FACTOR);
    let cells = in_parallel(&grid, |&(index, lines)| Ok(play(trial, index, lines, worlds)))?;

    for Cell { lines: [spread, total], .. } in cells.iter().filter(|it| it.errors[0].is_infinite())
    {
        report.notices.push(format!("lines: the league refuses a spread of {spread} at {total}"));
    }
    let names = ["Margin", "Total"].into_iter().enumerate();
    let rows = names.flat_map(|(figure, name)| {
        cells.chunks(SPREADS.len()).map(move |cells| {
            let worst = cells.iter().map(|cell| cell.errors[figure].abs()).fold(0.0, f64::max);
            let label = format!("{name}, at a total of {}", cells[0].lines[1]);
            Row::new(label, worst, Unit::Number(2)).at_most(TOLERANCE)
        })
    });
    let method = format!(
        "The furthest that a mean is from its line, in points, over home spreads of {}. Each pair \
         of lines is played by another pair of teams of {}, in {worlds} worlds, so a mean has a \
         standard error of about {:.2}.",
        SPREADS.map(|spread| spread.to_string()).join(", "),
        trial.league_in_words(),
        POINTS_DEVIATION / (worlds as f64).sqrt(),
    );
    let errors = |figure: usize| cells.iter().map(move |cell| (cell.lines[0], cell.errors[figure]));
    let plot = Plot::new("Spread, as the home team's margin", "Mean less line, in points")
        .with("Margin", Mark::Dots, errors(0))
        .with("Total", Mark::Dots, errors(1));
    report.tables.push(Table::new("lines", "Matching a line", method, rows).plot(plot));
    Ok(())
}

fn play(trial: &Trial, index: usize, lines: [f64; 2], worlds: u64) -> Cell {
    let teams: Vec<Team> = Team::all().collect();
    // Teams' styles must not move the means, so every team has a turn.
    let [away, home] = [index, index + 1 + index / Team::COUNT].map(|it| teams[it % Team::COUNT]);
    let builder = at_lines(trial.league.matchup(away, home), Some(lines[0]), Some(lines[1]));
    // A line that is refused is missed by any margin.
    let Ok(matchup) = builder.build() else { return Cell { lines, errors: [f64::INFINITY; 2] } };
    let summary = trial.play(&matchup, worlds, |_, _| {});
    let [margin, total] = ["margin", "total"].map(|column| game_mean(&summary, column));
    Cell { lines, errors: [margin - lines[0], total - lines[1]] }
}
