//! The steps that scripts are made of. A play takes no time unless it is given some.

use worldfan_league::tables::{Foul, FoulTiming, SnapKind, Takeover};

use crate::Side;
use crate::play::{Flag, Play, Snap, TryResult};

#[derive(Clone, Copy, Debug)]
pub(super) enum Step {
    Play(Play, i16),
    /// A play, and a foul during it.
    Flagged(Play, Flag),
    Huddle(i16),
}

impl Step {
    pub(super) fn taking(self, seconds: i16) -> Self {
        Self::Play(self.play(), seconds)
    }

    pub(super) fn out_of_bounds(self) -> Self {
        step(Play::Snap(Snap { is_out_of_bounds: true, ..self.snap() }))
    }

    pub(super) fn fumbled(self, result: Takeover) -> Self {
        step(Play::Fumble(self.snap(), result))
    }

    /// This play, with a foul while the ball is live.
    pub(super) fn with(self, foul: Self) -> Self {
        let Play::Penalty(flag) = foul.play() else { panic!("{foul:?} is no foul") };
        Self::Flagged(self.play(), flag.timed(FoulTiming::DuringPlay))
    }

    /// This foul, for another distance.
    pub(super) fn of_yards(self, yards: u8) -> Self {
        let Play::Penalty(flag) = self.play() else { panic!("{self:?} is no foul") };
        step(Play::Penalty(Flag { foul: Foul { yards, ..flag.foul }, ..flag }))
    }

    fn play(self) -> Play {
        let Self::Play(play, _) = self else { panic!("{self:?} is no play") };
        play
    }

    fn snap(self) -> Snap {
        let Play::Snap(snap) = self.play() else { panic!("{self:?} is no snap") };
        snap
    }
}

const fn step(play: Play) -> Step {
    Step::Play(play, 0)
}

const fn snap(kind: SnapKind, gain: i16) -> Step {
    step(Play::Snap(Snap::in_bounds(kind, gain)))
}

pub(super) const INCOMPLETE: Step = snap(SnapKind::Incompletion, 0);
pub(super) const THROWAWAY: Step = snap(SnapKind::Throwaway, 0);
pub(super) const SPIKE: Step = snap(SnapKind::Spike, 0);
pub(super) const KNEEL: Step = snap(SnapKind::Kneel, -1);
pub(super) const FIELD_GOAL: Step = step(Play::FieldGoal { is_good: true });
pub(super) const MISSED_FIELD_GOAL: Step = step(Play::FieldGoal { is_good: false });
pub(super) const EXTRA_POINT: Step = extra_point(TryResult::Good);
pub(super) const TOUCHBACK: Step = kickoff(Takeover::Touchback);

pub(super) const fn run(gain: i16) -> Step {
    snap(SnapKind::Run, gain)
}

pub(super) const fn scramble(gain: i16) -> Step {
    snap(SnapKind::Scramble, gain)
}

pub(super) const fn catch(gain: i16) -> Step {
    snap(SnapKind::Catch, gain)
}

pub(super) const fn sack(loss: i16) -> Step {
    snap(SnapKind::Sack, -loss)
}

pub(super) const fn interception(result: Takeover) -> Step {
    step(Play::Interception(result))
}

pub(super) const fn kickoff(result: Takeover) -> Step {
    step(Play::Kickoff { is_onside: false, result })
}

pub(super) const fn onside_kick(result: Takeover) -> Step {
    step(Play::Kickoff { is_onside: true, result })
}

pub(super) const fn punt(result: Takeover) -> Step {
    step(Play::Punt(result))
}

pub(super) const fn blocked_punt(result: Takeover) -> Step {
    step(Play::BlockedKick { is_field_goal: false, result })
}

pub(super) const fn blocked_field_goal(result: Takeover) -> Step {
    step(Play::BlockedKick { is_field_goal: true, result })
}

pub(super) const fn extra_point(result: TryResult) -> Step {
    step(Play::ExtraPoint(result))
}

pub(super) const fn two_point_pass(result: TryResult) -> Step {
    step(Play::TwoPoint(Snap::in_bounds(SnapKind::Catch, 2), result))
}

pub(super) const fn two_point_run(result: TryResult) -> Step {
    step(Play::TwoPoint(Snap::in_bounds(SnapKind::Run, 2), result))
}

pub(super) const fn timeout(side: Side) -> Step {
    step(Play::Timeout(side))
}

/// Ends the period at once, for scripts that need to say who wins the toss.
pub(super) const fn period_end(toss_winner: Side) -> Step {
    step(Play::PeriodEnd { toss_winner })
}

pub(super) const FOUL_NAMES: [(&str, Foul); 10] = {
    use FoulTiming::*;
    const fn by_offence(timing: FoulTiming, yards: u8, leaves_clock_running: bool) -> Foul {
        Foul { timing, is_on_defence: false, yards, gives_first_down: false, leaves_clock_running }
    }
    const fn by_defence(timing: FoulTiming, yards: u8, gives_first_down: bool) -> Foul {
        Foul { timing, is_on_defence: true, yards, gives_first_down, leaves_clock_running: false }
    }
    [
        ("False Start", by_offence(BeforeSnap, 5, false)),
        ("Offensive Holding", by_offence(Live, 10, true)),
        ("Intentional Grounding", by_offence(Grounding, 10, false)),
        ("Taunting", by_offence(AfterPlay, 15, false)),
        ("Encroachment", by_defence(BeforeSnap, 5, false)),
        ("Defensive Offside", by_defence(Live, 5, false)),
        ("Defensive Holding", by_defence(Live, 5, true)),
        ("Roughing the Passer", by_defence(Live, 15, true)),
        ("Defensive Pass Interference", by_defence(AtSpot, 20, true)),
        ("Unnecessary Roughness", by_defence(AfterPlay, 15, true)),
    ]
};

/// The script fills in the offender.
const fn foul(index: u8) -> Step {
    step(Play::Penalty(Flag { foul: FOUL_NAMES[index as usize].1, index, offender: Side::Away }))
}

pub(super) const FALSE_START: Step = foul(0);
pub(super) const HOLDING: Step = foul(1);
pub(super) const GROUNDING: Step = foul(2);
pub(super) const TAUNTING: Step = foul(3);
pub(super) const ENCROACHMENT: Step = foul(4);
pub(super) const OFFSIDE: Step = foul(5);
pub(super) const DEFENSIVE_HOLDING: Step = foul(6);
pub(super) const ROUGHING: Step = foul(7);
pub(super) const INTERFERENCE: Step = foul(8);
pub(super) const LATE_HIT: Step = foul(9);
