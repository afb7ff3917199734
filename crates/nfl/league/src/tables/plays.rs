//! The kinds of snap, change of possession and foul that the tables tell apart.

use serde::{Deserialize, Serialize};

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
    pub const ALL: [Self; 8] = {
        use SnapKind::*;
        [Run, Scramble, Catch, Sack, Incompletion, Throwaway, Spike, Kneel]
    };
}

/// How a kick or a loose ball ended. Yards are net, and count toward the goal that the team which
/// kicked or lost the ball attacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Takeover {
    /// The other team has it, this many yards on.
    At(i16),
    /// The team that kicked or lost it has it, this many yards on.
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

/// When in a down a foul comes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum FoulTiming {
    /// There is no snap.
    BeforeSnap,
    /// The play is wiped out and the down is played again.
    Live,
    /// The play is wiped out, and the foul is enforced where it happened: pass interference.
    AtSpot,
    /// Intentional grounding: an incompletion, and the down counts.
    Grounding,
    /// The ball is dead, so the play stands whatever it was, and the yards are added on.
    AfterPlay,
    /// The ball is live, so the side that was fouled chooses between the play and the penalty.
    DuringPlay,
    /// A live-ball foul that is added to a run and never to a catch.
    DuringRun,
    /// A live-ball foul that needs a pass.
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
    #[inline]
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
