//! A view of a game's result.

use crate::log::Entry;
use crate::world::World;
use crate::{Side, VectorPath};

/// A game as far as it has gone, whether it was played alone or among many.
#[derive(Clone, Copy, Debug)]
pub struct Played<'a> {
    pub(crate) world: &'a World,
    /// Empty unless its players were asked for.
    pub(crate) log: &'a [Entry],
    pub(crate) path: VectorPath,
}

impl Played<'_> {
    /// A team's points.
    #[inline]
    pub fn score(self, side: Side) -> i32 {
        self.world.state.score[side.index()].into()
    }

    /// A team's touchdowns, of every kind.
    #[inline]
    pub fn touchdowns(self, side: Side) -> i32 {
        self.world.tally.touchdowns[side.index()].into()
    }

    /// A team's points in each quarter, and then in overtime.
    #[inline]
    pub fn period_points(self, side: Side) -> [i32; 5] {
        self.world.periods.points_at(&self.world.state, side).map(i32::from)
    }

    /// Whether it has gone to overtime.
    #[inline]
    pub fn is_overtime(self) -> bool {
        self.world.state.is_overtime()
    }

    pub(crate) fn possession_seconds(self, side: Side) -> i32 {
        self.world.periods.seconds[side.index()] + i32::from(self.world.tally.seconds[side.index()])
    }
}
