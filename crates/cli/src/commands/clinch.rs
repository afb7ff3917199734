//! `worldfan clinch`.

use worldfan_nfl::clinch::{ClinchReport, ClinchRequest};
use worldfan_nfl::{Team, team};

use crate::error::Error;
use crate::options::{ScheduleOption, SeasonOption, Threads};
use crate::progress::with_bar;
use crate::terminal::{self, Output};
use crate::{Answer, Caller};
use crate::{numbers, text};

const EXAMPLES: &str = "\
Examples:
  worldfan clinch --schedule games.csv
  worldfan clinch --schedule games.csv --season 2024 --through-week 16 --team DEN
  worldfan clinch --schedule games.csv --csv > clinch.csv
  worldfan clinch --schedule games.csv --team DET --endings | worldfan standings --schedule -";
const SCHEDULE_HELP: &str = "nflverse's games.csv, or - for standard input";

/// Prove who has clinched and who is eliminated, with the coming week's scenarios
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("schedule", |schedule| schedule.required(true).help(SCHEDULE_HELP)))]
#[command(mut_arg("season", |season| season.help("From 2002 on [default: the schedule's last]")))]
pub(crate) struct Clinch {
    #[command(flatten)]
    schedule: ScheduleOption,

    #[command(flatten)]
    season: SeasonOption,

    /// Keep the results to this week, and take later games as unplayed
    #[arg(long, value_name = "N", value_parser = numbers::week, allow_negative_numbers = true)]
    through_week: Option<u8>,

    /// Only this team, with every one of its scenarios
    #[arg(long, value_name = "TEAM", value_parser = team)]
    team: Option<Team>,

    /// Leave out a game that will not be played; may be repeated
    #[arg(long, value_name = "GAME_ID")]
    cancel: Vec<String>,

    /// Print a row of CSV for each team and goal
    #[arg(long, conflicts_with = "json")]
    csv: bool,

    /// Print the two endings of each open goal, as CSV that `standings` reads
    #[arg(long, conflicts_with_all = ["json", "csv"])]
    endings: bool,

    #[command(flatten)]
    threads: Threads,

    #[command(flatten)]
    output: Output,
}

impl Clinch {
    pub(super) fn run(&self) -> Result<(), Error> {
        let report = with_bar(|caller| self.prove(caller))?;
        terminal::warn(&report.notices);
        match (self.csv, self.endings) {
            (true, _) => terminal::write(&report.csv()),
            (_, true) => terminal::write(&report.endings_csv()),
            _ => self.output.print(&report, |report| text::clinch(report, self.team.is_some())),
        }
    }

    pub(super) fn answer(&self, caller: &Caller) -> Result<Answer, Error> {
        let report = self.prove(caller)?;
        let answer = Answer::new("clinch", &report, &report.notices).table("claims", report.csv());
        Ok(if self.endings {
            answer.table("endings", report.endings_csv())
        } else {
            answer.text(text::clinch(&report, self.team.is_some()))
        })
    }

    fn prove(&self, caller: &Caller) -> Result<ClinchReport, Error> {
        let request = ClinchRequest {
            schedule: self.schedule.get(caller).expect("it is required"),
            season: self.season.season,
            through_week: self.through_week,
            team: self.team,
            cancel: self.cancel.clone(),
            skips_scenarios: self.endings,
        };
        Ok(caller.control(self.threads.get(), |control| request.run(control))?)
    }
}
