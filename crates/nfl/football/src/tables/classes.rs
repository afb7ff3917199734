//! The classes that a state's numbers are grouped into. The game and the fit share them.

use crate::branchless::pick;
use crate::rules::PLAY_CLOCK_SECONDS;
use crate::state::{Motion, State};

/// Classes of a number, each given by its highest value; one more class takes all above.
#[derive(Debug)]
pub struct Bands<const BOUNDS: usize>(pub(super) [i16; BOUNDS]);

impl<const BOUNDS: usize> Bands<BOUNDS> {
    /// How many classes there are.
    pub const fn count(&self) -> usize {
        BOUNDS + 1
    }

    /// The class of `value`, as an index.
    #[inline]
    pub fn of(&self, value: i16) -> usize {
        self.class(value) as usize
    }

    /// The class of `value`. In a vector, comparing with each bound is cheaper than a look-up.
    #[inline(always)]
    pub(crate) fn class(&self, value: i16) -> i16 {
        let mut class = 0;
        for bound in self.0 {
            class += i16::from(value > bound);
        }
        class
    }

    /// The highest value in `class`; for the last class, one that is above every bound.
    pub fn highest(&self, class: usize) -> i16 {
        self.0.get(class).copied().unwrap_or(99.max(self.0[BOUNDS - 1] + 1))
    }
}

/// The offence's lead, cut where the scores needed change.
pub const LEAD: Bands<12> = Bands([-25, -17, -12, -9, -4, -3, -1, 0, 2, 3, 8, 16]);
/// Yards to the line to gain.
pub const DISTANCE: Bands<7> = Bands([1, 2, 3, 5, 7, 10, 15]);
/// The distance, yard by yard: gains bunch just short of the line and just past it.
pub const STICKS: Bands<11> = Bands([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 15]);
/// Yards to goal, finely where the end zones shape a play.
pub const ZONE: Bands<12> = Bands([1, 2, 4, 7, 10, 15, 20, 35, 60, 89, 94, 97]);
/// Yards to goal, finely where a kick goes out of range.
pub const KICK_ZONE: Bands<19> =
    Bands([2, 5, 10, 15, 20, 25, 30, 33, 35, 37, 39, 41, 44, 48, 54, 60, 70, 80, 90]);
/// Yards to goal: near the goal, in kicking range, near it, or far from it.
pub const TERRITORY: Bands<3> = Bands([15, 35, 59]);
/// Seconds left at the end of a half.
pub const LAST_SECONDS: Bands<10> = Bands([3, 5, 7, 10, 15, 22, 30, 45, 75, 120]);
/// Yards gained on a play.
pub const GAIN: Bands<5> = Bands([2, 6, 12, 24, 45]);
/// The clock, less what kneeling can burn.
pub const UNBURNT: Bands<4> = Bands([0, 4, 12, 35]);

/// Seconds left.
const SECOND_QUARTER: Bands<5> = Bands([12, 30, 60, 120, 240]);
const FOURTH_QUARTER: Bands<9> = Bands([12, 30, 60, 120, 180, 240, 300, 420, 660]);

/// The first stage of the second quarter. The first quarter is stage 0.
pub const STAGE_SECOND: usize = 1;
/// The third quarter's stage.
pub const STAGE_THIRD: usize = STAGE_SECOND + SECOND_QUARTER.count();
/// The first stage of the fourth quarter.
pub const STAGE_FOURTH: usize = STAGE_THIRD + 1;
/// Overtime's stage, until the clock matters and the fourth quarter's take over.
pub const STAGE_OVERTIME: usize = STAGE_FOURTH + FOURTH_QUARTER.count();
/// How many stages there are.
pub const STAGES: usize = STAGE_OVERTIME + 1;

/// How far the game has gone, finely near the ends of halves.
#[inline(always)]
pub(crate) fn stage(state: &State) -> i16 {
    let second = STAGE_THIRD as i16 - 1 - SECOND_QUARTER.class(state.clock);
    let fourth = STAGE_OVERTIME as i16 - 1 - FOURTH_QUARTER.class(state.clock);
    let first_half = pick(state.period == 2, second, 0);
    let second_half = pick(state.period == 3, STAGE_THIRD as i16, fourth);
    let regulation = pick(state.period <= 2, first_half, second_half);
    pick(has_overtime_to_spare(state), STAGE_OVERTIME as i16, regulation)
}

#[inline(always)]
fn has_overtime_to_spare(state: &State) -> bool {
    state.is_overtime() & (state.rules.is_playoff() | (state.clock > 180))
}

/// What the clock is to the offence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(i16)]
pub enum Urgency {
    /// Nothing yet.
    #[default]
    Calm,
    /// An enemy.
    Hurried,
    /// A friend.
    Stalling,
}

impl Urgency {
    /// How many kinds there are.
    pub const COUNT: usize = 3;

    /// The offence's urgency.
    #[inline(always)]
    pub fn of(state: &State) -> Self {
        let is_ahead = state.closes_game() & (state.lead() > 0);
        pick(
            state.clock_waits_for_snap(),
            pick(is_ahead, Self::Stalling, Self::Hurried),
            Self::Calm,
        )
    }
}

/// What a field goal would do for an offence late in a half.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(i16)]
pub enum Need {
    /// Add three before half-time.
    #[default]
    HalfTime,
    /// Add to a lead.
    Leading,
    /// Break a tie.
    Tied,
    /// Take the lead from behind.
    KickLeads,
    /// Draw level.
    KickTies,
    /// Not enough, where a touchdown could be.
    Touchdown,
    /// Make it one score, with another possession still needed.
    KickAndTouchdown,
    /// Nothing.
    Hopeless,
    /// Break a tie in overtime, with time to spare.
    Overtime,
}

impl Need {
    /// How many kinds there are.
    pub const COUNT: usize = 9;

    /// The offence's need, in a state that [is late](State::is_late).
    #[inline(always)]
    pub fn of(state: &State) -> Self {
        let lead = state.lead();
        let level = pick(has_overtime_to_spare(state), Self::Overtime, Self::Tied);
        let mut need = pick(lead >= -11, Self::KickAndTouchdown, Self::Hopeless);
        need = pick(lead >= -8, Self::Touchdown, need);
        need = pick(lead >= -3, Self::KickTies, need);
        need = pick(lead >= -2, Self::KickLeads, need);
        need = pick(lead >= 0, level, need);
        need = pick(lead > 0, Self::Leading, need);
        pick(state.period < 4, Self::HalfTime, need)
    }

    #[inline(always)]
    pub(crate) fn is_kick_enough(self) -> bool {
        (self == Self::HalfTime) | (self == Self::Tied) | self.is_kick_behind()
    }

    #[inline(always)]
    pub(crate) fn is_kick_behind(self) -> bool {
        (self == Self::KickLeads) | (self == Self::KickTies)
    }
}

/// Whether a spike makes any sense. On third down it leaves only a kick.
#[inline(always)]
pub fn may_spike(state: &State, need: Need) -> bool {
    let has_kick = need.is_kick_enough() & (state.yards_to_goal <= 40);
    (state.motion == Motion::Running) & (state.down < pick(has_kick, 4, 3))
}

/// Whether a kneel makes any sense: it must nearly end the half, and not give up on a win.
#[inline(always)]
pub fn may_kneel(state: &State, need: Need) -> bool {
    let (spot, has_down) = (state.yards_to_goal, state.down < 4);
    let keeps_kick = (spot <= 25) & has_down;
    let keeps_ball = (spot < 99) & (has_down | (state.clock <= 1));
    let is_safe = pick(need.is_kick_behind(), keeps_kick, keeps_ball);
    let ends_half = unburnt_seconds(state) <= UNBURNT.0[UNBURNT.0.len() - 1];
    // With no lead to keep, a team kneels from the start of a series or not at all.
    let is_idle = (need == Need::HalfTime) | ((need == Need::Tied) & !keeps_kick);
    let has_tried = is_idle & (state.down > 1) & (state.motion != Motion::Draining);
    is_safe & ends_half & !has_tried & (need != Need::Touchdown) & !state.is_overtime()
}

/// The clock, less what the offence could burn by kneeling on every down before the fourth.
#[inline(always)]
pub fn unburnt_seconds(state: &State) -> i16 {
    const KNEEL_SECONDS: i16 = 1;
    let kneels = 4 - state.down;
    let full_huddles = (kneels - state.defence().of(state.timeouts)).max(0);
    state.clock - (kneels + 1) * KNEEL_SECONDS - full_huddles * PLAY_CLOCK_SECONDS
}
