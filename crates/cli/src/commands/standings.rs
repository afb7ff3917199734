//! `worldfan standings`.

use worldfan_nfl::standings::StandingsRequest;

use crate::error::Error;
use crate::options::{ScheduleOption, SeasonOption, Seed};
use crate::terminal;

const EXAMPLES: &str = "\
Examples:
  worldfan standings --schedule games.csv --season 2025
  worldfan standings --schedule simulated-games.csv.gz > standings.csv";
const SCHEDULE_HELP: &str =
    "nflverse's games.csv, nflseedR's simulated games, or - for standard input";

/// Rank finished games into divisions, seeds and draft order, as CSV in nflseedR's columns
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("schedule", |schedule| schedule.required(true).help(SCHEDULE_HELP)))]
#[command(mut_arg("season", |season| season.help("Only this season, from 2002 on [default: all]")))]
#[command(mut_arg("seed", |seed| seed.help("The seed of any coin tosses")))]
pub(crate) struct Standings {
    #[command(flatten)]
    schedule: ScheduleOption,

    #[command(flatten)]
    season: SeasonOption,

    #[command(flatten)]
    seed: Seed,
}

impl Standings {
    pub(super) fn run(self) -> Result<(), Error> {
        let schedule = self.schedule.schedule.expect("it is required");
        let report =
            StandingsRequest { schedule, season: self.season.season, seed: self.seed.seed }
                .run()?;
        terminal::warn(&report.notices);
        terminal::write_with(|stdout| report.write_csv(stdout))
    }
}
