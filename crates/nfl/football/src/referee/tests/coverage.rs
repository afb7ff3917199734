//! The things that a million games must each show at least once.

use worldfan_league::tables::{FoulTiming, SnapKind, Takeover};

use crate::Event;
use crate::play::{Flag, Play, TryResult};
use crate::state::{Phase, State};

macro_rules! coverage {
    ($($sight:ident)*) => {
        #[derive(Clone, Copy, Debug)]
        pub(super) enum Sight { $($sight,)* }
        const ALL: &[Sight] = &[$(Sight::$sight,)*];
    };
}

coverage! {
    Run Scramble Catch Sack Incompletion Throwaway Spike Kneel OutOfBounds TurnoverOnDowns Safety
    FumbleKept FumbleLost FumbleReturnTd FumbleRecoveryTd FumbleTouchback Interception PickSix
    Kickoff KickoffTouchback KickoffOutOfBounds KickoffFairCatch KickoffFumbled KickoffReturnTd
    OnsideKick OnsideRecovery SafetyKick Punt PuntTouchback PuntMuffed PuntReturnTd
    FieldGoal MissedFieldGoal BlockedFieldGoal BlockedFieldGoalTd BlockedPunt BlockedPuntTd
    ExtraPoint MissedExtraPoint BlockedExtraPoint ReturnedExtraPoint
    TwoPoint FailedTwoPoint ReturnedTwoPoint WaivedTry
    FoulBeforeSnap LiveFoul Interference Grounding FoulAfterPlay FoulOnRun FoulOnTry
    Runoff TimeoutForRunoff UntimedDown Timeout TwoMinuteWarning PeriodEnd
    Overtime SecondOvertime Tie Exit
}

/// A set of [`Sight`]s.
#[derive(Clone, Copy, Default)]
pub(super) struct Coverage(u128);

impl Coverage {
    pub(super) fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(super) fn missing(self) -> Vec<Sight> {
        ALL.iter().copied().filter(|&sight| self.0 & 1 << sight as u32 == 0).collect()
    }

    pub(super) fn note(&mut self, event: &Event) {
        let Event { before, play, after, .. } = event;
        self.add(of_play(event), true);
        self.add(Sight::UntimedDown, before.is_untimed_down());
        if let Play::Snap(snap) = play {
            self.add(Sight::OutOfBounds, snap.is_out_of_bounds);
            self.add(Sight::TurnoverOnDowns, after.offence != before.offence);
            self.add(Sight::Safety, after.phase == Phase::Kickoff);
            self.add(Sight::WaivedTry, after.phase == Phase::Final && after.period == 4);
        }
    }

    pub(super) fn note_end(&mut self, end: &State) {
        self.add(Sight::Overtime, end.period == 5);
        self.add(Sight::SecondOvertime, end.period == 6);
        self.add(Sight::Tie, end.lead() == 0);
    }

    fn add(&mut self, sight: Sight, is_seen: bool) {
        self.0 |= u128::from(is_seen) << sight as u32;
    }
}

fn of_play(event: &Event) -> Sight {
    use Sight::*;
    use Takeover::{Retained, Touchback, Touchdown};
    match event.play {
        Play::Snap(snap) => of_snap(snap.kind),
        Play::Fumble(_, Retained(_)) if event.after.phase == Phase::Try => FumbleRecoveryTd,
        Play::Fumble(_, Retained(_)) => FumbleKept,
        Play::Fumble(_, Touchdown) => FumbleReturnTd,
        Play::Fumble(_, Touchback) => FumbleTouchback,
        Play::Fumble { .. } => FumbleLost,
        Play::Interception(Touchdown) => PickSix,
        Play::Interception { .. } => Interception,
        Play::Kickoff { is_onside: true, result: Retained(_), .. } => OnsideRecovery,
        Play::Kickoff { is_onside: true, .. } => OnsideKick,
        Play::Kickoff { .. } if event.before.yards_to_goal == 80 => SafetyKick,
        Play::Kickoff { result: Touchback, .. } => KickoffTouchback,
        Play::Kickoff { result: Takeover::OutOfBounds, .. } => KickoffOutOfBounds,
        Play::Kickoff { result: Takeover::FairCatch, .. } => KickoffFairCatch,
        Play::Kickoff { result: Retained(_), .. } => KickoffFumbled,
        Play::Kickoff { result: Touchdown, .. } => KickoffReturnTd,
        Play::Kickoff { .. } => Kickoff,
        Play::Punt(Touchback) => PuntTouchback,
        Play::Punt(Retained(_)) => PuntMuffed,
        Play::Punt(Touchdown) => PuntReturnTd,
        Play::Punt { .. } => Punt,
        Play::FieldGoal { is_good: true } => FieldGoal,
        Play::FieldGoal { is_good: false } | Play::ShortFieldGoal { .. } => MissedFieldGoal,
        Play::BlockedKick { is_field_goal: true, result: Touchdown } => BlockedFieldGoalTd,
        Play::BlockedKick { is_field_goal: true, .. } => BlockedFieldGoal,
        Play::BlockedKick { result: Touchdown, .. } => BlockedPuntTd,
        Play::BlockedKick { .. } => BlockedPunt,
        Play::ExtraPoint(TryResult::Good) => ExtraPoint,
        Play::ExtraPoint(TryResult::Failed) => MissedExtraPoint,
        Play::ExtraPoint(TryResult::Blocked) => BlockedExtraPoint,
        Play::ExtraPoint(TryResult::Returned) => ReturnedExtraPoint,
        Play::TwoPoint(_, TryResult::Good) => TwoPoint,
        Play::TwoPoint(_, TryResult::Returned) => ReturnedTwoPoint,
        Play::TwoPoint { .. } => FailedTwoPoint,
        Play::Penalty(flag) => of_foul(flag, event),
        Play::Timeout(_) => Timeout,
        Play::TwoMinuteWarning => TwoMinuteWarning,
        Play::PeriodEnd { .. } => PeriodEnd,
        Play::Exit { .. } => Exit,
    }
}

fn of_snap(kind: SnapKind) -> Sight {
    use Sight::*;
    [Run, Scramble, Catch, Sack, Incompletion, Throwaway, Spike, Kneel][kind as usize]
}

fn of_foul(flag: Flag, Event { before, after, .. }: &Event) -> Sight {
    match flag.foul.timing {
        _ if before.phase != Phase::Scrimmage => Sight::FoulOnTry,
        _ if after.timeouts != before.timeouts => Sight::TimeoutForRunoff,
        FoulTiming::BeforeSnap if after.clock < before.clock => Sight::Runoff,
        FoulTiming::BeforeSnap => Sight::FoulBeforeSnap,
        FoulTiming::Live => Sight::LiveFoul,
        FoulTiming::AtSpot => Sight::Interference,
        FoulTiming::Grounding => Sight::Grounding,
        FoulTiming::AfterPlay => Sight::FoulAfterPlay,
        _ => Sight::FoulOnRun,
    }
}
