//! Touchdowns, tries and safeties.

use super::Books;
use crate::Side;
use crate::box_score::{Stat, TeamSheet, TeamStat};
use crate::field::Field;
use crate::lanes::prelude::*;
use crate::play::{Play, Slot, SnapKind, TryResult};
use crate::rules::{EXTRA_POINT_SPOT, KICKOFF_SPOT, SAFETY_KICK_SPOT};
use crate::state::{Motion, Phase, by_side};

/// Whom a touchdown is credited to, and in which column.
#[derive(Clone, Copy)]
pub(super) enum Scorer<L: Lanes> {
    Player(L::Of<Slot>, L::Int),
    /// A defender. Rosters list none.
    Unnamed(TeamStat),
}

impl<L: Lanes, B: Books<L>> Field<L, B> {
    /// The one way that points are scored.
    #[inline(always)]
    pub(super) fn score_points(&mut self, who: L::Mask, side: L::Of<Side>, points: i32) {
        let ([away, home], score) = (by_side::<L>(who, side), self.state.score);
        self.state.score = [score[0] + away.select(points, 0), score[1] + home.select(points, 0)];
        self.books.add_points(who, side, self.state.period, points);
    }

    /// A touchdown by the team that now has the ball.
    #[inline(always)]
    pub(super) fn touchdown(&mut self, who: L::Mask, scorer: Scorer<L>) {
        if !who.any() {
            return;
        }
        let (side, first) = (self.state.offence, who & !self.has_touchdown);
        match scorer {
            Scorer::Player(player, stat) => {
                self.count(who, player, stat);
                self.count(first, player, Stat::FirstTouchdown);
            }
            Scorer::Unnamed(stat) => self.add(who, side, stat, 1),
        }
        self.books.add(who, side, TeamSheet::TOUCHDOWNS, who.lanes().int(1));
        self.books.add(first, side, TeamSheet::FIRST_TOUCHDOWN, who.lanes().int(1));
        self.has_touchdown |= who;
        self.score_points(who, side, 6);
        self.dead_ball(who, Phase::Try, EXTRA_POINT_SPOT);

        let (state, rules) = (&self.state, self.state.in_force());
        let wins_overtime = state.is_overtime() & rules.opening_touchdown_wins();
        // Only the scorers' own points count here: a team that leads by one need not risk a return.
        let could_matter = state.lead().is_within(-2..=0);
        let is_try_pointless = state.clock.is(0) & state.closes_game() & !could_matter;
        let is_over = wins_overtime | (is_try_pointless & rules.pointless_try_is_waived());
        self.state.phase.set(who & is_over, Phase::Final);
    }

    /// A safety given up by the team that now has the ball.
    #[inline(always)]
    pub(super) fn safety(&mut self, who: L::Mask) {
        if !who.any() {
            return;
        }
        let scorer = self.state.defence();
        self.add(who, scorer, TeamStat::Safeties, 1);
        self.score_points(who, scorer, 2);
        self.end_chance(who);
        self.dead_ball(who, Phase::Kickoff, SAFETY_KICK_SPOT);
    }

    #[inline(always)]
    pub(crate) fn extra_point(&mut self, who: L::Mask, result: L::Of<TryResult>) {
        let before = self.begin(who, 0);
        self.count(who, self.kicker(), Stat::ExtraPointAttempts);
        self.count(who & result.is(TryResult::Good), self.kicker(), Stat::ExtraPoints);
        let blocked = who & (result.is(TryResult::Blocked) | result.is(TryResult::Returned));
        if blocked.any() {
            self.add(blocked, before.defence(), TeamStat::BlockedKicks, 1);
        }
        self.end_try(who, result, 1);
        self.record(&before, || Play::ExtraPoint(result.first()));
    }

    #[inline(always)]
    pub(crate) fn two_point(
        &mut self,
        who: L::Mask,
        (kind, player): (L::Of<SnapKind>, L::Of<Slot>),
        result: L::Of<TryResult>,
    ) {
        let before = self.begin(who, 0);
        let (good, is_catch) = (who & result.is(TryResult::Good), kind.is(SnapKind::Catch));
        self.count(good & is_catch, self.passer(), Stat::PassingTwoPoints);
        self.count(good, player, is_catch.select(Stat::ReceivingTwoPoints, Stat::RushingTwoPoints));
        self.end_try(who, result, 2);
        self.record(&before, || Play::TwoPoint {
            kind: kind.first(),
            player: player.first(),
            result: result.first(),
        });
    }

    #[inline(always)]
    fn end_try(&mut self, who: L::Mask, result: L::Of<TryResult>, points: i32) {
        self.score_points(who & result.is(TryResult::Good), self.state.offence, points);
        let returned = who & result.is(TryResult::Returned);
        if returned.any() {
            self.add(returned, self.state.defence(), TeamStat::ReturnedTries, 1);
            self.score_points(returned, self.state.defence(), 2);
        }
        self.line_up_for_kickoff(who);
    }

    #[inline(always)]
    pub(super) fn line_up_for_kickoff(&mut self, who: L::Mask) {
        self.end_chance(who);
        self.dead_ball(who, Phase::Kickoff, KICKOFF_SPOT);
    }

    #[inline(always)]
    pub(super) fn dead_ball(&mut self, who: L::Mask, phase: Phase, yards_to_goal: impl Operand<L>) {
        self.outlook.expire(who);
        self.state.phase.set(who, phase);
        self.state.motion.set(who, Motion::Stopped);
        self.state.yards_to_goal.set(who, yards_to_goal);
        self.first_down(who);
    }
}
