//! Why a command failed, and whose fault it was.

use std::fmt::Display;

use worldfan_nfl::JobError;

#[derive(Debug)]
pub(crate) struct Error {
    /// Complete in itself.
    pub(crate) message: String,
    /// Whether the request was at fault. If not, a check or the system failed.
    pub(crate) is_bad_input: bool,
}

impl Error {
    pub(crate) fn new(message: impl Display, is_bad_input: bool) -> Self {
        Self { message: message.to_string(), is_bad_input }
    }

    pub(crate) fn bad_input(message: impl Display) -> Self {
        Self::new(message, true)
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
