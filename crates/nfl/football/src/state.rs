//! Where a game stands between two plays, and the cell of each table that it is in.
//!
//! A fit restates each real play as a [`State`], so that it counts the play in the cell that a game
//! will draw from.

use worldfan_league::Side;
use worldfan_league::field::{
    EXTRA_POINT_SPOT, HALF_TIMEOUTS, KICKOFF_SPOT, QUARTER_SECONDS, WARNING_SECONDS,
};

use crate::Rules;
use crate::branchless::pick;

/// What comes next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i16)]
pub enum Phase {
    /// A down.
    Scrimmage,
    /// A kickoff, or the kick after a safety.
    Kickoff,
    /// A try, with the choice between one point and two still open.
    Try,
    /// A kicked try, again after a foul.
    ExtraPoint,
    /// A two-point try, again after a foul.
    TwoPoint,
    /// Nothing.
    Final,
}

/// What the game clock does until the next snap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i16)]
pub enum Motion {
    /// It waits for the snap.
    Stopped,
    /// It runs.
    Running,
    /// It starts again once a ball that went out of bounds is spotted.
    Restarting,
    /// It starts again once a penalty is walked off.
    Resuming,
    /// It runs, after a kneel, and the offence wants it to.
    Draining,
}

/// What the last play was, as far as it bears on the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i16)]
pub enum LastPlay {
    /// None of the others.
    Other,
    /// A designed run, after which a pass is likelier.
    Run,
    /// A punt that ended in the field of play. A flag on its return is the next step.
    Punt,
    /// A kickoff that did.
    Kickoff,
}

/// Everything that the rules need to know about a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    /// The rules in force.
    pub rules: Rules,
    /// What comes next.
    pub phase: Phase,
    /// 1 to 4, then overtime.
    pub period: i16,
    /// Seconds left in the period.
    pub clock: i16,
    /// What the clock does until the next snap.
    pub motion: Motion,
    /// Who has the ball. On a kickoff, the kickers.
    pub offence: Side,
    /// 1 to 4.
    pub down: i16,
    /// Yards to the line to gain.
    pub distance: i16,
    /// 1 to 99.
    pub yards_to_goal: i16,
    /// Points, by [`Side::index`].
    pub score: [i16; 2],
    /// Timeouts left, by [`Side::index`].
    pub timeouts: [i16; 2],
    /// The clock reading at which a running clock next stops by itself: the warning, or zero.
    /// It is below zero before an untimed down.
    pub(crate) next_stop: i16,
    /// The most time left at which going out of bounds stops the clock until the snap. It is
    /// below zero in a period that does not close a half.
    pub(crate) late_window: i16,
    /// Who receives the kickoff that opens the next half.
    pub(crate) next_receiver: Side,
    /// Who has finished a possession in overtime.
    pub had_chance: [bool; 2],
    /// What the last play was.
    pub last_play: LastPlay,
}

impl State {
    /// The state before the opening kickoff.
    pub fn opening(rules: Rules, receiver: Side) -> Self {
        Self {
            rules,
            phase: Phase::Kickoff,
            period: 1,
            clock: QUARTER_SECONDS,
            motion: Motion::Stopped,
            offence: receiver.other(),
            down: 1,
            distance: 10,
            yards_to_goal: KICKOFF_SPOT,
            score: [0; 2],
            timeouts: [HALF_TIMEOUTS; 2],
            next_stop: 0,
            late_window: -1,
            next_receiver: receiver.other(),
            had_chance: [false; 2],
            last_play: LastPlay::Other,
        }
    }

    /// Moves to a moment of the game, and works out whether a warning is still to come.
    pub fn set_time(&mut self, period: i16, clock: i16) {
        (self.period, self.clock) = (period, clock);
        self.late_window = match period {
            _ if self.closes_game() || period % 4 == 0 => 300,
            _ if period % 2 == 0 => WARNING_SECONDS,
            _ => -1,
        };
        let is_warning_due = self.closes_half() && clock > WARNING_SECONDS;
        self.next_stop = if is_warning_due { WARNING_SECONDS } else { 0 };
    }

    /// The first way in which the state is impossible, if any.
    pub(crate) fn fault(&self) -> Option<&'static str> {
        let periods_max = if self.rules.is_playoff() { i16::MAX } else { 5 };
        let (seconds_max, timeouts_max) = if self.is_overtime() {
            (self.rules.overtime_seconds(), self.rules.overtime_timeouts())
        } else {
            (QUARTER_SECONDS, HALF_TIMEOUTS)
        };
        let is_down = self.phase == Phase::Scrimmage;
        let checks = [
            ((1..=periods_max).contains(&self.period), "period"),
            ((0..=seconds_max).contains(&self.clock), "clock"),
            ((1..=4).contains(&self.down), "down"),
            ((1..=99).contains(&self.yards_to_goal), "yards to goal"),
            (!is_down || (1..=self.yards_to_goal).contains(&self.distance), "distance"),
            (self.score.iter().all(|&points| points >= 0 && points != 1), "score"),
            (self.timeouts.iter().all(|left| (0..=timeouts_max).contains(left)), "timeouts"),
        ];
        checks.into_iter().find(|(is_legal, _)| !is_legal).map(|(_, field)| field)
    }

    #[inline(always)]
    pub(crate) fn defence(&self) -> Side {
        self.offence.other()
    }

    /// The offence's points less the defence's.
    #[inline(always)]
    pub fn lead(&self) -> i16 {
        let margin = self.score[1] - self.score[0];
        self.offence.of([-margin, margin])
    }

    #[inline(always)]
    pub(crate) fn is_down(&self) -> bool {
        self.phase == Phase::Scrimmage
    }

    #[inline(always)]
    pub(crate) fn is_try(&self) -> bool {
        matches!(self.phase, Phase::Try | Phase::ExtraPoint | Phase::TwoPoint)
    }

    /// Whether it is a try that a foul has moved or had played again.
    #[inline(always)]
    pub(crate) fn is_unusual_try(&self) -> bool {
        self.is_try() & ((self.phase != Phase::Try) | (self.yards_to_goal != EXTRA_POINT_SPOT))
    }

    pub(crate) fn is_untimed_down(&self) -> bool {
        self.next_stop < 0
    }

    /// Whether regulation time is over.
    #[inline(always)]
    pub fn is_overtime(&self) -> bool {
        self.period > 4
    }

    /// Whether the ball is given up when this period ends.
    #[inline(always)]
    pub fn closes_half(&self) -> bool {
        self.late_window >= 0
    }

    /// Whether a lead at the end of this period wins.
    #[inline(always)]
    pub fn closes_game(&self) -> bool {
        (self.period == 4) | (self.is_overtime() & !self.rules.is_playoff())
    }

    /// Whether it is past a two-minute warning, or overtime. Only then can it [be late](Self::is_late).
    pub(crate) fn is_closing(&self) -> bool {
        self.is_overtime() || (self.closes_half() && self.next_stop <= 0)
    }

    /// Whether kneels, spikes and kicks on early downs come into it.
    #[inline(always)]
    pub fn is_late(&self) -> bool {
        // Only an offence that leads has any use for them before the last minute.
        let window = pick((self.period == 4) & (self.lead() > 0), WARNING_SECONDS, 60);
        let is_sudden_death = (self.lead() == 0) & self.defence().of(self.had_chance);
        (self.closes_half() & (self.clock <= window)) | is_sudden_death
    }

    /// Whether going out of bounds, or a foul, now stops the clock until the snap.
    #[inline(always)]
    pub fn clock_waits_for_snap(&self) -> bool {
        self.clock <= self.late_window
    }

    /// Runs the clock, down to zero at most.
    #[inline(always)]
    pub(crate) fn run_clock(&mut self, seconds: i16) {
        self.clock = (self.clock - seconds).max(0);
    }
}
