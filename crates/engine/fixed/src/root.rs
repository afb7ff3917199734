//! Exact integer square roots, with no loop or branch, and no division up to 64 bits.
//!
//! The argument is scaled by a power of four into `2⁶²..2⁶⁴`. A table of chords gives 17 bits of
//! its root, and each Newton step, with the chord's slope for the derivative, adds at least 7.
//! The estimate is biased to be the floor or one above it, and one comparison settles which.

/// The root of `top << 56`, and how much it rises up to that of the next `top`.
#[derive(Clone, Copy)]
struct Chord {
    root: u32,
    rise: u32,
}

/// Indexed by the top byte. A scaled argument's is at least 64, unless the argument is 0.
const CHORDS: &[Chord; 256] = &{
    let mut chords = [Chord { root: 0, rise: 0 }; 256];
    let mut top = 64;
    while top < chords.len() {
        let (root, next) = (((top as u128) << 56).isqrt(), ((top as u128 + 1) << 56).isqrt());
        chords[top] = Chord { root: root as u32, rise: (next - root) as u32 };
        top += 1;
    }
    chords
};

/// A bound on how far [`Estimate::root`] is from the true root of `scaled`.
const ESTIMATE_ERROR_MAX: u64 = 64;

struct Estimate {
    scaled: u64,
    /// The root of `scaled` is the argument's, shifted left by this much.
    shift: u32,
    root: u64,
    rise: u64,
}

#[inline]
const fn estimate(square: u64) -> Estimate {
    let shift = (square | 1).leading_zeros() / 2;
    let scaled = square << (2 * shift);
    let chord = CHORDS[(scaled >> 56) as usize];
    let (along, rise) = ((scaled >> 24) as u32 as u64, chord.rise as u64);
    // A chord lies under the curve, so the residue is never negative.
    let low = chord.root as u64 + ((rise * along) >> 32);
    let residue = scaled - low * low;
    Estimate { scaled, shift, root: low + (((residue >> 16) * rise) >> 40), rise }
}

#[inline]
const fn settle(floor_or_next: u64, square: u64) -> u32 {
    (floor_or_next - (floor_or_next * floor_or_next > square) as u64) as u32
}

/// The floor of the root of `steps << 16`, which is below 2⁴⁸. Undoing the scale then drops at
/// least 8 bits, and the estimate's error with them.
#[inline]
pub(crate) const fn root_steps_32(steps: u64) -> u32 {
    let square = steps << 16;
    let Estimate { shift, root, .. } = estimate(square);
    settle((root + ESTIMATE_ERROR_MAX) >> shift, square)
}

/// The floor of the root of any `square`.
#[inline]
pub(crate) const fn floor_root(square: u64) -> u32 {
    let Estimate { scaled, shift, root, rise } = estimate(square);
    let residue = scaled.wrapping_sub(root.wrapping_mul(root)) as i64;
    // The step is off by at most 64 / 2⁸, so rounding it gives the floor or the next.
    let step = ((residue >> 8) * rise as i64 + (1 << 47)) >> 48;
    let root = root.wrapping_add_signed(step) >> shift;
    // The next after the greatest floor is 2³², whose square does not fit.
    settle(root - (root >> 32), square)
}

/// The floor of the root of `steps << 32`.
#[inline]
pub(crate) const fn root_steps_64(steps: u64) -> u64 {
    let shift = (steps | 1).leading_zeros() / 2;
    let scaled = steps << (2 * shift);
    let high = floor_root(scaled) as u64;
    // One Newton step adds 16 bits, and overshoots by less than 1. Only for 0 is `high` 0.
    let low = ((scaled - high * high) << 15) / (high + (high == 0) as u64);
    let root = ((high << 16) + low) >> shift;
    root - (root as u128 * root as u128 > (steps as u128) << 32) as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_estimate_keeps_its_bound_along_every_chord() {
        for point in 64 << 12..256_u64 << 12 {
            for scaled in [point << 44, (point << 44) | ((1 << 44) - 1)] {
                assert!(estimate(scaled).root.abs_diff(scaled.isqrt()) < ESTIMATE_ERROR_MAX / 2);
                assert_eq!(u64::from(floor_root(scaled)), scaled.isqrt());
            }
        }
    }
}
