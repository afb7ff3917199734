//! The `worldfan` command.

use std::env;
use std::process::ExitCode;

fn main() -> ExitCode {
    worldfan_cli::main(env::args_os().collect()).into()
}
