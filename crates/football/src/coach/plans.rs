//! What the offence lines up to do.

use super::endgame::must_keep_ball;
use super::{Coach, Host, Task, happens};
use crate::lanes::coded;
use crate::lanes::prelude::*;
use crate::tables::cells::{self, FoulSetting};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Plan {
    RunOrPass,
    Punt,
    FieldGoal,
    Kneel,
}

coded!(Plan: RunOrPass, Punt, FieldGoal, Kneel);

impl<L: Lanes, H: Host<L>> Coach<'_, L, H> {
    /// Thinks again about a run or pass, if it is fourth down.
    #[inline(always)]
    pub(super) fn fourth_down_plan(&mut self, who: L::Mask, mut plan: L::Of<Plan>) -> L::Of<Plan> {
        let who = who & plan.is(Plan::RunOrPass) & self.field.state.down.is(4);
        if !who.any() {
            return plan;
        }
        let [go, kick, ..] = self.draws(who);
        let (state, choices) = (&self.field.state, &self.tables.choices);
        let cell = cells::kick_choice(L::decode::<usize>(self.field.outlook.situation), state);
        let who = who & !happens::<L>(go, &choices.go, cells::fourth_down(cell, state));
        if !who.is_worth_playing() {
            return plan;
        }
        let must_keep = must_keep_ball(state);
        let prefers_kick =
            happens::<L>(kick, &choices.field_goal, cell) | (must_keep & self.is_in_usual_range());
        plan.set(who & !must_keep, Plan::Punt);
        plan.set(who & prefers_kick & self.may_kick(), Plan::FieldGoal);
        plan
    }

    /// Sends worlds to their play, or to a flag that comes first.
    #[inline(always)]
    pub(super) fn carry_out(&mut self, who: L::Mask, plan: L::Of<Plan>) {
        let (is_punt, is_field_goal) = (plan.is(Plan::Punt), plan.is(Plan::FieldGoal));
        let mut setting = FoulSetting::of(&self.field.state);
        let mut has_foul = self.field.pending.has_foul & plan.is(Plan::RunOrPass);
        let kicks = who & (is_punt | is_field_goal);
        if kicks.any() {
            let dice = self.roll(kicks);
            self.field.pending.dice[0].set(kicks, dice.0[0]);
            self.field.pending.dice[1].set(kicks, dice.0[1]);
            let (punt, field_goal) = (FoulSetting::Punt, FoulSetting::FieldGoal);
            setting.set(kicks, is_punt.choose::<FoulSetting>(punt, field_goal));
            let chance = is_punt.select(self.foul_chance(punt), self.foul_chance(field_goal));
            has_foul |= kicks & dice.quarters()[0].is_below(chance);
        }
        self.field.pending.setting.set(who, setting);
        let Some(who) = self.divert(who, has_foul, Task::Flag) else { return };
        self.send(who & plan.is(Plan::RunOrPass), Task::Snap);
        self.send(who & is_punt, Task::Punt);
        self.send(who & is_field_goal, Task::FieldGoal);
        self.send(who & plan.is(Plan::Kneel), Task::Kneel);
    }
}
