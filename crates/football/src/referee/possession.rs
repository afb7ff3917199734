//! The ball changing hands, and what that means in overtime.

use super::Books;
use super::scoring::Scorer;
use crate::box_score::TeamStat;
use crate::field::Field;
use crate::lanes::prelude::*;
use crate::play::Takeover;
use crate::rules::{FAIR_CATCH_SPOT, SAFETY_KICK_SPOT, TOUCHBACK_SPOT};
use crate::state::{Phase, by_side};
use crate::tables::codes::Recovery;

impl<L: Lanes, B: Books<L>> Field<L, B> {
    /// The one way that the ball goes to the other team in play: first down, `yards_to_goal` from
    /// the goal that it attacks.
    #[inline(always)]
    pub(super) fn change_possession(&mut self, who: L::Mask, yards_to_goal: L::Int) {
        if !who.any() {
            return;
        }
        // Kicking off is not a possession, so it uses up nobody's chance, and its time is the
        // receivers'.
        let had_ball = who & self.state.phase.is(Phase::Scrimmage);
        if had_ball.any() {
            self.end_chance(had_ball);
        }
        self.state.offence.set(who, self.state.defence());
        self.dead_ball(who, Phase::Scrimmage, yards_to_goal.at_least(1).at_most(99));
    }

    #[inline(always)]
    pub(super) fn first_down(&mut self, who: L::Mask) {
        self.state.down.set(who, 1);
        self.state.distance.set(who, self.state.yards_to_goal.at_most(10));
    }

    /// Settles a kick or loose ball that left the offence `spot` yards from its goal. `scorer`
    /// gets the credit if it is returned all the way.
    #[inline(always)]
    pub(super) fn take_over(
        &mut self,
        who: L::Mask,
        spot: L::Int,
        result: Recovery<L>,
        scorer: Scorer<L>,
    ) {
        let rules = self.state.in_force();
        let is_kickoff = self.state.phase.is(Phase::Kickoff);
        let (is_returned, is_own_safety) =
            (result.is(Takeover::Touchdown), result.is(Takeover::OwnSafety));
        let mut receivers_spot = spot.short_of(100) + result.net();
        if (who & result.is_special()).any() {
            let touchback = is_kickoff.select(rules.kickoff_touchback_spot(), TOUCHBACK_SPOT);
            let out_of_bounds = spot.short_of(100) + spot.is(SAFETY_KICK_SPOT).select(30, 25);
            receivers_spot.set(result.is(Takeover::Touchback), touchback);
            receivers_spot.set(result.is(Takeover::FairCatch), FAIR_CATCH_SPOT);
            receivers_spot.set(result.is(Takeover::OutOfBounds), out_of_bounds);
            receivers_spot.set(is_returned, 1);
            receivers_spot.set(result.is(Takeover::ReturnerSafety), 99);
        }
        // Even where the ball is kept, the receivers had their chance, which counts in overtime.
        self.change_possession(who & !is_own_safety, receivers_spot);
        self.change_possession(who & result.is_kept(), spot - result.net());
        let returned = who & is_returned;
        if returned.any() {
            let counts = rules.deciding_turnover_is_returned() | !self.is_overtime_decided();
            self.touchdown(returned & counts, scorer);
        }
        self.safety(who & (is_own_safety | result.is(Takeover::ReturnerSafety)));
    }

    #[inline(always)]
    pub(super) fn end_chance(&mut self, who: L::Mask) {
        self.charge_possession(who, self.state.clock);
        let ([away, home], is_overtime) =
            (by_side::<L>(who, self.state.offence), self.state.is_overtime());
        self.state.had_chance[0].set(away, is_overtime);
        self.state.had_chance[1].set(home, is_overtime);
    }

    /// Charges the offence with the time since the last charge, and counts on from `next_clock`.
    #[inline(always)]
    pub(super) fn charge_possession(&mut self, who: L::Mask, next_clock: L::Int) {
        let seconds = self.charged_until - self.state.clock;
        self.add(who, self.state.offence, TeamStat::PossessionSeconds, seconds);
        self.charged_until.set(who, next_clock);
    }

    /// Overtime is over once a team trails and has had its possession.
    #[inline(always)]
    pub(crate) fn is_overtime_decided(&self) -> L::Mask {
        let ([away, home], [away_is_done, home_is_done]) =
            (self.state.score, self.state.had_chance);
        let has_lost = (away.is_below(home) & away_is_done) | (home.is_below(away) & home_is_done);
        self.state.is_overtime() & has_lost
    }
}
