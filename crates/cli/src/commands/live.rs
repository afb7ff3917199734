//! `worldfan live`.

use std::path::PathBuf;

use worldfan_nfl::live::{LiveReport, LiveRequest};

use crate::error::Error;
use crate::options::{SamplingOptions, SourceOptions};
use crate::progress::with_bar;
use crate::terminal::{self, Output};

const EXAMPLES: &str = "\
Examples:
  worldfan live --states play_by_play_2025.parquet --worlds 2000 > chances.csv
  worldfan live --states fourth-downs.csv --worlds 1e6 --json

home_wp is the home team's chance, with a tie as half a win. go_wp, fg_wp, punt_wp, pat_wp and
two_wp are the chances of the team with the ball.";

/// Price every row of a play-by-play file, and each choice on fourth downs and tries
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("lines", |lines| lines.help("Give the schedule's lines to rows that have none")))]
#[command(mut_arg("worlds", |worlds| worlds.help("Worlds of each row and of each choice")))]
pub(crate) struct Live {
    /// Rows in nflfastR's columns, or - for standard input
    #[arg(long, value_name = "FILE")]
    states: PathBuf,

    #[command(flatten)]
    sources: SourceOptions,

    #[command(flatten)]
    sampling: SamplingOptions,

    #[command(flatten)]
    output: Output,
}

impl Live {
    pub(super) fn run(self) -> Result<(), Error> {
        let (sources, sampling) = (self.sources.get(), self.sampling.get());
        let request = LiveRequest { states: self.states, sources, sampling };
        let report = with_bar(self.sampling.threads.control(), |control| request.run(control))?;
        terminal::warn(&report.notices);
        self.output.print_csv(&report, LiveReport::csv)
    }
}
