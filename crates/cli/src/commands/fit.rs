//! `worldfan fit`.

use std::path::PathBuf;

use worldfan_nfl::fit::FitRequest;
use worldfan_nfl::words::counted;

use crate::error::Error;
use crate::numbers;
use crate::progress::while_spinning;
use crate::terminal::Output;

const EXAMPLES: &str = "\
Examples:
  worldfan fit --data nflverse --out today.league
  worldfan fit --data nflverse --as-of 2024:7 --out 2024-7.league
  worldfan game KC BUF --league today.league";

/// Fit a league to a folder of nflverse files
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Fit {
    /// A folder with games.csv and play-by-play, and any rosters
    #[arg(long, value_name = "DIR")]
    data: PathBuf,

    /// Know only what came before this week [default: the first with a game still to play]
    #[arg(long, value_name = "YEAR:WEEK", value_parser = numbers::season_and_week)]
    as_of: Option<(u16, u8)>,

    /// The league file to write; it may replace another league, and nothing else
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    #[command(flatten)]
    output: Output,
}

impl Fit {
    pub(super) fn run(self) -> Result<(), Error> {
        let request =
            FitRequest { data: self.data, as_of: self.as_of, out: Some(self.out.clone()) };
        self.output.print(&while_spinning("Fitting", || request.run())?, |fitted| {
            let (bytes, fixtures) =
                (counted(fitted.bytes, "byte"), counted(fitted.fixtures, "fixture"));
            format!("Wrote {} ({bytes}, {fixtures}).\nLeague {}.", self.out.display(), fitted.date)
        })
    }
}
