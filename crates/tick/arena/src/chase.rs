//! A heading straight toward the player, with no root, division or branch.
//!
//! The rule's stride is `direction_to(player) * speed`, which rounds twice. An estimate of the
//! direction with a known error nearly always settles both roundings, and says when it does not.

/// How many bits finer than a step a direction is estimated.
const FINE_BITS: u32 = 13;
/// In those finer units, a bound on the error of the estimate plus that of `direction_to`.
const ERROR_MAX: u32 = 128;

/// Turns each gap into a heading across it, both in steps. Returns whether, at each lane's speed,
/// that surely gives the rule's stride.
///
/// A lane's arithmetic is one long chain. As three loops, many lanes' chains run at once.
#[inline(always)]
pub(crate) fn aim<const LANES: usize>(
    [x, y]: &mut [[i32; LANES]; 2],
    speed: impl Fn(usize) -> i32,
) -> [bool; LANES] {
    let [mut scaled_x, mut scaled_y, mut squares, mut roots] = [[0; LANES]; 4];
    for lane in 0..LANES {
        let (x, y) = (x[lane].unsigned_abs(), y[lane].unsigned_abs());
        let shift = (x | y | 1).leading_zeros();
        let (x, y) = ((x << shift) >> 1, (y << shift) >> 1);
        (scaled_x[lane], scaled_y[lane]) = (x, y);
        squares[lane] = (high_product(x, x) + high_product(y, y)).max(1 << 28);
    }
    for lane in 0..LANES {
        roots[lane] = inverse_root(squares[lane]);
    }
    let mut is_sure = [false; LANES];
    for lane in 0..LANES {
        // The unit vector has 29 fraction bits.
        let (across, is_x_sure) =
            along(x[lane], high_product(scaled_x[lane], roots[lane]), speed(lane));
        let (up, is_y_sure) =
            along(y[lane], high_product(scaled_y[lane], roots[lane]), speed(lane));
        (x[lane], y[lane], is_sure[lane]) = (across, up, is_x_sure & is_y_sure);
    }
    is_sure
}

#[inline(always)]
fn along(gap: i32, unit: u32, speed: i32) -> (i32, bool) {
    let rounded = unit + (1 << (FINE_BITS - 1));
    let least = ((rounded - ERROR_MAX) >> FINE_BITS).cast_signed();
    let most = ((rounded + ERROR_MAX) >> FINE_BITS).cast_signed();
    (if gap < 0 { -least } else { least }, (least * speed) >> 16 == (most * speed) >> 16)
}

/// `1 / √square` for a square from 1/4 to 2, both with 30 fraction bits.
#[inline(always)]
fn inverse_root(square: u32) -> u32 {
    // A parabola is within 9%. Two Newton steps with 14 fraction bits need only narrow products.
    let coarse = square >> 15;
    let mut root = 37_038 - ((coarse * (28_832 - ((coarse * 8_267) >> 15))) >> 15);
    for _ in 0..2 {
        let product = (((coarse * root) >> 15) * root) >> 13;
        root = (root * ((3 << 15) - product)) >> 16;
    }
    let residue = (1 << 26) - high_product(square, root * root).cast_signed();
    (root << 16).wrapping_add_signed((root.cast_signed() * residue) >> 11)
}

#[inline(always)]
fn high_product(first: u32, second: u32) -> u32 {
    ((u64::from(first) * u64::from(second)) >> 32) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A coordinate takes on at most half of this error, and truncations add under 16 to that.
    const ROOT_ERROR_MAX: u32 = ERROR_MAX;

    #[test]
    fn the_inverse_root_keeps_its_bound_from_every_first_guess() {
        for coarse in 1_u32 << 13..1 << 16 {
            for square in [0, 1 << 14, (1 << 15) - 1].map(|fine| coarse << 15 | fine) {
                let exact = ((1 << 90) / u128::from(square)).isqrt() as u32;
                assert!(inverse_root(square).abs_diff(exact) < ROOT_ERROR_MAX, "{square}");
            }
        }
    }
}
