//! `worldfan ratings`.

use worldfan_nfl::Sources;
use worldfan_nfl::ratings::RatingsReport;

use crate::error::Error;
use crate::options::{LeagueOption, ScheduleOption};
use crate::terminal::{self, Output};
use crate::text;
use crate::{Answer, Caller};

const EXAMPLES: &str = "\
Examples:
  worldfan ratings
  worldfan ratings --schedule games.csv
  worldfan ratings --league 2024-7.league --json";

/// Print each team's rating and style, with their uncertainty
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Ratings {
    #[command(flatten)]
    league: LeagueOption,

    #[command(flatten)]
    schedule: ScheduleOption,

    #[command(flatten)]
    output: Output,
}

impl Ratings {
    pub(super) fn run(&self) -> Result<(), Error> {
        let report = self.rate(&Caller::new(|_| ()))?;
        terminal::warn(&report.notices);
        self.output.print(&report, text::ratings)
    }

    pub(super) fn answer(&self, caller: &Caller) -> Result<Answer, Error> {
        self.rate(caller)
            .map(|it| Answer::new("ratings", &it, &it.notices).text(text::ratings(&it)))
    }

    fn rate(&self, caller: &Caller) -> Result<RatingsReport, Error> {
        let (league, schedule) = (self.league.get(caller), self.schedule.get(caller));
        Ok(RatingsReport::of(&Sources { league, schedule, ..Sources::default() })?)
    }
}
