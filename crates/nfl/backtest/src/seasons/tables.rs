//! The season forecasts' scores.

use std::ops::RangeInclusive;

use super::outlook::Outlook;
use crate::report::{LAST_TUNED_SEASON, Mark, Plot, Row, Table, Unit, span};
use crate::statistics::{mean, recalibration, tenths};

/// Each season is forecast from before these.
pub(super) const WEEKS: [u8; 4] = [1, 6, 10, 14];

/// One team's season, as it went and as it was forecast from one week.
pub(super) struct Case {
    pub(super) season: u16,
    pub(super) week: u8,
    pub(super) half_wins: usize,
    pub(super) made_playoffs: bool,
    pub(super) ours: Outlook,
    pub(super) elo: Outlook,
}

/// One season is 32 teams, which is too few to judge, so the targets are for just these together.
const TARGET_SEASONS: RangeInclusive<u16> = 2018..=2025;

type Forecaster = fn(&Case) -> &Outlook;
const OURS: Forecaster = |case| &case.ours;
const ELO: Forecaster = |case| &case.elo;

/// Some of the cases, under a name.
struct Group<'a> {
    label: String,
    cases: Vec<&'a Case>,
    has_targets: bool,
}

pub(super) fn all(cases: &[Case], worlds: u64) -> [Table; 3] {
    let groups = groups(cases);
    let rows = |figure: fn(&[&Case], Forecaster) -> f64, unit, target: fn(Row) -> Row| {
        groups.iter().map(move |Group { label, cases, has_targets }| {
            let row = Row::new(label, figure(cases, OURS), unit);
            let row = row.beside(figure(cases, ELO)).cases(cases.len());
            if *has_targets { target(row) } else { row }
        })
    };
    let beats_elo = |row: Row| row.reference.into_iter().fold(row, Row::at_most);
    let brier_method = format!(
        "Brier scores of each team's chance of the playoffs, from before weeks 1, 6, 10 and 14, in \
         {worlds} worlds without lines. Elo plays as many worlds by the same tiebreaks. It has a K \
         of 20 with a margin multiplier and 48 points for home, loses a third each year, and is \
         updated within each world; its margins have a deviation of 13 about a point for every 25."
    );
    let wins_method = "How often the central 80% of the same forecasts held a team's real wins. \
        Wins are whole, so the interval's ends are randomised, and this is the mean over that draw.";
    let slope_method = "The slope of a logistic regression of making the playoffs on the log odds \
        that were given. Below 1, the odds were too sure.";
    let odds = rows(brier, Unit::Number(4), beats_elo);
    let wins = rows(coverage, Unit::Percent(1), |row| row.between(0.74, 0.86));
    let slopes = rows(slope, Unit::Number(2), |row| row.between(0.8, 1.2));
    [
        Table::new("playoff-odds", "Playoff odds", brier_method, odds),
        Table::new("season-wins", "Wins within the 80% interval", wins_method, wins),
        Table::new("playoff-calibration", "Calibration of the playoff odds", slope_method, slopes)
            .plot(calibration(cases)),
    ]
    .map(|table| table.against("Elo"))
}

/// The tuned seasons, the others, all together if there are both, and each week.
fn groups(cases: &[Case]) -> Vec<Group<'_>> {
    let period = |seasons: RangeInclusive<u16>, name: &str| {
        let cases = Vec::from_iter(cases.iter().filter(|case| seasons.contains(&case.season)));
        let label = span(&Vec::from_iter(cases.iter().map(|case| case.season))) + name;
        Group { has_targets: label == span(&Vec::from_iter(TARGET_SEASONS)), label, cases }
    };
    let mut groups = vec![
        period(0..=LAST_TUNED_SEASON, ", tuned"),
        period(LAST_TUNED_SEASON + 1..=u16::MAX, ", untuned"),
    ];
    if groups.iter().all(|group| !group.cases.is_empty()) {
        groups.push(period(0..=u16::MAX, ""));
    }
    groups.extend(WEEKS.map(|week| Group {
        label: format!("Before week {week}"),
        cases: cases.iter().filter(|case| case.week == week).collect(),
        has_targets: false,
    }));
    groups.retain(|group| !group.cases.is_empty());
    groups
}

fn brier(cases: &[&Case], forecaster: Forecaster) -> f64 {
    mean(cases, |case| {
        let error = forecaster(case).playoff_chance() - f64::from(case.made_playoffs);
        error * error
    })
}

fn coverage(cases: &[&Case], forecaster: Forecaster) -> f64 {
    mean(cases, |case| forecaster(case).coverage(case.half_wins))
}

fn slope(cases: &[&Case], forecaster: Forecaster) -> f64 {
    let at =
        recalibration(cases.iter().map(|case| (forecaster(case).log_odds(), case.made_playoffs)));
    at(1.0) - at(0.0)
}

fn calibration(cases: &[Case]) -> Plot {
    let points = |forecaster: Forecaster| {
        let chances =
            cases.iter().map(|it| (forecaster(it).playoff_chance(), it.made_playoffs.into()));
        let tenths = tenths(chances).into_iter();
        tenths.map(|(_, [said, seen])| (100.0 * said.get(), 100.0 * seen.get()))
    };
    Plot::calibration("Forecast chance of the playoffs, %", "Made the playoffs, %")
        .with("Ours", Mark::Dots, points(OURS))
        .with("Elo", Mark::Dots, points(ELO))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Of ten teams given each chance, out of 10,000 worlds, one or nine make the playoffs.
    fn cases(seasons: RangeInclusive<u16>, ours: [u64; 2], elo: [u64; 2]) -> Vec<Case> {
        let outlook = |playoffs| Outlook { half_wins: vec![10_000], playoffs };
        let teams = seasons.flat_map(|season| (0..20).map(move |team| (season, team)));
        let case = |(season, team): (u16, usize)| Case {
            season,
            week: 1,
            half_wins: 0,
            made_playoffs: team > 10 || team == 0,
            ours: outlook(ours[team / 10]),
            elo: outlook(elo[team / 10]),
        };
        teams.map(case).collect()
    }

    fn judged(cases: &[Case]) -> Vec<(String, bool)> {
        let rows = all(cases, 10_000).into_iter().flat_map(|table| table.rows);
        rows.filter_map(|row| Some((row.unit.write(row.ours), row.passes?))).collect()
    }

    #[test]
    fn true_odds_pass_and_odds_that_are_too_sure_miss() {
        // Odds of 81 to 1 have twice the logarithm of 9 to 1.
        let (right, sure) = ([1000, 9000], [122, 9878]);
        let verdicts = |rows: [(&str, bool); 3]| rows.map(|(ours, passes)| (ours.into(), passes));
        let passing = verdicts([("0.0900", true), ("80.0%", true), ("1.00", true)]);
        assert_eq!(judged(&cases(TARGET_SEASONS, right, sure)), passing);
        let missing = verdicts([("0.0977", false), ("80.0%", true), ("0.50", false)]);
        assert_eq!(judged(&cases(TARGET_SEASONS, sure, right)), missing);
        assert_eq!(judged(&cases(2025..=2025, sure, right)), []);
    }
}
