//! Why a command failed, and whose fault it was.

use std::fmt::Display;

use worldfan_nfl::JobError;

/// Why a command has no result.
#[derive(Debug)]
pub struct Error {
    /// Complete in itself.
    pub message: String,
    /// Whether the request was at fault. If not, a check or the system failed.
    pub is_bad_input: bool,
}

impl Error {
    pub(crate) fn new(message: impl Display, is_bad_input: bool) -> Self {
        Self { message: message.to_string(), is_bad_input }
    }

    pub(crate) fn bad_input(message: impl Display) -> Self {
        Self::new(message, true)
    }

    /// Clap's message, without the usage and the advice to try `--help`.
    pub(crate) fn usage(error: clap::Error) -> Self {
        let text = error.to_string();
        let end = ["\n\nUsage:", "\n\nFor more information"].iter().find_map(|it| text.rfind(it));
        Self::bad_input(text[..end.unwrap_or(text.len())].trim_start_matches("error: "))
    }

    pub(crate) fn failure(message: impl Display) -> Self {
        Self::new(message, false)
    }
}

impl<E: JobError> From<E> for Error {
    fn from(error: E) -> Self {
        Self::new(&error, error.is_bad_input())
    }
}
