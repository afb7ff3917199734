//! From dice to a down: its tempo, call, result and player.
//!
//! A down takes one draw and has no loop, whatever happens on it.

use super::{Coach, Dice, Host};
use crate::lanes::prelude::*;
use crate::play::Snap;
use crate::tables::{Down, Outcome, Tempo};

impl<L: Lanes, H: Host<L>> Coach<'_, L, H> {
    #[inline(always)]
    pub(super) fn down(&self) -> Down<L> {
        let state = &self.field.state;
        self.lookups.downs.get(state.down, state.distance, state.yards_to_goal)
    }

    #[inline(always)]
    pub(super) fn tempo(&self, down: Down<L>, dice: Dice<L>) -> Tempo<L> {
        let situation = self.field.outlook.situation;
        self.lookups.tempo(situation, down, self.field.state.motion, dice.tempo())
    }

    /// The seconds that run off before the snap, at the offence's own pace.
    #[inline(always)]
    pub(super) fn huddle_seconds(&self, tempo: Tempo<L>, dice: Dice<L>) -> L::Int {
        (tempo.seconds() * self.field.outlook.attack.slowness() + dice.player()) >> 8
    }

    /// Whether a run or pass would draw a flag.
    #[inline(always)]
    pub(super) fn has_foul(&self, down: Down<L>, tempo: Tempo<L>, dice: Dice<L>) -> L::Mask {
        let foul_events = self.lookups.foul_events::<L>(down.foul_setting());
        (dice.event() - tempo.timeout_events()).bits(0, 16).is_below(foul_events)
    }

    /// The chance of a dropback, out of 256.
    #[inline(always)]
    pub(super) fn dropbacks(&self, down: Down<L>) -> L::Int {
        self.lookups.dropbacks(self.field.outlook.situation, down)
    }

    /// The call and its result, which may overshoot a goal line.
    #[inline(always)]
    pub(super) fn outcome(
        &self,
        down: Down<L>,
        dropbacks: L::Int,
        is_last_gasp: L::Mask,
        dice: Dice<L>,
    ) -> Outcome<L> {
        let outlook = &self.field.outlook;
        let is_dropback = outlook.attack.run_lean().apply_to_byte(dice.call()).is_below(dropbacks);
        let would_scramble = dice.scramble().is_below(outlook.attack.scrambles());
        self.lookups.outcome(
            (down, is_last_gasp),
            (is_dropback, would_scramble),
            outlook.attack.results().quantiles(dice.result()),
            (outlook.urgency(), dice.length()),
        )
    }

    /// Names the player.
    #[inline(always)]
    pub(super) fn snap_of(&self, down: Down<L>, outcome: Outcome<L>, dice: Dice<L>) -> Snap<L> {
        let touch = self.lookups.touch(outcome, down);
        Snap {
            kind: outcome.kind(),
            gain: outcome.gain(),
            player: self.field.pick(self.field.state.offence, touch, dice.player()),
            is_out_of_bounds: dice.sideline().is_below(outcome.sideline()),
        }
    }

    /// Whether the ball is intercepted or fumbled.
    #[inline(always)]
    pub(super) fn has_mishap(&self, outcome: Outcome<L>, dice: Dice<L>) -> L::Mask {
        dice.event().is_at_least(self.lookups.safe_events(outcome))
    }

    #[inline(always)]
    pub(super) fn reaches_goal_line(&self, outcome: Outcome<L>) -> L::Mask {
        !(self.field.state.yards_to_goal - outcome.gain()).is_within(1..=99)
    }
}
