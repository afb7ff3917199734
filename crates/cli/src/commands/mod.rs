//! One module for each command: its arguments, its examples and what it does.

mod arena;
mod backtest;
mod check;
mod clinch;
mod completions;
mod fantasy;
mod fetch;
mod fit;
mod forecast;
mod game;
mod live;
mod merge;
mod plays;
mod price;
mod ratings;
mod report;
mod season;
mod slate;
mod standings;

use crate::error::Error;
use crate::{Answer, Caller};

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    Game(game::Game),
    Slate(slate::Slate),
    Season(season::Season),
    Clinch(clinch::Clinch),
    Live(live::Live),
    Plays(plays::Plays),
    Fantasy(fantasy::Fantasy),
    Report(report::Report),
    Price(price::Price),
    Standings(standings::Standings),
    Ratings(ratings::Ratings),
    Fetch(fetch::Fetch),
    Fit(fit::Fit),
    Backtest(backtest::Backtest),
    Check(check::Check),
    Merge(merge::Merge),
    Arena(arena::ArenaCommand),
    Completions(completions::Completions),
}

impl Command {
    /// `interface` describes the whole command, for its completions.
    pub(crate) fn run(self, interface: fn() -> clap::Command) -> Result<(), Error> {
        match self {
            Self::Game(command) => command.run(),
            Self::Slate(command) => command.run(),
            Self::Season(command) => command.run(),
            Self::Clinch(command) => command.run(),
            Self::Live(command) => command.run(),
            Self::Plays(command) => command.run(),
            Self::Fantasy(command) => command.run(),
            Self::Report(command) => command.run(),
            Self::Price(command) => command.run(),
            Self::Standings(command) => command.run(),
            Self::Ratings(command) => command.run(),
            Self::Fetch(command) => command.run(),
            Self::Fit(command) => command.run(),
            Self::Backtest(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Merge(command) => command.run(),
            Self::Arena(command) => command.run(),
            Self::Completions(command) => command.run(interface()),
        }
    }

    pub(crate) fn answer(self, caller: &Caller) -> Result<Answer, Error> {
        match self {
            Self::Game(command) => command.answer(caller),
            Self::Slate(command) => command.answer(caller),
            Self::Season(command) => command.answer(caller),
            Self::Clinch(command) => command.answer(caller),
            Self::Live(command) => command.answer(caller),
            Self::Fantasy(command) => command.answer(caller),
            Self::Report(command) => command.answer(caller),
            Self::Price(command) => command.answer(caller),
            Self::Standings(command) => command.answer(caller),
            Self::Ratings(command) => command.answer(caller),
            Self::Fetch(command) => command.answer(caller),
            Self::Fit(command) => command.answer(caller),
            Self::Check(command) => command.answer(caller),
            Self::Merge(command) => command.answer(caller),
            Self::Plays(command) => command.answer(),
            Self::Backtest(_) | Self::Arena(_) | Self::Completions(_) => {
                Err(Error::bad_input("that command is only for the command line"))
            }
        }
    }
}
