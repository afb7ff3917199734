//! `worldfan backtest`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use worldfan_nfl::backtest::{BacktestFolder, BacktestRequest, plain};

use crate::error::Error;
use crate::numbers;
use crate::options::{LeagueOption, SamplingOptions};
use crate::progress::while_spinning;
use crate::terminal::{self, Output};

const EXAMPLES: &str = "\
Examples:
  worldfan backtest --data nflverse --seasons 2018-2025 --out backtest
  worldfan backtest --data nflverse --seasons 2025 --only forecasts --worlds 2000
  worldfan backtest --data nflverse --only props --props props_2025.csv
  worldfan backtest --data nflverse --only scores,volumes --league today.league";
const WORLDS_HELP: &str =
    "Worlds of each forecast game; most other parts use a tenth [default: 10000]";
const LEAGUE_HELP: &str = "The league for the parts that do not walk forward [default: bundled]";

/// Score the model against real seasons, week by week
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("league", |league| league.help(LEAGUE_HELP)))]
#[command(mut_arg("worlds", |worlds| worlds.help(WORLDS_HELP)))]
pub(crate) struct Backtest {
    /// A folder of nflverse files, as for `worldfan fit`
    #[arg(long, value_name = "DIR")]
    data: PathBuf,

    /// The seasons to walk; no later one is looked at [default: all but the first with plays]
    #[arg(long, value_name = "FIRST-LAST", value_parser = numbers::seasons)]
    seasons: Option<RangeInclusive<u16>>,

    /// Run only these parts [default: all]
    #[arg(long, value_name = "PART,...", value_delimiter = ',')]
    #[arg(value_parser = PossibleValuesParser::new(BacktestRequest::parts()))]
    only: Vec<String>,

    #[command(flatten)]
    league: LeagueOption,

    /// A folder of others' forecasts [default: `reference` beside the data, if it exists]
    #[arg(long, value_name = "DIR")]
    reference: Option<PathBuf>,

    /// Sportsbooks' player props, as for `price --markets`: a file, or a folder of them [default:
    /// `props` beside the data, if it exists]
    #[arg(long, value_name = "DIR")]
    props: Option<PathBuf>,

    #[command(flatten)]
    sampling: SamplingOptions,

    /// Write forecasts.csv, props.csv, tables.md and the plots in this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Exit with 1 if a figure misses its target
    #[arg(long)]
    check: bool,

    #[command(flatten)]
    output: Output,
}

impl Backtest {
    pub(super) fn run(self) -> Result<(), Error> {
        let Self { data, seasons, only, reference, props, .. } = self;
        let (sampling, threads) = (self.sampling.get(), self.sampling.threads.get());
        let folder = self.out.as_deref().map(BacktestFolder::check).transpose()?;
        let report = while_spinning("Backtesting", |caller| {
            let league = self.league.get(caller);
            let request =
                BacktestRequest { data, seasons, only, league, reference, props, sampling };
            caller.control(threads, |control| request.run(control))
        })?;
        terminal::warn(&report.notices);
        // Printed first, so that minutes of work outlast a file that cannot be written.
        self.output.print(&report, plain)?;
        folder.map(|folder| folder.save(&report)).transpose()?;
        let misses = report.misses().map(|(table, row)| format!("{}: {}", table.name, row.label));
        match misses.collect::<Vec<_>>().join("; ") {
            misses if self.check && !misses.is_empty() => {
                Err(Error::failure(format!("the backtest missed its targets: {misses}")))
            }
            _ => Ok(()),
        }
    }
}
