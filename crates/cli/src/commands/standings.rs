//! `worldfan standings`.

use worldfan_nfl::standings::{StandingsReport, StandingsRequest};

use crate::error::Error;
use crate::options::{ScheduleOption, SeasonOption, Seed};
use crate::terminal;
use crate::{Answer, Caller};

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
    pub(super) fn run(&self) -> Result<(), Error> {
        let report = self.rank(&Caller::new(|_| ()))?;
        terminal::warn(&report.notices);
        terminal::write_with(|stdout| report.write_csv(stdout))
    }

    pub(super) fn answer(&self, caller: &Caller) -> Result<Answer, Error> {
        let (report, mut csv) = (self.rank(caller)?, Vec::new());
        report.write_csv(&mut csv).map_err(Error::failure)?;
        let fields = serde_json::json!({ "seed": self.seed.seed });
        Ok(Answer::new("standings", &fields, &report.notices).table("standings", csv))
    }

    fn rank(&self, caller: &Caller) -> Result<StandingsReport, Error> {
        let schedule = self.schedule.get(caller).expect("it is required");
        Ok(StandingsRequest { schedule, season: self.season.season, seed: self.seed.seed }.run()?)
    }
}
