//! Dates and times as programs and spreadsheets spell them.

use chrono::format::{self, Parsed, StrftimeItems};
use chrono::{Month, Timelike, Weekday};

use crate::{Date, Timestamp};

/// How to read `1/2/2030`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    MonthFirst,
    DayFirst,
}

#[rustfmt::skip]
const TIME_FORMATS: [&str; 8] = [
    "%T%.f %#z", "%T%.f", "%R %#z", "%R", "%I:%M:%S%.f %p", "%I:%M %p", "%T%.f %p", "%R %p",
];

/// The order that `text` must be in, if only one gives a date.
pub(super) fn order_shown_by(text: &str) -> Option<Order> {
    match (parse(text, Order::MonthFirst), parse(text, Order::DayFirst)) {
        (Some(_), None) => Some(Order::MonthFirst),
        (None, Some(_)) => Some(Order::DayFirst),
        _ => None,
    }
}

/// The day as written, and the seconds from that day's midnight in UTC to the time, if any.
pub(super) fn parse(text: &str, order: Order) -> Option<(Date, i64)> {
    let Some(colon) = text.find(':') else { return Some((parse_day(text, order)?, 0)) };
    let day = text[..colon].trim_end_matches(|c: char| c.is_ascii_digit());
    let seconds = parse_time(&text[day.len()..])?;
    Some((parse_day(day.strip_suffix(['T', ' '])?, order)?, seconds))
}

/// A number that stands for a day: `20300908`, or a spreadsheet's count of days since 1900.
pub(super) fn from_number(number: f64) -> Option<(Date, i64)> {
    let serial_of_1970 = 25_569;
    let whole = number as i64;
    let date = match whole {
        20_000..100_000 => {
            Timestamp::from_epoch_seconds((whole - serial_of_1970) * 86_400).map(Timestamp::date)
        }
        19_000_000..30_000_000 => Date::from_digits(whole as u32),
        _ => None,
    };
    Some((date?, (number.fract() * 86_400.0).round() as i64))
}

fn parse_day(text: &str, order: Order) -> Option<Date> {
    // Three letters tell, and people also write `Sept` and `Thurs`.
    let is_weekday = |part: &str| part.get(..3).is_some_and(|it| it.parse::<Weekday>().is_ok());
    let named = |part: &str| {
        let month: Month = part.get(..3)?.parse().ok()?;
        month.name().get(..part.len())?.eq_ignore_ascii_case(part).then_some(month as u8 + 1)
    };
    let mut parts = text
        .split([' ', '-', '/', '.', ',', '\u{a0}'])
        .filter(|part| !part.is_empty() && !is_weekday(part));
    let (first, second, third) = (parts.next()?, parts.next()?, parts.next()?);
    if parts.next().is_some() {
        return None;
    }
    let is_named = |part| named(part).is_some();
    let (year, month, day) = if is_named(first) {
        (third, first, second)
    } else if first.len() == 4 && first.bytes().all(|byte| byte.is_ascii_digit()) {
        (first, second, third)
    } else if is_named(second) || order == Order::DayFirst || text.contains('.') {
        (third, second, first)
    } else {
        (third, first, second)
    };
    let year = match (year.len(), year.parse().ok()?) {
        (2, year @ 0..60) => year + 2000,
        (2, year) => year + 1900,
        (_, year) => year,
    };
    let day = ["st", "nd", "rd", "th"].iter().find_map(|end| day.strip_suffix(end)).unwrap_or(day);
    Date::new(year, named(month).or(month.parse().ok())?, day.parse().ok()?)
}

fn parse_time(text: &str) -> Option<i64> {
    let text = text.to_ascii_uppercase();
    let text = text.trim_end_matches("UTC").trim_end_matches("GMT").trim_end();
    TIME_FORMATS.into_iter().find_map(|form| {
        let mut parsed = Parsed::new();
        format::parse(&mut parsed, text, StrftimeItems::new(form)).ok()?;
        let seconds = parsed.to_naive_time().ok()?.num_seconds_from_midnight();
        Some(i64::from(seconds) - i64::from(parsed.offset().unwrap_or(0)))
    })
}
