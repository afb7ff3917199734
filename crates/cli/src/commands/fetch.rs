//! `worldfan fetch`.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use worldfan_nfl::fetch::{FetchRequest, Fetched, Status};
use worldfan_nfl::words::counted;

use crate::error::Error;
use crate::numbers;
use crate::progress::with_bar;
use crate::terminal::Output;
use crate::{Answer, Caller};

const EXAMPLES: &str = "\
Examples:
  worldfan fetch --seasons 2016-2026 --data nflverse
  worldfan fit --data nflverse --out today.league
  worldfan season --league today.league --schedule nflverse/games.csv";

/// Download nflverse's files, or bring a folder of them up to date
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Fetch {
    /// The seasons to get; the schedule always has them all
    #[arg(long, value_name = "FIRST-LAST", value_parser = numbers::seasons)]
    seasons: RangeInclusive<u16>,

    /// The folder to fill; a table that you edited is kept in its `replaced` folder
    #[arg(long, value_name = "DIR")]
    data: PathBuf,

    // Not parsed by clap, whose errors would repeat a password in it.
    /// Where the releases are, for a mirror
    #[arg(long, value_name = "URL", default_value = FetchRequest::BASE_URL)]
    base_url: String,

    /// Give up an attempt when the server is silent for this long
    #[arg(long, value_name = "SECONDS", default_value_t = FetchRequest::TIMEOUT.as_secs())]
    #[arg(value_parser = numbers::whole(1..=3600))]
    timeout: u64,

    #[command(flatten)]
    output: Output,
}

impl Fetch {
    pub(super) fn run(&self) -> Result<(), Error> {
        self.output.print(&with_bar(|caller| self.fetch(caller))?, |fetched| self.text(fetched))
    }

    pub(super) fn answer(&self, caller: &Caller) -> Result<Answer, Error> {
        let fetched = self.fetch(caller)?;
        Ok(Answer::new("fetch", &fetched, &fetched.notices).text(self.text(&fetched)))
    }

    fn fetch(&self, caller: &Caller) -> Result<Fetched, Error> {
        let request = FetchRequest {
            seasons: self.seasons.clone(),
            data: self.data.clone(),
            base_url: self.base_url.clone(),
            timeout: Duration::from_secs(self.timeout),
        };
        Ok(caller.control(None, |control| request.run(control))?)
    }

    fn text(&self, fetched: &Fetched) -> String {
        let with = |status| fetched.files.iter().filter(move |file| file.status == status);
        let downloaded = with(Status::Downloaded)
            .map(|file| format!("Downloaded {} ({}).\n", file.name, counted(file.bytes, "byte")));
        format!(
            "{}{}: {} downloaded, {} unchanged, {} not published.",
            downloaded.collect::<String>(),
            self.data.display(),
            with(Status::Downloaded).count(),
            with(Status::Unchanged).count(),
            with(Status::NotPublished).count(),
        )
    }
}
