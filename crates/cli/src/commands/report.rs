//! `worldfan report`.

use std::path::PathBuf;

use indicatif::HumanBytes;
use worldfan_nfl::FootballRun;
use worldfan_nfl::report::ReportRequest;

use crate::error::Error;
use crate::options::WeekOption;
use crate::progress::while_spinning;
use crate::terminal::Output;
use crate::text;

const EXAMPLES: &str = "\
Examples:
  worldfan game KC BUF --spread BUF:-2.5 --total 47.5 --out kc-buf
  worldfan report kc-buf --out kc-buf.html
  worldfan report week-1 --game 2026_01_DEN_KC --out den-kc.html
  worldfan report season --out season.html";

/// Write one self-contained HTML page of charts for a stored game, slate or season
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("week", |week| week.help("Only this week of a slate")))]
pub(crate) struct Report {
    /// A folder that `game`, `slate` or `season` wrote with --out
    run: PathBuf,

    /// The page to write; it may replace another report, and nothing else
    #[arg(long, value_name = "FILE.html")]
    out: PathBuf,

    /// Only this game of a slate
    #[arg(long, value_name = "ID", conflicts_with = "week")]
    game: Option<String>,

    #[command(flatten)]
    week: WeekOption,

    #[command(flatten)]
    output: Output,
}

impl Report {
    pub(super) fn run(self) -> Result<(), Error> {
        let run = FootballRun::open(&self.run)?;
        let request =
            ReportRequest { game: self.game, week: self.week.week, out: Some(self.out.clone()) };
        self.output.print(&while_spinning("Drawing", || request.run(&run))?, |page| {
            let (path, size) = (self.out.display(), HumanBytes(page.bytes));
            format!("Wrote {path}, {size}.\n{}", text::footer(&page.provenance))
        })
    }
}
