//! Whole numbers as people type them.

use std::ops::RangeInclusive;

use indicatif::HumanCount;

const NOT_WHOLE: &str = "expected a whole number, such as 5000, 1,000,000 or 1e6";

/// A parser of `1000000`, `1_000_000`, `1,000,000` and `1e6`, within `range`.
pub fn whole(
    range: RangeInclusive<u64>,
) -> impl Fn(&str) -> Result<u64, String> + Clone + Send + Sync {
    move |text| {
        let text = text.trim();
        let magnitude = text.strip_prefix('-');
        let digits = digits(magnitude.unwrap_or(text)).ok_or(NOT_WHOLE)?;
        let number = digits.parse().ok().filter(|_| magnitude.is_none());
        number.filter(|number| range.contains(number)).ok_or_else(|| {
            format!(
                "it must be from {} to {}",
                HumanCount(*range.start()),
                HumanCount(*range.end())
            )
        })
    }
}

/// `1,5` and `1.000` mean different numbers in different countries, so both are refused.
fn digits(text: &str) -> Option<String> {
    let Some((mantissa, exponent)) = text.split_once(['e', 'E']) else { return ungrouped(text) };
    let (units, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    let zeros = usize::from(exponent.parse::<u16>().ok()?).checked_sub(fraction.len())?;
    let digits = ungrouped(units)? + fraction + &"0".repeat(zeros);
    is_digits(&digits).then_some(digits)
}

fn ungrouped(text: &str) -> Option<String> {
    let mut groups = text.split(',');
    let is_grouped_well = groups.next().is_some_and(|first| !first.is_empty())
        && groups.all(|group| group.len() == 3);
    let digits = text.replace([',', '_'], "");
    (is_grouped_well && is_digits(&digits)).then_some(digits)
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_is_exact() {
        let parse = whole(0..=u64::MAX);
        for text in ["1000000", "1_000_000", "1,000,000", "1e6", "1E+6", "1.0e6", "0.001e9"] {
            assert_eq!(parse(text), Ok(1_000_000), "{text}");
        }
        assert_eq!(parse("2.5e3"), Ok(2500));
        assert_eq!(parse("18,446,744,073,709,551,615"), Ok(u64::MAX));
        assert_eq!(parse("9.007199254740993e15"), Ok((1 << 53) + 1));
    }

    #[test]
    fn fractions_and_ambiguous_spellings_are_refused() {
        for text in ["", "_", "e", "e3", "1e", "1,5", ",100", "1.000", "1.25e1", "1e-3", "1.xe3"] {
            assert_eq!(whole(0..=u64::MAX)(text), Err(NOT_WHOLE.into()), "{text}");
        }
    }

    #[test]
    fn a_number_out_of_range_is_told_the_range() {
        for text in ["0", "-5", "1025", "1e30", "99999999999999999999999"] {
            assert_eq!(whole(1..=1024)(text), Err("it must be from 1 to 1,024".into()), "{text}");
        }
    }
}
