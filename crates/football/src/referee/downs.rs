//! Runs, passes and the turnovers that come of them.

use super::Books;
use super::scoring::Scorer;
use crate::box_score::{Stat, TeamStat};
use crate::field::Field;
use crate::lanes::prelude::*;
use crate::play::{Play, Slot, Snap, SnapKind, Takeover};
use crate::state::Motion;
use crate::tables::codes::Recovery;

/// What the clock does after each [`SnapKind`] that ends in bounds.
const MOTIONS: [i32; 8] = {
    let [runs, stops] = [Motion::Running as i32, Motion::Stopped as i32];
    [runs, runs, runs, runs, stops, stops, stops, Motion::Draining as i32]
};

impl<L: Lanes, B: Books<L>> Field<L, B> {
    /// A snap after which the offence is sure to have another down.
    #[inline(always)]
    pub(crate) fn ordinary_snap(&mut self, who: L::Mask, snap: Snap<L>, seconds: L::Int) {
        let before = self.begin(who, seconds);
        self.set_clock_after_snap(who, snap);
        self.move_chains(who, snap, snap.gain);
        self.record(&before, || Play::Snap(snap.first()));
    }

    #[inline(always)]
    pub(crate) fn snap(&mut self, who: L::Mask, snap: Snap<L>, seconds: L::Int) {
        let before = self.begin(who, seconds);
        self.set_clock_after_snap(who, snap);
        let scored = self.advance(who, snap, snap.gain);
        if scored.any() {
            let is_catch = snap.kind.is(SnapKind::Catch);
            self.count(scored & is_catch, self.passer(), Stat::PassingTds);
            let stat = is_catch.select(Stat::ReceivingTds, Stat::RushingTds);
            self.touchdown(scored, Scorer::Player(snap.player, stat));
        }
        self.record(&before, || Play::Snap(snap.first()));
    }

    #[inline(always)]
    fn set_clock_after_snap(&mut self, who: L::Mask, snap: Snap<L>) {
        let waits = self.state.clock_waits_for_snap();
        let sideline = waits.select(Motion::Stopped as i32, Motion::Restarting as i32);
        let motion = snap.is_out_of_bounds.select(sideline, snap.kind.code().look_up_few(&MOTIONS));
        self.state.motion.set(who, L::decode::<Motion>(motion & 3));
    }

    /// This may leave the ball in an end zone, or a fifth down, for the caller to settle.
    #[inline(always)]
    fn move_chains(&mut self, who: L::Mask, snap: Snap<L>, gain: L::Int) {
        let is_converted = gain.is_at_least(self.state.distance);
        self.books.add_snap(who, &self.state, snap, is_converted);
        let state = &mut self.state;
        state.yards_to_goal.set(who, state.yards_to_goal - gain);
        state.down.set(who, is_converted.select(1, state.down + 1));
        let distance = is_converted.select(state.yards_to_goal.at_most(10), state.distance - gain);
        state.distance.set(who, distance);
    }

    /// Counts `snap` and moves the ball by `gain`. Returns who reached the end zone, which the
    /// caller credits.
    #[inline(always)]
    pub(super) fn advance(&mut self, who: L::Mask, snap: Snap<L>, gain: L::Int) -> L::Mask {
        self.move_chains(who, snap, gain);
        let spot = self.state.yards_to_goal;
        let is_stopped = spot.is_within(1..=99) & self.state.down.is_above(4);
        self.change_possession(who & is_stopped, spot.short_of(100));
        self.safety(who & spot.is_at_least(100));
        who & spot.is_at_most(0)
    }

    /// `recoverer` matters only when the offence keeps the ball and scores.
    #[inline(always)]
    pub(crate) fn fumble(
        &mut self,
        who: L::Mask,
        (snap, recoverer): (Snap<L>, L::Of<Slot>),
        result: Recovery<L>,
        seconds: L::Int,
    ) {
        let before = self.begin(who, seconds);
        let (kept, lost) = (who & result.is_kept(), who & !result.is_kept());
        if kept.any() {
            self.state.motion.set(kept, Motion::Running);
            let scored = self.advance(kept, snap, snap.gain + result.net());
            let stat = Stat::FumbleRecoveryTds.spread(before.lanes());
            self.touchdown(scored, Scorer::Player(recoverer, stat));
        }
        if lost.any() {
            self.books.add_snap(lost, &before, snap, before.lanes().mask(false));
            self.count(lost & !result.is(Takeover::OwnSafety), snap.player, Stat::FumblesLost);
            let spot = before.yards_to_goal - snap.gain;
            self.take_over(lost, spot, result, Scorer::Unnamed(TeamStat::DefenceTds));
        }
        self.record(&before, || Play::Fumble {
            snap: snap.first(),
            result: result.first(),
            recoverer: recoverer.first(),
        });
    }

    #[inline(always)]
    pub(crate) fn interception(
        &mut self,
        who: L::Mask,
        target: L::Of<Slot>,
        result: Recovery<L>,
        seconds: L::Int,
    ) {
        let before = self.begin(who, seconds);
        let throw = Snap::in_bounds(before.lanes(), SnapKind::Incompletion, 0, target);
        self.books.add_snap(who, &before, throw, before.lanes().mask(false));
        self.count(who, self.passer(), Stat::Interceptions);
        self.take_over(who, before.yards_to_goal, result, Scorer::Unnamed(TeamStat::DefenceTds));
        self.record(&before, || Play::Interception {
            target: target.first(),
            result: result.first(),
        });
    }
}
