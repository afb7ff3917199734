//! The forecasts' scores.

use std::ops::RangeInclusive;

use worldfan_fit::statistics::Mean;

use crate::report::{GameForecast, LAST_TUNED_SEASON, Mark, Plot, Row, Table, Unit, span};
use crate::statistics::{outcome, tenths};

pub(super) const ELO_FILE: &str = "nfl_elo_2012_2021.csv";

/// One real game. A chance is the home team's, with a tie as half a win.
pub(super) struct Case {
    pub(super) season: u16,
    /// The margin and total.
    pub(super) result: [i32; 2],
    pub(super) lines: Option<[f64; 2]>,
    /// Without the game's lines.
    pub(super) ours: GameForecast,
    pub(super) ours_with_lines: Option<f64>,
    pub(super) market: Option<f64>,
    pub(super) elo: Option<f64>,
}

/// A Brier score depends on the games, so this target is for just these seasons.
const TARGET: (RangeInclusive<u16>, f64) = (2023..=2025, 0.2160);
const ELO_SEASONS: RangeInclusive<u16> = 2018..=2021;
const WITH_LINES_TOLERANCE: f64 = 0.002;
const BRIER: Unit = Unit::Number(4);

/// Someone's chance for the home team, if they gave one.
type Forecaster = fn(&Case) -> Option<f64>;
const OURS: Forecaster = |case| Some(chance(&case.ours));
const MARKET: Forecaster = |case| case.market;

pub(super) fn all(cases: &[Case], worlds: u64) -> Vec<Table> {
    let others = [elo, with_lines, errors, calibration].map(|table| table(cases));
    let tables = [without_lines(cases, worlds)].into_iter().chain(others);
    tables.filter(|table| !table.rows.is_empty()).collect()
}

/// The games of some seasons, under a name.
struct Period<'a> {
    label: String,
    cases: &'a [Case],
}

impl<'a> Period<'a> {
    /// `cases` are in the order of time.
    fn of(cases: &'a [Case], seasons: RangeInclusive<u16>, name: &str) -> Option<Self> {
        let cases = &cases[..cases.partition_point(|case| case.season <= *seasons.end())];
        let cases = &cases[cases.partition_point(|case| case.season < *seasons.start())..];
        let label = span(&Vec::from_iter(cases.iter().map(|case| case.season))) + name;
        (!cases.is_empty()).then_some(Self { label, cases })
    }

    /// The tuned seasons, the others, and all together if there are both.
    fn standard(cases: &'a [Case]) -> Vec<Self> {
        let tuned = Self::of(cases, 0..=LAST_TUNED_SEASON, ", tuned");
        let untuned = Self::of(cases, LAST_TUNED_SEASON + 1..=u16::MAX, ", untuned");
        let all =
            Self::of(cases, 0..=u16::MAX, "").filter(|_| tuned.is_some() && untuned.is_some());
        [tuned, untuned, all].into_iter().flatten().collect()
    }

    /// Both Brier scores on the games that both forecast, or else ours alone.
    fn compare(&self, ours: Forecaster, rival: Forecaster) -> Option<Row> {
        let forecast = || self.cases.iter().filter(|case| ours(case).is_some());
        let has_rival = forecast().any(|case| rival(case).is_some());
        let cases = Vec::from_iter(forecast().filter(|case| !has_rival || rival(case).is_some()));
        let brier = |forecaster: Forecaster| {
            mean_square(
                cases.iter().filter_map(|case| Some(forecaster(case)? - outcome(case.result[0]))),
            )
        };
        Some(Row::new(&self.label, brier(ours)?, BRIER).beside(brier(rival)).cases(cases.len()))
    }
}

fn mean_square(errors: impl Iterator<Item = f64>) -> Option<f64> {
    let mean: Mean = errors.map(|error| (error * error, 1.0)).collect();
    (mean.weight > 0.0).then(|| mean.get())
}

fn without_lines(cases: &[Case], worlds: u64) -> Table {
    let target_label = span(&Vec::from_iter(TARGET.0)) + ", untuned";
    let rows = Period::standard(cases).into_iter().filter_map(|period| {
        let row = period.compare(OURS, MARKET)?;
        Some(if period.label == target_label { row.at_most(TARGET.1) } else { row })
    });
    let seasons = cases.chunk_by(|left, right| left.season == right.season).filter_map(|cases| {
        let row = Period { label: cases[0].season.to_string(), cases }.compare(OURS, MARKET)?;
        Some((f64::from(cases[0].season), row))
    });
    let seasons: Vec<_> = seasons.collect();
    let market = seasons.iter().filter_map(|(x, row)| Some((*x, row.reference?)));
    let plot = Plot::new("Season", "Brier score").with("Market", Mark::Line, market).with(
        "Ours",
        Mark::Line,
        seasons.iter().map(|(x, row)| (*x, row.ours)),
    );
    let method = format!(
        "Brier scores, where lower is better, with playoffs included and a tie as half a win. Each \
         week is played in {worlds} worlds by a league that knows only what came before its first \
         kickoff; the league-wide tables are those of the season's first week. Constants were \
         settled on the seasons to {LAST_TUNED_SEASON}. The market is the closing moneylines, \
         scaled to add up to one."
    );
    let table = Table::new("forecasts", "Forecasts without the game's lines", method, rows);
    let mut table = table.against("Market");
    if seasons.len() > 1 {
        table.rows.extend(seasons.into_iter().map(|(_, row)| row));
        table = table.plot(plot);
    }
    table
}

fn elo(cases: &[Case]) -> Table {
    let row = Period::of(cases, ELO_SEASONS, "").and_then(|it| it.compare(OURS, |case| case.elo));
    let row = row.map(|row| match row.reference {
        Some(elo) => row.at_most(elo),
        None => Row { label: format!("{}; their forecasts are absent", row.label), ..row },
    });
    let method = format!(
        "The same forecasts, beside FiveThirtyEight's quarterback Elo (CC BY 4.0), from {ELO_FILE} \
         in the reference folder."
    );
    Table::new("elo", "Against FiveThirtyEight", method, row).against("Elo")
}

fn with_lines(cases: &[Case]) -> Table {
    let rows = Period::standard(cases).into_iter().filter_map(|period| {
        let row = period.compare(|case| case.ours_with_lines, MARKET)?;
        Some(match row.reference {
            Some(market) => row.near(market, WITH_LINES_TOLERANCE),
            None => row,
        })
    });
    let method =
        "Brier scores of the same games and leagues, played at the closing spread and total.";
    Table::new("with-lines", "Forecasts with the game's lines", method, rows).against("Market")
}

fn errors(cases: &[Case]) -> Table {
    let row = |period: &Period, figure: usize| {
        let lined = || period.cases.iter().filter_map(|case| Some((case, case.lines?[figure])));
        let miss = |case: &Case, expected: f64| expected - f64::from(case.result[figure]);
        let ours = mean_square(lined().map(|(case, _)| {
            let (home, away) = (case.ours.home_points, case.ours.away_points);
            miss(case, [home - away, home + away][figure])
        }))?;
        let lines = mean_square(lined().map(|(case, line)| miss(case, line)))?;
        let label = format!("{}, {}", ["Margin", "Total"][figure], period.label);
        let row = Row::new(label, ours.sqrt(), Unit::Number(2));
        Some(row.beside(lines.sqrt()).cases(lined().count()))
    };
    let periods = Period::standard(cases);
    let rows = [0, 1].map(|figure| periods.iter().filter_map(move |period| row(period, figure)));
    let method = "The root mean square error, in points, of the means of the forecasts without \
                  lines, and of the closing lines.";
    Table::new("errors", "Margins and totals", method, rows.into_iter().flatten()).against("Lines")
}

fn calibration(cases: &[Case]) -> Table {
    let tenths = tenths(cases.iter().map(|case| (chance(&case.ours), outcome(case.result[0]))));
    let rows = tenths.iter().map(|(tenth, [said, seen])| {
        Row::new(format!("{}-{}%", 10 * tenth, 10 * tenth + 10), said.get(), Unit::Percent(1))
            .beside(seen.get())
            .cases(said.weight as usize)
    });
    let points = tenths.iter().map(|(_, [said, seen])| (100.0 * said.get(), 100.0 * seen.get()));
    let plot = Plot::calibration("Forecast chance of a home win, %", "Home wins, %");
    let method = "All the forecasts without lines, by the chance given to the home team.";
    Table::new("calibration", "Calibration of the forecasts", method, rows).plot(plot.with(
        "Ours",
        Mark::Dots,
        points,
    ))
}

pub(super) fn chance(forecast: &GameForecast) -> f64 {
    forecast.home_win + forecast.tie / 2.0
}
