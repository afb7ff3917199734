//! Whether final scores fall as real ones do, when every game is played at its closing lines.

use std::collections::BTreeMap;

use worldfan_fit::statistics::Mean;
use worldfan_nflverse::Game;

use crate::BacktestError;
use crate::report::{Mark, Plot, Report, Row, Table, Unit, span};
use crate::trial::{LinedGame, Trial, game_histogram, game_mean, lines, result};
use crate::walk::in_parallel;

/// The widest margin that is plotted.
const PLOTTED_MARGIN_MAX: i32 = 28;

/// Games added up, each with a weight of one however many worlds it has.
#[derive(Default)]
struct Scores {
    games: f64,
    /// By the winner's margin.
    margins: BTreeMap<i32, f64>,
    overtimes: f64,
    /// The margin less the spread, and the total less its line.
    misses: [Mean; 2],
    squared_misses: [Mean; 2],
}

pub(crate) fn score(trial: &Trial, report: &mut Report) -> Result<(), BacktestError> {
    let games = trial.lined_games();
    if games.is_empty() {
        report.notices.push("scores: no regular-season game has plays and closing lines".into());
        return Ok(());
    }
    let plays = trial.walk.archive.plays().chunk_by(|left, right| left.game_id == right.game_id);
    let left_out = plays.filter(|game| !game[0].is_playoff).count().saturating_sub(games.len());
    if left_out > 0 {
        let cause = "have no result, or no closing lines that the league can match";
        report.notices.push(format!("scores: {left_out} of the games with plays {cause}"));
    }
    let (mut ours, mut real) = (Scores::default(), Scores::default());
    in_parallel(games, |game| Ok(simulate(trial, game)))?.iter().for_each(|it| ours.add(it));
    for LinedGame { game, plays, .. } in games {
        let outcomes = result(game).map(|points| vec![(points, 1.0)]);
        real.add(&Scores::of_game(game, outcomes, plays.iter().any(|it| it.qtr > 4).into()));
    }

    let method = format!(
        "The {} regular-season games of {}, each at its closing lines and under its season's \
         rules, in {} worlds. The first season has no earlier plays to fit to, so one league plays \
         them all: {}. It has been fitted to plays of these games.",
        games.len(),
        span(&Vec::from_iter(games.iter().map(|it| it.game.season))),
        trial.pooled_worlds(),
        trial.league_in_words(),
    );
    let plot = Plot::new("Winning margin, in points", "Games, %")
        .with("Real", Mark::Bars, real.percent_by_margin())
        .with("Simulated", Mark::Dots, ours.percent_by_margin());
    report.tables.push(Table::new("scores", "Final scores", method, rows(&ours, &real)).plot(plot));
    Ok(())
}

fn rows(ours: &Scores, real: &Scores) -> Vec<Row> {
    let row = |label: &str, unit, figure: &dyn Fn(&Scores) -> f64| {
        Row::new(label, figure(ours), unit).beside(figure(real))
    };
    let (percent, points) = (Unit::Percent(1), Unit::Number(2));
    let exactly = |margin| {
        row(&format!("Margin of exactly {margin}"), percent, &|it| it.share(margin, margin))
    };
    let mut rows = vec![
        exactly(3).between(0.130, 0.159),
        exactly(7).between(0.074, 0.096),
        row("Margin of 8 or less", percent, &|it| it.share(0, 8)).between(0.51, 0.55),
        row("Overtime", percent, &|it| it.overtimes / it.games).between(0.045, 0.065),
        row("Tie", Unit::Percent(2), &|it| it.share(0, 0)).between(0.0015, 0.0065),
        row("SD of margin about the spread", points, &|it| it.deviation(0)).between(12.2, 13.2),
        row("SD of total about the line", points, &|it| it.deviation(1)).between(12.6, 13.8),
    ];
    rows.extend([1, 2, 4, 6, 10, 14].map(exactly));
    rows.push(row("Margin of 21 or more", percent, &|it| it.share(21, i32::MAX)));
    rows
}

fn simulate(trial: &Trial, LinedGame { game, matchup, .. }: &LinedGame) -> Scores {
    let summary = trial.play(matchup, trial.pooled_worlds(), &mut |_, _| {});
    let shares = |column| {
        let counts = game_histogram(&summary, column).counts().filter(|(_, count)| *count > 0);
        counts.map(|(points, count)| (points, count as f64 / summary.worlds() as f64)).collect()
    };
    Scores::of_game(game, ["margin", "total"].map(shares), game_mean(&summary, "overtime"))
}

impl Scores {
    /// `outcomes` has each margin with its chance, and then each total.
    fn of_game(game: &Game, outcomes: [Vec<(i32, f64)>; 2], overtimes: f64) -> Self {
        let mut scores = Self { games: 1.0, overtimes, ..Self::default() };
        for &(margin, chance) in &outcomes[0] {
            *scores.margins.entry(margin.abs()).or_default() += chance;
        }
        for (index, line) in lines(game).into_iter().flatten().enumerate() {
            for &(points, chance) in &outcomes[index] {
                let miss = f64::from(points) - line;
                scores.misses[index].add(miss, chance);
                scores.squared_misses[index].add(miss * miss, chance);
            }
        }
        scores
    }

    fn add(&mut self, other: &Self) {
        self.games += other.games;
        self.overtimes += other.overtimes;
        for (&margin, games) in &other.margins {
            *self.margins.entry(margin).or_default() += games;
        }
        for index in 0..2 {
            self.misses[index].add(other.misses[index].get(), other.games);
            self.squared_misses[index].add(other.squared_misses[index].get(), other.games);
        }
    }

    fn share(&self, least: i32, most: i32) -> f64 {
        self.margins.range(least..=most).fold(0.0, |sum, (_, games)| sum + games) / self.games
    }

    fn deviation(&self, index: usize) -> f64 {
        let mean = self.misses[index].get();
        (self.squared_misses[index].get() - mean * mean).sqrt()
    }

    fn percent_by_margin(&self) -> impl Iterator<Item = (f64, f64)> {
        (0..=PLOTTED_MARGIN_MAX).map(|margin| (margin.into(), 100.0 * self.share(margin, margin)))
    }
}
