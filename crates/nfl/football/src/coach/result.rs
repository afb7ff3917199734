//! From a plan to its place in the table of results, and from there to its outcome.

use worldfan_league::field::{EXTRA_POINT_SPOT, SAFETY_KICK_SPOT};
use worldfan_league::tables::cells::{FoulSetting, KICKOFF_ERA};

use super::endgame::save_kick;
use super::plan::Plan;
use crate::branchless::{either, pick, scale};
use crate::dice::Dice;
use crate::lineup::Lineup;
use crate::lookups::results::*;
use crate::lookups::{Rates, Series, Tendency};
use crate::outcome::{Kind, Outcome};
use crate::state::{LastPlay, State};
use crate::tilt::Tilt;

/// All that a play's result is drawn from. `CLOSING` is whether the state
/// [is closing](State::is_closing).
#[derive(Clone, Copy)]
pub(crate) struct Attempt<'a, const CLOSING: bool> {
    pub(crate) state: &'a State,
    pub(crate) plan: Plan,
    pub(crate) rates: &'a Rates,
    pub(crate) dice: Dice,
}

impl<const CLOSING: bool> Attempt<'_, CLOSING> {
    /// Where the play falls in the table or, if it `may_foul` and does, where its foul does.
    #[inline(always)]
    pub(crate) fn draw(
        self,
        offence: Lineup,
        series: Series,
        tendency: Tendency,
        may_foul: bool,
    ) -> Draw {
        let event = pick(may_foul, scale(self.dice.event(), offence.fouls), u16::MAX);
        // The two kinds of foul lie end to end.
        let (on_return, on_play) = (self.return_foul(), self.foul(series));
        let (is_on_return, has_foul) =
            (event < on_return.1 >> 1, event < (on_return.1 >> 1) + (on_play.1 >> 1));
        let foul_cell = FOUL_CELLS + pick(is_on_return, on_return.0, on_play.0);
        let foul_page = pick(is_on_return, RETURN_FOUL_PAGE, FOUL_PAGE);

        let (cell, page) = self.cell_and_page(series);
        let share = self.tilt(offence, tendency).bend(self.dice.result());
        let share = pick(has_foul, (self.dice.result() >> 1) as i16, share);
        let (cell, page) = (pick(has_foul, foul_cell, cell), pick(has_foul, foul_page, page));
        Draw::new(cell, share, page, self.dice.length())
    }

    /// The number of its [`FoulSetting`], and its chance of one.
    #[inline(always)]
    fn foul(self, series: Series) -> (i16, u16) {
        use FoulSetting::*;
        let (state, plan) = (self.state, self.plan);
        let at_goal = either(state.is_down(), self.rated(FieldGoal), self.rated(ExtraPoint));
        let kick = either(plan == Plan::Punt, self.rated(Punt), at_goal);
        let (setting, chance) = either(plan.is_run_or_pass(), series.foul, kick);
        // A punt that no coach would make must not gain by a foul that lets him think again.
        let is_idle = (plan == Plan::Punt) & (state.yards_to_goal < PUNT_SPOT_MIN);
        (setting, pick((plan as i16 <= Plan::FieldGoal as i16) & !is_idle, chance, 0))
    }

    /// The setting and the chance of a foul on the return of the kick that was the last play.
    #[inline(always)]
    fn return_foul(self) -> (i16, u16) {
        use FoulSetting::{KickReturn, PuntReturn};
        let last = self.state.last_play;
        let (setting, chance) =
            either(last == LastPlay::Punt, self.rated(PuntReturn), self.rated(KickReturn));
        let follows_kick = (last as i16 >= LastPlay::Punt as i16) & (self.plan != Plan::NoSnap);
        (setting, pick(follows_kick, chance, 0))
    }

    #[inline(always)]
    fn rated(self, setting: FoulSetting) -> (i16, u16) {
        (setting as i16, self.rates.fouls[setting as usize])
    }

    #[inline(always)]
    fn cell_and_page(self, series: Series) -> (i16, i16) {
        let Self { state, plan, .. } = self;
        let spot = state.yards_to_goal;
        let snap = pick(CLOSING & state.is_last_gasp(), state.last_gasp_cell(), series.results)
            + plan as i16;
        let snap_page = 2 * state.urgency() as i16 + i16::from(plan == Plan::Scramble);
        let is_usual_try = !state.is_down() & (spot == EXTRA_POINT_SPOT);
        let field_goal = FIELD_GOAL_CELLS + pick(is_usual_try, 0, spot.min(HOPELESS_SPOT));
        let era = KICKOFF_ERA.class(state.rules.season() as i16);
        let kickoff = KICKOFF_CELLS + 2 * era + self.dice.half();

        let (mut cell, mut page) = (RARE_CELL, OTHER_PAGE);
        let mut when = |is_so: bool, its_cell, its_page| {
            (cell, page) = (pick(is_so, its_cell, cell), pick(is_so, its_page, page));
        };
        when(CLOSING & (plan == Plan::Kneel), KNEEL_CELL, OTHER_PAGE);
        when(CLOSING & (plan == Plan::Spike), SPIKE_CELL, OTHER_PAGE);
        when(plan == Plan::FieldGoal, field_goal, OTHER_PAGE);
        when(plan == Plan::Punt, PUNT_CELLS + spot, PUNT_PAGE);
        when((plan == Plan::Kickoff) & (spot != SAFETY_KICK_SPOT), kickoff, KICKOFF_PAGE);
        when(plan.is_run_or_pass(), snap, snap_page);
        (cell, page)
    }

    #[inline(always)]
    fn tilt(self, offence: Lineup, tendency: Tendency) -> Tilt {
        let run = offence.run_tilt + tendency.run_tilt;
        let dropback = offence.dropback_tilt + tendency.dropback_tilt;
        let (is_snap, is_kick) = (self.plan.is_run_or_pass(), self.plan == Plan::FieldGoal);
        // Depth makes a dropback's good results better and its bad ones worse.
        let rank = (self.dice.result() ^ 0x8000) as i16;
        let depth = ((i32::from(offence.depth) * i32::from(rank)) >> 16) as i16;
        let amount =
            pick(self.plan == Plan::Run, run, dropback.saturating_add(depth).saturating_add(depth));
        Tilt {
            amount: pick(is_snap, amount, pick(is_kick, offence.kicking.amount, 0)),
            cut: pick(is_snap, offence.cut, pick(is_kick, offence.kicking.cut, 0)),
        }
    }

    /// The outcome that a word of the table stands for here, and whether it also has a mishap: a
    /// fumble or, on a punt or kickoff, perhaps a block or a muff.
    #[inline(always)]
    pub(crate) fn outcome(self, low: u16, high: u16) -> (Outcome, bool) {
        let Self { state, plan, rates, dice } = self;
        let mut outcome = Outcome::of_word(low, high, dice.sideline()).within_field(state);
        if CLOSING {
            outcome = save_kick(state, outcome, rates);
        }
        let (kind, [run, scramble, catch, sack]) = (outcome.kind, rates.fumbles);
        let on_kick = pick(plan == Plan::Punt, rates.punt_mishaps, rates.kickoff_mishaps);
        let mut chance = pick(kind.is_kicked_away(), on_kick, 0);
        chance = pick(kind == Kind::RUN, run, pick(kind == Kind::SCRAMBLE, scramble, chance));
        chance = pick(kind == Kind::CATCH, catch, pick(kind == Kind::SACK, sack, chance));
        // The ball is dead as soon as it crosses the goal line.
        (outcome, (!dice.event() < chance) & !outcome.is_touchdown(state))
    }
}
