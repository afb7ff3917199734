//! `worldfan slate`.

use worldfan_nfl::merge::Merged;
use worldfan_nfl::slate::SlateRequest;

use super::forecast::Forecast;
use crate::error::Error;
use crate::options::{FootballOptions, PeriodsOption, SeasonOption, ViewOptions, WeekOption};
use crate::progress::with_bar;
use crate::{Answer, Caller};

const EXAMPLES: &str = "\
Examples:
  worldfan slate --season 2026 --week 1
  worldfan slate --schedule games.csv --season 2025 --lines
  worldfan slate --season 2026 --week 1 --props props.csv --out week-1
  worldfan slate --season 2026 --worlds 1000 --json
  worldfan slate --schedule games.csv --season 2024 --week 7 --league 2024-7.league";

/// Forecast every game of a week or a season, each from what was known before its week
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("season", |season| season.required(true).help("The season, whose rules apply")))]
pub(crate) struct Slate {
    #[command(flatten)]
    season: SeasonOption,

    #[command(flatten)]
    week: WeekOption,

    #[command(flatten)]
    periods: PeriodsOption,

    #[command(flatten)]
    views: ViewOptions,

    #[command(flatten)]
    options: FootballOptions,
}

impl Slate {
    pub(super) fn run(&self) -> Result<(), Error> {
        with_bar(|caller| self.play(caller))?.print(&self.options.run.output, None)
    }

    pub(super) fn answer(&self, caller: &Caller) -> Result<Answer, Error> {
        self.play(caller).map(Forecast::answer)
    }

    fn play(&self, caller: &Caller) -> Result<Forecast, Error> {
        let (season, week) = (self.season.season.expect("it is required"), self.week.week);
        let (sources, sampling, storage) = self.options.get(caller)?;
        let (storage, (props, projections)) =
            (self.periods.add_to(storage), self.views.get(caller));
        let request = SlateRequest { season, week, props, projections, sources, sampling, storage };
        let threads = self.options.run.sampling.threads.get();
        Forecast::new(caller.control(threads, |control| request.run(control)), Merged::Slate)
    }
}
