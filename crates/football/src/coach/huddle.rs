//! Between plays: timeouts, and the time that runs off.

use super::plans::Plan;
use super::{Coach, Host, Task};
use crate::Side;
use crate::lanes::prelude::*;
use crate::state::Motion;
use crate::tables::Down;

/// What the teams mean to do before a snap.
#[derive(Clone, Copy)]
pub(super) struct Wait<L: Lanes> {
    pub(super) seconds: L::Int,
    pub(super) has_timeout: L::Mask,
    /// Whether it comes at the whistle, and not once the huddle's time has gone.
    pub(super) saves_time: L::Mask,
    side: L::Of<Side>,
}

impl<L: Lanes, H: Host<L>> Coach<'_, L, H> {
    #[inline(always)]
    pub(super) fn huddle(&mut self, who: L::Mask) {
        let wait = self.draw_down(who);
        let who = self.pass_time(who, wait);
        self.keep_outlook(who);
        let Some(who) = self.divert(who, self.field.outlook.is_late(), Task::LatePlan) else {
            return;
        };
        let plan = self.fourth_down_plan(who, Plan::RunOrPass.each(who.lanes()));
        self.carry_out(who, plan);
    }

    /// Takes the down's draw, and leaves it pending.
    #[inline(always)]
    pub(super) fn draw_down(&mut self, who: L::Mask) -> Wait<L> {
        let (dice, down, no) = (self.roll(who), self.down(), who.lanes().mask(false));
        let tempo = self.tempo(down, dice);
        self.field.pending.dice = dice.0;
        self.field.pending.has_foul = self.has_foul(down, tempo, dice);
        let (seconds, side) = (self.huddle_seconds(tempo, dice), self.field.state.offence);
        let mut wait = Wait { seconds, has_timeout: no, saves_time: no, side };
        let may_stop = who & dice.event().is_below(tempo.timeout_events());
        if may_stop.any() {
            self.choose_timeout(may_stop, down, dice.event(), &mut wait);
        }
        wait
    }

    #[inline(always)]
    fn choose_timeout(&self, who: L::Mask, down: Down<L>, event: L::Int, wait: &mut Wait<L>) {
        let state = &self.field.state;
        let chances = self.lookups.timeouts(self.field.outlook.situation, down);
        let offence = state.offence_timeouts().is_above(0);
        let defence = state.defence_timeouts().is_above(0);
        let is_running = !state.motion.is(Motion::Stopped);
        let is_losing_time = is_running & !state.motion.is(Motion::Draining);
        // The possible timeouts' chances lie end to end.
        let offence_saves = (offence & is_losing_time).select(chances[0], 0);
        let defence_saves = offence_saves + (defence & is_running).select(chances[1], 0);
        let offence_stops = defence_saves + offence.select(chances[2], 0);
        let defence_stops = offence_stops + defence.select(chances[3], 0);
        wait.has_timeout = who & event.is_below(defence_stops);
        wait.saves_time = who & event.is_below(defence_saves);
        let is_offence = event.is_below(wait.saves_time.select(offence_saves, offence_stops));
        wait.side = is_offence.choose::<Side>(state.offence, state.defence());
    }

    /// Passes the time until the snap, and returns who gets there before the clock stops.
    #[inline(always)]
    pub(super) fn pass_time(&mut self, who: L::Mask, wait: Wait<L>) -> L::Mask {
        let ready = self.field.huddle(who, wait.saves_time.select(0, wait.seconds));
        self.send(who & !ready, Task::Whistle);
        let stopped = ready & wait.has_timeout;
        if stopped.any() {
            self.field.timeout(stopped, wait.side);
        }
        ready
    }
}
