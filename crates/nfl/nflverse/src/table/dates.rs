//! Dates and times as programs and spreadsheets spell them.

use crate::Date;

/// How to read `1/2/2030`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    MonthFirst,
    DayFirst,
}

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const WEEKDAYS: [&str; 7] =
    ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];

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
        20_000..100_000 => Date::from_epoch_days(whole - serial_of_1970),
        19_000_000..30_000_000 => {
            Date::new((whole / 10_000) as u16, (whole / 100 % 100) as u8, (whole % 100) as u8)
        }
        _ => None,
    };
    Some((date?, (number.fract() * 86_400.0).round() as i64))
}

fn parse_day(text: &str, order: Order) -> Option<Date> {
    let mut parts = text
        .split([' ', '-', '/', '.', ',', '\u{a0}'])
        .filter(|part| !part.is_empty() && place_among(&WEEKDAYS, part).is_none());
    let (first, second, third) = (parts.next()?, parts.next()?, parts.next()?);
    if parts.next().is_some() {
        return None;
    }
    let is_named = |part| place_among(&MONTHS, part).is_some();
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
    Date::new(year, place_among(&MONTHS, month).or(month.parse().ok())?, day.parse().ok()?)
}

/// The place, from 1, of the name that `part` spells or abbreviates.
fn place_among(names: &[&str], part: &str) -> Option<u8> {
    let matches = |name: &&str| {
        part.len() >= 3 && name.get(..part.len()).is_some_and(|it| it.eq_ignore_ascii_case(part))
    };
    names.iter().position(matches).map(|index| index as u8 + 1)
}

fn parse_time(text: &str) -> Option<i64> {
    let end = text.find(|c: char| !matches!(c, '0'..='9' | ':' | '.')).unwrap_or(text.len());
    let clock = text[..end].split('.').next()?;
    let mut parts = clock.split(':').map(|part| part.parse::<u8>().ok().map(i64::from));
    let (hour, minute) = (parts.next()??, parts.next()??);
    let second = parts.next().unwrap_or(Some(0))?;
    if hour > 23 || minute > 59 || second > 60 {
        return None;
    }
    let (hour, offset_minutes) = match text[end..].trim().to_ascii_uppercase().as_str() {
        "" | "Z" | "UTC" | "GMT" => (hour, 0),
        "AM" => (hour % 12, 0),
        "PM" => (hour % 12 + 12, 0),
        zone if zone.starts_with(['+', '-']) => {
            let digits = i64::from(zone.replace(':', "").parse::<i16>().ok()?);
            (hour, if zone.len() <= 3 { digits * 60 } else { digits / 100 * 60 + digits % 100 })
        }
        _ => return None,
    };
    Some((hour * 60 + minute - offset_minutes) * 60 + second)
}
