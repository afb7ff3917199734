use proptest::prelude::*;
use worldfan_fixed::{Fixed, Fixed64, fixed, fixed64};

use crate::{config, fingerprint, fitted, number, number64, saturated, sweep};

const REFERENCE_BITS: u32 = 90;

/// eˣ with 90 fraction bits, of which at least 50 are right, for `x` within ±24. It is the plain
/// Taylor series, so it shares no table or constant with the library.
fn reference_exp(x: Fixed64) -> i128 {
    let x = i128::from(x.to_bits());
    let (mut sum, mut term, mut order) = (0, 1_i128 << REFERENCE_BITS, 0);
    while term != 0 {
        (sum, order) = (sum + term, order + 1);
        term = ((term >> 32) * x + (term & 0xffff_ffff) * x / (1 << 32)) / order;
    }
    sum
}

#[test]
fn exp_is_the_nearest_number() {
    for x in (-12 << 16..11 << 16).step_by(29).map(Fixed::from_bits) {
        let nearest = ((reference_exp(x.into()) >> (REFERENCE_BITS - 17)) + 1) >> 1;
        assert_eq!((x.exp(), x.checked_exp()), (saturated(nearest), fitted(nearest)), "{x}");
    }
}

/// A logarithm that is slightly off shows where the nearest number changes.
#[test]
fn ln_is_the_nearest_number_on_both_sides_of_a_change() {
    for below in (-726_817..681_391).step_by(29).map(Fixed::from_bits) {
        let tie = Fixed64::from(below) + Fixed64::from(Fixed::STEP) / 2;
        let last = saturated(reference_exp(tie) >> (REFERENCE_BITS - 16));
        assert!(last.ln() <= below && below < (last + Fixed::STEP).ln(), "{last}");
    }
}

/// The series has only positive terms, so `ln` could decrease only where its table entry changes,
/// which is with the leading 9 bits.
#[test]
fn ln_of_64_bits_never_decreases() {
    for first in (0..55).flat_map(|shift| (256..512).map(move |leading| leading << shift)) {
        assert!(Fixed64::from_bits(first - 1).ln() <= Fixed64::from_bits(first).ln(), "{first}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 4000, ..config() })]

    /// Only the last few doublings need every bit of precision.
    #[test]
    fn exp_of_64_bits_keeps_its_bound(
        bits in prop_oneof![-24 << 32..20_i64 << 32, 20 << 32..92_288_378_626_i64],
    ) {
        let x = Fixed64::from_bits(bits);
        let step = 1 << (REFERENCE_BITS - 32);
        let error = i128::from(x.exp().to_bits()) * step - reference_exp(x);
        prop_assert!(error.abs() <= step * 52 / 100);
    }

    /// A float's logarithm is within 0.00002 step.
    #[test]
    fn ln_of_64_bits_keeps_its_bound(x in number64()) {
        prop_assert_eq!(x.checked_ln(), (x > Fixed64::ZERO).then(|| x.ln()));
        if let Some(ln) = x.checked_ln() {
            prop_assert!((ln.to_f64() - x.to_f64().ln()).abs() <= 0.5001 * Fixed64::STEP.to_f64());
        }
    }

    #[test]
    fn any_two_arguments_keep_their_order(
        a in number(), b in number(), c in number64(), d in number64(),
    ) {
        let (a, b, c, d) = (a.min(b), a.max(b), c.min(d), c.max(d));
        prop_assert!(Fixed::ZERO <= a.exp() && a.exp() <= b.exp() && a.ln() <= b.ln());
        prop_assert!(Fixed64::ZERO <= c.exp() && c.exp() <= d.exp() && c.ln() <= d.ln());
    }
}

macro_rules! check_landmarks {
    ($name:ident, $e:expr, $first_nonzero:expr, $last_in_range:expr) => {
        assert_eq!(($name::ZERO.exp(), $name::ONE.ln()), ($name::ONE, $name::ZERO));
        assert_eq!((const { $name::ONE.exp() }, const { $e.ln() }), ($e, $name::ONE));
        assert_eq!($first_nonzero.exp(), $name::STEP);
        for x in [$first_nonzero - $name::STEP, $name::MIN] {
            assert_eq!((x.exp(), x.checked_exp()), ($name::ZERO, Some($name::ZERO)));
        }
        assert!($last_in_range.exp() < $name::MAX);
        for x in [$last_in_range + $name::STEP, $name::MAX] {
            assert_eq!((x.exp(), x.checked_exp()), ($name::MAX, None));
        }
        for x in [$name::ZERO, -$name::STEP, $name::MIN] {
            assert_eq!((x.ln(), x.checked_ln()), ($name::MIN, None));
        }
    };
}

#[test]
fn landmarks_and_limits_are_as_documented() {
    check_landmarks!(Fixed, fixed!(2.71828), fixed!(-11.78349), fixed!(10.3972));
    check_landmarks!(
        Fixed64,
        fixed64!(2.7182818285),
        fixed64!(-22.8738569585),
        fixed64!(21.4875625973)
    );
}

/// The bounds leave a choice near ties, and a different choice would move users' replays.
#[test]
fn the_last_bit_of_64_never_moves() {
    let low_half = |number: Fixed64| Fixed::from_bits(number.to_bits() as i32);
    let arguments = |scale| sweep().map(move |bits| Fixed64::from_bits(bits.into()) * scale);
    let powers = fingerprint(arguments(1).map(|x| low_half((fixed64!(21) + x).exp())));
    let logarithms = fingerprint(arguments(0xffff_fffb).map(|x| low_half(x.abs().ln())));
    assert_eq!([powers, logarithms], [12_040_801_305_479_756_709, 8_997_921_105_112_521_823]);
}
