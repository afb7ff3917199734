//! What can go wrong with a file, and where.

use std::path::{Path, PathBuf};
use std::{fmt, io};

/// Where a row is in its file, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Line {
    /// A line of a text file, as an editor numbers it, or a row of a workbook's sheet.
    Text(u64),
    /// A row of a Parquet file or a data frame.
    Row(u64),
}

impl fmt::Display for Line {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(number) => write!(formatter, "line {number}"),
            Self::Row(number) => write!(formatter, "row {number}"),
        }
    }
}

/// Why a file or folder could not be read. The message is complete, with no source to append.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what its fields are")]
pub enum Error {
    /// The system could not open or read a file or folder.
    #[error("cannot read {}: {cause}", name(path))]
    #[non_exhaustive]
    Io { path: PathBuf, cause: io::Error },
    /// A whole file is damaged, too large or of the wrong kind.
    #[error("{}: {cause}", name(path))]
    #[non_exhaustive]
    File { path: PathBuf, cause: String },
    /// A file lacks required columns, all of which are listed.
    #[error("{}: missing column{} {}", name(path), if columns.len() == 1 { "" } else { "s" }, columns.join(", "))]
    #[non_exhaustive]
    MissingColumns { path: PathBuf, columns: Vec<&'static str> },
    /// A row is malformed, or contradicts itself or another row.
    #[error("{}, {line}: {cause}", name(path))]
    #[non_exhaustive]
    Row { path: PathBuf, line: Line, cause: String },
    /// A value is missing, unreadable, ambiguous or out of range.
    #[error("{}, {line}, column {column}: {cause}", name(path))]
    #[non_exhaustive]
    Value { path: PathBuf, line: Line, column: &'static str, cause: String },
}

impl Error {
    /// Whether the input is at fault, a path that names the wrong thing or nothing included.
    /// Otherwise the system failed to read it.
    pub fn is_bad_input(&self) -> bool {
        use io::ErrorKind::{InvalidFilename, IsADirectory, NotADirectory, NotFound};
        match self {
            Self::Io { cause, .. } => {
                matches!(cause.kind(), NotFound | IsADirectory | NotADirectory | InvalidFilename)
            }
            _ => true,
        }
    }

    pub(crate) fn io(path: &Path, cause: io::Error) -> Self {
        Self::Io { path: path.into(), cause }
    }

    pub(crate) fn if_missing(path: &Path, columns: Vec<&'static str>) -> Result<(), Self> {
        if columns.is_empty() {
            return Ok(());
        }
        Err(Self::MissingColumns { path: path.into(), columns })
    }

    pub(crate) fn file(path: &Path, cause: impl Into<String>) -> Self {
        Self::File { path: path.into(), cause: cause.into() }
    }

    pub(crate) fn row(path: &Path, line: Line, cause: impl Into<String>) -> Self {
        Self::Row { path: path.into(), line, cause: cause.into() }
    }
}

fn name(path: &Path) -> std::path::Display<'_> {
    if path == Path::new("-") { Path::new("standard input") } else { path }.display()
}
