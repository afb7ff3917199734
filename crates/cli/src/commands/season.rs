//! `worldfan season`.

use std::path::PathBuf;

use worldfan_football::Team;
use worldfan_season::Odds;

use crate::error::Error;
use crate::season::{self, CsvTable, SeasonInputs, SeasonReport, Tables, WhatIf};
use crate::simulation::FootballOptions;
use crate::{numbers, teams, terminal, text};

const EXAMPLES: &str = "\
Examples:
  worldfan season
  worldfan season --schedule games.csv --root-for DET
  worldfan season --schedule games.csv --csv overall > overall.csv
  worldfan season --what-if 2026_01_DEN_KC=DEN --players --out season
  worldfan season --schedule games.csv --through-week 9 --league 2024-10.league";

/// Play the rest of a season and its playoffs: playoff odds, draft order and leverage
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("worlds", |worlds| worlds.help("Seasons to play; 1,000,000 and 1e6 work too")))]
pub(crate) struct Season {
    /// nflverse's games.csv, or - for standard input [default: the league's]
    #[arg(long, value_name = "FILE")]
    schedule: Option<PathBuf>,

    /// The season [default: the league's, or else the schedule's last]
    #[arg(long, value_name = "YEAR", value_parser = numbers::season)]
    season: Option<u16>,

    /// Keep the results to this week, and forecast as of the next
    #[arg(long, value_name = "N", value_parser = numbers::week, allow_negative_numbers = true)]
    through_week: Option<u8>,

    /// Match each coming game to its spread_line and total_line
    #[arg(long, requires = "schedule")]
    lines: bool,

    /// Have a team win a game in every world; may be repeated
    #[arg(long, value_name = "GAME_ID=TEAM")]
    what_if: Vec<WhatIf>,

    /// Leave out a game that will not be played; may be repeated
    #[arg(long, value_name = "GAME_ID")]
    cancel: Vec<String>,

    /// Keep box scores, and report players' totals and league leaders
    #[arg(long, required_if_eq("csv", "player_totals"))]
    players: bool,

    /// Say which of the week's results would help this team
    #[arg(long, value_name = "TEAM", value_parser = teams::team)]
    root_for: Option<Team>,

    /// Print one table as CSV; --out writes them all
    #[arg(long, value_name = "TABLE", conflicts_with_all = ["json", "root_for"])]
    csv: Option<CsvTable>,

    #[command(flatten)]
    options: FootballOptions,
}

impl Season {
    pub(super) fn run(self) -> Result<(), Error> {
        let mut sources = self.options.league.open(self.schedule.as_deref(), self.season)?;
        sources.schedule.require_games()?;
        sources.schedule.cancel(&self.cancel, self.through_week)?;
        sources.schedule.hide_after(self.through_week);
        let (leagues, teams) = season::prepare(&mut sources, self.through_week)?;
        let lineups = sources.lineups(|week| leagues.of(week), teams.iter().copied());
        let (league, schedule) = (&leagues.first, &sources.schedule);
        let mut inputs = SeasonInputs::new(league, schedule, self.lines);
        (inputs.through_week, inputs.players) = (self.through_week, self.players);
        inputs.results_learnt = sources.results_learnt(league);
        inputs.lineups = Some(lineups);
        inputs.what_ifs.clone_from(&self.what_if);
        inputs.what_ifs.sort();
        inputs.what_ifs.dedup();
        let seasons = [inputs.played_by(&leagues).map_err(|cause| schedule.locate(cause))?];

        let run = &self.options.run;
        let teams = Team::all().map(|team| (0, team)).chain(teams);
        let runner = self.options.runner(inputs.to_json(), &leagues, teams);
        let tables = |odds: &Odds| Tables::new(&seasons[0], odds);
        let files = |odds: &[Odds]| tables(&odds[0]).files();
        let played = self.options.deliver(runner, "seasons", &seasons, Odds::new, files)?;
        let (provenance, odds) = (self.options.provenance(&played, league), &played.tallies);
        if provenance.worlds == 0 {
            return run.output.print(&provenance, text::footer);
        }

        sources.tell_warnings();
        let idle = inputs.what_ifs.iter().filter_map(|what_if| what_if.warning(&odds[0]));
        for warning in schedule.warnings(&inputs, self.lines).into_iter().chain(idle) {
            terminal::tell("warning", warning);
        }
        let tables = tables(&odds[0]);
        if let Some(table) = self.csv {
            return terminal::write(&tables.csv(table));
        }
        let report = SeasonReport::new(provenance, inputs, tables, &odds[0], self.root_for);
        run.output.print(&report, text::season)
    }
}
