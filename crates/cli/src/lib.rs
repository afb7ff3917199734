//! The `worldfan` command: arguments in, text out. The football is all `worldfan-nfl`'s.
//!
//! ```text
//! worldfan game KC BUF --worlds 1e6 --out kc-buf
//! worldfan plays kc-buf --world 7
//! ```
//!
//! It is a library too, so that Python has the same options, checks and words. [`main`] is the whole
//! program, and [`answer`] gives a command's result and prints nothing.

mod answer;
mod arena;
mod caller;
mod commands;
mod error;
mod numbers;
mod options;
mod panics;
mod progress;
mod situation;
mod terminal;
mod text;

use std::ffi::OsString;

use clap::{CommandFactory, FromArgMatches, Parser};

pub use crate::answer::Answer;
pub use crate::caller::Caller;
use crate::commands::Command;
pub use crate::error::Error;
pub use crate::panics::catch_panic;

const EXAMPLES: &str = "\
Examples:
  worldfan game KC BUF --worlds 1e6
  worldfan season --schedule games.csv
  worldfan slate --season 2026 --week 1 --out week-1
  worldfan plays week-1 --game 2026_01_DEN_KC --world 7
  worldfan price week-1 --leg 'KC -3' --leg 'Kelce anytime td'
  worldfan fantasy week-1 --scoring half-ppr
  worldfan report week-1 --out week-1.html
  worldfan check week-1
  worldfan standings --schedule games.csv --season 2025
  worldfan fit --data nflverse --out today.league
  worldfan arena sweep ramp --worlds 200

Exit codes: 0 success, 1 a failed check or I/O failure, 2 bad input.";

/// Plays NFL games snap by snap in many worlds, and any of those worlds again, bit for bit.
#[derive(Debug, Parser)]
#[command(name = "worldfan", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

/// Runs a command line, which starts with the program's name, and gives the exit code.
pub fn main(words: Vec<OsString>) -> u8 {
    let run = || match Arguments::try_parse_from(words) {
        Ok(arguments) => arguments.command.run(Arguments::command).map(|()| 0),
        Err(usage) => {
            let _ = usage.print();
            Ok(usage.exit_code() as u8)
        }
    };
    let (message, code) = match catch_panic(run) {
        Ok(Ok(code)) => return code,
        Ok(Err(error)) => (error.message, if error.is_bad_input { 2 } else { 1 }),
        Err(bug) => (bug, 101),
    };
    terminal::tell("error", message);
    code
}

/// Does the football command in `words`, such as `game KC BUF`. `fit` and `report` need no `--out`.
pub fn answer(words: Vec<OsString>, caller: &Caller) -> Result<Answer, Error> {
    let without_out = |command: clap::Command| command.mut_arg("out", |out| out.required(false));
    let interface = Arguments::command().no_binary_name(true);
    let interface =
        interface.mut_subcommand("fit", without_out).mut_subcommand("report", without_out);
    let arguments = interface.try_get_matches_from(words);
    let arguments = arguments.and_then(|it| Arguments::from_arg_matches(&it));
    arguments.map_err(Error::usage)?.command.answer(caller)
}
