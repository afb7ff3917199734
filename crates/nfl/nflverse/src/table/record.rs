//! What every format gives: rows of cells, within the limits on a file's size.

use super::dates;
use super::header::Header;
use crate::{Error, Line, spreadsheet};

/// The most that a file may hold, packed or unpacked. A season of plays is 100 MB as CSV.
pub(super) const BYTES_MAX: u64 = 512 << 20;

pub(super) type Visit<'a> = dyn FnMut(&dyn Record) -> Result<(), Error> + 'a;

/// One value, as its file holds it.
#[derive(Clone, Copy)]
pub(super) enum Cell<'a> {
    Missing,
    Text(&'a str),
    Number(f64),
    /// Seconds since 1970 in UTC.
    Time(i64),
}

impl<'a> Cell<'a> {
    /// Text without its padding, or `Missing` for the words that tools write for nothing.
    pub(super) fn from_text(text: &'a str) -> Self {
        match text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'))
        {
            "" | "NA" | "N/A" | "n/a" | "#N/A" | "<NA>" | "NaN" | "nan" | "NULL" | "null"
            | "None" | "\\N" => Self::Missing,
            text => Self::Text(spreadsheet::unguard(text)),
        }
    }
}

/// The current row of a file in any format. Cells go by their place in the header.
pub(super) trait Record {
    fn line(&self) -> Line;
    fn header(&self) -> &Header;
    fn cell(&self, place: usize) -> Cell<'_>;

    /// The cell's text as it stands, be it a word for nothing such as `NA`.
    fn written(&self, place: usize) -> &str;

    /// Whether `1,200` can only mean twelve hundred.
    fn has_thousands_commas(&self) -> bool {
        false
    }

    /// Which of day and month comes first, if the column's other values show it.
    fn date_order(&self, _place: usize) -> Option<dates::Order> {
        None
    }
}

pub(super) fn too_large() -> String {
    format!("unpacks to more than {} MiB", BYTES_MAX >> 20)
}

pub(super) fn too_many((most, things): (usize, &str)) -> String {
    format!("more than the limit of {most} {things}")
}
