//! Bending a draw `u` to `u + amount·u·(1 − u)`.
//!
//! Distributions are sorted from worst to best, so one multiplication makes a team better or
//! worse at anything while every result stays possible.

use std::ops::RangeInclusive;

use crate::branchless::scale;

/// What score and clock may add to a tilt. They do far more harm, to a team that is running out the
/// clock, than good.
pub(crate) const SITUATION_TILTS: RangeInclusive<i16> = -12_288..=3_840;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tilt {
    /// Out of [`TILT_UNIT`](worldfan_league::tables::TILT_UNIT).
    pub(crate) amount: i16,
    /// The share of the best results that cannot be drawn, out of 65,536.
    pub(crate) cut: u16,
}

impl Tilt {
    /// A 16-bit draw, bent, and out of 32,768.
    #[inline(always)]
    pub(crate) fn bend(self, draw: u16) -> i16 {
        let (half, spread) = (draw >> 1, scale(draw, !draw) as i16);
        let shift = (i32::from(self.amount) * i32::from(spread)) >> 16;
        ((half - scale(half, self.cut)) as i16 + shift as i16).max(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_strongest_tilts_follow_the_curve_and_stay_in_range() {
        for (amount, draw) in
            [-32_767, 0, 32_767].into_iter().flat_map(|it| [it; 65_536].into_iter().zip(0..))
        {
            let bent = Tilt { amount, cut: 0 }.bend(draw as u16);
            let exact = draw / 2 + i64::from(amount) * draw * (65_536 - draw) / (1 << 32);
            assert!(bent >= 0 && exact.abs_diff(bent.into()) <= 2, "{bent} for {exact}");
        }
    }
}
