//! Each table's axes. `worldfan_football::state::State` gives the cell that a game is in.

use super::classes::{
    AFTER_KNEELS, Bands, DISTANCE, GAIN, KICK_ZONE, LAST_SECONDS, LEAD, Need, STAGES, STICKS,
    TERRITORY, Urgency, ZONE,
};
use super::{Grid, SnapKind};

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

/// Stage, lead and territory.
pub const HUDDLE: Grid<3> = Grid([STAGES, LEAD.count(), TERRITORY.count()]);

/// A huddle in which the clock runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i16)]
pub enum Pause {
    /// Before a first or second down.
    EarlyDown,
    /// Before a third or fourth, for which teams change more players.
    LateDown,
    /// After a runner went out of bounds.
    OutOfBounds,
    /// After a foul, with the shorter play clock.
    Foul,
}

impl Pause {
    /// How many kinds there are.
    pub const COUNT: usize = 4;
}

/// Whether it follows a run, stage, lead, territory, down and distance.
pub const DROPBACK: Grid<6> =
    Grid([2, STAGES, LEAD.count(), TERRITORY.count(), 4, DISTANCE.count()]);

/// The chains class of a last throw for the end zone. The others are down times
/// [`STICKS`].
pub const LAST_GASP: usize = 4 * STICKS.count();

/// Zone, chains and [`Call`].
pub const RESULT: Grid<3> = Grid([ZONE.count(), LAST_GASP + 1, 3]);

/// [`Urgency`], [`SnapKind`] and gain.
pub const SIDELINE: Grid<3> = Grid([Urgency::COUNT, 8, GAIN.count()]);

/// The cell for going out of bounds.
pub fn sideline(urgency: Urgency, kind: SnapKind, gain: i16) -> usize {
    SIDELINE.cell([urgency as usize, kind as usize, GAIN.of(gain)])
}

/// [`SnapKind`] and gain.
pub const SNAP_TIME: Grid<2> = Grid([8, GAIN.count()]);

/// The cell for how long a snap takes.
pub fn snap_time(kind: SnapKind, gain: i16) -> usize {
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

impl Timed {
    /// How many kinds there are.
    pub const COUNT: usize = 7;
}

/// Stage, lead, kick zone and distance.
pub const FOURTH_DOWN: Grid<4> = Grid([STAGES, LEAD.count(), KICK_ZONE.count(), DISTANCE.count()]);

/// Stage, lead and kick zone.
pub const KICK_CHOICE: Grid<3> = Grid([STAGES, LEAD.count(), KICK_ZONE.count()]);

/// [`Need`], seconds left, kick zone, and the offence's timeouts (two or more as one).
pub const LAST_PLAYS: Grid<4> = Grid([Need::COUNT, LAST_SECONDS.count(), KICK_ZONE.count(), 3]);

/// [`Need`], seconds left, seconds that kneeling would leave, and kick zone.
pub const KNEEL: Grid<4> =
    Grid([Need::COUNT, LAST_SECONDS.count(), AFTER_KNEELS.count(), KICK_ZONE.count()]);

/// The widest lead that the choice of try tells apart.
pub const TRY_LEAD_MAX: i16 = 24;

/// Stage, and the lead after the touchdown plus [`TRY_LEAD_MAX`].
pub const TRY: Grid<2> = Grid([STAGES, 2 * TRY_LEAD_MAX as usize + 1]);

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

impl Loose {
    /// How many kinds there are.
    pub const COUNT: usize = 6;
}

/// [`Loose`], whether the same team kept it, and kick zone.
pub const TAKEOVER: Grid<3> = Grid([Loose::COUNT, 2, KICK_ZONE.count()]);

/// The cell for where a loose ball ends.
#[inline]
pub fn takeover(loose: Loose, is_retained: bool, spot: i16) -> usize {
    TAKEOVER.cell([loose as usize, is_retained.into(), KICK_ZONE.of(spot)])
}

/// What is added to the net yards of a punt from `spot` in the table. Within this range of the end
/// zone a punter aims at a spot, so the table keeps where the ball ends and not how far it goes.
pub fn punt_shift(spot: i16) -> i16 {
    (60 - spot).max(0)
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

/// The first season of each set of kickoff rules.
pub const KICKOFF_ERAS: [u16; 5] = [2016, 2018, 2023, 2024, 2025];

/// A season's place in [`KICKOFF_ERAS`].
pub const KICKOFF_ERA: Bands<4> = Bands([2017, 2022, 2023, 2024]);
const _: () = assert!(KICKOFF_ERA.count() == KICKOFF_ERAS.len());

/// [`FreeKick`] and era.
pub const FREE_KICK: Grid<2> = Grid([3, KICKOFF_ERAS.len()]);

/// The cell for a free kick.
#[inline]
pub fn free_kick(kick: FreeKick, season: u16) -> usize {
    FREE_KICK.cell([kick as usize, KICKOFF_ERA.of(season as i16)])
}

/// The kinds of play that draw different fouls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i16)]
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

impl FoulSetting {
    /// How many kinds there are.
    pub const COUNT: usize = 10;
}
