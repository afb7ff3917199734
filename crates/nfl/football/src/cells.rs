//! The cell of each table that a state falls in. The game and the fit share them.

use worldfan_league::field::PLAY_CLOCK_SECONDS;
use worldfan_league::tables::cells::*;
use worldfan_league::tables::classes::*;

use crate::branchless::pick;
use crate::state::{LastPlay, Motion, State};

/// With no more than this left, a play is likely the half's last.
pub(crate) const LAST_GASP_SECONDS: i16 = 6;

impl State {
    /// The cell of [`SITUATION`].
    pub fn situation_cell(&self) -> usize {
        SITUATION.cell([self.stage() as usize, LEAD.of(self.lead())])
    }

    /// The cell for tempo and timeouts.
    pub fn huddle_cell(&self) -> usize {
        self.situation_cell() * TERRITORY.count() + TERRITORY.of(self.yards_to_goal)
    }

    /// The cell for the choice between a run and a dropback.
    pub fn dropback_cell(&self) -> usize {
        let huddle = usize::from(self.last_play == LastPlay::Run && self.down < 4) * HUDDLE.cells()
            + self.huddle_cell();
        (huddle * 4 + self.down as usize - 1) * DISTANCE.count() + DISTANCE.of(self.distance)
    }

    /// The cell for a play's result.
    pub fn result_cell(&self, call: Call) -> usize {
        let chains = (self.down as usize - 1) * STICKS.count() + STICKS.of(self.distance);
        let run = if self.is_last_gasp() {
            self.last_gasp_cell() as usize
        } else {
            RESULT.cell([ZONE.of(self.yards_to_goal), chains, 0])
        };
        run + call as usize
    }

    /// The cell for a run as a last gasp. The other calls' follow it.
    #[inline(always)]
    pub(crate) fn last_gasp_cell(&self) -> i16 {
        RESULT.narrow_cell(&[ZONE.class(self.yards_to_goal), LAST_GASP as i16, 0])
    }

    #[inline(always)]
    pub(crate) fn is_last_gasp(&self) -> bool {
        (self.clock <= LAST_GASP_SECONDS) & (self.urgency() == Urgency::Hurried)
    }

    /// The cell for going for it.
    pub fn fourth_down_cell(&self) -> usize {
        self.kick_choice_cell() * DISTANCE.count() + DISTANCE.of(self.distance)
    }

    /// The cell for the choice between a field goal and a punt.
    pub fn kick_choice_cell(&self) -> usize {
        self.situation_cell() * KICK_ZONE.count() + KICK_ZONE.of(self.yards_to_goal)
    }

    /// The cell for spiking, and for kicking before fourth down.
    #[inline(always)]
    pub fn last_plays_cell(&self, need: Need, kick_zone: i16) -> u16 {
        let timeouts = self.offence.of(self.timeouts).min(2);
        LAST_PLAYS.narrow_cell(&[need as i16, self.last_seconds(), kick_zone, timeouts]) as u16
    }

    /// The cell for kneeling.
    #[inline(always)]
    pub fn kneel_cell(&self, need: Need, kick_zone: i16) -> u16 {
        let after_kneels = AFTER_KNEELS.class(self.seconds_after_kneels());
        KNEEL.narrow_cell(&[need as i16, self.last_seconds(), after_kneels, kick_zone]) as u16
    }

    #[inline(always)]
    fn last_seconds(&self) -> i16 {
        LAST_SECONDS.class(pick(self.closes_half(), self.clock, i16::MAX))
    }

    /// The cell for going for two.
    #[inline(always)]
    pub fn try_cell(&self) -> u16 {
        let lead = self.lead().clamp(-TRY_LEAD_MAX, TRY_LEAD_MAX) + TRY_LEAD_MAX;
        TRY.narrow_cell(&[self.stage(), lead]) as u16
    }

    /// The kind of the huddle, if its clock is running or restarting.
    #[inline(always)]
    pub fn pause(&self) -> Pause {
        let running = pick(self.down <= 2, Pause::EarlyDown, Pause::LateDown);
        let restarting = pick(self.motion == Motion::Resuming, Pause::Foul, Pause::OutOfBounds);
        pick(self.motion == Motion::Running, running, restarting)
    }

    /// The setting of a foul on a run or pass.
    pub fn foul_setting(&self) -> FoulSetting {
        match (self.down, self.distance) {
            (1, _) => FoulSetting::FirstDown,
            (2, _) => FoulSetting::SecondDown,
            (_, ..=3) => FoulSetting::LateAndShort,
            _ => FoulSetting::LateAndLong,
        }
    }

    /// What the clock is to the offence.
    #[inline(always)]
    pub fn urgency(&self) -> Urgency {
        let is_ahead = self.closes_game() & (self.lead() > 0);
        let late = pick(is_ahead, Urgency::Stalling, Urgency::Hurried);
        pick(self.clock_waits_for_snap(), late, Urgency::Calm)
    }

    /// What a field goal would do for the offence, in a state that [is late](Self::is_late).
    #[inline(always)]
    pub fn need(&self) -> Need {
        let lead = self.lead();
        let level = pick(self.has_overtime_to_spare(), Need::Overtime, Need::Tied);
        let mut need = pick(lead >= -11, Need::KickAndTouchdown, Need::Hopeless);
        need = pick(lead >= -8, Need::Touchdown, need);
        need = pick(lead >= -3, Need::KickTies, need);
        need = pick(lead >= -2, Need::KickLeads, need);
        need = pick(lead >= 0, level, need);
        need = pick(lead > 0, Need::Leading, need);
        pick(self.period < 4, Need::HalfTime, need)
    }

    /// How far the game has gone, finely near the ends of halves.
    #[inline(always)]
    pub(crate) fn stage(&self) -> i16 {
        let second = STAGE_THIRD as i16 - 1 - SECOND_QUARTER.class(self.clock);
        let fourth = STAGE_OVERTIME as i16 - 1 - FOURTH_QUARTER.class(self.clock);
        let first_half = pick(self.period == 2, second, 0);
        let second_half = pick(self.period == 3, STAGE_THIRD as i16, fourth);
        let regulation = pick(self.period <= 2, first_half, second_half);
        pick(self.has_overtime_to_spare(), STAGE_OVERTIME as i16, regulation)
    }

    #[inline(always)]
    fn has_overtime_to_spare(&self) -> bool {
        self.is_overtime() & (self.rules.is_playoff() | (self.clock > 180))
    }

    /// Whether a spike makes any sense. On third down it leaves only a kick.
    #[inline(always)]
    pub fn may_spike(&self, need: Need) -> bool {
        let has_kick = need.is_kick_enough() & (self.yards_to_goal <= 40);
        (self.motion == Motion::Running) & (self.down < pick(has_kick, 4, 3))
    }

    /// Whether a kneel makes any sense: it must nearly end the half, and not give up on a win.
    #[inline(always)]
    pub fn may_kneel(&self, need: Need) -> bool {
        let (spot, has_down) = (self.yards_to_goal, self.down < 4);
        let keeps_kick = (spot <= 25) & has_down;
        let keeps_ball = (spot < 99) & (has_down | (self.clock <= 1));
        let is_safe = pick(need.is_kick_behind(), keeps_kick, keeps_ball);
        let ends_half = self.seconds_after_kneels() <= AFTER_KNEELS.0[AFTER_KNEELS.0.len() - 1];
        // With no lead to keep, a team kneels from the start of a series or not at all.
        let is_idle = (need == Need::HalfTime) | ((need == Need::Tied) & !keeps_kick);
        let has_tried = is_idle & (self.down > 1) & (self.motion != Motion::Draining);
        is_safe & ends_half & !has_tried & (need != Need::Touchdown) & !self.is_overtime()
    }

    /// The clock, less what the offence could run off by kneeling on every down before the fourth.
    #[inline(always)]
    fn seconds_after_kneels(&self) -> i16 {
        const KNEEL_SECONDS: i16 = 1;
        let kneels = 4 - self.down;
        let full_huddles = (kneels - self.defence().of(self.timeouts)).max(0);
        self.clock - (kneels + 1) * KNEEL_SECONDS - full_huddles * PLAY_CLOCK_SECONDS
    }
}
