//! The try after a touchdown, where it is anything but a good kick.

use worldfan_league::field::{EXTRA_POINT_SPOT, TWO_POINT_SPOT};
use worldfan_league::tables::cells::FoulSetting;
use worldfan_league::tables::classes::ZONE;
use worldfan_league::tables::{FoulTiming, SnapKind};

use super::plan::{Plan, call};
use super::rare::{Coach, Drawn};
use crate::cells::LAST_GASP_SECONDS;
use crate::lookups::out_of;
use crate::lookups::results::field_goal_chances;
use crate::outcome::Kind;
use crate::play::{Play, Snap, TryResult};
use crate::referee::Observer;
use crate::state::{Phase, State};

impl<O: Observer> Coach<'_, '_, O> {
    pub(super) fn try_after_touchdown(&mut self, drawn: Drawn) {
        let state = &mut *self.referee.state;
        let is_last_play = state.closes_game() && state.clock == 0;
        let is_two = match (state.phase, state.lead()) {
            (Phase::TwoPoint, _) => true,
            (Phase::ExtraPoint, _) => false,
            // Only a returned try could lose the game now.
            (_, 1..=2) if is_last_play => {
                let kneel = Snap::in_bounds(SnapKind::Kneel, -1);
                return self.referee.play(Play::TwoPoint(kneel, TryResult::Failed), 0);
            }
            (_, lead @ (-2 | 0)) if is_last_play || state.is_overtime() => lead == -2,
            _ => drawn.plan == Plan::TwoPoint,
        };
        if is_two && state.phase == Phase::Try {
            // An open try is at the kick's spot, which a foul may have moved.
            state.yards_to_goal = (state.yards_to_goal - EXTRA_POINT_SPOT + TWO_POINT_SPOT).max(1);
        }
        state.phase = if is_two { Phase::TwoPoint } else { Phase::ExtraPoint };
        let state = *state;

        if is_two {
            let (fouls, setting) = (&self.tables.fouls, FoulSetting::TwoPoint as usize);
            let has_foul = self.draws.happens(fouls.chance[setting]);
            let foul = has_foul.then(|| fouls.choice.draw(setting, self.draws.next()));
            return self.run_try(foul, Self::two_point);
        }
        let kick =
            |coach: &mut Self, may_foul| coach.draw(&state, |_, _| Plan::FieldGoal, may_foul);
        let drawn = if drawn.plan == Plan::FieldGoal { drawn } else { kick(self, true) };
        self.run_try(drawn.is_foul.then_some(drawn.code), |coach| {
            let drawn = if drawn.is_foul { kick(coach, false) } else { drawn };
            Play::ExtraPoint(coach.extra_point(drawn))
        });
    }

    /// `foul` is a place among the league's fouls.
    fn run_try(&mut self, foul: Option<u8>, play: impl FnOnce(&mut Self) -> Play) {
        let mut flag = foul.map(|index| self.flag_of(index, self.referee.state.offence));
        if let Some(flag) = flag.as_mut().filter(|flag| flag.foul.timing == FoulTiming::AtSpot) {
            let zone = ZONE.of(self.referee.state.yards_to_goal);
            flag.foul.yards = self.tables.fouls.spot_yards.draw(zone, self.draws.next());
        }
        match flag {
            Some(flag) if flag.foul.timing < FoulTiming::Grounding => {
                self.referee.play(Play::Penalty(flag), 0)
            }
            Some(flag) => {
                let play = play(self);
                self.referee.play_with_foul(play, 0, flag);
            }
            None => {
                let play = play(self);
                self.referee.play(play, 0);
            }
        }
    }

    fn extra_point(&mut self, drawn: Drawn) -> TryResult {
        let kicks = &self.tables.kicks;
        let chances = match self.referee.state.yards_to_goal {
            EXTRA_POINT_SPOT => [kicks.extra_point, kicks.extra_point_block],
            moved => field_goal_chances(kicks, moved),
        };
        if drawn.outcome.kind == Kind::GOOD_KICK {
            TryResult::Good
        } else if !self.is_blocked(chances) {
            TryResult::Failed
        } else if self.draws.happens(kicks.extra_point_return) {
            TryResult::Returned
        } else {
            TryResult::Blocked
        }
    }

    /// Played as fourth and goal, which real teams convert a little more often.
    fn two_point(&mut self) -> Play {
        let (tables, offence, state) = (self.tables, *self.offence, *self.referee.state);
        let spot = state.yards_to_goal;
        // With no time left it is still no desperate throw.
        let clock = state.clock.max(LAST_GASP_SECONDS + 1);
        let down = State { phase: Phase::Scrimmage, down: 4, distance: spot, clock, ..state };
        let usual = out_of(256, tables.choices.two_point_dropback) as i16;
        // Where a foul has moved the try, coaches call it as they would any other down.
        let dropbacks = |on_down| if spot == TWO_POINT_SPOT { usual } else { on_down };
        let drawn = self.draw(&down, |it, dice| call(offence, dropbacks(it.dropback), dice), false);
        let snap = drawn.outcome.snap().unwrap_or(Snap::in_bounds(SnapKind::Incompletion, 0));
        let result = if snap.gain >= spot && !self.draws.happens(tables.two_point_stop) {
            TryResult::Good
        } else if self.draws.happens(tables.snaps.two_point_return) {
            TryResult::Returned
        } else {
            TryResult::Failed
        };
        Play::TwoPoint(snap, result)
    }
}
