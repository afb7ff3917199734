//! Standard output and standard error. `println!` panics on a closed pipe, so nothing uses it.

use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};

use serde::Serialize;

use crate::error::Error;

const WIDTH_OFF_TERMINAL: usize = 100;

/// How a command prints its result.
#[derive(Debug, clap::Args)]
pub(crate) struct Output {
    /// Print one JSON object instead of text
    #[arg(long)]
    json: bool,
}

impl Output {
    pub(crate) fn print<T: Serialize>(
        &self,
        result: &T,
        as_text: impl FnOnce(&T) -> String,
    ) -> Result<(), Error> {
        let is_terminal = io::stdout().is_terminal();
        let text = if self.json { as_json(result, is_terminal) } else { as_text(result) };
        write((text + "\n").as_bytes())
    }

    /// Prints a result whose usual form is CSV.
    pub(crate) fn print_csv<T: Serialize>(
        &self,
        result: &T,
        as_csv: fn(&T) -> Vec<u8>,
    ) -> Result<(), Error> {
        if self.json { self.print(result, |_| String::new()) } else { write(&as_csv(result)) }
    }
}

pub(crate) fn write(bytes: &[u8]) -> Result<(), Error> {
    write_with(|stdout| stdout.write_all(bytes))
}

/// A reader that has gone away has all that it wanted, so a closed pipe is a success.
pub(crate) fn write_with(
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Error> {
    let mut stdout = io::stdout().lock();
    match write(&mut stdout).and_then(|()| stdout.flush()) {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => {
            Err(Error::failure(format!("cannot write the result: {cause}")))
        }
        _ => Ok(()),
    }
}

pub(crate) fn as_json<T: Serialize>(result: &T, is_indented: bool) -> String {
    let encode = if is_indented { serde_json::to_string_pretty } else { serde_json::to_string };
    encode(result).expect("every key is a string or an integer")
}

/// Writes a warning or an error. If that fails, there is nowhere left to say so.
pub(crate) fn tell(kind: &str, message: impl Display) {
    let _ = io::stderr().write_all(format!("{kind}: {message}\n").as_bytes());
}

pub(crate) fn warn(notices: &[String]) {
    notices.iter().for_each(|notice| tell("warning", notice));
}

/// The columns that wrapped text may fill.
pub(crate) fn width() -> usize {
    let size = console::Term::stdout().size_checked().filter(|_| io::stdout().is_terminal());
    size.map_or(WIDTH_OFF_TERMINAL, |(_, columns)| usize::from(columns).max(60))
}
