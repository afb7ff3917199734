//! `worldfan season`.

use worldfan_nfl::merge::Merged;
use worldfan_nfl::season::{Goal, SeasonRequest, Tables, WhatIf};
use worldfan_nfl::{Team, team};

use super::forecast::Forecast;
use crate::error::Error;
use crate::numbers;
use crate::options::{FootballOptions, SeasonOption};
use crate::progress::with_bar;
use crate::{Answer, Caller};

const EXAMPLES: &str = "\
Examples:
  worldfan season
  worldfan season --schedule games.csv --root-for DET:seed1
  worldfan season --schedule games.csv --csv overall > overall.csv
  worldfan season --what-if 2026_01_DEN_KC=DEN --players --out season
  worldfan season --schedule games.csv --through-week 9 --league 2024-10.league";

/// Play the rest of a season and its playoffs: playoff odds, draft order and leverage
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("worlds", |worlds| worlds.help("Seasons to play; 1,000,000 and 1e6 work too [default: 10000]")))]
pub(crate) struct Season {
    #[command(flatten)]
    season: SeasonOption,

    /// Keep the results to this week, and forecast as of the next
    #[arg(long, value_name = "N", value_parser = numbers::week, allow_negative_numbers = true)]
    through_week: Option<u8>,

    /// Have a team win a game in every world; may be repeated
    #[arg(long, value_name = "GAME_ID=TEAM")]
    what_if: Vec<WhatIf>,

    /// Leave out a game that will not be played; may be repeated
    #[arg(long, value_name = "GAME_ID")]
    cancel: Vec<String>,

    /// Keep box scores, and report players' totals and league leaders
    #[arg(long, required_if_eq_any([("csv", "player_totals"), ("csv", "player_remaining")]))]
    players: bool,

    /// Say which of the week's results would help this team to a goal: playoff, div1, seed1,
    /// won_conf, won_sb, draft1 or draft5 [default: the first that is open, or else the draft]
    #[arg(long, value_name = "TEAM[:GOAL]", value_parser = team_and_goal)]
    root_for: Option<(Team, Option<Goal>)>,

    /// Print one table as CSV; --out writes them all
    #[arg(long, value_name = "TABLE", conflicts_with_all = ["json", "root_for"])]
    #[arg(value_parser = Tables::NAMES)]
    csv: Option<String>,

    #[command(flatten)]
    options: FootballOptions,
}

fn team_and_goal(text: &str) -> Result<(Team, Option<Goal>), String> {
    let (name, goal) = text.split_once(':').map_or((text, None), |(name, goal)| (name, Some(goal)));
    Ok((team(name).map_err(|it| it.to_string())?, goal.map(str::parse).transpose()?))
}

impl Season {
    pub(super) fn run(&self) -> Result<(), Error> {
        with_bar(|caller| self.play(caller))?.print(&self.options.run.output, self.csv.as_deref())
    }

    pub(super) fn answer(&self, caller: &Caller) -> Result<Answer, Error> {
        self.play(caller).map(Forecast::answer)
    }

    fn play(&self, caller: &Caller) -> Result<Forecast, Error> {
        let (sources, sampling, storage) = self.options.get(caller)?;
        let request = SeasonRequest {
            season: self.season.season,
            through_week: self.through_week,
            what_if: self.what_if.clone(),
            cancel: self.cancel.clone(),
            players: self.players,
            needs_totals: self.csv.as_deref() == Some("player_totals"),
            root_for: self.root_for.map(|it| it.0),
            root_goal: self.root_for.and_then(|it| it.1),
            sources,
            sampling,
            storage,
        };
        let threads = self.options.run.sampling.threads.get();
        Forecast::new(caller.control(threads, |control| request.run(control)), Merged::Season)
    }
}
