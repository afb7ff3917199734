//! Prices and points follow from the list of statistics, also in a run that lacks some of it.

use std::path::PathBuf;

use worldfan_analysis::fantasy::{Lineup, Pool, Projection, Scoring};
use worldfan_analysis::price::Pricer;
use worldfan_analysis::{FootballRun, OpenError};
use worldfan_core::{Layout, LayoutError, Model, Recorder, Table, WorldSeed};
use worldfan_league::Formula;
use worldfan_run::Runner;

const ROSTER: &str = "player_id,player_name,team,position\na,Al Away,KC,WR\nb,Bo Home,BUF,WR\n";

/// Football of a release that stored only catches, of which everyone has two.
struct OldFootball;

impl Model for OldFootball {
    const NAME: &'static str = "football";
    const SIMULATION_VERSION: u32 = 1;
    type Context = ();
    type Event = ();

    fn matchup(&self) -> &str {
        "2026_01_KC_BUF"
    }

    fn layout(&self) -> Result<Layout, LayoutError> {
        let games = Table::new("games", 1).label("away_team", ["KC"]).label("home_team", ["BUF"]);
        let sides = |name| Table::new(name, 2).label("team", ["KC", "BUF"]).integer("receptions");
        let players = sides("players").label("player_id", ["a", "b"]);
        Layout::new(
            "game_id",
            [games.integer("away_score").integer("home_score"), sides("teams"), players],
        )
    }

    fn new_context(&self) {}

    fn reset(&self, (): &mut (), _: WorldSeed) {}

    fn step<R: Recorder<()> + ?Sized>(&self, (): &mut (), _: &mut R) {}

    fn is_finished(&self, (): &()) -> bool {
        true
    }

    fn outcome(&self, (): &(), values: &mut [i32]) {
        values.fill(2);
    }
}

/// `inputs` is JSON.
pub(crate) fn old_run(inputs: &str) -> (FootballRun, PathBuf) {
    let runner =
        Runner::new().worlds(3).inputs(inputs.parse().unwrap()).attach("roster.csv", ROSTER);
    FootballRun::temporary(|folder| {
        runner.output(folder).run(&[OldFootball])?;
        Ok::<_, OpenError>(folder.into())
    })
    .unwrap()
}

fn scoring(table: &str, name: &str) -> Option<Scoring> {
    format!("version = 1\n[{table}]\n{name} = 1").parse().ok()
}

#[test]
fn a_temporary_run_leaves_no_folder() {
    let (run, folder) = old_run("{}");
    assert!(folder.exists());
    drop(run);
    assert!(!folder.exists());
}

#[test]
fn a_run_that_lacks_a_column_says_so_and_answers_the_rest() {
    let (run, _) = old_run("{}");
    let pricer = Pricer::new(&run).unwrap();
    let legs = pricer.legs("Al Away 2+ catches", None).unwrap();
    assert_eq!(pricer.price(&[&legs]).unwrap()[0].joint.hits, 3);
    let refusal = pricer.legs("Al Away 2+ targets", None).unwrap_err();
    assert_eq!(refusal.cause(), "the run does not store targets for players");
    assert!(
        pricer.statistics().contains(&"receptions") && !pricer.statistics().contains(&"targets")
    );

    let (pool, lineups) = (Pool::new(&run).unwrap(), [Lineup::new().with(0)]);
    let project = |name| Projection::new(&pool, &scoring("players", name).unwrap(), &lineups).run();
    assert_eq!(project("receptions").unwrap().distributions()[0].mean(), 2.0);
    let refusal = project("targets").unwrap_err();
    assert!(refusal.is_bad_input() && refusal.to_string().contains("counts targets, which"));
}

/// A phrase that another statistic has taken would price the wrong one.
#[test]
fn every_statistic_is_priced_and_scored_under_its_names() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../fixtures/runs/v1-game");
    let run = FootballRun::open(folder).unwrap();
    let pricer = Pricer::new(&run).unwrap();
    for Formula { name, phrases, .. } in Formula::all() {
        for phrase in phrases.iter().chain([name]) {
            match pricer.legs(&format!("KC: {phrase} >= 1"), None) {
                Ok(legs) => assert_eq!(legs[0].to_string(), format!("KC: {name} >= 1")),
                // The sample is older than any column that is added from now on.
                Err(error) => assert!(error.cause().contains("does not store"), "{error}"),
            }
        }
    }
    for formula in Formula::all() {
        let is_scored = scoring("players", formula.name).is_some();
        assert_eq!(is_scored, formula.is_of_players && formula.is_sum(), "{}", formula.name);
    }
}
