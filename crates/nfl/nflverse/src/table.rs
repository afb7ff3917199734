//! The one reader under every kind of file: named columns of typed, range-checked values.

mod dates;
mod delimited;
mod parquet;
mod row;
mod source;
mod workbook;

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

pub(crate) use row::{NAME_BYTES_MAX, Row};

use crate::{Error, Line, spreadsheet};

/// The most that a file may hold, packed or unpacked. A season of plays is 100 MB as CSV.
const BYTES_MAX: u64 = 512 << 20;
/// A season of daily depth charts has about 600,000 rows.
const ROWS_MAX: usize = 3_000_000;

/// The columns that a reader takes from a file. Declare them with [`columns!`].
pub(crate) trait Column: Copy + 'static {
    /// The required columns' names, then the optional ones'. A name that is listed several times
    /// may head as many columns.
    const NAMES: &'static [&'static str];
    const REQUIRED_COUNT: usize;
    fn index(self) -> usize;

    /// The name that a heading of another spelling stands for.
    fn alias(_heading: &str) -> Option<&'static str> {
        None
    }
}

/// Declares an enum `Col` whose variants are spelt as the file's columns are.
macro_rules! columns {
    (required: $($required:ident)*; optional: $($optional:ident)*;) => {
        #[allow(non_camel_case_types)]
        #[derive(Clone, Copy)]
        enum Col { $($required,)* $($optional,)* }

        impl $crate::table::Column for Col {
            const NAMES: &'static [&'static str] =
                &[$(stringify!($required),)* $(stringify!($optional),)*];
            const REQUIRED_COUNT: usize = <[&str]>::len(&[$(stringify!($required),)*]);
            fn index(self) -> usize {
                self as usize
            }
        }
    };
}
pub(crate) use columns;

/// One value, as its file holds it.
#[derive(Clone, Copy)]
enum Cell<'a> {
    Missing,
    Text(&'a str),
    Number(f64),
    /// Seconds since 1970 in UTC.
    Time(i64),
}

impl<'a> Cell<'a> {
    /// Text without its padding, or `Missing` for the words that tools write for nothing.
    fn from_text(text: &'a str) -> Self {
        match text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'))
        {
            "" | "NA" | "N/A" | "n/a" | "#N/A" | "<NA>" | "NaN" | "nan" | "NULL" | "null"
            | "None" | "\\N" => Self::Missing,
            text => Self::Text(spreadsheet::unguard(text)),
        }
    }
}

/// A table's header.
struct Header {
    /// Every heading as written, without padding.
    headings: Vec<String>,
    /// For each [`Column::index`], its place among `headings`.
    places: Vec<Option<usize>>,
}

/// The current row of a file in any format. Cells go by their place in the header.
trait Record {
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

/// Reads the file at `path`, making one item of each row.
pub(crate) fn read<C: Column, T>(
    path: &Path,
    convert: impl FnMut(&Row<'_, C>) -> Result<T, Error>,
) -> Result<Vec<T>, Error> {
    read_with_any(path, &[], convert)
}

/// As [`read`], for a file that must also have at least one column of each of `groups`.
pub(crate) fn read_with_any<C: Column, T>(
    path: &Path,
    groups: &[&[C]],
    convert: impl FnMut(&Row<'_, C>) -> Result<T, Error>,
) -> Result<Vec<T>, Error> {
    read_wanted(Wanted::new(path, groups), convert)
}

/// As [`read`], for a reader that judges the columns it did not ask for, with [`Row::text_at`].
pub(crate) fn read_whole<C: Column, T>(
    path: &Path,
    groups: &[&[C]],
    convert: impl FnMut(&Row<'_, C>) -> Result<T, Error>,
) -> Result<Vec<T>, Error> {
    read_wanted(Wanted { is_whole: true, ..Wanted::new(path, groups) }, convert)
}

/// As [`read`], for a table that may be part of a fantasy site's upload template, where lineups lie
/// to the left, and instructions and then players to the right.
pub(crate) fn read_in_template<C: Column, T>(
    path: &Path,
    groups: &[&[C]],
    convert: impl FnMut(&Row<'_, C>) -> Result<T, Error>,
) -> Result<Vec<T>, Error> {
    let wanted = Wanted { is_whole: true, may_be_in_template: true, ..Wanted::new(path, groups) };
    read_wanted(wanted, convert)
}

fn read_wanted<C: Column, T>(
    wanted: Wanted,
    mut convert: impl FnMut(&Row<'_, C>) -> Result<T, Error>,
) -> Result<Vec<T>, Error> {
    let path = wanted.path;
    let mut items = Vec::new();
    let mut visit = |record: &dyn Record| {
        if items.len() == ROWS_MAX {
            return Err(Error::file(path, too_many_rows()));
        }
        items.push(convert(&Row::new(path, record))?);
        Ok(())
    };
    match source::load(path)? {
        source::Content::Parquet(bytes) => parquet::read(bytes, &wanted, &mut visit)?,
        source::Content::Text(text) => delimited::read(&text, None, &wanted, &mut visit)?,
        source::Content::Workbook(bytes) => {
            let text = workbook::sheet_text(&bytes, &wanted)?;
            delimited::read(&text, Some(workbook::DELIMITER), &wanted, &mut visit)?;
        }
    }
    Ok(items)
}

fn too_large() -> String {
    format!("unpacks to more than {} MiB", BYTES_MAX >> 20)
}

fn too_many_rows() -> String {
    format!("more than the limit of {ROWS_MAX} rows")
}

type Visit<'a> = dyn FnMut(&dyn Record) -> Result<(), Error> + 'a;

/// The columns to find in a file's header.
struct Wanted<'a> {
    path: &'a Path,
    names: &'static [&'static str],
    required_count: usize,
    /// Optional columns, of which one in each group is needed.
    groups: Vec<Vec<usize>>,
    alias: fn(&str) -> Option<&'static str>,
    /// Whether a Parquet file's other columns are decoded too.
    is_whole: bool,
    may_be_in_template: bool,
}

impl<'a> Wanted<'a> {
    fn new<C: Column>(path: &'a Path, groups: &[&[C]]) -> Self {
        let groups = groups.iter().map(|group| group.iter().map(|it| it.index()).collect());
        Self {
            path,
            names: C::NAMES,
            required_count: C::REQUIRED_COUNT,
            groups: groups.collect(),
            alias: C::alias,
            is_whole: false,
            may_be_in_template: false,
        }
    }

    /// The column that a heading names, whatever its case, spaces and punctuation.
    fn column_of(&self, heading: &str) -> Option<usize> {
        fn letters(text: &str) -> impl Iterator<Item = char> {
            text.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase())
        }
        let heading = (self.alias)(heading).unwrap_or(heading);
        self.names.iter().position(|name| letters(name).eq(letters(heading)))
    }

    /// Finds each column among `headings`.
    fn locate<'h>(&self, headings: impl Iterator<Item = &'h str>) -> Result<Header, Error> {
        let headings: Vec<String> = headings.map(|it| it.trim().into()).collect();
        let mut places = vec![None; self.names.len()];
        for (place, heading) in headings.iter().enumerate() {
            let Some(column) = self.column_of(heading) else { continue };
            let is_free =
                |&it: &usize| self.names[it] == self.names[column] && places[it].is_none();
            let column = (column..places.len()).find(is_free).unwrap_or(column);
            if let Some(first) = places[column].replace(place) {
                let (name, first, second) = (self.names[column], first + 1, place + 1);
                let cause = format!("columns {first} and {second} are both {name}; keep one");
                return Err(Error::file(self.path, cause));
            }
        }
        if let Some(group) = self.groups.iter().find(|it| it.iter().all(|&it| places[it].is_none()))
        {
            let names: Vec<_> = group.iter().map(|&column| self.names[column]).collect();
            return Err(Error::file(self.path, format!("needs a column {}", names.join(" or "))));
        }
        let required = self.names.iter().zip(&places).take(self.required_count);
        let columns: Vec<_> =
            required.filter(|(_, place)| place.is_none()).map(|(name, _)| *name).collect();
        if columns.is_empty() {
            Ok(Header { headings, places })
        } else {
            Err(Error::MissingColumns { path: self.path.into(), columns })
        }
    }
}

/// Keeps one copy of each id and name, which files repeat thousands of times.
#[derive(Default)]
pub(crate) struct Names(HashSet<Arc<str>>);

impl Names {
    fn share(&mut self, text: &str) -> Arc<str> {
        if let Some(shared) = self.0.get(text) {
            return Arc::clone(shared);
        }
        let shared = Arc::from(text);
        self.0.insert(Arc::clone(&shared));
        shared
    }
}
