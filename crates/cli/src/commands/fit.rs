//! `worldfan fit`.

use std::path::PathBuf;

use worldfan_nfl::fit::{FitRequest, Fitted};
use worldfan_nfl::words::counted;

use crate::error::Error;
use crate::numbers;
use crate::progress::while_spinning;
use crate::terminal::Output;
use crate::{Answer, Caller};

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
    #[arg(long, value_name = "FILE", required = true)]
    out: Option<PathBuf>,

    #[command(flatten)]
    output: Output,
}

impl Fit {
    pub(super) fn run(&self) -> Result<(), Error> {
        self.output
            .print(&while_spinning("Fitting", |caller| self.fit(caller))?, |it| self.text(it))
    }

    pub(super) fn answer(&self, caller: &Caller) -> Result<Answer, Error> {
        let fitted = self.fit(caller)?;
        let answer = Answer::new("fit", &fitted, &[]).text(self.text(&fitted));
        Ok(Answer { league: Some(fitted.league.to_bytes()), ..answer })
    }

    fn fit(&self, caller: &Caller) -> Result<Fitted, Error> {
        let (data, tables, out) = (self.data.clone(), caller.fit_tables.clone(), self.out.clone());
        let request = FitRequest { data, tables, as_of: self.as_of, out };
        Ok(caller.control(None, |control| request.run(control))?)
    }

    fn text(&self, fitted: &Fitted) -> String {
        let (bytes, fixtures) =
            (counted(fitted.bytes, "byte"), counted(fitted.fixtures, "fixture"));
        let wrote =
            self.out.as_ref().map(|it| format!("Wrote {} ({bytes}, {fixtures}).\n", it.display()));
        format!("{}League {}.", wrote.unwrap_or_default(), fitted.date)
    }
}
