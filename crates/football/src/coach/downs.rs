//! One run or pass, with whatever may come of it.

use super::{Coach, Dice, Host, Task};
use crate::lanes::prelude::*;
use crate::play::{Snap, SnapKind};
use crate::roster::Touch;
use crate::tables::cells::{self, Loose, Timed};

/// The pending snap, kept within the field.
struct Attempt<L: Lanes> {
    snap: Snap<L>,
    seconds: L::Int,
    is_ordinary: L::Mask,
    is_loose: L::Mask,
    is_interception: L::Mask,
}

impl<L: Lanes, H: Host<L>> Coach<'_, L, H> {
    /// For an outlook that holds and is not late.
    #[inline(always)]
    pub(super) fn send_to_down(&mut self, who: L::Mask) {
        let is_fourth = self.field.state.down.is(4);
        self.send(who & is_fourth, Task::Huddle);
        self.send(who & !is_fourth, Task::Down);
    }

    /// A shortcut through [`Task::Huddle`], [`Task::Snap`] and [`Task::Whistle`], which most of a
    /// game takes. A down that needs one of them after all is sent there.
    #[inline(always)]
    pub(super) fn ordinary_down(&mut self, who: L::Mask) {
        let (dice, down, floor) =
            (Dice::<L>(self.field.stream.peek()), self.down(), self.field.outlook.floor());
        let tempo = self.tempo(down, dice);
        let clock = self.field.state.clock - self.huddle_seconds(tempo, dice);
        let needs_huddle = dice.event().is_below(tempo.timeout_events()) | clock.is_at_most(floor);
        let Some(who) = self.divert(who, needs_huddle, Task::Huddle) else { return };

        self.field.stream.advance(who);
        self.field.state.clock.set(who, clock);
        self.field.pending.dice = dice.0;
        self.field.pending.setting = down.foul_setting();
        let Some(who) = self.divert(who, self.has_foul(down, tempo, dice), Task::Flag) else {
            return;
        };

        let outcome = self.outcome(down, self.dropbacks(down), who.lanes().mask(false), dice);
        let is_eventful = self.has_mishap(outcome, dice) | self.reaches_goal_line(outcome);
        let Some(who) = self.divert(who, is_eventful, Task::Snap) else { return };

        self.field.ordinary_snap(who, self.snap_of(down, outcome, dice), outcome.seconds());
        self.field.steps = self.field.steps + who.count();
        let is_new_stage = self.field.state.clock.is_at_most(floor);
        let Some(who) = self.divert(who, is_new_stage, Task::Whistle) else { return };
        self.send_to_down(who);
    }

    #[inline(always)]
    pub(super) fn snap(&mut self, who: L::Mask) {
        let Attempt { mut snap, mut seconds, is_ordinary, is_loose, .. } = self.attempt(who);
        let Some(who) = self.divert(who, is_loose, Task::Mishap) else { return };
        self.save_kick(who & is_ordinary, &mut snap, &mut seconds);
        self.field.snap(who, snap, seconds);
        self.end_play(who);
    }

    #[inline(always)]
    fn attempt(&self, who: L::Mask) -> Attempt<L> {
        let (dice, down, state) = (Dice(self.field.pending.dice), self.down(), &self.field.state);
        let is_last_gasp = self.field.outlook.is_last_gasp(state.clock);
        let mut outcome = self.outcome(down, self.dropbacks(down), is_last_gasp, dice);
        let (has_mishap, is_interception) =
            (self.has_mishap(outcome, dice), outcome.is_interception());
        let is_ordinary = !has_mishap & !self.reaches_goal_line(outcome);
        let spot = state.yards_to_goal;
        if (who & !is_ordinary).any() {
            outcome =
                self.lookups.cut_to(outcome, outcome.gain().at_most(spot).at_least(spot - 100));
        }
        // The ball is dead as soon as it crosses the goal line.
        let is_loose = has_mishap & !outcome.gain().is(spot);
        let (snap, seconds) = (self.snap_of(down, outcome, dice), outcome.seconds());
        Attempt { snap, seconds, is_ordinary, is_loose, is_interception }
    }

    #[inline(always)]
    pub(super) fn mishap(&mut self, who: L::Mask) {
        let Attempt { snap, seconds, is_interception, .. } = self.attempt(who);
        let [retained, result, length, recoverer] = self.draws(who);
        let mut loose =
            snap.kind.is(SnapKind::Sack).choose::<Loose>(Loose::StripSack, Loose::Fumble);
        loose.set(is_interception, Loose::Interception);
        let spot = self.field.state.yards_to_goal - snap.gain;
        let result = self.takeover(loose, spot, [retained, result]);
        let turnover_seconds = self.lookups.seconds::<L>(Timed::Turnover, length);

        let (intercepted, fumbled) = (who & is_interception, who & !is_interception);
        if fumbled.any() {
            let side = self.field.state.offence;
            let recoverer = self.field.pick(side, Touch::ShortCatch as i32, recoverer);
            let snap = Snap { is_out_of_bounds: who.lanes().mask(false), ..snap };
            let seconds = result.is_kept().select(seconds, turnover_seconds);
            self.field.fumble(fumbled, (snap, recoverer), result, seconds);
        }
        if intercepted.any() {
            self.field.interception(intercepted, snap.player, result, turnover_seconds);
        }
        self.end_play(who);
    }

    #[inline(always)]
    pub(super) fn kneel(&mut self, who: L::Mask) {
        self.quarterback_snap(who, SnapKind::Kneel, -1);
    }

    #[inline(always)]
    pub(super) fn spike(&mut self, who: L::Mask) {
        self.quarterback_snap(who, SnapKind::Spike, 0);
    }

    #[inline(always)]
    fn quarterback_snap(&mut self, who: L::Mask, kind: SnapKind, gain: i32) {
        let ([draw, ..], lanes) = (self.draws(who), who.lanes());
        let cell = lanes.int(cells::snap_time(kind, gain) as i32);
        let seconds = self.tables.timing.snaps.draw::<L>(cell, draw).at_least(1);
        self.field.snap(who, Snap::in_bounds(lanes, kind, gain, self.field.passer()), seconds);
        self.send(who, Task::Whistle);
    }
}
