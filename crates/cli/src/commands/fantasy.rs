//! `worldfan fantasy`.

use std::path::PathBuf;

use worldfan_nfl::fantasy::{FantasyReport, FantasyRequest, built_in_scoring};

use crate::error::Error;
use crate::numbers;
use crate::options::Threads;
use crate::progress::while_spinning;
use crate::terminal::{self, Output};
use crate::{Answer, Caller};

const EXAMPLES: &str = "\
Examples:
  worldfan slate --season 2026 --week 1 --out week-1
  worldfan fantasy week-1 --scoring half-ppr > points.csv
  worldfan fantasy week-1 --salaries DKSalaries.csv --matrix worlds.parquet
  worldfan fantasy week-1 --salaries DKSalaries.csv --lineups DKEntries.csv
  worldfan fantasy --print-scoring ppr > league.toml
  worldfan fantasy week-1 --scoring league.toml --correlations correlations.csv

A player who is in several games of the run scores their sum. One who may not play has his
chance, and his points both over all worlds and if he plays.";

/// Score every player, or a file of lineups, in each world of a stored run, as CSV
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Fantasy {
    /// The folder of a game, a slate, or a season stored with --players
    #[arg(required_unless_present = "print_scoring")]
    run: Option<PathBuf>,

    /// draftkings, fanduel, yahoo, espn, standard, half-ppr, ppr or a TOML file [default: the site
    /// of --salaries or --lineups, or draftkings]
    #[arg(long, value_name = "NAME|FILE")]
    scoring: Option<PathBuf>,

    /// Print a built-in scoring as TOML, to edit and pass to --scoring
    #[arg(long, value_name = "NAME", exclusive = true)]
    print_scoring: Option<String>,

    /// A DraftKings, FanDuel or Yahoo export or upload template; only its players are scored
    #[arg(long, value_name = "FILE")]
    salaries: Option<PathBuf>,

    /// Score these lineups instead of players: ids or names under QB, RB, FLEX, CPT and so on
    #[arg(long, value_name = "FILE")]
    lineups: Option<PathBuf>,

    /// Only the games of these weeks, such as 7 or 15-17
    #[arg(long, value_name = "N", value_parser = weeks)]
    week: Option<[u8; 2]>,

    /// Only this game; may be repeated
    #[arg(long, value_name = "ID")]
    game: Vec<String>,

    /// The percentiles to give [default: 5,10,25,50,75,90,95,99]
    #[arg(long, value_name = "N,...")]
    #[arg(value_delimiter = ',', value_parser = clap::value_parser!(u8).range(0..=100))]
    percentiles: Option<Vec<u8>>,

    /// Write the correlation of every two players or lineups, as CSV
    #[arg(long, value_name = "FILE")]
    correlations: Option<PathBuf>,

    /// Write the points of each player or lineup in every world, as Parquet
    #[arg(long, value_name = "FILE")]
    matrix: Option<PathBuf>,

    #[command(flatten)]
    threads: Threads,

    #[command(flatten)]
    output: Output,
}

impl Fantasy {
    pub(super) fn run(&self) -> Result<(), Error> {
        if let Some(name) = &self.print_scoring {
            return terminal::write(built_in_scoring(name)?.as_bytes());
        }
        let report = while_spinning("Scoring", |caller| self.score(caller))?;
        terminal::warn(&report.notices);
        self.output.print_csv(&report, FantasyReport::csv)
    }

    pub(super) fn answer(&self, caller: &Caller) -> Result<Answer, Error> {
        let report = self.score(caller)?;
        let name = if self.lineups.is_some() { "lineups" } else { "players" };
        Ok(Answer::new("fantasy", &report, &report.notices).table(name, report.csv()))
    }

    fn score(&self, caller: &Caller) -> Result<FantasyReport, Error> {
        let request = FantasyRequest {
            scoring: self.scoring.clone(),
            salaries: caller.optional(self.salaries.as_deref()),
            lineups: caller.optional(self.lineups.as_deref()),
            week: self.week,
            game: self.game.clone(),
            percentiles: self.percentiles.clone(),
            correlations: self.correlations.clone(),
            matrix: self.matrix.clone(),
        };
        let run = caller.open(self.run.as_ref().ok_or_else(|| Error::bad_input("name a run"))?)?;
        Ok(caller.control(self.threads.get(), |control| request.run(&run, control))?)
    }
}

/// The first and the last of `15-17`, or of `7`.
fn weeks(text: &str) -> Result<[u8; 2], String> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match [first, last].map(numbers::week) {
        [Ok(first), Ok(last)] if first <= last => Ok([first, last]),
        _ => Err("expected a week, or a first and a last, such as 15-17".into()),
    }
}
