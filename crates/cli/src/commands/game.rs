//! `worldfan game`.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use worldfan_nfl::game::GameRequest;
use worldfan_nfl::merge::Merged;
use worldfan_nfl::{Choice, Moment, State, Team, team};

use super::forecast::Forecast;
use crate::error::Error;
use crate::options::{FootballOptions, PeriodsOption, ViewOptions};
use crate::progress::with_bar;
use crate::situation::{MatchupOptions, SituationOptions};
use crate::{Answer, Caller};

const EXAMPLES: &str = "\
Examples:
  worldfan game KC BUF --worlds 1,000,000
  worldfan game KC BUF --spread BUF:-2.5 --total 51.5
  worldfan game DEN KC --schedule games.csv
  worldfan game KC BUF --projections qb.csv --projections flex.csv
  worldfan game SF KC --neutral --playoff --rules 2023
  worldfan game KC BUF --state fourth-down.csv --choice go
  worldfan game KC BUF --ball BUF --clock 'Q4 3:20' --down '4&2' --spot 'KC 40' --score 20-17
  worldfan game KC BUF --out kc-buf --json";

/// Forecast one matchup: chances, scores and a box score
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("season", |season| season.requires("schedule")))]
#[command(group = clap::ArgGroup::new("moment").args(["state", "ball"]))]
pub(crate) struct Game {
    /// The visitors' code or name, in any case
    #[arg(value_parser = team)]
    away: Team,

    /// The hosts'
    #[arg(value_parser = team)]
    home: Team,

    #[command(flatten)]
    matchup: MatchupOptions,

    /// Play on from a moment: one row in nflfastR's columns, or - for standard input
    #[arg(long, value_name = "FILE", conflicts_with = "SituationOptions")]
    state: Option<PathBuf>,

    /// Players' and teams' statistics up to that moment
    #[arg(long, value_name = "FILE", requires = "moment")]
    box_score: Option<PathBuf>,

    /// What the team that snaps or kicks does at that moment [default: what coaches do]
    #[arg(long, requires = "moment", value_parser = choice(), ignore_case = true)]
    choice: Option<Choice>,

    #[command(flatten)]
    periods: PeriodsOption,

    #[command(flatten)]
    views: ViewOptions,

    #[command(flatten)]
    options: FootballOptions,

    #[command(flatten)]
    situation: SituationOptions,
}

impl Game {
    pub(super) fn run(&self) -> Result<(), Error> {
        with_bar(|caller| self.play(caller))?.print(&self.options.run.output, None)
    }

    pub(super) fn answer(&self, caller: &Caller) -> Result<Answer, Error> {
        self.play(caller).map(Forecast::answer)
    }

    fn play(&self, caller: &Caller) -> Result<Forecast, Error> {
        let (sources, sampling, storage) = self.options.get(caller)?;
        let (box_score, choice) = (caller.optional(self.box_score.as_deref()), self.choice);
        let file = caller.optional(self.state.as_deref()).map(Moment::File);
        let moment = file.or(self.situation.get().map(Moment::Typed));
        let (props, projections) = self.views.get(caller);
        let request = GameRequest {
            state: moment.map(|moment| State { moment, box_score, choice }),
            props,
            projections,
            sources,
            sampling,
            storage: self.periods.add_to(storage),
            ..self.matchup.get(self.away, self.home)
        };
        let threads = self.options.run.sampling.threads.get();
        Forecast::new(caller.control(threads, |control| request.run(control)), Merged::Game)
    }
}

fn choice() -> impl TypedValueParser<Value = Choice> {
    PossibleValuesParser::new(Choice::NAMED.map(|(name, _)| name)).map(|word| {
        let found = Choice::NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(&word));
        found.expect("it is one of the possible values").1
    })
}
