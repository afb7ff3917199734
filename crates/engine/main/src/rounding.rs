//! Numbers with no more digits than they deserve.

use indicatif::HumanCount;
use worldfan_core::{Estimate, Value};

/// Of a number whose error is not known.
const DIGITS: i32 = 4;

/// The value and its error, both to the error's second digit. The error is the standard error or,
/// if that is less, the buckets'.
pub(crate) fn with_error(estimate: Option<Estimate>) -> [String; 2] {
    let Some(Estimate { value, standard_error, bucket_error, .. }) = estimate else {
        return Default::default();
    };
    let known = standard_error.or((bucket_error > 0.0).then_some(0.0));
    match known.map(|error| error.max(bucket_error)) {
        None => [rounded(value), String::new()],
        Some(0.0) => [exact(Value::Float(value)), String::new()],
        Some(error) => {
            let place = (magnitude(error) - 1).max(magnitude(value) - 14);
            [to_place(value, place), format!("±{}", to_place(error, place))]
        }
    }
}

pub(crate) fn rounded(number: f64) -> String {
    if number == 0.0 { "0".into() } else { to_place(number, magnitude(number) + 1 - DIGITS) }
}

pub(crate) fn exact(value: Value) -> String {
    let text = value.to_string();
    if matches!(value, Value::Integer(_) | Value::Float(_)) { grouped(&text) } else { text }
}

/// The power of ten of its first digit.
fn magnitude(number: f64) -> i32 {
    let text = format!("{number:e}");
    text.split_once('e').and_then(|(_, power)| power.parse().ok()).unwrap_or(0)
}

/// Rounded to a multiple of ten to `place`.
fn to_place(number: f64, place: i32) -> String {
    if !(-9..=12).contains(&place) || number.abs() >= 1e18 {
        return format!("{number:.*e}", (magnitude(number) - place).clamp(0, 16) as usize);
    }
    let unit = 10_u64.pow(place.max(0) as u32) as f64;
    let number = if place >= 0 { (number / unit).round() * unit + 0.0 } else { number };
    grouped(&format!("{number:.*}", (-place).max(0) as usize))
}

fn grouped(number: &str) -> String {
    let (sign, size) = number.split_at(number.starts_with('-').into());
    let (whole, rest) = size.split_at(size.find(['.', 'e']).unwrap_or(size.len()));
    whole.parse().map_or(number.into(), |whole| format!("{sign}{}{rest}", HumanCount(whole)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_of_any_size_keep_their_digits() {
        let numbers = [16_275_479.1, -1234.56, 0.012_345_6, 6.02e23, -1.5e-12, 0.0, f64::INFINITY];
        let texts = ["16,280,000", "-1,235", "0.01235", "6.020e23", "-1.500e-12", "0", "inf"];
        assert_eq!(numbers.map(rounded), texts);
    }
}
