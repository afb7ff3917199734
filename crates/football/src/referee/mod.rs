//! The rules of football: how a play changes the state, and what it is credited as.
//!
//! Nothing here draws a random number to decide a play, so tests can script any game.

mod books;
mod clock;
mod downs;
mod fouls;
mod kicks;
mod possession;
mod scoring;
#[cfg(test)]
mod tests;

pub(crate) use books::{Books, Credit};
pub(crate) use fouls::penalty_yards;

use crate::field::Field;
use crate::lanes::prelude::*;
use crate::play::Play;
use crate::state::State;

impl<L: Lanes, B: Books<L>> Field<L, B> {
    /// Starts a snap or kick that takes `seconds`, and returns the state before it.
    #[inline(always)]
    fn begin(&mut self, who: L::Mask, seconds: impl Operand<L>) -> State<L> {
        let before = self.state;
        self.state.burn(who, seconds);
        // An untimed down is used up by any snap.
        self.state.is_untimed_down &= !who;
        before
    }

    #[inline(always)]
    pub(crate) fn record(&mut self, before: &State<L>, play: impl FnOnce() -> Play) {
        self.books.record(before, &self.state, play);
    }
}
