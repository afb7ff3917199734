//! Between plays: timeouts, and the time that runs off.

use worldfan_league::field::PLAY_CLOCK_SECONDS;

use super::plan::Plan;
use crate::branchless::pick;
use crate::dice::Dice;
use crate::lineup::Lineup;
use crate::lookups::Tempo;
use crate::state::{Motion, State};

/// What the teams mean to do before a snap.
#[derive(Clone, Copy)]
pub(crate) struct Wait {
    pub(crate) seconds: i16,
    /// Whether the offence, or the defence, then takes a timeout.
    pub(crate) timeouts: [bool; 2],
    /// Whether that comes at the whistle, so that no time runs off.
    pub(crate) saves_time: bool,
    /// What the offence comes out of it with.
    pub(crate) plan: Plan,
}

impl Wait {
    pub(crate) const NONE: Self =
        Self { seconds: 0, timeouts: [false; 2], saves_time: false, plan: Plan::Open };
}

/// The wait before a play. Only a down has one, unless its `plan` is already made.
#[inline(always)]
pub(crate) fn wait(state: &State, plan: Plan, offence: Lineup, tempo: Tempo, dice: Dice) -> Wait {
    let has_huddle = state.is_down() & (plan == Plan::Huddle);
    let has_timeout = |side: crate::Side| has_huddle & (side.of(state.timeouts) > 0);
    let by_offence = has_timeout(state.offence) & (dice.timeout() < tempo.timeouts[0]);
    let by_defence =
        has_timeout(state.defence()) & (255 - dice.timeout() < tempo.timeouts[1]) & !by_offence;
    let at_whistle = pick(by_offence, tempo.at_whistle[0], tempo.at_whistle[1]);
    let saves_time = (by_offence | by_defence) & (dice.whistle() < at_whistle);

    let paced = (tempo.seconds * offence.slowness + dice.rounding()) >> 8;
    let seconds = pick(state.motion == Motion::Draining, PLAY_CLOCK_SECONDS, paced);
    Wait {
        seconds: pick(has_huddle & !saves_time, seconds, 0),
        timeouts: [by_offence, by_defence],
        saves_time,
        plan: pick(plan == Plan::Huddle, Plan::Open, plan),
    }
}

/// Lets the wait pass, and returns the plan. There is no snap if the clock stops first.
#[inline(always)]
pub(crate) fn pass(state: &mut State, wait: Wait) -> Plan {
    let is_in_time = state.huddle(wait.seconds);
    let [by_offence, by_defence] = wait.timeouts;
    let caller = pick(by_offence, state.offence, state.defence());
    state.timeout(is_in_time & (by_offence | by_defence), caller);
    pick(is_in_time, wait.plan, Plan::NoSnap)
}
