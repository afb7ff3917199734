//! Whether games played at a spread and a total cover them as often as the prices imply.

use worldfan_fit::statistics::Mean;
use worldfan_league::BettingLine;

use crate::BacktestError;
use crate::report::{Mark, Plot, Report, Row, Table, Unit};
use crate::trial::{LinedGame, Trial, game_histogram};
use crate::walk::in_parallel;

const GAMES: usize = 24;
const TOLERANCE: f64 = 0.005;
/// A chance's standard error has to be a small part of the tolerance.
const WORLDS_FACTOR: u64 = 50;

/// One line, in points, and how far the worlds' chance was from its prices'.
type Miss = (f64, f64);

pub(crate) fn score(trial: &Trial, report: &mut Report) -> Result<(), BacktestError> {
    let games = trial.lined_games();
    let Some(season) = games.last().map(|it| it.game.season) else {
        report.notices.push("lines: no regular-season game has plays and closing lines".into());
        return Ok(());
    };
    let games = &games[games.partition_point(|it| it.game.season < season)..];
    let games: Vec<_> = games.iter().step_by(games.len().div_ceil(GAMES)).collect();
    let worlds = trial.worlds.saturating_mul(WORLDS_FACTOR);
    let misses = in_parallel(&games, |game| Ok(play(trial, game, worlds)))?;

    let error = 0.5 / (worlds as f64).sqrt();
    let rows = ["Cover", "Over"].into_iter().enumerate().flat_map(|(figure, name)| {
        let misses = || misses.iter().map(move |both| both[figure].1);
        let typical = misses().map(|miss| (miss * miss, 1.0)).collect::<Mean>().get().sqrt();
        let furthest = misses().map(f64::abs).fold(0.0, f64::max);
        let row = |what, figure| Row::new(format!("{name}: {what}"), figure, Unit::Percent(2));
        [
            row("root mean square", typical).at_most(TOLERANCE / 2.0 + error),
            row("furthest", furthest).at_most(TOLERANCE + 2.0 * error),
        ]
    });
    let method = format!(
        "How far the chances of the home team's cover and of the over, pushes aside, are from those \
         that the closing prices imply. {} games from all through {season} are played by {}, in \
         {worlds} worlds. A chance has a standard error of {:.2}%, which the targets allow for.",
        games.len(),
        trial.league_in_words(),
        100.0 * error,
    );
    let dots =
        |figure: usize| misses.iter().map(move |both| (both[figure].0, 100.0 * both[figure].1));
    let plot = Plot::new("Line, in points", "Our chance less the book's, %")
        .with("Cover", Mark::Dots, dots(0))
        .with("Over", Mark::Dots, dots(1));
    report.tables.push(Table::new("lines", "Matching a line", method, rows).plot(plot));
    Ok(())
}

fn play(trial: &Trial, LinedGame { game, matchup, .. }: &LinedGame, worlds: u64) -> [Miss; 2] {
    let summary = trial.play(matchup, worlds, &mut |_, _| {});
    [("margin", game.spread()), ("total", game.total())].map(|(column, line)| {
        let (hundredths, chance) = line
            .and_then(|line| Some((line.hundredths(), line.chance()?)))
            .expect("the game was matched to both lines");
        let counts = game_histogram(&summary, column);
        let above = counts.count_where(|points| 100 * points > hundredths) as f64;
        let below = counts.count_where(|points| 100 * points < hundredths) as f64;
        let implied = f64::from(chance) / f64::from(BettingLine::CHANCE_UNIT);
        (f64::from(hundredths) / 100.0, above / (above + below) - implied)
    })
}
