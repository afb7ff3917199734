//! Bending a draw or chance `u` to `u + amount·u·(1 − u)`.
//!
//! Distributions are sorted from worst to best, so one multiplication makes a team better or
//! worse at anything while every result stays possible.

use super::{RESULT_WIDTH, TILT_UNIT};
use crate::lanes::prelude::*;

/// What score and clock may add to a tilt. They do far more harm, to a team that is running out the
/// clock, than good.
const SITUATION_MIN: i32 = -TILT_UNIT * 3 / 8;
const SITUATION_MAX: i32 = TILT_UNIT / 8;

/// An amount that fits 16 bits.
#[derive(Clone, Copy)]
pub(crate) struct Tilt<L: Lanes>(pub(crate) L::Int);

impl<L: Lanes> Tilt<L> {
    #[inline(always)]
    pub(crate) fn new(amount: L::Int) -> Self {
        Self(amount.at_least(1 - TILT_UNIT).at_most(TILT_UNIT - 1))
    }

    /// A chance of 16 bits, bent.
    #[inline(always)]
    pub(crate) fn apply(self, chance: L::Int) -> L::Int {
        self.bend(chance.lanes().int(TILT_UNIT), chance).bits(15, 17)
    }

    /// A draw of 8 bits, bent.
    #[inline(always)]
    pub(crate) fn apply_to_byte(self, draw: L::Int) -> L::Int {
        (self.0 * (draw ^ 0xff) + (TILT_UNIT << 8)).times_wrapping(draw).bits(23, 9)
    }

    /// Out of 2³¹, with a best result of `ceiling` out of [`TILT_UNIT`].
    #[inline(always)]
    fn bend(self, ceiling: L::Int, draw: L::Int) -> L::Int {
        (self.0 * (draw ^ 0xffff)).plus_wrapping(ceiling << 16).times_fraction(draw)
    }
}

/// An offence's tilts of runs and of dropbacks.
#[derive(Clone, Copy)]
pub(crate) struct ResultTilts<L: Lanes> {
    /// The best result that it can get, out of [`TILT_UNIT`].
    pub(crate) ceiling: L::Int,
    /// Runs' in the low half and dropbacks' in the high. Each is raised by [`TILT_UNIT`], so that
    /// one addition moves both.
    pub(crate) both: L::Int,
}

impl ResultTilts<One> {
    /// What a situation adds to [`both`](Self::both).
    pub(super) fn situation(tilts: [i16; 2]) -> i32 {
        let [run, dropback] = tilts.map(|tilt| i32::from(tilt).clamp(SITUATION_MIN, SITUATION_MAX));
        run + (dropback << 16)
    }
}

impl<L: Lanes> ResultTilts<L> {
    /// Even the strongest tilt leaves a team a few points, so a very low level also lowers the
    /// ceiling, by half of its fourth power. At real teams' levels that is next to nothing.
    #[inline(always)]
    pub(crate) fn new(level: L::Int, air_edge: L::Int) -> Self {
        let square = times::<L>(level.at_most(0), level.at_most(0));
        let drop = times::<L>(square, square) >> 1;
        let ceiling = drop.short_of(TILT_UNIT);
        // As the ceiling falls the tilt eases, or turnovers would hand the opponent too many points.
        let tilt = times::<L>(times::<L>(level, ceiling), ceiling) + ((drop * 3) >> 2);
        let (least, most) = (ceiling.short_of(1 - SITUATION_MIN), ceiling - (SITUATION_MAX + 1));
        // Dropbacks are about five plays in eight, so the edge leaves the mean tilt alone.
        let run = (tilt + ((air_edge * -5) >> 3)).at_least(least).at_most(most);
        let dropback = (tilt + ((air_edge * 3) >> 3)).at_least(least).at_most(most);
        Self { ceiling, both: (run + TILT_UNIT) | ((dropback + TILT_UNIT) << 16) }
    }

    /// A draw, bent for a run and for a dropback, as one of [`RESULT_WIDTH`] equal parts.
    #[inline(always)]
    pub(crate) fn quantiles(self, draw: L::Int) -> [L::Int; 2] {
        const BITS: u32 = RESULT_WIDTH.ilog2();
        let run = Tilt::<L>(self.both.bits(0, 16) - TILT_UNIT).bend(self.ceiling, draw);
        let dropback = Tilt::<L>(self.both.bits(16, 16) - TILT_UNIT).bend(self.ceiling, draw);
        [run.bits(31 - BITS, BITS), dropback.bits(31 - BITS, BITS)]
    }
}

/// The product of two numbers that are out of [`TILT_UNIT`].
#[inline(always)]
pub(crate) fn times<L: Lanes>(left: L::Int, right: L::Int) -> L::Int {
    (left * right) >> TILT_UNIT.ilog2()
}
