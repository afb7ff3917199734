use proptest::prelude::*;
use worldfan_fixed::{Fixed, Wide};

use crate::{config, fitted, number, saturated, steps};

#[test]
fn the_roots_of_zero_one_step_half_the_maximum_and_the_maximum_are_exact_floors() {
    for (square, root) in [(0, 0), (1, 256), (i32::MAX / 2, 8_388_607), (i32::MAX, 11_863_283)] {
        assert_eq!(Fixed::from_bits(square).sqrt().to_bits(), root);
    }
}

/// An estimate that is slightly off shows where the floor changes.
#[test]
fn the_floor_is_exact_on_both_sides_of_every_change() {
    for root in 1..=11_863_283_i64 {
        let reaching = (root * root + 65_535) >> 16;
        let root_of = |bits: i64| i64::from(Fixed::from_bits(bits as i32).sqrt().to_bits());
        assert!(root_of(reaching - 1) < root && root <= root_of(reaching), "{root}");
    }
}

#[test]
fn wide_roots_are_exact_around_perfect_squares() {
    let powers = (1..=63).flat_map(|power| [(1 << power) - 1, 1 << power, (1 << power) + 1]);
    for root in (1..1_u64 << 32).step_by(4099).chain(powers) {
        let square = i128::from(root).pow(2);
        assert_eq!(Wide::from_bits(square - 1).sqrt_steps(), root - 1);
        assert_eq!(Wide::from_bits(square).sqrt_steps(), root);
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn roots_agree_with_wide_integers(a in number()) {
        let root = (steps(a) << 16).checked_isqrt();
        prop_assert_eq!(a.checked_sqrt(), root.and_then(fitted));
        prop_assert_eq!(steps(a.sqrt()), root.unwrap_or(0));
        prop_assert_eq!(a.squared().sqrt(), a.abs());
    }

    #[test]
    fn wide_roots_agree_with_wide_integers(bits in any::<i128>(), shift in 0..128_u32) {
        let (wide, root) = (Wide::from_bits(bits >> shift), (bits >> shift).checked_isqrt());
        prop_assert_eq!(i128::from(wide.sqrt_steps()), root.unwrap_or(0));
        prop_assert_eq!(wide.sqrt(), saturated(root.unwrap_or(0)));
        prop_assert_eq!(wide.checked_sqrt(), root.and_then(fitted));
    }
}
