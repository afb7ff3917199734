//! Numbers as people type them.

use std::ops::RangeInclusive;

pub(crate) use worldfan_main::whole;

/// A season's year.
pub(crate) fn season(text: &str) -> Result<u16, String> {
    text.trim().parse().map_err(|_| "expected a year, such as 2025".into())
}

/// A week's number.
pub(crate) fn week(text: &str) -> Result<u8, String> {
    text.trim().parse().map_err(|_| "expected a week's number, such as 7".into())
}

/// `2024:7`.
pub(crate) fn season_and_week(text: &str) -> Result<(u16, u8), String> {
    let parse = |(season, week): (&str, &str)| season.parse().ok().zip(week.parse().ok());
    let found = text.trim().split_once(':').and_then(parse);
    found.ok_or_else(|| "expected a season and a week, such as 2024:7".into())
}

/// `2018-2025`, or one season.
pub(crate) fn seasons(text: &str) -> Result<RangeInclusive<u16>, String> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let year = |text: &str| text.trim().parse().ok().filter(|year| (1000..=9999).contains(year));
    match year(first).zip(year(last)) {
        Some((first, last)) if first <= last => Ok(first..=last),
        _ => Err("expected a season, or a first and a last, such as 2018-2025".into()),
    }
}
