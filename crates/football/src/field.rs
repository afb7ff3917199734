//! All that decides the rest of a game, in one lane or in many.

use std::fmt;

use worldfan_core::Stream;

use crate::coach::{Outlook, Pending};
use crate::lanes::prelude::*;
use crate::lineup::Lineup;
use crate::rules::QUARTER_SECONDS;
use crate::state::{Motion, Phase, State};
use crate::{Rules, Side};

/// The most plays and stoppages that a game may start. A real one has about 170, and a
/// playoff game between two of the weakest offences can pass 1,000.
pub(crate) const STEPS_MAX: i32 = 2000;

/// The referee's rules are its methods. Their credits go to `B`.
pub(crate) struct Field<L: Lanes = One, B = ()> {
    pub(crate) state: State<L>,
    pub(crate) stream: L::Stream,
    pub(crate) lineups: [Lineup<L>; 2],
    pub(crate) outlook: Outlook<L>,
    pub(crate) pending: Pending<L>,
    pub(crate) steps: L::Int,
    /// The step at which a player next leaves, or the game is cut short.
    pub(crate) alarm: L::Int,
    /// The clock when time of possession was last charged.
    pub(crate) charged_until: L::Int,
    pub(crate) has_touchdown: L::Mask,
    pub(crate) books: B,
}

impl Clone for Field {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self { stream: self.stream.clone(), ..*self }
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Field").field("state", &self.state).finish_non_exhaustive()
    }
}

impl Field {
    /// Tosses the coin. The matchup then deals the lineups.
    #[inline(always)]
    pub(crate) fn opening(rules: Rules, mut stream: Stream) -> Self {
        let state = State::opening(rules, toss::<One>(&mut stream, true));
        Self { state, alarm: STEPS_MAX, charged_until: QUARTER_SECONDS, ..Self::blank(One, stream) }
    }
}

impl<L: Lanes> Field<L> {
    /// No game, for the caller to fill in.
    #[inline(always)]
    pub(crate) fn blank(lanes: L, stream: L::Stream) -> Self {
        let (zero, no, away) = (lanes.int(0), lanes.mask(false), Side::Away.each(lanes));
        let state = State {
            rules: L::decode::<Rules>(zero),
            phase: Phase::Final.each(lanes),
            period: zero,
            clock: zero,
            motion: Motion::Stopped.each(lanes),
            offence: away,
            down: zero,
            distance: zero,
            yards_to_goal: zero,
            score: [zero; 2],
            timeouts: [zero; 2],
            next_stop: zero,
            late_window: zero,
            next_receiver: away,
            had_chance: [no; 2],
            is_untimed_down: no,
        };
        Self {
            state,
            stream,
            lineups: [Lineup::blank(lanes); 2],
            outlook: Outlook::expired(lanes),
            pending: Pending::none(lanes),
            steps: zero,
            alarm: zero,
            charged_until: zero,
            has_touchdown: no,
            books: (),
        }
    }
}

impl<L: Lanes, B> Field<L, B> {
    /// The same game, with other books.
    #[inline(always)]
    pub(crate) fn with<C>(self, books: C) -> Field<L, C> {
        Field {
            state: self.state,
            stream: self.stream,
            lineups: self.lineups,
            outlook: self.outlook,
            pending: self.pending,
            steps: self.steps,
            alarm: self.alarm,
            charged_until: self.charged_until,
            has_touchdown: self.has_touchdown,
            books,
        }
    }

    #[inline(always)]
    pub(crate) fn offence(&self) -> Lineup<L> {
        Lineup::of_side(&self.lineups, self.state.offence)
    }
}

/// Whether the winner defers makes no difference to who is likely to receive, so one draw does.
#[inline(always)]
pub(crate) fn toss<L: Lanes>(stream: &mut L::Stream, who: L::Mask) -> L::Of<Side> {
    let [_, high] = stream.draw(who);
    L::decode(high.bits(31, 1))
}
