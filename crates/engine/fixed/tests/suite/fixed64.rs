use proptest::prelude::*;
use worldfan_fixed::{Fixed, Fixed64, ParseFixed64Error, Wide, fixed64};

use crate::{config, number, number64};

const UNIT: i128 = 1 << 32;

fn steps(number: Fixed64) -> i128 {
    number.to_bits().into()
}

fn saturated(steps: i128) -> Fixed64 {
    Fixed64::from_bits(steps.clamp(i64::MIN.into(), i64::MAX.into()) as i64)
}

fn fitted(steps: i128) -> Option<Fixed64> {
    steps.try_into().ok().map(Fixed64::from_bits)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 4000, ..config() })]

    #[test]
    fn operators_agree_with_wide_integers(a in number64(), b in number64()) {
        let (x, y) = (steps(a), steps(b));
        let wide = Wide::from_bits(x * y);
        let mut cases = vec![
            (a + b, a.checked_add(b), x + y),
            (a - b, a.checked_sub(b), x - y),
            (a * b, a.checked_mul(b), x * y / UNIT),
            (-a, a.checked_neg(), -x),
            (a.abs(), a.checked_abs(), x.abs()),
            (Fixed64::from_int(a.to_bits()), Fixed64::checked_from_int(a.to_bits()), x * UNIT),
            (wide.to_fixed64(), wide.checked_to_fixed64(), x * y),
        ];
        if y != 0 {
            cases.push((a / b, a.checked_div(b), x * UNIT / y));
            prop_assert_eq!(a / b.to_bits(), saturated(x / y));
        }
        for (plain, checked, exact) in cases {
            prop_assert_eq!((plain, checked), (saturated(exact), fitted(exact)));
        }
        prop_assert_eq!(a * b.to_bits(), saturated(x * y));
        let by_sign = saturated(x.signum() * i128::MAX);
        prop_assert_eq!((a / Fixed64::ZERO, a / 0), (by_sign, by_sign));
        prop_assert_eq!(a.checked_div(Fixed64::ZERO), None);
    }

    #[test]
    fn whole_parts_roots_and_conversions_agree_with_wide_integers(a in number64(), b in number()) {
        let x = steps(a);
        let wholes = [a.floor_to_int(), a.ceil_to_int(), a.round_to_int()].map(i128::from);
        let nearest = x.signum() * ((x.abs() + UNIT / 2) >> 32);
        prop_assert_eq!(wholes, [x.div_euclid(UNIT), -(-x).div_euclid(UNIT), nearest]);
        prop_assert_eq!(steps(a.fraction()), x.rem_euclid(UNIT));

        let root = (x * UNIT).checked_isqrt();
        prop_assert_eq!(a.checked_sqrt(), root.and_then(fitted));
        prop_assert_eq!(steps(a.sqrt()), root.unwrap_or(0));

        prop_assert_eq!(a.to_fixed(), crate::saturated(x / 65_536));
        prop_assert_eq!(a.checked_to_fixed(), crate::fitted(x / 65_536));
        prop_assert_eq!(Fixed64::from(b).to_f64(), b.to_f64());
        prop_assert_eq!(Wide::from(Fixed64::from(b)), Wide::from(b));
    }

    /// An estimate that is slightly off shows where the floor changes.
    #[test]
    fn the_root_is_exact_on_both_sides_of_a_change(a in number64()) {
        let root = steps(a.abs().sqrt());
        let reaching = (root * root + UNIT - 1) >> 32;
        prop_assert_eq!(steps(saturated(reaching).sqrt()), root);
        prop_assert!(root == 0 || steps(saturated(reaching - 1).sqrt()) < root);
    }

    #[test]
    fn printing_is_exact_and_parses_back(a in number64(), places in 1..19_usize) {
        let (sign, magnitude) = (if a < Fixed64::ZERO { "-" } else { "" }, steps(a).abs());
        let (whole, fraction) = (magnitude / UNIT, magnitude % UNIT * 5_i128.pow(32));
        let exact = format!("{sign}{whole}.{fraction:032}");
        prop_assert_eq!(a.to_string(), exact.trim_end_matches('0').trim_end_matches('.'));
        prop_assert_eq!(exact.parse(), Ok(a.to_f64()));
        prop_assert_eq!((exact.parse(), format!("{a:.10}").parse()), (Ok(a), Ok(a)));

        let scale = 10_i128.pow(places as u32);
        let digits = (magnitude * scale + UNIT / 2) / UNIT;
        let rounded = format!("{sign}{}.{:0places$}", digits / scale, digits % scale);
        prop_assert_eq!(format!("{a:.places$}"), rounded);
    }

    #[test]
    fn parsing_agrees_with_wide_integers(
        is_negative: bool, whole in 0..2_500_000_000_i128, digits: u128, places in 1..29_usize,
    ) {
        let scale = 10_i128.pow(places as u32);
        let fraction = (digits % scale as u128) as i128;
        let nearest = whole * UNIT + (fraction * UNIT + scale / 2) / scale;
        let (sign, nearest) = if is_negative { ("-", -nearest) } else { ("", nearest) };
        let parsed = Fixed64::parse(&format!("{sign}{whole}.{fraction:0places$}"));
        prop_assert_eq!(parsed, fitted(nearest).ok_or(ParseFixed64Error::OutOfRange));
    }
}

#[test]
fn ties_and_limits_parse_as_documented() {
    assert_eq!(fixed64!(-0.000000000116415321826934814453125), -Fixed64::STEP);
    assert_eq!(fixed64!(0.000000000116415321826934814453124999999), Fixed64::ZERO);
    assert_eq!(fixed64!(2147483647.9999999998), Fixed64::MAX);
    assert_eq!(fixed64!(-2147483648), Fixed64::from(i32::MIN));
    for text in ["2147483647.9999999999", "-2147483648.0000000002", &"9".repeat(100)] {
        assert_eq!(Fixed64::parse(text), Err(ParseFixed64Error::OutOfRange), "{text}");
    }
    assert_eq!(Fixed64::parse("99999999999x"), Err(ParseFixed64Error::Malformed));
    assert!(ParseFixed64Error::OutOfRange.to_string().ends_with("to 2147483647.9999999998"));
}

#[test]
fn a_sum_that_overflows_32_bits_is_exact() {
    let sum: Fixed64 = [Fixed::MIN; 1000].into_iter().map(Fixed64::from).sum();
    assert_eq!(sum, fixed64!(-32768000));
}
