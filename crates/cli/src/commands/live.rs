//! `worldfan live`.

use std::path::PathBuf;

use worldfan_nfl::game::GameRequest;
use worldfan_nfl::live::{Advice, FourthDownChart, LiveReport, LiveRequest, SituationRequest};
use worldfan_nfl::situation::{Foul, Penalty, PlayResult};
use worldfan_nfl::{Provenance, Team, team};
use worldfan_run::WORLDS_MAX;

use crate::error::Error;
use crate::numbers::whole;
use crate::options::{SamplingOptions, SourceOptions};
use crate::progress::with_bar;
use crate::situation::{MatchupOptions, SituationOptions};
use crate::terminal::{self, Output};
use crate::text;
use crate::{Answer, Caller};

const EXAMPLES: &str = "\
Examples:
  worldfan live --away KC --home BUF --ball BUF --clock 'Q4 3:20' --down '4&2' --spot 'KC 40' --score 20-17
  worldfan live --away KC --home BUF --ball BUF --clock 'Q4 2:10' --down kickoff --score 24-20 --timeouts 3-1
  worldfan live --away KC --home BUF --ball BUF --clock 'Q3 8:00' --score 20-17 --chart --out chart.html
  worldfan live --states play_by_play_2025.parquet --game 2025_01_BAL_BUF --out game.html
  worldfan live --states play_by_play_2025.parquet --worlds 2000 > chances.csv

home_wp is the home team's chance, with a tie as half a win. A choice's chance, such as go_wp, is
that of the team that chooses.";
const WORLDS_HELP: &str =
    "Worlds of each row and of each choice [default: 10,000, and more for a close call]";

/// Advise on one situation, or price every row of a play-by-play file
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("lines", |lines| lines.help("Give the schedule's lines to rows that have none")))]
#[command(mut_arg("worlds", |worlds| worlds.help(WORLDS_HELP)))]
#[command(mut_arg("season", |season| season.requires("schedule")))]
#[command(mut_arg("ball", |ball| ball.requires("away").requires("home")))]
#[command(group = clap::ArgGroup::new("moments").args(["states", "ball"]).required(true))]
#[command(group = clap::ArgGroup::new("page").args(["states", "chart"]))]
pub(crate) struct Live {
    /// Rows in nflfastR's columns, or - for standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = MatchupOptions::NAMES)]
    #[arg(conflicts_with_all = ["away", "home", "SituationOptions", "penalty", "play"])]
    states: Option<PathBuf>,

    /// Only the rows of this game
    #[arg(long, value_name = "ID", conflicts_with = "ball")]
    game: Option<String>,

    /// Write a page: one game's win chances and decisions, or the chart
    #[arg(long, value_name = "FILE.html", requires = "page")]
    out: Option<PathBuf>,

    /// Go on past --worlds while a call is close, up to this many
    #[arg(long, value_name = "N", value_parser = whole(1..=WORLDS_MAX), allow_negative_numbers = true)]
    max_worlds: Option<u64>,

    #[command(flatten)]
    sources: SourceOptions,

    #[command(flatten)]
    sampling: SamplingOptions,

    #[command(flatten)]
    output: Output,

    #[command(flatten)]
    situation: SituationOptions,

    /// The visitors' code or name, in any case
    #[arg(long, value_name = "TEAM", value_parser = team)]
    away: Option<Team>,

    /// The hosts'
    #[arg(long, value_name = "TEAM", value_parser = team)]
    home: Option<Team>,

    /// A foul on the down, to accept or decline: 'BUF holding', 'KC offside', 'KC 5 first down'
    #[arg(long, value_name = "FOUL", requires = "play")]
    penalty: Option<Foul>,

    /// What stands if it is declined: incomplete, +6, -3, touchdown, good, missed, 'punt KC 12'
    #[arg(long, value_name = "RESULT", requires = "penalty", allow_hyphen_values = true)]
    play: Option<PlayResult>,

    /// Price a fourth down at every spot and distance, as CSV or with --out as a page
    #[arg(long)]
    chart: bool,

    #[command(flatten)]
    matchup: MatchupOptions,
}

enum Priced {
    States(LiveReport),
    Chart(Box<FourthDownChart>),
    Advice(Box<Advice>),
}

impl Live {
    pub(super) fn run(&self) -> Result<(), Error> {
        match with_bar(|caller| self.play(caller))? {
            Priced::States(report) => {
                terminal::warn(&report.notices);
                self.print(&report, &report.provenance, LiveReport::csv)
            }
            Priced::Chart(chart) => {
                terminal::warn(&chart.notices);
                self.print(&*chart, &chart.provenance, FourthDownChart::csv)
            }
            Priced::Advice(advice) => {
                terminal::warn(&advice.report.notices);
                self.output.print(&*advice, text::advice)
            }
        }
    }

    pub(super) fn answer(&self, caller: &Caller) -> Result<Answer, Error> {
        Ok(match self.play(caller)? {
            Priced::States(report) => {
                let answer =
                    Answer::new("live", &report, &report.notices).table("states", report.csv());
                Answer { page: report.page, ..answer }
            }
            Priced::Chart(chart) => {
                let answer =
                    Answer::new("live", &chart, &chart.notices).table("cells", chart.csv());
                Answer { page: Some(chart.page()), ..answer }
            }
            Priced::Advice(advice) => Answer::new("live", &advice, &advice.report.notices)
                .text(text::advice(&advice))
                .table("states", advice.report.csv()),
        })
    }

    fn play(&self, caller: &Caller) -> Result<Priced, Error> {
        let (sources, sampling) = (self.sources.get(caller), self.sampling.get());
        let (threads, max_worlds) =
            (self.sampling.threads.get(), self.max_worlds.or(self.sampling.worlds));
        if max_worlds.is_some_and(|most| most < sampling.worlds) {
            return Err(Error::bad_input(format!(
                "--max-worlds is under --worlds, which is {}",
                sampling.worlds
            )));
        }
        let Some(((away, home), situation)) = self.away.zip(self.home).zip(self.situation.get())
        else {
            let states =
                caller.optional(self.states.as_deref()).expect("it or a situation is required");
            let (game, out) = (self.game.clone(), self.out.clone());
            let request = LiveRequest { states, game, out, sources, sampling, max_worlds };
            return Ok(Priced::States(caller.control(threads, |control| request.run(control))?));
        };
        let game = GameRequest { sources, sampling, ..self.matchup.get(away, home) };
        let penalty =
            self.penalty.clone().zip(self.play).map(|(foul, play)| Penalty { foul, play });
        let request = SituationRequest { game, situation, penalty, max_worlds };
        Ok(caller.control(threads, |control| {
            if self.chart {
                request.chart(self.out.as_deref(), control).map(|chart| Priced::Chart(chart.into()))
            } else {
                request.run(control).map(|advice| Priced::Advice(advice.into()))
            }
        })?)
    }

    fn print<T: serde::Serialize>(
        &self,
        result: &T,
        provenance: &Provenance,
        as_csv: fn(&T) -> Vec<u8>,
    ) -> Result<(), Error> {
        match &self.out {
            Some(path) => self.output.print(result, |_| {
                format!("Wrote {}.\n{}", path.display(), text::footer(provenance))
            }),
            None => self.output.print_csv(result, as_csv),
        }
    }
}
