//! Running another program for what it prints.

use std::iter::once;
use std::process::{Command, Stdio};

use crate::GateError;

/// How many of the last lines of a failed program's errors are shown.
const ERROR_LINES_MAX: usize = 30;

/// The standard output of `command`, if it succeeds.
pub(crate) fn output_of(command: &mut Command) -> Result<String, GateError> {
    let output = command.stdin(Stdio::null()).output().map_err(|error| failure(command, error))?;
    if output.status.success() {
        return Ok(String::from_utf8_lossy(&output.stdout).into_owned());
    }
    let errors = String::from_utf8_lossy(&output.stderr);
    let lines: Vec<_> = errors.lines().collect();
    let last = lines[lines.len().saturating_sub(ERROR_LINES_MAX)..].join("\n");
    Err(failure(command, format!("{}\n{last}", output.status).trim_end()))
}

pub(crate) fn failure(command: &Command, cause: impl ToString) -> GateError {
    let words = once(command.get_program()).chain(command.get_args());
    let words: Vec<_> = words.map(|word| word.to_string_lossy()).collect();
    GateError::Command { command: words.join(" "), cause: cause.to_string() }
}
