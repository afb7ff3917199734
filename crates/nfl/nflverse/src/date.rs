//! Calendar days and moments.

use std::fmt;

use chrono::{Datelike, NaiveDate};

const SECONDS_PER_DAY: i64 = 86_400;

/// A calendar day from 1900 to 2999. It displays as `YYYY-MM-DD`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Date(NaiveDate);

impl Date {
    /// The day, if the calendar has it.
    pub fn new(year: u16, month: u8, day: u8) -> Option<Self> {
        NaiveDate::from_ymd_opt(year.into(), month.into(), day.into()).and_then(Self::checked)
    }

    /// The day so many days after 1970-01-01.
    pub(crate) fn from_epoch_days(days: i64) -> Option<Self> {
        let days_to_epoch = 719_163;
        let days = i32::try_from(days).ok()?.checked_add(days_to_epoch)?;
        NaiveDate::from_num_days_from_ce_opt(days).and_then(Self::checked)
    }

    fn checked(date: NaiveDate) -> Option<Self> {
        (1900..3000).contains(&date.year()).then_some(Self(date))
    }

    /// Its year.
    pub fn year(self) -> u16 {
        self.0.year() as u16
    }

    /// Its month, from 1.
    pub fn month(self) -> u8 {
        self.0.month() as u8
    }

    /// Its day of the month, from 1.
    pub fn day(self) -> u8 {
        self.0.day() as u8
    }
}

impl fmt::Display for Date {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.0.to_string())
    }
}

impl fmt::Debug for Date {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

/// A moment in UTC, to the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Timestamp {
    date: Date,
    second: u32,
}

impl Timestamp {
    /// Its day in UTC.
    pub fn date(self) -> Date {
        self.date
    }

    /// Its hour in UTC, from 0 to 23.
    pub fn hour(self) -> u8 {
        (self.second / 3600) as u8
    }

    pub(crate) fn from_epoch_seconds(seconds: i64) -> Option<Self> {
        let date = Date::from_epoch_days(seconds.div_euclid(SECONDS_PER_DAY))?;
        Some(Self { date, second: seconds.rem_euclid(SECONDS_PER_DAY) as u32 })
    }

    /// `seconds` after the midnight that starts `date`, which may reach into another day.
    pub(crate) fn after_midnight(date: Date, seconds: i64) -> Option<Self> {
        let midnight = date.0.and_hms_opt(0, 0, 0)?.and_utc().timestamp();
        Self::from_epoch_seconds(midnight + seconds)
    }
}
