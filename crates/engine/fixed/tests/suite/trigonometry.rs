use proptest::prelude::*;
use worldfan_fixed::{Fixed, Vec2, fixed};

use crate::{config, error_in_steps, fingerprint, from_steps, number, sweep, vector};

const ERROR_MAX: f64 = 0.52;

fn check_sine_and_cosine(angle: Fixed) {
    let (Vec2 { x: cosine, y: sine }, float) = (Vec2::from_angle(angle), angle.to_f64());
    assert!(error_in_steps(sine, float.sin()) <= ERROR_MAX, "{angle}");
    assert!(error_in_steps(cosine, float.cos()) <= ERROR_MAX, "{angle}");
    if let Some(opposite) = angle.checked_neg() {
        assert_eq!((opposite.sin(), opposite.cos()), (-sine, cosine));
    }
}

fn check_angle(point: Vec2) {
    let truth = point.y.to_f64().atan2(point.x.to_f64());
    assert!(error_in_steps(point.angle(), truth) <= ERROR_MAX, "{point}");
    assert!(point.angle().abs() <= Fixed::PI, "{point}");
}

#[test]
fn every_angle_of_a_turn_keeps_the_bound() {
    (0..=Fixed::TAU.to_bits()).map(Fixed::from_bits).for_each(check_sine_and_cosine);
}

#[test]
fn tiny_points_and_a_dense_line_of_slopes_keep_the_bound() {
    (-40..=40).for_each(|x| (-40..=40).for_each(|y| check_angle(from_steps(x, y))));
    (0..400_000).for_each(|y| check_angle(from_steps(-300_007, y)));
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn any_angle_and_any_point_keep_the_bound(angle in number(), point in vector()) {
        check_sine_and_cosine(angle);
        check_angle(point);
    }
}

#[test]
fn landmarks_have_pinned_bits() {
    let constants = [Fixed::FRAC_PI_2, Fixed::PI, Fixed::TAU];
    assert_eq!(constants.map(Fixed::to_bits), [102_944, 205_887, 411_775]);
    assert_eq!(Vec2::from_angle(Fixed::ZERO), Vec2::X);
    assert_eq!(Vec2::from_angle(Fixed::FRAC_PI_2), Vec2::Y);
    assert_eq!(Vec2::from_angle(Fixed::PI), -Vec2::X);
    assert_eq!(Vec2::from_angle(Fixed::ONE), from_steps(35_409, 55_147));
    assert_eq!(fixed!(4).atan2(fixed!(3)).to_bits(), 60_771);
    let axes = [Vec2::ZERO, Vec2::X, Vec2::Y, -Vec2::X].map(Vec2::angle);
    assert_eq!(axes, [Fixed::ZERO, Fixed::ZERO, Fixed::FRAC_PI_2, Fixed::PI]);
}

/// The bound leaves a choice near ties, and a different choice would move users' replays.
#[test]
fn the_last_bit_never_moves() {
    let angles = || sweep().map(Fixed::from_bits);
    let sines = fingerprint(angles().map(Fixed::sin));
    let cosines = fingerprint(angles().map(Fixed::cos));
    let arctangents = fingerprint(angles().zip(angles().skip(1)).map(|(y, x)| y.atan2(x)));
    assert_eq!(
        [sines, cosines, arctangents],
        [10_004_758_221_166_870_109, 7_190_481_096_288_038_824, 10_534_390_401_497_144_155]
    );
}
