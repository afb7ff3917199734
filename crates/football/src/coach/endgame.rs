//! The end of a half, and overtime: killing the clock, saving it, and the last kick.
//!
//! How often coaches do each thing comes from the tables. The conditions here only rule out what
//! no coach would do, where the plays are too few for a table to be sure of it.

use super::huddle::Wait;
use super::plans::Plan;
use super::{Coach, Host, Task, happens};
use crate::lanes::prelude::*;
use crate::play::{Snap, SnapKind};
use crate::rules::PLAY_CLOCK_SECONDS;
use crate::state::{Motion, State};
use crate::tables::cells::{self, Timed};
use crate::tables::classes::{Need, may_kneel, may_spike};

/// What a team leaves on the clock for a last kick, and the least that a spike needs.
const LAST_SNAP_SECONDS: i32 = 3;
/// With no more than this left for each score that it needs, a team must keep the ball.
const LAST_POSSESSION_SECONDS: i32 = 75;
/// How far beyond its longest kick an offence still thinks that one more play can bring points.
const STRIKING_YARDS: i32 = 10;
/// With more than this left, a team in range can run a short play and still get its kick.
const QUICK_PLAY_SECONDS: i32 = 5;
const QUICK_PLAY_YARDS: i32 = 15;
/// With no more than this left, there is no time to be tackled in bounds, line up and spike.
const SIDELINE_ONLY_SECONDS: i32 = 14;
/// With no more than this left, there is no time to kneel and then bring the kicker on.
const KNEEL_AND_KICK_SECONDS: i32 = 20;

/// Whether the offence trails, could still win, and would not get the ball back in time.
#[inline(always)]
pub(super) fn must_keep_ball<L: Lanes>(state: &State<L>) -> L::Mask {
    let scores_needed = state.lead().short_of(7) >> 3;
    let is_out_of_time =
        state.closes_game() & state.clock.is_at_most(scores_needed * LAST_POSSESSION_SECONDS);
    scores_needed.is_within(1..=2) & (state.is_overtime() | is_out_of_time)
}

impl<L: Lanes, H: Host<L>> Coach<'_, L, H> {
    #[inline(always)]
    pub(super) fn late_huddle(&mut self, who: L::Mask) {
        let (mut wait, motion) = (self.draw_down(who), self.field.state.motion);
        wait.seconds.set(motion.is(Motion::Draining), PLAY_CLOCK_SECONDS);
        let losing_time = who & !motion.is(Motion::Stopped) & !wait.saves_time;
        let [mut stopping, mut spiking] = [who.lanes().mask(false); 2];
        if losing_time.any() {
            [stopping, spiking] = self.hurry(losing_time, &mut wait);
        }
        if stopping.any() {
            self.stop_clock_for_last_snap(stopping);
        }
        let ready = self.pass_time(who & !stopping, wait) | stopping;
        self.keep_outlook(ready);
        self.send(ready & spiking, Task::Spike);
        self.send(ready & !spiking, Task::LatePlan);
    }

    /// Cuts the wait short where the offence would. Returns who stops the clock for a last snap
    /// with a timeout, and who with a spike.
    #[inline(always)]
    fn hurry(&mut self, who: L::Mask, wait: &mut Wait<L>) -> [L::Mask; 2] {
        let [spike, rush, ..] = self.draws(who);
        let (state, need) = (&self.field.state, self.field.outlook.need());
        let (may_spike, spare) = (may_spike(state, need), state.clock - LAST_SNAP_SECONDS);
        let rush = self.lookups.seconds::<L>(Timed::Rush, rush);
        let mut rushing = who & may_spike;
        if rushing.any() {
            rushing &=
                happens::<L>(spike, &self.tables.choices.spike, cells::last_plays(state, need));
        }
        wait.seconds.set(rushing, rush);

        let mut pressed = who & wait.seconds.is_above(spare);
        if pressed.any() {
            pressed &= self.wants_last_snap();
        }
        let stopping = pressed & state.offence_timeouts().is_above(0);
        // With time in hand it waits for the last moment; without, it runs.
        wait.seconds.set(pressed, rush.at_least(spare).at_most(wait.seconds));
        rushing |= pressed;
        wait.has_timeout &= !rushing;
        [stopping, rushing & !stopping & may_spike & wait.seconds.is_at_most(spare)]
    }

    #[inline(always)]
    fn wants_last_snap(&self) -> L::Mask {
        let (state, need) = (&self.field.state, self.field.outlook.need());
        let striking_range = i32::from(self.tables.kicks.range_max) + STRIKING_YARDS;
        let may_strike = (need.is(Need::HalfTime) | need.is(Need::Tied))
            & state.yards_to_goal.is_at_most(striking_range);
        state.closes_half()
            & (may_strike | Need::is_kick_behind::<L>(need) | need.is(Need::Touchdown))
    }

    /// A team that is content to kick lets the clock run first, so that there is no reply.
    #[inline(always)]
    fn stop_clock_for_last_snap(&mut self, who: L::Mask) {
        let spare = (self.field.state.clock - LAST_SNAP_SECONDS).at_least(0);
        self.field.state.burn(who & self.is_content_to_kick(), spare);
        self.field.timeout(who, self.field.state.offence);
    }

    #[inline(always)]
    pub(super) fn is_in_usual_range(&self) -> L::Mask {
        self.field.state.yards_to_goal.is_at_most(i32::from(self.tables.kicks.range_usual))
    }

    #[inline(always)]
    fn is_content_to_kick(&self) -> L::Mask {
        self.is_in_usual_range() & Need::is_kick_enough::<L>(self.field.outlook.need())
    }

    /// Changes a snap so that an offence in range still gets its kick.
    #[inline(always)]
    pub(super) fn save_kick(&self, who: L::Mask, snap: &mut Snap<L>, seconds: &mut L::Int) {
        let state = &self.field.state;
        let is_closing = state.clock.is_at_most(seconds.at_least(SIDELINE_ONLY_SECONDS));
        if !(who & is_closing).any() {
            return;
        }
        let who = who & state.closes_half() & self.is_content_to_kick();
        // With no way to stop the clock it throws only for the sideline or the end zone, and
        // otherwise throws the ball away.
        let would_lose_kick = who
            & state.clock.is_at_most(SIDELINE_ONLY_SECONDS)
            & state.offence_timeouts().is(0)
            & state.down.is_below(4)
            & !snap.is_out_of_bounds;
        let missed = would_lose_kick & snap.kind.is(SnapKind::Catch);
        let thrown_away =
            would_lose_kick & (snap.kind.is(SnapKind::Run) | snap.kind.is(SnapKind::Scramble));
        snap.kind.set(missed, SnapKind::Incompletion);
        snap.kind.set(thrown_away, SnapKind::Throwaway);
        snap.player.set(thrown_away, self.field.passer());
        snap.gain.set(missed | thrown_away, 0);

        // It goes down, or throws it away, in time.
        let is_cut_short = seconds.is_at_least(state.clock)
            & state.clock.is_above(QUICK_PLAY_SECONDS)
            & snap.gain.is_below(QUICK_PLAY_YARDS);
        seconds.set(who & is_cut_short, state.clock - 1);
    }

    #[inline(always)]
    pub(super) fn may_kick(&self) -> L::Mask {
        let state = &self.field.state;
        let is_futile = self.field.outlook.need().is(Need::Touchdown) & must_keep_ball(state);
        state.yards_to_goal.is_at_most(i32::from(self.tables.kicks.range_max)) & !is_futile
    }

    #[inline(always)]
    pub(super) fn late_plan(&mut self, who: L::Mask) {
        let plan = self.early_down_plan(who);
        let plan = self.fourth_down_plan(who, plan);
        self.carry_out(who, plan);
    }

    /// What only a late offence would do on any down. Other lanes get a run or pass.
    #[inline(always)]
    pub(super) fn early_down_plan(&mut self, who: L::Mask) -> L::Of<Plan> {
        let [kick, kneel, ..] = self.draws(who);
        let (state, need) = (&self.field.state, self.field.outlook.need());
        let (choices, is_content) = (&self.tables.choices, self.is_content_to_kick());
        let is_last_snap = state.clock.is_at_most(LAST_SNAP_SECONDS) & state.closes_game();
        let kicks_early = happens::<L>(kick, &choices.early_kick, cells::last_plays(state, need));
        let mut kneels = who & may_kneel(state, need);
        if kneels.any() {
            kneels &= happens::<L>(kneel, &choices.kneel, cells::kneel(state, need));
        }
        // A kneel keeps the clock running, which must not cost the kick.
        let is_stranded = state.offence_timeouts().is(0)
            & state.closes_half()
            & state.clock.is_at_most(KNEEL_AND_KICK_SECONDS);
        let kicks = (is_content & (is_last_snap | (kneels & is_stranded)))
            | (kicks_early & self.may_kick());
        let mut plan = (who & kneels).choose::<Plan>(Plan::Kneel, Plan::RunOrPass);
        plan.set(who & kicks, Plan::FieldGoal);
        plan
    }
}
