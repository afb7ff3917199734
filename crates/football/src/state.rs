//! Where a game stands between two plays.

use serde::{Deserialize, Serialize};

use crate::Rules;
use crate::lanes::coded;
use crate::lanes::prelude::*;
use crate::rules::{HALF_TIMEOUTS, InForce, KICKOFF_SPOT, QUARTER_SECONDS, WARNING_SECONDS};

/// One of a game's two teams.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    /// The team named first, which has the first row of each table.
    Away,
    /// The team named second, even at a neutral site.
    Home,
}

impl Side {
    /// Away, then home.
    pub const BOTH: [Self; 2] = [Self::Away, Self::Home];

    /// The opponent.
    #[inline]
    #[must_use]
    pub const fn other(self) -> Self {
        match self {
            Self::Away => Self::Home,
            Self::Home => Self::Away,
        }
    }

    /// 0 for away and 1 for home: its row in the `teams` table.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }
}

coded!(Side: Away, Home);

/// A figure for each side, by [`Side::index`].
#[inline(always)]
pub(crate) fn of_side<L: Lanes>([away, home]: [L::Int; 2], side: L::Of<Side>) -> L::Int {
    side.is(Side::Home).select(home, away)
}

/// `who`, as the lanes in which `side` is away and those in which it is home.
#[inline(always)]
pub(crate) fn by_side<L: Lanes>(who: L::Mask, side: L::Of<Side>) -> [L::Mask; 2] {
    let is_home = side.is(Side::Home);
    [who & !is_home, who & is_home]
}

/// Each lane's [`Side::other`].
#[inline(always)]
pub(crate) fn opponent<L: Lanes>(side: L::Of<Side>) -> L::Of<Side> {
    L::decode(side.code() ^ 1)
}

/// What comes next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// The down that a game is started at, with its huddle over.
    FirstSnap,
    /// Nothing.
    Final,
}

coded!(Phase: Scrimmage, Kickoff, Try, ExtraPoint, TwoPoint, FirstSnap, Final);

/// What the game clock does until the next snap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    /// It waits for the snap.
    Stopped,
    /// It runs.
    Running,
    /// It starts again once the ball is spotted.
    Restarting,
    /// It runs, after a kneel, and the offence wants it to.
    Draining,
}

coded!(Motion: Stopped, Running, Restarting, Draining);

/// Everything that the rules need to know about a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State<L: Lanes = One> {
    /// The rules in force.
    pub rules: L::Of<Rules>,
    /// What comes next.
    pub phase: L::Of<Phase>,
    /// 1 to 4, then overtime.
    pub period: L::Int,
    /// Seconds left in the period.
    pub clock: L::Int,
    /// What the clock does until the next snap.
    pub motion: L::Of<Motion>,
    /// Who has the ball. On a kickoff, the kickers.
    pub offence: L::Of<Side>,
    /// 1 to 4.
    pub down: L::Int,
    /// Yards to the line to gain.
    pub distance: L::Int,
    /// 1 to 99.
    pub yards_to_goal: L::Int,
    /// Points, by [`Side::index`].
    pub score: [L::Int; 2],
    /// Timeouts left, by [`Side::index`].
    pub timeouts: [L::Int; 2],
    /// The clock reading at which a running clock next stops by itself: the warning, or zero.
    pub(crate) next_stop: L::Int,
    /// The most time left at which going out of bounds stops the clock until the snap.
    pub(crate) late_window: L::Int,
    /// Who receives the kickoff that opens the next half.
    pub(crate) next_receiver: L::Of<Side>,
    /// Who has finished a possession in overtime.
    pub(crate) had_chance: [L::Mask; 2],
    pub(crate) is_untimed_down: L::Mask,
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
            is_untimed_down: false,
        }
    }

    /// Moves to a moment of the game, and works out whether a warning is still to come.
    pub fn set_time(&mut self, period: i32, clock: i32) {
        self.move_clock(true, period, clock);
    }

    /// The first way in which the state is impossible, if any.
    pub(crate) fn fault(&self) -> Option<&'static str> {
        let periods_max = if self.rules.is_playoff() { i32::MAX } else { 5 };
        let (seconds_max, timeouts_max) = if self.is_overtime() {
            (self.in_force().overtime_seconds(), self.in_force().overtime_timeouts())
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
}

impl<L: Lanes> State<L> {
    #[inline(always)]
    pub(crate) fn lanes(&self) -> L {
        self.clock.lanes()
    }

    #[inline(always)]
    pub(crate) fn in_force(&self) -> InForce<L> {
        InForce::new(self.rules)
    }

    #[inline(always)]
    pub(crate) fn move_clock(&mut self, who: L::Mask, period: L::Int, clock: L::Int) {
        self.period.set(who, period);
        self.clock.set(who, clock);
        let is_warning_due = self.closes_half() & clock.is_above(WARNING_SECONDS);
        self.next_stop.set(who, is_warning_due.select(WARNING_SECONDS, 0));
        let window = (self.closes_game() | (period & 3).is(0)).select(300, WARNING_SECONDS);
        self.late_window.set(who, self.closes_half().select(window, -1));
    }

    #[inline(always)]
    pub(crate) fn defence(&self) -> L::Of<Side> {
        opponent::<L>(self.offence)
    }

    /// The offence's points less the defence's.
    #[inline(always)]
    pub fn lead(&self) -> L::Int {
        let margin = self.score[1] - self.score[0];
        of_side::<L>([-margin, margin], self.offence)
    }

    #[inline(always)]
    pub(crate) fn offence_timeouts(&self) -> L::Int {
        of_side::<L>(self.timeouts, self.offence)
    }

    #[inline(always)]
    pub(crate) fn defence_timeouts(&self) -> L::Int {
        of_side::<L>([self.timeouts[1], self.timeouts[0]], self.offence)
    }

    /// Whether regulation time is over.
    #[inline(always)]
    pub fn is_overtime(&self) -> L::Mask {
        self.period.is_above(4)
    }

    /// Whether the ball is given up when this period ends.
    #[inline(always)]
    pub fn closes_half(&self) -> L::Mask {
        (self.period & 1).is(0) | (self.is_overtime() & !self.in_force().is_playoff)
    }

    /// Whether a lead at the end of this period wins.
    #[inline(always)]
    pub fn closes_game(&self) -> L::Mask {
        self.period.is(4) | (self.is_overtime() & !self.in_force().is_playoff)
    }

    /// Whether kneels, spikes and kicks on early downs come into it.
    #[inline(always)]
    pub fn is_late(&self) -> L::Mask {
        // Only an offence that leads has any use for them before the last minute.
        let window = (self.period.is(4) & self.lead().is_above(0)).select(WARNING_SECONDS, 60);
        (self.clock.is_at_most(window) & (self.period & 1).is(0)) | self.is_overtime()
    }

    /// Whether going out of bounds, or a foul, now stops the clock until the snap.
    #[inline(always)]
    pub fn clock_waits_for_snap(&self) -> L::Mask {
        self.clock.is_at_most(self.late_window)
    }

    /// Runs the clock, down to zero at most.
    #[inline(always)]
    pub(crate) fn burn(&mut self, who: L::Mask, seconds: impl Operand<L>) {
        self.clock.set(who, (self.clock - seconds.spread(self.lanes())).at_least(0));
    }
}
