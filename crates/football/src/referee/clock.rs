//! Time: the clock, its stoppages, and the ends of periods and of the game.

use super::Books;
use crate::Side;
use crate::field::{Field, toss};
use crate::lanes::prelude::*;
use crate::play::Play;
use crate::rules::{HALF_TIMEOUTS, KICKOFF_SPOT, QUARTER_SECONDS};
use crate::state::{Motion, Phase, by_side, opponent};

impl<L: Lanes, B: Books<L>> Field<L, B> {
    /// Runs the clock between plays, and returns who gets to the snap before the warning or the
    /// period's end.
    #[inline(always)]
    pub(crate) fn huddle(&mut self, who: L::Mask, seconds: L::Int) -> L::Mask {
        let room = (self.state.clock - self.state.next_stop).at_least(0);
        self.state.burn(who, seconds.at_most(room));
        who & (seconds.is_below(room) | self.state.is_untimed_down)
    }

    /// Where there may be anything to [settle](Self::settle).
    #[inline(always)]
    pub(crate) fn may_stop(&self) -> L::Mask {
        self.state.clock.is_at_most(self.state.next_stop) | self.state.is_overtime()
    }

    /// Does whatever the clock or overtime calls for once the ball is dead.
    #[inline(always)]
    pub(crate) fn settle(&mut self, who: L::Mask) {
        self.state.phase.set(who & self.is_overtime_decided(), Phase::Final);
        let before = self.state;
        let is_between_downs = before.phase.is(Phase::Scrimmage) | before.phase.is(Phase::Kickoff);
        let is_due = before.clock.is_at_most(before.next_stop) & !before.is_untimed_down;
        let who = who & is_between_downs & is_due;
        let (warned, ended) = (who & before.clock.is_above(0), who & before.clock.is(0));
        if warned.any() {
            self.state.next_stop.set(warned, 0);
            self.state.motion.set(warned, Motion::Stopped);
            self.record(&before, || Play::TwoMinuteWarning);
        }
        if ended.any() {
            let toss_winner = toss::<L>(&mut self.stream, ended);
            self.end_period(ended, toss_winner);
        }
    }

    #[inline(always)]
    pub(crate) fn timeout(&mut self, who: L::Mask, side: L::Of<Side>) {
        let before = self.state;
        self.charge_timeout(who, side);
        self.record(&before, || Play::Timeout(side.first()));
    }

    #[inline(always)]
    pub(super) fn charge_timeout(&mut self, who: L::Mask, side: L::Of<Side>) {
        let ([away, home], left) = (by_side::<L>(who, side), self.state.timeouts);
        self.state.timeouts = [left[0] - away.count(), left[1] - home.count()];
        self.state.motion.set(who, Motion::Stopped);
    }

    #[inline(always)]
    pub(super) fn end_period(&mut self, who: L::Mask, toss_winner: L::Of<Side>) {
        let ended = self.state;
        let is_over = ended.closes_game() & (!ended.lead().is(0) | ended.is_overtime());
        self.state.phase.set(who & is_over, Phase::Final);
        if (who & !is_over).any() {
            self.open_period(who & !is_over, toss_winner);
        }
        self.record(&ended, || Play::PeriodEnd { toss_winner: toss_winner.first() });
    }

    #[inline(always)]
    fn open_period(&mut self, who: L::Mask, toss_winner: L::Of<Side>) {
        let (ended, rules) = (self.state, self.state.in_force());
        let opens_overtime = ended.period.is_at_least(4);
        let seconds = opens_overtime.select(rules.overtime_seconds(), QUARTER_SECONDS);
        self.charge_possession(who, seconds);
        self.outlook.expire(who);
        self.state.move_clock(who, ended.period + 1, seconds);
        self.state.motion.set(who, Motion::Stopped);

        let who = who & ended.closes_half();
        let timeouts = opens_overtime.select(rules.overtime_timeouts(), HALF_TIMEOUTS);
        let receiver = (ended.period & 3).is(0).choose::<Side>(toss_winner, ended.next_receiver);
        self.state.timeouts[0].set(who, timeouts);
        self.state.timeouts[1].set(who, timeouts);
        self.state.next_receiver.set(who, opponent::<L>(receiver));
        self.state.offence.set(who, opponent::<L>(receiver));
        self.dead_ball(who, Phase::Kickoff, KICKOFF_SPOT);
    }
}

impl<B: Books<One>> Field<One, B> {
    /// Ends a game that has run out of steps. A playoff game needs a winner, so if it is level
    /// the team with the ball is awarded a field goal.
    #[cold]
    pub(crate) fn abandon(&mut self) {
        let state = self.state;
        if state.phase != Phase::Final && state.rules.is_playoff() && state.lead() == 0 {
            self.dead_ball(true, Phase::Scrimmage, 1);
            self.field_goal(true, true, 0);
        }
        self.state.phase = Phase::Final;
    }
}
