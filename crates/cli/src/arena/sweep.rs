//! What many worlds say of a scenario. Field names are those of `--json`.

use serde::Serialize;
use worldfan_arena::{Arena, Scenario};
use worldfan_core::{Model, Summary};
use worldfan_nfl::{Chance, Distribution, Means, Provenance, means};
use worldfan_replay::TickModel;

const TABLE: &str = "outcomes";
const DECLARED: &str = "the arena declares this column";

#[derive(Debug, Serialize)]
pub(crate) struct SweepReport {
    #[serde(flatten)]
    pub(crate) provenance: Provenance<()>,
    pub(crate) scenario: &'static str,
    simulation_version: u32,
    pub(crate) ticks: u32,
    pub(crate) ticks_per_second: u32,
    /// The player never died.
    pub(crate) survived: Chance,
    survived_standard_error: Option<f64>,
    survival_seconds: f64,
    kills: f64,
    pub(crate) distributions: Distributions,
    pub(crate) means: Means,
}

#[derive(Debug, Serialize)]
pub(crate) struct Distributions {
    pub(crate) survival_ticks: Distribution,
    pub(crate) first_life_kills: Distribution,
    pub(crate) kills: Distribution,
}

impl SweepReport {
    pub(crate) fn new(scenario: Scenario, seed: u64, summary: &Summary) -> Self {
        let [survival_ticks, first_life_kills, kills] =
            ["survival_ticks", "first_life_kills", "kills"].map(|column| {
                let histogram = summary.histogram(TABLE, 0, column).expect(DECLARED);
                Distribution::new(summary.mean(TABLE, 0, column).expect(DECLARED), histogram)
            });
        let survivors = summary.sum(TABLE, 0, "survived").expect(DECLARED);
        let survived = Chance { hits: survivors.unsigned_abs(), worlds: summary.worlds() };
        Self {
            provenance: Provenance::new(seed, summary.worlds(), summary.digest(), ()),
            scenario: scenario.name(),
            simulation_version: Arena::SIMULATION_VERSION,
            ticks: Arena::new(scenario).ticks(),
            ticks_per_second: Arena::TICKS_PER_SECOND,
            survived,
            survived_standard_error: survived.standard_error(),
            survival_seconds: survival_ticks.mean / f64::from(Arena::TICKS_PER_SECOND),
            kills: kills.mean,
            distributions: Distributions { survival_ticks, first_life_kills, kills },
            means: means(summary, TABLE, 0),
        }
    }
}
