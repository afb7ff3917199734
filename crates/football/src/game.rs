//! The context: everything that changes while a game is played.

use worldfan_core::Stream;

use crate::coach::Squad;
use crate::field::Field;
use crate::lockstep::{Lockstep, Path};
use crate::scorebook::Scorebook;
use crate::state::Phase;
use crate::{Matchup, Rules, Side};

/// A game in progress. A worker makes one and plays every matchup and world in it.
#[derive(Debug)]
pub struct Game {
    pub(crate) field: Field,
    pub(crate) squads: [Squad; 2],
    pub(crate) scorebook: Scorebook,
    /// Room for many games at once, where the processor can play them so.
    pub(crate) lockstep: Option<Box<Lockstep>>,
}

impl Game {
    pub(crate) fn new(rules: Rules, path: Path) -> Self {
        Self {
            field: Field::opening(rules, Stream::default()),
            squads: Default::default(),
            scorebook: Scorebook::new(),
            lockstep: Lockstep::new(path),
        }
    }

    pub(crate) fn reset(&mut self, matchup: &Matchup, dealt: Field, dealt_squads: [Squad; 2]) {
        // Destructured, so that a new field cannot be forgotten here.
        let Self { field, squads, scorebook, lockstep: _ } = self;
        (*field, *squads) = (dealt, dealt_squads);
        scorebook.open(matchup, squads);
    }

    /// A team's points so far.
    #[inline]
    pub fn score(&self, side: Side) -> i32 {
        self.field.state.score[side.index()]
    }

    /// A team's touchdowns so far, of every kind.
    #[inline]
    pub fn touchdowns(&self, side: Side) -> i32 {
        self.scorebook.box_score.touchdowns(side)
    }

    /// A team's points so far in each quarter, and then in overtime.
    #[inline]
    pub fn period_points(&self, side: Side) -> [i32; 5] {
        self.scorebook.box_score.period_points(side)
    }

    /// Both teams' runs and passes so far.
    #[doc(hidden)]
    pub fn plays(&self) -> i32 {
        self.scorebook.box_score.plays()
    }

    /// Whether the game has gone to overtime.
    #[inline]
    pub fn is_overtime(&self) -> bool {
        self.field.state.is_overtime()
    }

    #[inline]
    pub(crate) fn is_final(&self) -> bool {
        self.field.state.phase == Phase::Final
    }
}
