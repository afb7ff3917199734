//! What score and clock mean to the offence, worked out once for a run of downs.

use super::{Coach, Host};
use crate::lanes::prelude::*;
use crate::lineup::{Attack, Lineup};
use crate::tables::cells;
use crate::tables::classes::{MOOD_BITS, Need, Urgency, mood};

const FLOOR_BITS: u32 = 10;
/// A floor above any clock.
const EXPIRED: i32 = ((1 << FLOOR_BITS) - 1) << MOOD_BITS;

/// A function of the state and the lineups alone, so it is no state of its own.
#[derive(Clone, Copy)]
pub(crate) struct Outlook<L: Lanes> {
    /// The [`mood`], and above it the [floor](Self::floor).
    pub(crate) word: L::Int,
    pub(crate) situation: L::Int,
    /// With the situation's tilt in it.
    pub(crate) attack: Attack<L>,
}

impl<L: Lanes> Outlook<L> {
    pub(crate) const WORD_BITS: u32 = MOOD_BITS + FLOOR_BITS;

    #[inline(always)]
    pub(crate) fn expired(lanes: L) -> Self {
        let attack = Lineup::blank(lanes).attack;
        Self { word: lanes.int(EXPIRED), situation: lanes.int(0), attack }
    }

    #[inline(always)]
    pub(crate) fn expire(&mut self, who: L::Mask) {
        self.word.set(who, EXPIRED);
    }

    /// It holds while the clock is above this in the same period, and the ball has neither
    /// scored nor changed hands.
    #[inline(always)]
    pub(super) fn floor(&self) -> L::Int {
        self.word >> MOOD_BITS
    }

    /// An [`Urgency`]'s code.
    #[inline(always)]
    pub(super) fn urgency(&self) -> L::Int {
        self.word.bits(0, 2)
    }

    #[inline(always)]
    pub(super) fn need(&self) -> L::Of<Need> {
        L::decode(self.word.bits(2, 4))
    }

    #[inline(always)]
    pub(super) fn is_late(&self) -> L::Mask {
        self.word.has_bit(6)
    }

    #[inline(always)]
    pub(super) fn is_last_gasp(&self, clock: L::Int) -> L::Mask {
        clock.is_at_most(cells::LAST_GASP_SECONDS) & self.urgency().is(Urgency::Hurried as i32)
    }
}

impl<L: Lanes, H: Host<L>> Coach<'_, L, H> {
    /// Renews the outlook where it no longer holds.
    #[inline(always)]
    pub(super) fn keep_outlook(&mut self, who: L::Mask) {
        let who = who & self.field.state.clock.is_at_most(self.field.outlook.floor());
        if !who.any() {
            return;
        }
        let (state, mut attack) = (&self.field.state, self.field.offence().attack);
        let situation = cells::situation(state).code();
        let (mut word, tilts) = self.lookups.situation::<L>(situation);
        let in_overtime = who & state.is_overtime();
        if in_overtime.any() {
            // Overtime's stages do not settle the mood, so its outlook is never kept.
            word.set(in_overtime, mood(state) | EXPIRED);
        }
        attack.tilts = attack.tilts.plus_wrapping(tilts);
        let outlook = &mut self.field.outlook;
        outlook.word.set(who, word);
        outlook.situation.set(who, situation);
        outlook.attack = Attack::select(who, attack, outlook.attack);
    }
}
