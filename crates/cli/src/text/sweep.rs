//! A scenario of the horde game over many worlds.

use worldfan_nfl::PERCENTILES;
use worldfan_nfl::words::{NONE, decimal, error, grouped, percent, percent_error};
use worldfan_report::document::Table;

use super::provenance::footer;
use crate::arena::sweep::SweepReport;

const MEANS: [(&str, &str); 6] = [
    ("Deaths", "deaths"),
    ("Damage taken", "damage_taken"),
    ("Spawns", "spawns"),
    ("Peak enemies", "enemies_peak"),
    ("Explosions", "explosions"),
    ("Pickups", "pickups"),
];

pub(crate) fn sweep(report: &SweepReport) -> String {
    let SweepReport { scenario, ticks, ticks_per_second, survived, .. } = *report;
    let heading = format!(
        "Arena, {scenario}: {} ticks ({} s) a world.\nThe player never dies in {} of worlds \
         (s.e. {}).",
        grouped(ticks.into()),
        ticks / ticks_per_second,
        percent(survived),
        percent_error(survived.standard_error()),
    );
    let mut means = Table::headed([""].into_iter().chain(MEANS.map(|(name, _)| name)));
    means.push("Mean", MEANS.map(|(_, column)| decimal(report.means[column], 1)));
    [heading, spreads(report), means.to_string(), footer(&report.provenance)].join("\n\n")
}

fn spreads(report: &SweepReport) -> String {
    let names = ["", "Mean", "± s.e.", "SD"].map(String::from);
    let percentiles = PERCENTILES.map(|percent| format!("{percent:>3}th"));
    let mut table = Table::headed(names.into_iter().chain(percentiles));
    let all = &report.distributions;
    for (name, spread, unit, places) in [
        ("Survival, seconds", &all.survival_ticks, f64::from(report.ticks_per_second), 1),
        ("Kills, first life", &all.first_life_kills, 1.0, 0),
        ("Kills, all lives", &all.kills, 1.0, 0),
    ] {
        let moments = [
            decimal(spread.mean / unit, 2),
            error(spread.standard_error.map(|error| error / unit)),
            spread.sd.map_or(NONE.into(), |sd| decimal(sd / unit, 1)),
        ];
        let percentile = |&value| decimal(f64::from(value) / unit, places);
        table.push(name, moments.into_iter().chain(spread.percentiles.values().map(percentile)));
    }
    table.to_string()
}
