//! Calendar days and moments, within the years that a season can have.

use std::fmt;

use chrono::{DateTime, Datelike, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta, Timelike};

/// A calendar day from 1900 to 2999. It displays as `YYYY-MM-DD`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Date(pub(crate) NaiveDate);

/// A moment in UTC, to the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Timestamp(NaiveDateTime);

impl Date {
    /// The day, if the calendar has it.
    pub fn new(year: u16, month: u8, day: u8) -> Option<Self> {
        NaiveDate::from_ymd_opt(year.into(), month.into(), day.into()).and_then(Self::checked)
    }

    /// The day of a number such as 20300908.
    pub(crate) fn from_digits(digits: u32) -> Option<Self> {
        Self::new((digits / 10_000) as u16, (digits / 100 % 100) as u8, (digits % 100) as u8)
    }

    fn checked(date: NaiveDate) -> Option<Self> {
        (1900..3000).contains(&date.year()).then_some(Self(date))
    }

    /// The year in which its season began. A season runs from March.
    pub(crate) fn season(self) -> u16 {
        self.0.year() as u16 - u16::from(self.0.month() < 3)
    }
}

impl fmt::Display for Date {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.0.to_string())
    }
}

impl Timestamp {
    /// Its day in UTC.
    pub fn date(self) -> Date {
        Date(self.0.date())
    }

    /// Its hour in UTC, from 0 to 23.
    pub fn hour(self) -> u8 {
        self.0.hour() as u8
    }

    pub(crate) fn from_epoch_seconds(seconds: i64) -> Option<Self> {
        Self::after_midnight(Date(DateTime::UNIX_EPOCH.date_naive()), seconds)
    }

    /// `seconds` after the midnight that starts `date`, which may reach into another day.
    pub(crate) fn after_midnight(date: Date, seconds: i64) -> Option<Self> {
        let midnight = date.0.and_time(NaiveTime::MIN);
        let moment = midnight.checked_add_signed(TimeDelta::try_seconds(seconds)?)?;
        Date::checked(moment.date()).map(|_| Self(moment))
    }
}
