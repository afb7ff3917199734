use proptest::prelude::*;
use worldfan_fixed::{Fixed, Wide, fixed};

use crate::{config, fitted, number, saturated, steps};

proptest! {
    #![proptest_config(config())]

    #[test]
    fn operators_agree_with_wide_integers(a in number(), b in number()) {
        let (x, y) = (steps(a), steps(b));
        let mut cases = vec![
            (a + b, a.checked_add(b), x + y),
            (a - b, a.checked_sub(b), x - y),
            (a * b, a.checked_mul(b), x * y / 65_536),
            (-a, a.checked_neg(), -x),
            (a.abs(), a.checked_abs(), x.abs()),
            (Fixed::from_int(a.to_bits()), Fixed::checked_from_int(a.to_bits()), x * 65_536),
            (a.wide_mul(b).to_fixed(), a.wide_mul(b).checked_to_fixed(), x * y / 65_536),
        ];
        if y != 0 {
            cases.push((a / b, a.checked_div(b), x * 65_536 / y));
            prop_assert_eq!(a / b.to_bits(), saturated(x / y));
        }
        for (plain, checked, exact) in cases {
            prop_assert_eq!((plain, checked), (saturated(exact), fitted(exact)));
        }
        prop_assert_eq!(a * b.to_bits(), saturated(x * y));
        prop_assert_eq!(a.wide_mul(b).to_bits(), x * y);
        prop_assert_eq!((Wide::from(a) - Wide::from(b)).to_fixed(), a - b);
    }

    #[test]
    fn whole_parts_agree_with_floats(a in number()) {
        let float = a.to_f64();
        prop_assert_eq!(float * 65_536.0, f64::from(a.to_bits()));
        prop_assert_eq!(f64::from(a.floor_to_int()), float.floor());
        prop_assert_eq!(f64::from(a.ceil_to_int()), float.ceil());
        prop_assert_eq!(f64::from(a.round_to_int()), float.round());
        prop_assert_eq!(a.fraction().to_f64(), float - float.floor());
        prop_assert_eq!(a.signum() * a, a.abs());
    }
}

#[test]
fn division_by_zero_saturates_by_sign() {
    let cases = [(Fixed::STEP, Fixed::MAX), (-Fixed::STEP, Fixed::MIN), (Fixed::ZERO, Fixed::ZERO)];
    for (dividend, expected) in cases {
        assert_eq!(dividend / Fixed::ZERO, expected);
        assert_eq!(dividend / 0, expected);
        assert_eq!(Fixed::from_ratio(dividend.to_bits(), 0), expected);
        assert_eq!(dividend.checked_div(Fixed::ZERO), None);
    }
}

#[test]
fn friction_brings_both_directions_to_rest_together() {
    let (mut east, mut west) = (fixed!(300), fixed!(-300));
    for _ in 0..200 {
        east *= fixed!(0.9);
        west *= fixed!(0.9);
        assert_eq!(east, -west);
    }
    assert_eq!(east, Fixed::ZERO);
}

#[test]
fn constants_and_sums_have_pinned_bits() {
    const THIRD: Fixed = Fixed::from_ratio(100_000, 300_000);
    assert_eq!(THIRD.to_bits(), 21_845);
    assert_eq!(Fixed::from_ratio(-2, 3).to_bits(), -43_690);
    assert_eq!(Fixed::from(i16::MIN), Fixed::MIN);
    assert_eq!([THIRD, Fixed::HALF, Fixed::ONE].into_iter().sum::<Fixed>().to_bits(), 120_149);
}

#[test]
fn wide_numbers_saturate_too() {
    assert_eq!(Wide::MAX + Wide::MAX, Wide::MAX);
    assert_eq!(Wide::MAX.to_fixed(), Fixed::MAX);
    assert_eq!((-Wide::MAX - Wide::MAX).to_fixed(), Fixed::MIN);
    assert_eq!(Wide::from_bits(1 << 64).checked_to_fixed(), None);
}
