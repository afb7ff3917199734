//! Enforcing penalties.

use super::Books;
use crate::box_score::TeamStat;
use crate::field::Field;
use crate::lanes::prelude::*;
use crate::play::{FoulTiming, Penalty, Play, Snap, SnapKind};
use crate::rules::RUNOFF_SECONDS;
use crate::state::{Motion, Phase, State};

impl<L: Lanes, B: Books<L>> Field<L, B> {
    #[inline(always)]
    pub(crate) fn penalty(&mut self, who: L::Mask, foul: Penalty<L>, seconds: L::Int) {
        let before = self.state;
        self.state.burn(who, seconds);
        let is_on_offence = foul.offender.is(before.offence);
        let yards = penalty_yards(foul, &before);
        self.add(who, foul.offender, TeamStat::Penalties, 1);
        self.add(who, foul.offender, TeamStat::PenaltyYards, yards);

        let is_down = before.phase.is(Phase::Scrimmage);
        let grounded = who & is_down & foul.timing.is(FoulTiming::Grounding);
        let (walked, gain) = (who & !grounded, is_on_offence.select(-yards, yards));
        self.state.yards_to_goal.set(walked, before.yards_to_goal - gain);
        // A try is played again from the new spot; there are no downs to keep.
        let walked = walked & is_down;
        self.set_chains_after(walked, foul, is_on_offence, gain);
        let mut stalled = self.set_clock_after(walked, foul, is_on_offence);
        if grounded.any() {
            stalled |= self.grounding(grounded, yards);
        }
        if stalled.any() {
            self.run_off(stalled);
        }
        self.record(&before, || Play::Penalty(foul.first()));
    }

    #[inline(always)]
    fn set_chains_after(
        &mut self,
        who: L::Mask,
        foul: Penalty<L>,
        is_on_offence: L::Mask,
        gain: L::Int,
    ) {
        self.state.distance.set(who, self.state.distance - gain);
        let is_first_down =
            !is_on_offence & (foul.gives_first_down | self.state.distance.is_at_most(0));
        // A foul by a team that has just given up the ball moves a new series, and earns nothing.
        let earned = who & is_first_down & foul.is_on_defence;
        self.add(earned, self.state.offence, TeamStat::FirstDowns, 1);
        // Where the play began a new series, the chains are set after the walk-off.
        let began_series = foul.timing.is(FoulTiming::AfterPlay) & self.state.down.is(1);
        self.first_down(who & (is_first_down | began_series));
    }

    /// Returns who still has the ball.
    #[inline(always)]
    fn grounding(&mut self, who: L::Mask, yards: L::Int) -> L::Mask {
        let side = self.state.offence;
        self.state.is_untimed_down &= !who;
        self.state.motion.set(who, Motion::Stopped);
        let throw = Snap::in_bounds(yards.lanes(), SnapKind::Throwaway, 0, self.passer());
        self.advance(who, throw, -yards);
        who & self.state.phase.is(Phase::Scrimmage) & self.state.offence.is(side)
    }

    /// Returns whose foul stopped a running clock late in a half.
    #[inline(always)]
    fn set_clock_after(
        &mut self,
        who: L::Mask,
        foul: Penalty<L>,
        is_on_offence: L::Mask,
    ) -> L::Mask {
        let state = &mut self.state;
        let is_before_snap = foul.timing.is(FoulTiming::BeforeSnap);
        let is_live = !is_before_snap & !foul.timing.is(FoulTiming::AfterPlay);
        let was_running =
            (is_live & foul.leaves_clock_running) | (!is_live & !state.motion.is(Motion::Stopped));
        let is_stalling = is_on_offence & is_before_snap;
        let waits =
            !was_running | state.clock_waits_for_snap() | (is_stalling & state.closes_game());
        state.motion.set(who, waits.choose::<Motion>(Motion::Stopped, Motion::Restarting));

        let late = who & (state.clock_waits_for_snap() | state.clock.is(0));
        // The extra down is the offence's choice, and one that has won does not take it.
        let has_won = state.closes_game() & state.lead().is_above(0);
        let is_owed_down = is_live & !is_on_offence & state.clock.is(0) & !has_won;
        state.is_untimed_down.set(late & !is_before_snap, is_owed_down);
        late & was_running & is_stalling
    }

    /// The ten seconds that an offence loses for stopping the clock with a foul.
    #[inline(always)]
    fn run_off(&mut self, who: L::Mask) {
        let state = self.state;
        let is_after_warning = state.closes_half() & state.next_stop.is(0);
        let is_in_window = state.clock.is_above(0)
            & state.clock.is_at_most(state.in_force().runoff_window_seconds());
        // A defence that trails wants the time left on the clock, and refuses the runoff.
        let is_refused = state.closes_game() & state.lead().is_above(0);
        let who = who & is_after_warning & is_in_window & !is_refused;
        let has_timeout = state.offence_timeouts().is_above(0);
        self.charge_timeout(who & has_timeout, state.offence);
        self.state.burn(who & !has_timeout, RUNOFF_SECONDS);
    }
}

/// How far a foul moves the ball.
#[inline(always)]
pub(crate) fn penalty_yards<L: Lanes>(foul: Penalty<L>, state: &State<L>) -> L::Int {
    let (is_on_offence, spot) = (foul.offender.is(state.offence), state.yards_to_goal);
    let room = is_on_offence.select(spot.short_of(100), spot);
    // An odd half yard goes the offence's way, as in the league's records.
    let half = is_on_offence.select(room, room + 1) >> 1;
    let most = foul.timing.is(FoulTiming::AtSpot).select(room, half).at_most(room - 1);
    // Grounding is enforced where the passer stood, which may be his end zone.
    foul.yards.at_most(foul.timing.is(FoulTiming::Grounding).select(room, most))
}
