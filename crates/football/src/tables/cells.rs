//! Each table's axes, and the cell that a state falls in.

use super::Grid;
use super::classes::{
    Bands, DISTANCE, GAIN, KICK_ZONE, LAST_SECONDS, LEAD, Need, STAGES, STICKS, TERRITORY, UNBURNT,
    Urgency, ZONE, stage, unburnt_seconds,
};

use crate::Rules;
use crate::lanes::coded;
use crate::lanes::prelude::*;
use crate::play::SnapKind;
use crate::rules::InForce;
use crate::state::State;

/// What the offence tries on a down that it does not kick away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Call {
    /// A designed run.
    Run,
    /// A dropback that ends in a throw or a sack.
    Pass,
    /// A dropback that the quarterback runs.
    Scramble,
}

/// Stage and lead.
pub const SITUATION: Grid<2> = Grid([STAGES, LEAD.count()]);

/// The situation's cell.
#[inline(always)]
pub fn situation<L: Lanes>(state: &State<L>) -> L::Of<usize> {
    SITUATION.cell_of::<L>([stage(state).code(), LEAD.class::<L>(state.lead())])
}

/// Stage, lead and territory.
pub const HUDDLE: Grid<3> = Grid([STAGES, LEAD.count(), TERRITORY.count()]);

/// The cell for tempo and timeouts.
pub fn huddle(state: &State) -> usize {
    situation(state) * TERRITORY.count() + TERRITORY.of(state.yards_to_goal)
}

/// Stage, lead, territory, down and distance.
pub const DROPBACK: Grid<5> = Grid([STAGES, LEAD.count(), TERRITORY.count(), 4, DISTANCE.count()]);

/// The cell for the choice between a run and a dropback.
pub fn dropback(state: &State) -> usize {
    (huddle(state) * 4 + state.down as usize - 1) * DISTANCE.count() + DISTANCE.of(state.distance)
}

/// The chains class of a last throw for the end zone. The others are down times
/// [`STICKS`].
pub const LAST_GASP: usize = 4 * STICKS.count();

/// Zone, chains and [`Call`].
pub const RESULT: Grid<3> = Grid([ZONE.count(), LAST_GASP + 1, 3]);

/// The cell for a play's result.
pub fn result(state: &State, call: Call) -> usize {
    let is_last_gasp = state.clock <= LAST_GASP_SECONDS && Urgency::of(state) == Urgency::Hurried;
    let chains = if is_last_gasp { LAST_GASP } else { result_chains(state.down, state.distance) };
    RESULT.cell([ZONE.of(state.yards_to_goal), chains, call as usize])
}

pub(crate) fn result_chains(down: i32, distance: i32) -> usize {
    (down as usize - 1) * STICKS.count() + STICKS.of(distance)
}

/// With no more than this left, a play is likely the half's last.
pub(crate) const LAST_GASP_SECONDS: i32 = 6;

/// [`Urgency`], [`SnapKind`] and gain.
pub const SIDELINE: Grid<3> = Grid([Urgency::COUNT, 8, GAIN.count()]);

/// The cell for going out of bounds.
pub fn sideline(urgency: Urgency, kind: SnapKind, gain: i32) -> usize {
    SIDELINE.cell([urgency as usize, kind as usize, GAIN.of(gain)])
}

/// [`SnapKind`] and gain.
pub const SNAP_TIME: Grid<2> = Grid([8, GAIN.count()]);

/// The cell for how long a snap takes.
#[inline(always)]
pub fn snap_time(kind: SnapKind, gain: i32) -> usize {
    SNAP_TIME.cell([kind as usize, GAIN.of(gain)])
}

/// Other things that take time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timed {
    /// A kickoff that is returned.
    KickReturn,
    /// An onside kick.
    OnsideKick,
    /// A punt.
    Punt,
    /// A field goal, good or not.
    FieldGoal,
    /// An interception, a lost fumble or a blocked kick.
    Turnover,
    /// A play that a foul wipes out.
    Nullified,
    /// Running to the line to spike the ball.
    Rush,
}

coded!(Timed: KickReturn, OnsideKick, Punt, FieldGoal, Turnover, Nullified, Rush);

impl Timed {
    /// How many kinds there are.
    pub const COUNT: usize = 7;
}

/// Stage, lead, kick zone and distance.
pub const FOURTH_DOWN: Grid<4> = Grid([STAGES, LEAD.count(), KICK_ZONE.count(), DISTANCE.count()]);

/// The cell for going for it, from that of [`kick_choice`].
#[inline(always)]
pub fn fourth_down<L: Lanes>(kick_choice: L::Of<usize>, state: &State<L>) -> L::Of<usize> {
    let distance = DISTANCE.class::<L>(state.distance);
    L::decode(kick_choice.code() * DISTANCE.count() as i32 + distance)
}

/// Stage, lead and kick zone.
pub const KICK_CHOICE: Grid<3> = Grid([STAGES, LEAD.count(), KICK_ZONE.count()]);

/// The cell for the choice between a field goal and a punt.
#[inline(always)]
pub fn kick_choice<L: Lanes>(situation: L::Of<usize>, state: &State<L>) -> L::Of<usize> {
    L::decode(situation.code() * KICK_ZONE.count() as i32 + kick_zone(state))
}

#[inline(always)]
fn kick_zone<L: Lanes>(state: &State<L>) -> L::Int {
    KICK_ZONE.class_of_yards::<L>(state.yards_to_goal)
}

/// [`Need`], seconds left, kick zone, and the offence's timeouts (two or more as one).
pub const LAST_PLAYS: Grid<4> = Grid([Need::COUNT, LAST_SECONDS.count(), KICK_ZONE.count(), 3]);

/// The cell for spiking, and for kicking before fourth down.
#[inline(always)]
pub fn last_plays<L: Lanes>(state: &State<L>, need: L::Of<Need>) -> L::Of<usize> {
    let timeouts = state.offence_timeouts().at_most(2);
    LAST_PLAYS.cell_of::<L>([need.code(), last_seconds(state), kick_zone(state), timeouts])
}

/// [`Need`], seconds left, seconds that kneeling would leave, and kick zone.
pub const KNEEL: Grid<4> =
    Grid([Need::COUNT, LAST_SECONDS.count(), UNBURNT.count(), KICK_ZONE.count()]);

/// The cell for kneeling.
#[inline(always)]
pub fn kneel<L: Lanes>(state: &State<L>, need: L::Of<Need>) -> L::Of<usize> {
    let unburnt = UNBURNT.class::<L>(unburnt_seconds(state));
    KNEEL.cell_of::<L>([need.code(), last_seconds(state), unburnt, kick_zone(state)])
}

#[inline(always)]
fn last_seconds<L: Lanes>(state: &State<L>) -> L::Int {
    LAST_SECONDS.class::<L>(state.closes_half().select(state.clock, i32::MAX))
}

/// The widest lead that the choice of try tells apart.
pub const TRY_LEAD_MAX: i32 = 24;

/// Stage, and the lead after the touchdown plus [`TRY_LEAD_MAX`].
pub const TRY: Grid<2> = Grid([STAGES, 2 * TRY_LEAD_MAX as usize + 1]);

/// The cell for going for two.
#[inline(always)]
pub fn try_choice<L: Lanes>(state: &State<L>) -> L::Of<usize> {
    let lead = state.lead().at_least(-TRY_LEAD_MAX).at_most(TRY_LEAD_MAX) + TRY_LEAD_MAX;
    TRY.cell_of::<L>([stage(state).code(), lead])
}

/// A ball that is kicked away or loose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loose {
    /// A punt.
    Punt,
    /// A blocked punt.
    BlockedPunt,
    /// A blocked field goal.
    BlockedFieldGoal,
    /// An interception.
    Interception,
    /// A fumble by a runner or receiver.
    Fumble,
    /// A fumble on a sack.
    StripSack,
}

coded!(Loose: Punt, BlockedPunt, BlockedFieldGoal, Interception, Fumble, StripSack);

impl Loose {
    /// How many kinds there are.
    pub const COUNT: usize = 6;
}

/// [`Loose`], whether the same team kept it, and kick zone.
pub const TAKEOVER: Grid<3> = Grid([Loose::COUNT, 2, KICK_ZONE.count()]);

/// The cell for where a loose ball ends.
#[inline(always)]
pub fn takeover<L: Lanes>(loose: L::Of<Loose>, is_retained: L::Mask, spot: L::Int) -> L::Of<usize> {
    TAKEOVER.cell_of::<L>([loose.code(), is_retained.count(), KICK_ZONE.class::<L>(spot)])
}

/// A kind of free kick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FreeKick {
    /// An ordinary kickoff.
    Deep,
    /// An onside kick.
    Onside,
    /// The kick after a safety.
    AfterSafety,
}

coded!(FreeKick: Deep, Onside, AfterSafety);

/// The first season of each set of kickoff rules.
pub const KICKOFF_ERAS: [u16; 5] = [2016, 2018, 2023, 2024, 2025];

const KICKOFF_ERA: Bands<16> = Bands::new(2016, &[2017, 2022, 2023, 2024]);
const _: () = assert!(KICKOFF_ERA.count() == KICKOFF_ERAS.len());

/// [`FreeKick`] and era.
pub const FREE_KICK: Grid<2> = Grid([3, KICKOFF_ERAS.len()]);

/// The cell for a free kick.
#[inline(always)]
pub fn free_kick<L: Lanes>(kick: L::Of<FreeKick>, rules: L::Of<Rules>) -> L::Of<usize> {
    FREE_KICK.cell_of::<L>([kick.code(), KICKOFF_ERA.class::<L>(InForce::<L>::new(rules).season)])
}

/// The kinds of play that draw different fouls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FoulSetting {
    /// A run or pass on first down.
    FirstDown,
    /// A run or pass on second down.
    SecondDown,
    /// A run or pass on third or fourth down, with three yards or fewer to go.
    LateAndShort,
    /// A run or pass on third or fourth down, with more to go.
    LateAndLong,
    /// A punt, until the ball is kicked.
    Punt,
    /// A field goal.
    FieldGoal,
    /// A kicked try.
    ExtraPoint,
    /// A two-point try.
    TwoPoint,
    /// A punt that ends in the field of play.
    PuntReturn,
    /// A kickoff that ends in the field of play.
    KickReturn,
}

coded!(
    FoulSetting: FirstDown, SecondDown, LateAndShort, LateAndLong, Punt, FieldGoal, ExtraPoint,
    TwoPoint, PuntReturn, KickReturn,
);

impl FoulSetting {
    /// How many kinds there are.
    pub const COUNT: usize = 10;

    /// The setting of a run or pass.
    #[inline(always)]
    pub fn of<L: Lanes>(state: &State<L>) -> L::Of<Self> {
        Self::of_down::<L>(state.down, state.distance)
    }

    #[inline(always)]
    pub(super) fn of_down<L: Lanes>(down: L::Int, distance: L::Int) -> L::Of<Self> {
        let is_late_and_long = down.is_at_least(3) & distance.is_above(3);
        L::decode(is_late_and_long.select(Self::LateAndLong as i32, down.at_most(3) - 1))
    }
}
