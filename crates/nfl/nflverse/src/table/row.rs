//! A row's cells as typed values. Each getter gives `None` for a missing value or column.

use std::borrow::Cow;
use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

use worldfan_league::Team;

use super::dates::{self, Order};
use super::header::Column;
use super::record::{Cell, Record};
use crate::{Date, Error, Line, Timestamp, find_team};

/// Ids and names are copied into league files and reports.
pub(crate) const NAME_BYTES_MAX: usize = 200;
pub(crate) const WEEKS: RangeInclusive<u8> = 1..=25;
const SEASONS: RangeInclusive<u16> = 1920..=2998;

/// Whether each word of `game_type` or `season_type` means the playoffs.
pub(crate) const GAME_TYPES: &[(&str, bool)] =
    &[("REG", false), ("POST", true), ("WC", true), ("DIV", true), ("CON", true), ("SB", true)];

#[rustfmt::skip]
const FLAG_WORDS: &[(&str, bool)] = &[
    ("true", true), ("t", true), ("yes", true), ("y", true),
    ("false", false), ("f", false), ("no", false), ("n", false),
];

/// Keeps one copy of each id and name, which files repeat thousands of times.
pub(crate) type Names = HashSet<Arc<str>>;

pub(crate) struct Row<'a> {
    pub(super) path: &'a Path,
    pub(super) record: &'a dyn Record,
    pub(super) names: &'a [&'static str],
}

impl<'a> Row<'a> {
    pub(crate) fn line(&self) -> Line {
        self.record.line()
    }

    /// Whether the file has the column.
    pub(crate) fn has(&self, column: Column) -> bool {
        self.place(column).is_some()
    }

    /// Where the column is among the [`headings`](Self::headings).
    pub(crate) fn place(&self, column: Column) -> Option<usize> {
        self.record.header().places[column.0]
    }

    /// Every heading of the file, as written.
    pub(crate) fn headings(&self) -> &'a [String] {
        &self.record.header().headings
    }

    /// The places and headings of the columns that were not asked for.
    pub(crate) fn other_columns(&self) -> impl Iterator<Item = (usize, &'a str)> + use<'a> {
        let header = self.record.header();
        let all = header.headings.iter().map(String::as_str).enumerate();
        all.filter(|(place, _)| !header.places.contains(&Some(*place)))
    }

    /// The cell under any heading, as text. The reader must not ignore other columns.
    pub(crate) fn text_at(&self, place: usize) -> Option<Cow<'a, str>> {
        match self.record.cell(place) {
            Cell::Missing => None,
            Cell::Text(text) => Some(text.into()),
            Cell::Number(number) => Some(number.to_string().into()),
            Cell::Time(seconds) => {
                Timestamp::from_epoch_seconds(seconds).map(|it| it.date().to_string().into())
            }
        }
    }

    /// The text under any heading as it stands, be it a word for nothing such as `NA`.
    pub(crate) fn written_at(&self, place: usize) -> &'a str {
        self.record.written(place)
    }

    /// Fails unless the file has all of these columns, which are optional in other layouts.
    pub(crate) fn expect_columns(&self, columns: &[Column]) -> Result<(), Error> {
        let absent = columns.iter().filter(|column| !self.has(**column));
        Error::if_missing(self.path, absent.map(|column| self.names[column.0]).collect())
    }

    #[cold]
    pub(crate) fn error(&self, column: Column, cause: impl Into<String>) -> Error {
        let (path, column) = (self.path.into(), self.names[column.0]);
        Error::Value { path, line: self.line(), column, cause: cause.into() }
    }

    /// An error that is about the whole row.
    #[cold]
    pub(crate) fn row_error(&self, cause: impl Into<String>) -> Error {
        Error::row(self.path, self.line(), cause)
    }

    /// An error that quotes the start of the value before its `fault`.
    #[cold]
    fn refuse(&self, column: Column, fault: &str) -> Error {
        let value = match self.cell(column) {
            Cell::Missing => "nothing".into(),
            Cell::Text(text) => format!("{:?}", &text[..text.floor_char_boundary(60)]),
            Cell::Number(number) => format!("{number:?}"),
            Cell::Time(_) => "a date".into(),
        };
        self.error(column, format!("{value} {fault}"))
    }

    fn cell(&self, column: Column) -> Cell<'a> {
        self.place(column).map_or(Cell::Missing, |place| self.record.cell(place))
    }

    /// What `get` reads from a column that may not be empty.
    pub(crate) fn required<T>(
        &self,
        column: Column,
        get: impl FnOnce(&Self, Column) -> Result<Option<T>, Error>,
    ) -> Result<T, Error> {
        get(self, column)?.ok_or_else(|| self.error(column, "a value is required"))
    }

    pub(crate) fn text(&self, column: Column) -> Result<Option<Cow<'a, str>>, Error> {
        match self.cell(column) {
            Cell::Missing => Ok(None),
            Cell::Text(text) => Ok(Some(text.into())),
            Cell::Number(number) => Ok(Some(number.to_string().into())),
            Cell::Time(_) => Err(self.refuse(column, "is not text")),
        }
    }

    /// An id, name or code: short, and on one line.
    pub(crate) fn name(&self, column: Column) -> Result<Option<Cow<'a, str>>, Error> {
        match self.text(column)? {
            Some(text) if text.len() > NAME_BYTES_MAX => {
                Err(self.refuse(column, &format!("goes on for more than {NAME_BYTES_MAX} bytes")))
            }
            Some(text) if text.contains(char::is_control) => {
                Err(self.refuse(column, "holds a line break or other control character"))
            }
            Some(text) if text.contains('\u{a0}') => Ok(Some(text.replace('\u{a0}', " ").into())),
            name => Ok(name),
        }
    }

    pub(crate) fn shared(
        &self,
        column: Column,
        names: &mut Names,
    ) -> Result<Option<Arc<str>>, Error> {
        let Some(name) = self.name(column)? else { return Ok(None) };
        if let Some(shared) = names.get(&*name) {
            return Ok(Some(Arc::clone(shared)));
        }
        let shared = Arc::from(name);
        names.insert(Arc::clone(&shared));
        Ok(Some(shared))
    }

    pub(crate) fn owned_name(&self, column: Column) -> Result<Option<String>, Error> {
        Ok(self.name(column)?.map(Cow::into_owned))
    }

    pub(crate) fn season(&self, column: Column) -> Result<Option<u16>, Error> {
        self.integer(column, SEASONS)
    }

    pub(crate) fn week(&self, column: Column) -> Result<Option<u8>, Error> {
        self.integer(column, WEEKS)
    }

    pub(crate) fn team(&self, column: Column) -> Result<Option<Team>, Error> {
        let Some(text) = self.name(column)? else { return Ok(None) };
        let team = find_team(&text).map_or_else(|| text.parse::<Team>(), Ok);
        team.map(Some).map_err(|unknown| self.error(column, unknown.to_string()))
    }

    /// The meaning of one of a closed set of words, in any case.
    pub(crate) fn word<T: Copy>(
        &self,
        column: Column,
        words: &[(&str, T)],
    ) -> Result<Option<T>, Error> {
        let Some(text) = self.text(column)? else { return Ok(None) };
        meaning(&text, words).map(Some).ok_or_else(|| {
            let known: Vec<_> = words.iter().map(|(word, _)| *word).collect();
            self.refuse(column, &format!("is not one of {}", known.join(", ")))
        })
    }

    /// The meaning of a word of an open set, of which only some words matter: the rest mean
    /// `other`.
    pub(crate) fn word_or<T: Copy>(
        &self,
        column: Column,
        words: &[(&str, T)],
        other: T,
    ) -> Result<Option<T>, Error> {
        Ok(self.text(column)?.map(|text| meaning(&text, words).unwrap_or(other)))
    }

    /// A missing flag is false.
    pub(crate) fn flag(&self, column: Column) -> Result<bool, Error> {
        match self.cell(column) {
            Cell::Missing | Cell::Number(0.0) | Cell::Text("0") => Ok(false),
            Cell::Text(text) if text.starts_with(char::is_alphabetic) => meaning(text, FLAG_WORDS)
                .ok_or_else(|| self.refuse(column, "is not 0, 1, true or false")),
            _ => Ok(self.integer(column, 0..=1_u8)? == Some(1)),
        }
    }

    pub(crate) fn number(
        &self,
        column: Column,
        range: RangeInclusive<f64>,
    ) -> Result<Option<f64>, Error> {
        let number = match self.cell(column) {
            Cell::Missing => return Ok(None),
            Cell::Number(number) => number,
            Cell::Text(text) => parse_number(text, self.record.has_thousands_commas())
                .map_err(|fault| self.refuse(column, fault))?,
            Cell::Time(_) => return Err(self.refuse(column, "is not a number")),
        };
        if range.contains(&number) {
            // Adding zero turns -0 into 0.
            Ok(Some(number + 0.0))
        } else {
            Err(self.refuse(column, &format!("is not from {} to {}", range.start(), range.end())))
        }
    }

    /// A part of one, written as `0.25` or as `25%`.
    pub(crate) fn share(&self, column: Column) -> Result<Option<f64>, Error> {
        let share = match self.cell(column) {
            Cell::Text(text) => {
                let (digits, whole) = text.strip_suffix('%').map_or((text, 1.0), |it| (it, 100.0));
                // No share has thousands, so a comma can only be a decimal one.
                digits
                    .trim_end()
                    .replacen(',', ".", 1)
                    .parse()
                    .map_or(f64::NAN, |it: f64| it / whole)
            }
            Cell::Number(number) => number,
            Cell::Missing => return Ok(None),
            Cell::Time(_) => f64::NAN,
        };
        if (0.0..=1.0).contains(&share) {
            Ok(Some(share))
        } else {
            Err(self.refuse(column, "is not a share up to 100%; write it as 0.25 or 25%"))
        }
    }

    pub(crate) fn integer<T>(
        &self,
        column: Column,
        range: RangeInclusive<T>,
    ) -> Result<Option<T>, Error>
    where
        T: Copy + Into<f64> + TryFrom<i32>,
    {
        let range = (*range.start()).into()..=(*range.end()).into();
        let Some(number) = self.number(column, range)? else { return Ok(None) };
        match T::try_from(number as i32) {
            Ok(whole) if whole.into() == number => Ok(Some(whole)),
            _ => Err(self.refuse(column, "is not a whole number")),
        }
    }

    /// The day as written, whatever time follows it.
    pub(crate) fn date(&self, column: Column) -> Result<Option<Date>, Error> {
        Ok(self.day_and_seconds(column)?.map(|(date, _)| date))
    }

    /// A time with no zone is in UTC.
    pub(crate) fn timestamp(&self, column: Column) -> Result<Option<Timestamp>, Error> {
        let Some((date, seconds)) = self.day_and_seconds(column)? else { return Ok(None) };
        let timestamp = Timestamp::after_midnight(date, seconds);
        timestamp.map(Some).ok_or_else(|| self.refuse(column, "is out of range"))
    }

    fn day_and_seconds(&self, column: Column) -> Result<Option<(Date, i64)>, Error> {
        let reading = match self.cell(column) {
            Cell::Missing => return Ok(None),
            Cell::Number(number) => dates::from_number(number),
            Cell::Time(seconds) => Timestamp::from_epoch_seconds(seconds)
                .map(|timestamp| (timestamp.date(), seconds.rem_euclid(86_400))),
            Cell::Text(text) => {
                match (dates::parse(text, Order::MonthFirst), dates::parse(text, Order::DayFirst)) {
                    (Some(month_first), Some(day_first)) if month_first != day_first => {
                        Some(match self.place(column).and_then(|it| self.record.date_order(it)) {
                            Some(Order::MonthFirst) => month_first,
                            Some(Order::DayFirst) => day_first,
                            None => {
                                let (one, other) = (month_first.0, day_first.0);
                                let fault =
                                    format!("could be {one} or {other}; write one of those");
                                return Err(self.refuse(column, &fault));
                            }
                        })
                    }
                    (None, None) => parse_number(text, false).ok().and_then(dates::from_number),
                    (one, other) => one.or(other),
                }
            }
        };
        reading.map(Some).ok_or_else(|| self.refuse(column, "is not a date; write YYYY-MM-DD"))
    }
}

fn meaning<T: Copy>(text: &str, words: &[(&str, T)]) -> Option<T> {
    words.iter().find(|(word, _)| word.eq_ignore_ascii_case(text)).map(|(_, meaning)| *meaning)
}

fn parse_number(text: &str, has_thousands_commas: bool) -> Result<f64, &'static str> {
    if let Ok(number) = text.parse() {
        return Ok(number);
    }
    // Spreadsheets group thousands with no-break spaces, and bracket negative numbers.
    let mut text = text.replace(['\u{2212}', '\u{2013}'], "-").replace(['\u{a0}', '\u{202f}'], "");
    if let Some(size) = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
        text = format!("-{size}");
    }
    let plain = match text.split_once(',') {
        Some((_, rest)) if rest.split('.').next().is_some_and(|group| group.len() == 3) => {
            if !has_thousands_commas && !rest.contains('.') {
                return Err("could have a decimal or a thousands comma; write it without one");
            }
            text.replacen(',', "", 1)
        }
        _ => text.replacen(',', ".", 1),
    };
    plain.parse().or(Err("is not a number"))
}
