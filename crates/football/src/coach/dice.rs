//! One draw, as the fields that an ordinary down splits it into.

use crate::lanes::prelude::*;

pub(crate) const SIDELINE_BITS: u32 = 6;

/// The low half and the high half.
#[derive(Clone, Copy)]
pub(super) struct Dice<L: Lanes>(pub(super) [L::Int; 2]);

impl<L: Lanes> Dice<L> {
    /// As any other play splits it.
    #[inline(always)]
    pub(super) fn quarters(self) -> [L::Int; 4] {
        let [low, high] = self.0;
        [low.bits(0, 16), low.bits(16, 16), high.bits(0, 16), high.bits(16, 16)]
    }

    /// Low for a timeout, then for a foul; high for a fumble.
    #[inline(always)]
    pub(super) fn event(self) -> L::Int {
        self.0[1].bits(16, 16)
    }

    #[inline(always)]
    pub(super) fn result(self) -> L::Int {
        self.0[1].bits(0, 16)
    }

    /// The result's lowest bits, which are far finer than its table.
    #[inline(always)]
    pub(super) fn sideline(self) -> L::Int {
        self.0[1].bits(0, SIDELINE_BITS)
    }

    #[inline(always)]
    pub(super) fn scramble(self) -> L::Int {
        self.0[0].bits(24, 8)
    }

    /// One of eight.
    #[inline(always)]
    pub(super) fn tempo(self) -> L::Int {
        self.0[0].bits(20, 3)
    }

    /// One of four.
    #[inline(always)]
    pub(super) fn length(self) -> L::Int {
        self.0[0].bits(16, 2)
    }

    #[inline(always)]
    pub(super) fn call(self) -> L::Int {
        self.0[0].bits(8, 8)
    }

    /// It also rounds the huddle to a whole second.
    #[inline(always)]
    pub(super) fn player(self) -> L::Int {
        self.0[0].bits(0, 8)
    }
}
