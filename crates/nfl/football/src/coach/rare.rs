//! Finishes a play that a table's word cannot hold: a turnover, a missed or blocked kick, a foul
//! that needs a choice.

use worldfan_league::field::SAFETY_KICK_SPOT;
use worldfan_league::tables::cells::{self, FreeKick, Loose, Timed};
use worldfan_league::tables::classes::LEAD;
use worldfan_league::tables::codes::decode_takeover;
use worldfan_league::tables::{DRAW_RANGE, FoulTiming, SnapKind, Tables, Takeover};

use super::plan::Plan;
use super::result::Attempt;
use crate::dice::{Dice, Draws};
use crate::lineup::Lineup;
use crate::lookups::results::{Draw, field_goal_chances, made_chance};
use crate::lookups::{Lookups, Series, Tendency};
use crate::outcome::{Kind, Outcome};
use crate::play::{Flag, Play, Snap};
use crate::referee::{Observer, Referee};
use crate::state::State;

// Returns of field goals are too rare to fit. In 2016-2025, 17 were returned as a half ended, all
// from 55 yards or more and the longer the likelier, and one of them scored.
/// The yards to goal beyond which a missed field goal may be returned.
const RETURNED_SPOT_MIN: i16 = 33;
/// What each further yard adds to its chance of being returned for a touchdown, out of 65,536.
const RETURN_CHANCE_PER_YARD: u16 = 86;

/// A play, as far as the table of results gives it.
#[derive(Clone, Copy)]
pub(crate) struct Drawn {
    pub(crate) plan: Plan,
    pub(super) outcome: Outcome,
    /// The table's code, which for a foul is its place among the league's.
    pub(super) code: u8,
    pub(super) is_foul: bool,
    has_mishap: bool,
}

impl Drawn {
    #[inline(always)]
    pub(crate) fn new(
        plan: Plan,
        draw: Draw,
        (outcome, has_mishap): (Outcome, bool),
        lookups: &Lookups,
    ) -> Self {
        let (code, is_foul) = (lookups.results.code(draw), draw.is_foul());
        Self { plan, outcome, code, is_foul, has_mishap }
    }
}

pub(crate) struct Coach<'a, 'b, O> {
    pub(crate) tables: &'a Tables,
    pub(crate) lookups: &'a Lookups,
    pub(crate) offence: &'a Lineup,
    pub(crate) draws: Draws,
    pub(crate) referee: &'a mut Referee<'b, O>,
}

impl<O: Observer> Coach<'_, '_, O> {
    /// Has the referee apply a play, with all that was still to be drawn of it.
    pub(crate) fn finish(&mut self, drawn: Drawn) {
        if self.referee.state.is_try() {
            self.try_after_touchdown(drawn);
        } else if drawn.is_foul {
            self.flag(drawn);
        } else {
            let (play, seconds) = self.in_full(drawn);
            self.referee.play(play, seconds);
        }
    }

    /// Draws a play again, with new dice.
    pub(super) fn draw(
        &mut self,
        state: &State,
        plan: impl FnOnce(Tendency, Dice) -> Plan,
        may_foul: bool,
    ) -> Drawn {
        let (dice, [low, high]) = (self.draws.dice(), self.lookups.series[Series::place(state)]);
        let series = Series::of(low, high);
        let [low, high] =
            self.lookups.tendencies[Tendency::place(state, LEAD.class(state.lead()), series)];
        let tendency = Tendency::of(low, high, state);
        let attempt =
            Attempt::<true> { state, plan: plan(tendency, dice), rates: &self.lookups.rates, dice };
        let draw = attempt.draw(*self.offence, series, tendency, may_foul);
        let [low, high] = self.lookups.results.word(draw);
        Drawn::new(attempt.plan, draw, attempt.outcome(low, high), self.lookups)
    }

    pub(super) fn flag_of(&self, index: u8, snapper: crate::Side) -> Flag {
        let foul = self.tables.fouls.kinds[usize::from(index)].1;
        Flag { foul, index, offender: if foul.is_on_defence { snapper.other() } else { snapper } }
    }

    fn flag(&mut self, drawn: Drawn) {
        let state = *self.referee.state;
        if drawn.outcome.kind == Kind::RETURN_FOUL {
            return self.referee.add_on(self.flag_of(drawn.code, state.defence()));
        }
        let mut flag = self.flag_of(drawn.code, state.offence);
        if drawn.outcome.kind == Kind::SPOT_FOUL {
            flag.foul.yards = drawn.outcome.yards.unsigned_abs() as u8;
        }
        if !flag.foul.timing.has_play() {
            return self.referee.play(Play::Penalty(flag), drawn.outcome.seconds);
        }
        let plan = match flag.foul.timing {
            FoulTiming::DuringRun if drawn.plan.is_run_or_pass() => Plan::Run,
            FoulTiming::DuringPass if drawn.plan.is_run_or_pass() => Plan::Pass,
            _ => drawn.plan,
        };
        let drawn = self.draw(&state, |_, _| plan, false);
        let (play, seconds) = self.in_full(drawn);
        self.referee.play_with_foul(play, seconds, flag);
    }

    /// A down or a kickoff in full, and its seconds.
    fn in_full(&mut self, drawn: Drawn) -> (Play, i16) {
        match drawn.plan {
            Plan::Punt => self.punt(drawn),
            Plan::Kickoff => self.kickoff(drawn),
            Plan::OnsideKick => self.onside_kick(),
            Plan::FieldGoal => self.field_goal(drawn.outcome),
            _ => self.snap(drawn),
        }
    }

    fn snap(&mut self, Drawn { outcome, has_mishap, .. }: Drawn) -> (Play, i16) {
        let spot = self.referee.state.yards_to_goal;
        let Some(snap) = outcome.snap() else {
            let result = self.takeover(Loose::Interception, spot);
            return (Play::Interception(result), self.seconds(Timed::Turnover));
        };
        if !has_mishap {
            return (Play::Snap(snap), outcome.seconds);
        }
        let loose = if snap.kind == SnapKind::Sack { Loose::StripSack } else { Loose::Fumble };
        let result = self.takeover(loose, spot - snap.gain);
        let is_kept = matches!(result, Takeover::Retained(_));
        let seconds = if is_kept { outcome.seconds } else { self.seconds(Timed::Turnover) };
        (Play::Fumble(Snap::in_bounds(snap.kind, snap.gain), result), seconds)
    }

    fn punt(&mut self, drawn: Drawn) -> (Play, i16) {
        let (kicks, spot) = (&self.tables.kicks, self.referee.state.yards_to_goal);
        let result = if !drawn.has_mishap {
            decode_takeover(drawn.code, false)
        } else if self.is_part(
            kicks.punt_block,
            u32::from(kicks.punt_block) + u32::from(kicks.retained[Loose::Punt as usize]),
        ) {
            return self.blocked_kick(Loose::BlockedPunt);
        } else {
            self.loose_ball(Loose::Punt, true, spot)
        };
        (Play::Punt(result), drawn.outcome.seconds)
    }

    fn kickoff(&mut self, drawn: Drawn) -> (Play, i16) {
        let (kicks, state) = (&self.tables.kicks, *self.referee.state);
        if state.yards_to_goal == SAFETY_KICK_SPOT {
            return self.free_kick(FreeKick::AfterSafety, Timed::KickReturn);
        }
        let cell = cells::free_kick(FreeKick::Deep, state.rules.season());
        let mishaps = self.lookups.rates.kickoff_mishaps.into();
        let (result, seconds) =
            if drawn.has_mishap && self.is_part(kicks.free_kick_retained[cell], mishaps) {
                let code = kicks.free_kicks_retained.draw(cell, self.draws.next());
                (decode_takeover(code, true), self.seconds(Timed::KickReturn))
            } else {
                (decode_takeover(drawn.code, false), drawn.outcome.seconds)
            };
        (Play::Kickoff { is_onside: false, result }, seconds)
    }

    fn onside_kick(&mut self) -> (Play, i16) {
        let state = *self.referee.state;
        if !state.rules.allows_onside_kick(state.period, state.lead()) {
            let deep = self.draw(&state, |_, _| Plan::Kickoff, false);
            return self.kickoff(deep);
        }
        self.free_kick(FreeKick::Onside, Timed::OnsideKick)
    }

    fn free_kick(&mut self, kick: FreeKick, timed: Timed) -> (Play, i16) {
        let (kicks, cell) =
            (&self.tables.kicks, cells::free_kick(kick, self.referee.state.rules.season()));
        let result = if self.draws.happens(kicks.free_kick_retained[cell]) {
            decode_takeover(kicks.free_kicks_retained.draw(cell, self.draws.next()), true)
        } else {
            decode_takeover(kicks.free_kicks.draw(cell, self.draws.next()), false)
        };
        let is_timed = matches!(result, Takeover::At(_) | Takeover::Touchdown);
        let seconds = if is_timed { self.seconds(timed) } else { 0 };
        (Play::Kickoff { is_onside: kick == FreeKick::Onside, result }, seconds)
    }

    fn field_goal(&mut self, outcome: Outcome) -> (Play, i16) {
        let (state, is_good) = (*self.referee.state, outcome.kind == Kind::GOOD_KICK);
        if !is_good {
            if self.is_blocked(field_goal_chances(&self.tables.kicks, state.yards_to_goal)) {
                return self.blocked_kick(Loose::BlockedFieldGoal);
            }
            // While time remains the defence would rather have the spot of the kick, and once it is
            // out only a touchdown counts.
            let is_last_play = state.closes_half() && state.clock <= outcome.seconds;
            let beyond = (state.yards_to_goal - RETURNED_SPOT_MIN).max(0) as u16;
            if is_last_play && self.draws.happens(beyond * RETURN_CHANCE_PER_YARD) {
                return (Play::ShortFieldGoal(Takeover::Touchdown), outcome.seconds);
            }
        }
        (Play::FieldGoal { is_good }, outcome.seconds)
    }

    /// Whether a kick that failed was blocked, given its chances of being on target and blocked.
    pub(super) fn is_blocked(&mut self, [good, blocked]: [u16; 2]) -> bool {
        self.is_part(blocked, DRAW_RANGE - u32::from(made_chance(good, blocked)))
    }

    /// Whether something with the chance `whole`, which has happened, was this `part` of it.
    fn is_part(&mut self, part: u16, whole: u32) -> bool {
        (u64::from(self.draws.next()) * u64::from(whole)) >> 16 < part.into()
    }

    fn blocked_kick(&mut self, loose: Loose) -> (Play, i16) {
        let result = self.takeover(loose, self.referee.state.yards_to_goal);
        let is_field_goal = loose == Loose::BlockedFieldGoal;
        (Play::BlockedKick { is_field_goal, result }, self.seconds(Timed::Turnover))
    }

    /// Where a ball that came loose `spot` yards from goal ends up.
    fn takeover(&mut self, loose: Loose, spot: i16) -> Takeover {
        let is_retained = self.draws.happens(self.tables.kicks.retained[loose as usize]);
        self.loose_ball(loose, is_retained, spot)
    }

    fn loose_ball(&mut self, loose: Loose, is_retained: bool, spot: i16) -> Takeover {
        let cell = cells::takeover(loose, is_retained, spot);
        decode_takeover(self.tables.kicks.takeovers.draw(cell, self.draws.next()), is_retained)
    }

    fn seconds(&mut self, timed: Timed) -> i16 {
        self.tables.timing.others.draw(timed as usize, self.draws.next()).into()
    }
}
