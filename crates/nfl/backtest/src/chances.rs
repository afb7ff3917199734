//! Whether fourth downs are converted, and field goals made, as often as real ones.

use worldfan_fit::statistics::Mean;
use worldfan_football::{EventKind, Matchup};
use worldfan_league::field::KICK_EXTRA_YARDS;

use crate::BacktestError;
use crate::downs::{Down, real_downs, simulate_downs};
use crate::report::{Mark, Plot, Report, Row, Table, Unit, span};
use crate::trial::{LinedGame, Trial, lined};
use crate::walk::{Step, in_parallel};

/// Kickers get better by the year and a league's tables are at its newest season's level, so
/// older seasons are no measure of one league.
const SEASONS: u16 = 3;
/// The least that is allowed either way; two standard errors are, if they are more.
const TOLERANCE: f64 = 0.03;

/// A kind of attempt, in bands of distance.
struct Attempt {
    /// The table's name and title with one league, and then when walked.
    names: [(&'static str, &'static str); 2],
    /// What counts, in words.
    counted: &'static str,
    axes: [&'static str; 2],
    /// The least distance in each band.
    bands: &'static [i32],
    /// A down's distance and whether it succeeded, if it was such an attempt.
    read: fn(&Down) -> Option<(i32, bool)>,
}

const ATTEMPTS: [Attempt; 2] = [
    Attempt {
        names: [
            ("fourth-downs", "Fourth downs converted"),
            ("walked-fourth-downs", "Fourth downs converted, walking forward"),
        ],
        counted: "Runs and passes on fourth down",
        axes: ["Yards to go", "Converted, %"],
        bands: &[1, 2, 3, 4, 6, 8, 11],
        read: |down| {
            (down.down == 4 && matches!(down.kind, EventKind::Run | EventKind::Pass))
                .then_some((down.distance, down.converts))
        },
    },
    Attempt {
        names: [
            ("field-goals", "Field goals made"),
            ("walked-field-goals", "Field goals made, walking forward"),
        ],
        counted: "Field-goal attempts, blocked ones included,",
        axes: ["Length of the kick, in yards", "Made, %"],
        bands: &[18, 30, 35, 40, 45, 50, 55, 60],
        read: |down| {
            let length = down.yards_to_goal + i32::from(KICK_EXTRA_YARDS);
            (down.kind == EventKind::FieldGoal).then_some((length, down.scores()))
        },
    },
];

/// The attempts in one band.
#[derive(Clone, Copy, Default)]
struct Band {
    success: Mean,
    distance: Mean,
}

/// The bands of each of [`ATTEMPTS`].
struct Tally([Vec<Band>; 2]);

/// With one league.
pub(crate) fn score(trial: &Trial, report: &mut Report) -> Result<(), BacktestError> {
    let games = trial.lined_games();
    let newest = games.last().map_or(0, |it| it.game.season);
    let games = Vec::from_iter(games.iter().filter(|it| newest - it.game.season < SEASONS));
    let tallies = in_parallel(&games, |it| Ok(simulate(trial, &it.matchup)))?;
    add_tables(report, false, &trial.league_in_words(), &games, &Tally::sum(&tallies));
    Ok(())
}

/// With each season's first league of the walk.
pub(crate) fn score_walked(trial: &Trial, report: &mut Report) -> Result<(), BacktestError> {
    let is_walked = |it: &&LinedGame| report.seasons.contains(&it.game.season);
    let games = Vec::from_iter(trial.lined_games().iter().filter(is_walked));
    let score_season = |Step { league, .. }: Step| {
        let season = Vec::from_iter(games.iter().filter(|it| it.game.season == league.season()));
        let tallies = in_parallel(&season, |it| {
            // A line that one league reaches may be just beyond another.
            let matchup = lined(league, it.game).build();
            Ok(matchup.map_or_else(|_| Tally::new(), |matchup| simulate(trial, &matchup)))
        })?;
        Ok(Tally::sum(&tallies))
    };
    let seasons = trial.walk.each_week(|(_, week)| week == 1, score_season)?;
    let league = "a league that knows only earlier seasons";
    add_tables(report, true, league, &games, &Tally::sum(&seasons));
    Ok(())
}

fn simulate(trial: &Trial, matchup: &Matchup) -> Tally {
    let mut tally = Tally::new();
    simulate_downs(trial, matchup, trial.pooled_worlds(), &mut |downs| tally.add(downs));
    tally
}

fn add_tables(
    report: &mut Report,
    is_walked: bool,
    league: &str,
    games: &[&LinedGame],
    ours: &Tally,
) {
    if games.is_empty() {
        report.notices.push("chances: no regular-season game has plays and closing lines".into());
        return;
    }
    let mut real = Tally::new();
    games.iter().for_each(|it| real.add(&real_downs(it.plays)));
    let seasons = span(&Vec::from_iter(games.iter().map(|it| it.game.season)));
    for ((attempt, ours), real) in ATTEMPTS.iter().zip(&ours.0).zip(&real.0) {
        let method = format!(
            "{} in the regular seasons of {seasons}, and in those games as {league} plays them at \
             their closing lines. The target is the real share, give or take 3 points or two of \
             its standard errors, whichever is more.",
            attempt.counted,
        );
        let (name, title) = attempt.names[usize::from(is_walked)];
        let table = Table::new(name, title, method, attempt.rows(ours, real));
        report.tables.push(if is_walked { table.plot(attempt.plot(ours, real)) } else { table });
    }
}

impl Attempt {
    fn rows(&self, ours: &[Band], real: &[Band]) -> Vec<Row> {
        let seen = (0..self.bands.len()).filter(|&band| real[band].success.weight > 0.0);
        let rows = seen.map(|band| {
            let (share, attempts) = (real[band].success.get(), real[band].success.weight);
            let error = (share * (1.0 - share) / attempts).sqrt();
            Row::new(self.label(band), ours[band].success.get(), Unit::Percent(1))
                .cases(attempts as usize)
                .near(share, TOLERANCE.max(2.0 * error))
        });
        rows.collect()
    }

    fn plot(&self, ours: &[Band], real: &[Band]) -> Plot {
        let points = |bands: &[Band]| {
            let seen = bands.iter().filter(|band| band.success.weight > 0.0);
            Vec::from_iter(seen.map(|band| (band.distance.get(), 100.0 * band.success.get())))
        };
        let plot = Plot::new(self.axes[0], self.axes[1]);
        plot.with("Real", Mark::Dots, points(real)).with("Simulated", Mark::Line, points(ours))
    }

    fn label(&self, band: usize) -> String {
        match (self.bands[band], self.bands.get(band + 1).map(|next| next - 1)) {
            (1, Some(1)) => "1 yard".into(),
            (least, Some(most)) if least == most => format!("{least} yards"),
            (least, Some(most)) => format!("{least}-{most} yards"),
            (least, None) => format!("{least} yards or more"),
        }
    }
}

impl Tally {
    fn new() -> Self {
        Self(ATTEMPTS.map(|attempt| vec![Band::default(); attempt.bands.len()]))
    }

    fn add(&mut self, downs: &[Down]) {
        for (attempt, bands) in ATTEMPTS.iter().zip(&mut self.0) {
            for (distance, succeeds) in downs.iter().filter_map(attempt.read) {
                let band = &mut bands[attempt.bands[1..].partition_point(|&it| it <= distance)];
                band.success.add(succeeds, 1.0);
                band.distance.add(distance, 1.0);
            }
        }
    }

    fn sum(tallies: &[Self]) -> Self {
        let mut sum = Self::new();
        for tally in tallies {
            for (band, more) in sum.0.iter_mut().flatten().zip(tally.0.iter().flatten()) {
                band.success.add(more.success.get(), more.success.weight);
                band.distance.add(more.distance.get(), more.distance.weight);
            }
        }
        sum
    }
}
