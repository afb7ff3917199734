use proptest::prelude::*;
use worldfan_fixed::{Fixed, Vec2, fixed};

use crate::{config, error_in_steps, fingerprint, from_steps, number, saturated, steps};
use crate::{sweep, vector};

fn check_direction(from: Vec2, to: Vec2) {
    let unit = from.direction_to(to);
    assert_eq!(to.direction_to(from), -unit);
    if from == to {
        return assert_eq!(unit, Vec2::ZERO);
    }
    let (x, y) = (to.x.to_f64() - from.x.to_f64(), to.y.to_f64() - from.y.to_f64());
    assert!(error_in_steps(unit.x, x / x.hypot(y)) <= 0.501, "{from} to {to}");
    assert!(error_in_steps(unit.y, y / x.hypot(y)) <= 0.501, "{from} to {to}");
    assert!(error_in_steps(Fixed::ONE, unit.x.to_f64().hypot(unit.y.to_f64())) < 1.0);
}

#[test]
fn distances_across_a_map_and_across_the_whole_range_are_exact_floors() {
    let corner = Vec2::from_ints(10_000, 10_000);
    assert_eq!(corner.distance(-corner).to_bits(), 1_853_638_000);

    let (low, high) = (from_steps(i32::MIN, i32::MIN), from_steps(i32::MAX, i32::MAX));
    assert_eq!(low.distance_squared(high).sqrt_steps(), 6_074_000_998);
    assert_eq!(low.distance_squared(high).checked_sqrt(), None);
    assert_eq!((low.distance(high), low.length()), (Fixed::MAX, Fixed::MAX));
    assert_eq!(low.direction_to(high), from_steps(46_341, 46_341));
}

#[test]
fn squared_distances_tell_apart_what_distances_cannot() {
    let (near, far) = (from_steps(1 << 30, 0), from_steps(1 << 30, 1));
    assert_eq!(near.length(), far.length());
    assert!(near.length_squared() < far.length_squared());
}

#[test]
fn zero_tiny_and_opposite_vectors_normalise() {
    assert_eq!(Vec2::ZERO.normalize(), Vec2::ZERO);
    assert_eq!(Vec2::ZERO.checked_normalize(), None);
    assert_eq!(from_steps(0, -1).checked_normalize(), Some(-Vec2::Y));
    assert_eq!(from_steps(3, -4).normalize(), Vec2::new(fixed!(0.6), fixed!(-0.8)));
    assert_eq!(from_steps(i32::MIN, 0).normalize(), -Vec2::X);
    for point in (-50..=50).flat_map(|x| (-50..=50).map(move |y| from_steps(x, y))) {
        check_direction(Vec2::ZERO, point);
        assert_eq!(point.normalize() + (-point).normalize(), Vec2::ZERO);
    }
}

/// The bound leaves a choice near ties, and a different choice would move users' replays.
#[test]
fn the_last_bit_of_a_unit_vector_never_moves() {
    let units = sweep().zip(sweep().skip(1)).map(|(x, y)| from_steps(x, y).normalize());
    assert_eq!(fingerprint(units.flat_map(|unit| [unit.x, unit.y])), 11_219_935_268_114_881_317);
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn products_and_distances_agree_with_wide_integers(a in vector(), b in vector()) {
        let [ax, ay, bx, by] = [a.x, a.y, b.x, b.y].map(steps);
        prop_assert_eq!(a.dot(b).to_bits(), ax * bx + ay * by);
        prop_assert_eq!(a.cross(b).to_bits(), ax * by - ay * bx);
        prop_assert_eq!(a.length(), saturated((ax * ax + ay * ay).isqrt()));
        let square = (ax - bx).pow(2) + (ay - by).pow(2);
        prop_assert_eq!(a.distance_squared(b).to_bits(), square);
        prop_assert_eq!(a.distance(b), saturated(square.isqrt()));
    }

    #[test]
    fn directions_keep_their_bound(from in vector(), to in vector()) {
        check_direction(from, to);
        check_direction(Vec2::ZERO, to);
    }

    #[test]
    fn operators_work_on_each_coordinate(a in vector(), b in vector(), k in number()) {
        let both = |x: Option<Fixed>, y| x.zip(y).map(|(x, y)| Vec2::new(x, y));
        let whole = k.to_bits();
        prop_assert_eq!(a + b, Vec2::new(a.x + b.x, a.y + b.y));
        prop_assert_eq!(a - b, Vec2::new(a.x - b.x, a.y - b.y));
        prop_assert_eq!(a * k, Vec2::new(a.x * k, a.y * k));
        prop_assert_eq!(a / k, Vec2::new(a.x / k, a.y / k));
        prop_assert_eq!(a * whole, Vec2::new(a.x * whole, a.y * whole));
        prop_assert_eq!(a / whole, Vec2::new(a.x / whole, a.y / whole));
        prop_assert_eq!(a.perpendicular(), Vec2::new(-a.y, a.x));
        prop_assert_eq!(a.checked_add(b), both(a.x.checked_add(b.x), a.y.checked_add(b.y)));
        prop_assert_eq!(a.checked_sub(b), both(a.x.checked_sub(b.x), a.y.checked_sub(b.y)));
        prop_assert_eq!(a.checked_mul(k), both(a.x.checked_mul(k), a.y.checked_mul(k)));
        prop_assert_eq!(a.checked_div(k), both(a.x.checked_div(k), a.y.checked_div(k)));
    }
}
