use proptest::prelude::*;
use worldfan_fixed::{Fixed, ParseFixedError, Vec2, fixed};

use crate::{config, fitted, number};

#[test]
fn texts_parse_to_pinned_bits() {
    let cases = [
        ("-0", 0),
        ("+3", 196_608),
        ("3.", 196_608),
        (".25", 16_384),
        ("0.1", 6554),
        ("00000000000000000000000001.5", 98_304),
        ("0.00000762939453125", 1),
        ("-0.00000762939453125", -1),
        ("0.00000762939453124999999999999999999999", 0),
        ("0.99999999999999999999", 65_536),
        ("32767.99998", i32::MAX),
        ("-32768", i32::MIN),
    ];
    for (text, bits) in cases {
        assert_eq!(text.parse(), Ok(Fixed::from_bits(bits)), "{text}");
    }
}

#[test]
fn bad_texts_say_what_is_wrong() {
    for text in ["", "-", ".", "+.", "--1", "1.2.3", " 1", "1e3", "1_0", "NaN", "٣", "9999999x"] {
        assert_eq!(Fixed::parse(text), Err(ParseFixedError::Malformed), "{text}");
    }
    for text in ["32768", "32767.999993", "-32768.00001", "65536", &"9".repeat(100)] {
        assert_eq!(Fixed::parse(text), Err(ParseFixedError::OutOfRange), "{text}");
    }
}

#[test]
fn numbers_print_exactly_and_honour_format_options() {
    assert_eq!(Fixed::ZERO.to_string(), "0");
    assert_eq!(Fixed::MIN.to_string(), "-32768");
    assert_eq!(Fixed::MAX.to_string(), "32767.9999847412109375");
    assert_eq!(format!("{:?}", fixed!(100.5)), "100.5");
    assert_eq!(format!("{:.2}", Fixed::MAX), "32768.00");
    assert_eq!(format!("{:.0} {:.2}", fixed!(2.5), fixed!(-0.125)), "3 -0.13");
    assert_eq!(format!("{0:+07.2}|{0:<5}|{0:5}", fixed!(1.5)), "+001.50|1.5  |  1.5");
    assert_eq!(format!("{:.99}", Fixed::ONE), format!("{:.32}", 1.0));
    assert_eq!(format!("{:.1}", Vec2::from_ints(1, -2)), "(1.0, -2.0)");
}

#[test]
fn every_fraction_survives_a_round_trip() {
    for number in (-65_536..=65_536).map(Fixed::from_bits) {
        assert_eq!(number.to_string().parse(), Ok(number));
        assert_eq!(format!("{number:.5}").parse(), Ok(number));
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn printing_agrees_with_floats_and_parses_back(a in number()) {
        let exact = format!("{:.20}", a.to_f64());
        prop_assert_eq!(a.to_string(), exact.trim_end_matches('0').trim_end_matches('.'));
        prop_assert_eq!(format!("{a:.20}"), exact);
        prop_assert_eq!(a.to_string().parse(), Ok(a));
    }

    #[test]
    fn parsing_agrees_with_wide_integers(
        is_negative: bool, whole in 0..40_000_i128, digits: u128, places in 1..26_usize,
    ) {
        let scale = 10_i128.pow(places as u32);
        let fraction = (digits % scale as u128) as i128;
        let nearest = ((whole * scale + fraction) * 65_536 + scale / 2) / scale;
        let (sign, nearest) = if is_negative { ("-", -nearest) } else { ("", nearest) };
        let parsed = Fixed::parse(&format!("{sign}{whole}.{fraction:0places$}"));
        prop_assert_eq!(parsed, fitted(nearest).ok_or(ParseFixedError::OutOfRange));
    }
}
