//! `worldfan report`.

use std::path::PathBuf;

use indicatif::HumanBytes;
use worldfan_nfl::report::{Page, ReportRequest};

use crate::error::Error;
use crate::options::WeekOption;
use crate::progress::while_spinning;
use crate::terminal::Output;
use crate::text;
use crate::{Answer, Caller};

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
    #[arg(long, value_name = "FILE.html", required = true)]
    out: Option<PathBuf>,

    /// Only this game of a slate
    #[arg(long, value_name = "ID", conflicts_with = "week")]
    game: Option<String>,

    #[command(flatten)]
    week: WeekOption,

    #[command(flatten)]
    output: Output,
}

impl Report {
    pub(super) fn run(&self) -> Result<(), Error> {
        self.output
            .print(&while_spinning("Drawing", |caller| self.draw(caller))?, |it| self.text(it))
    }

    pub(super) fn answer(&self, caller: &Caller) -> Result<Answer, Error> {
        let page = self.draw(caller)?;
        let answer = Answer::new("report", &page, &[]).text(self.text(&page));
        Ok(Answer { page: Some(page.html), ..answer })
    }

    fn draw(&self, caller: &Caller) -> Result<Page, Error> {
        let (game, week, out) = (self.game.clone(), self.week.week, self.out.clone());
        Ok(ReportRequest { game, week, out }.run(&caller.open(&self.run)?)?)
    }

    fn text(&self, page: &Page) -> String {
        let what =
            self.out.as_ref().map_or("A page".into(), |it| format!("Wrote {}", it.display()));
        format!("{what}, {}.\n{}", HumanBytes(page.bytes), text::footer(&page.provenance))
    }
}
