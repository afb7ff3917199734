//! Where the referee's credits go.

use crate::Side;
use crate::box_score::{Stat, TeamStat};
use crate::field::Field;
use crate::lanes::prelude::*;
use crate::play::{Play, Slot, Snap};
use crate::shares::{self, KICKER, PASSER};
use crate::state::State;

/// Keeps the statistics. Nothing that they hold ever decides a play, so they may be added up late.
pub(crate) trait Books<L: Lanes> {
    /// The player at a [place](shares::place) in the shares.
    fn pick(&self, place: L::Int) -> L::Of<Slot>;

    /// Counts a snap for its player, and for the offence by its down.
    fn add_snap(&mut self, who: L::Mask, state: &State<L>, snap: Snap<L>, is_converted: L::Mask);

    /// Adds one to a player's statistic or, if `longest` is above zero, raises it to that.
    fn credit(&mut self, who: L::Mask, credit: Credit<L>, longest: L::Int);

    /// Adds to a [cell](crate::box_score::TeamSheet) of a team's.
    fn add(&mut self, who: L::Mask, side: L::Of<Side>, cell: usize, amount: L::Int);

    /// Adds to a side's points in a period.
    fn add_points(&mut self, who: L::Mask, side: L::Of<Side>, period: L::Int, points: i32);

    /// Logs a play, if a log is kept. That is only so for a world that is played alone.
    fn record(&mut self, before: &State<L>, after: &State<L>, play: impl FnOnce() -> Play);
}

#[derive(Clone, Copy)]
pub(crate) struct Credit<L: Lanes> {
    pub(crate) side: L::Of<Side>,
    pub(crate) player: L::Of<Slot>,
    pub(crate) stat: L::Int,
}

impl<L: Lanes, B: Books<L>> Field<L, B> {
    /// Who has a kind of touch, by the low bits of `draw`.
    #[inline(always)]
    pub(crate) fn pick(
        &self,
        side: L::Of<Side>,
        row: impl Operand<L>,
        draw: impl Operand<L>,
    ) -> L::Of<Slot> {
        let lanes = self.state.lanes();
        self.books.pick(shares::place::<L>(side, row.spread(lanes), draw.spread(lanes)))
    }

    #[inline(always)]
    pub(crate) fn passer(&self) -> L::Of<Slot> {
        self.pick(self.state.offence, PASSER as i32, 0)
    }

    #[inline(always)]
    pub(super) fn kicker(&self) -> L::Of<Slot> {
        self.pick(self.state.offence, KICKER as i32, 0)
    }

    /// Adds one to a statistic of a player of the offence.
    #[inline(always)]
    pub(super) fn count(&mut self, who: L::Mask, player: L::Of<Slot>, stat: impl Operand<L>) {
        self.count_for(who, self.state.offence, player, stat);
    }

    #[inline(always)]
    pub(super) fn count_for(
        &mut self,
        who: L::Mask,
        side: L::Of<Side>,
        player: L::Of<Slot>,
        stat: impl Operand<L>,
    ) {
        let lanes = self.state.lanes();
        self.books.credit(who, Credit { side, player, stat: stat.spread(lanes) }, lanes.int(0));
    }

    #[inline(always)]
    pub(super) fn add(
        &mut self,
        who: L::Mask,
        side: L::Of<Side>,
        stat: TeamStat,
        amount: impl Operand<L>,
    ) {
        self.books.add(who, side, stat as usize, amount.spread(who.lanes()));
    }
}

impl<L: Lanes> Operand<L> for Stat {
    #[inline(always)]
    fn spread(self, lanes: L) -> L::Int {
        lanes.int(self as i32)
    }
}
