//! The classes that a state's numbers are grouped into. The game and the fit share them.

/// Classes of a number, each given by its highest value; one more class takes all above.
#[derive(Debug)]
pub struct Bands<const BOUNDS: usize>(pub [i16; BOUNDS]);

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
    pub fn class(&self, value: i16) -> i16 {
        let mut class = 0_i16;
        for bound in self.0 {
            // A check of overflow would keep the kernel from being vectorised in test builds.
            class = class.wrapping_add(i16::from(value > bound));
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
/// The clock, less what kneeling can run off.
pub const AFTER_KNEELS: Bands<4> = Bands([0, 4, 12, 35]);

/// Seconds left in the second quarter.
pub const SECOND_QUARTER: Bands<5> = Bands([12, 30, 60, 120, 240]);
/// Seconds left in the fourth quarter.
pub const FOURTH_QUARTER: Bands<9> = Bands([12, 30, 60, 120, 180, 240, 300, 420, 660]);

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

/// What the clock is to the offence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(i16)]
pub enum Urgency {
    /// It does not matter yet.
    #[default]
    Calm,
    /// The offence wants to save time.
    Hurried,
    /// The offence wants to use time up.
    Stalling,
}

impl Urgency {
    /// How many kinds there are.
    pub const COUNT: usize = 3;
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

    /// Whether a field goal is all that the offence wants, with time running out.
    #[inline(always)]
    pub fn is_kick_enough(self) -> bool {
        (self == Self::HalfTime) | (self == Self::Tied) | self.is_kick_behind()
    }

    /// Whether the offence trails by no more than a field goal.
    #[inline(always)]
    pub fn is_kick_behind(self) -> bool {
        (self == Self::KickLeads) | (self == Self::KickTies)
    }
}
