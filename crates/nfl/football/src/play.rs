//! What can happen on a play. The coach draws these values and the referee applies them.

use serde::{Deserialize, Serialize};

use crate::Side;

/// A player's place in his team's roster.
pub(crate) type Slot = u8;

/// How a down from scrimmage went, short of a turnover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum SnapKind {
    /// A designed run.
    Run,
    /// A dropback that the quarterback ran.
    Scramble,
    /// A completed pass.
    Catch,
    /// A sack.
    Sack,
    /// An incomplete pass with a target.
    Incompletion,
    /// An incomplete pass with no target.
    Throwaway,
    /// A spike.
    Spike,
    /// A kneel.
    Kneel,
}

impl SnapKind {
    /// Every kind, in the order of their numbers.
    pub(crate) const ALL: [Self; 8] = {
        use SnapKind::*;
        [Run, Scramble, Catch, Sack, Incompletion, Throwaway, Spike, Kneel]
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Snap {
    pub(crate) kind: SnapKind,
    /// Within the field: it reaches a goal line at most.
    pub(crate) gain: i16,
    pub(crate) is_out_of_bounds: bool,
}

impl Snap {
    pub(crate) const fn in_bounds(kind: SnapKind, gain: i16) -> Self {
        Self { kind, gain, is_out_of_bounds: false }
    }
}

/// How a kick or a loose ball ended. Yards are net, and count toward the goal that the team which
/// kicked or lost the ball attacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Takeover {
    /// The other team has it, this many yards on.
    At(i16),
    /// The same team has it, this many yards on.
    Retained(i16),
    /// The other team has it, by a touchback.
    Touchback,
    /// The other team took it to the end zone.
    Touchdown,
    /// The other team gave up a safety with it.
    ReturnerSafety,
    /// It died in the end zone of the team that had it.
    OwnSafety,
    /// A kickoff went out of bounds or fell short of the landing zone.
    OutOfBounds,
    /// A kickoff was fair caught, under the rule that moves it to the 25.
    FairCatch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TryResult {
    Good,
    Failed,
    Blocked,
    /// The defence took it to the other end zone.
    Returned,
}

/// When in a down a foul comes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum FoulTiming {
    /// There is no snap.
    BeforeSnap,
    /// The play is wiped out and the down is played again.
    Live,
    /// As `Live`, but enforced where it happened: pass interference.
    AtSpot,
    /// Intentional grounding: an incompletion, and the down counts.
    Grounding,
    /// The ball is dead, so the play stands whatever it was, and the yards are added on.
    AfterPlay,
    /// The ball is live, so the side that was fouled chooses between the play and the penalty.
    DuringPlay,
    /// As `DuringPlay`, for a foul that is added to a run and never to a catch.
    DuringRun,
    /// As `DuringPlay`, for a foul that needs a pass.
    DuringPass,
}

impl FoulTiming {
    /// The timing of a foul, by nflverse's name, that left its play standing.
    pub fn of_standing(name: &str) -> Self {
        match name {
            "Unnecessary Roughness"
            | "Unsportsmanlike Conduct"
            | "Taunting"
            | "Disqualification" => Self::AfterPlay,
            "Defensive Holding" | "Illegal Contact" | "Illegal Use of Hands" => Self::DuringRun,
            "Roughing the Passer" | "Illegal Touch Pass" => Self::DuringPass,
            _ => Self::DuringPlay,
        }
    }

    /// Whether the play is run, and may stand.
    pub fn has_play(self) -> bool {
        self >= Self::AfterPlay
    }
}

/// A kind of accepted penalty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Foul {
    /// When it comes.
    pub timing: FoulTiming,
    /// Whether it is against the team that did not snap or kick the ball.
    pub is_on_defence: bool,
    /// Its full distance.
    pub yards: u8,
    /// Whether it carries an automatic first down.
    pub gives_first_down: bool,
    /// Whether the play that it wipes out would have left the clock running.
    pub leaves_clock_running: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Flag {
    pub(crate) foul: Foul,
    /// Its place among the league's fouls, for its name.
    pub(crate) index: u8,
    pub(crate) offender: Side,
}

impl Flag {
    /// The same flag, enforced as one of another timing.
    pub(crate) fn timed(self, timing: FoulTiming) -> Self {
        Self { foul: Foul { timing, ..self.foul }, ..self }
    }
}

/// A play or a stoppage, in full.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Play {
    Snap(Snap),
    Fumble(Snap, Takeover),
    Interception(Takeover),
    Kickoff {
        is_onside: bool,
        result: Takeover,
    },
    Punt(Takeover),
    FieldGoal {
        is_good: bool,
    },
    ShortFieldGoal(Takeover),
    BlockedKick {
        is_field_goal: bool,
        result: Takeover,
    },
    ExtraPoint(TryResult),
    TwoPoint(Snap, TryResult),
    Penalty(Flag),
    Timeout(Side),
    TwoMinuteWarning,
    Exit(Side),
    /// `toss_winner` receives, if the next period needs a toss.
    PeriodEnd {
        toss_winner: Side,
    },
}
