//! A game's box score, and who its credits go to.

use crate::box_score::BoxScore;
use crate::coach::Squad;
use crate::play::Slot;
use crate::shares::Shares;
use crate::{Matchup, Side};

#[derive(Debug)]
pub(crate) struct Scorebook {
    pub(crate) box_score: BoxScore,
    pub(crate) shares: Box<Shares>,
}

impl Scorebook {
    pub(crate) fn new() -> Self {
        Self { box_score: BoxScore::new(), shares: Box::default() }
    }

    #[inline(always)]
    pub(crate) fn open(&mut self, matchup: &Matchup, squads: &[Squad; 2]) {
        self.open_players(matchup, squads);
        self.open_for_teams(matchup);
    }

    #[inline(always)]
    pub(crate) fn open_players(&mut self, matchup: &Matchup, squads: &[Squad; 2]) {
        self.box_score.reset_players();
        for side in Side::BOTH {
            matchup.rotations[side.index()].deal(squads[side.index()].plan, &mut self.shares, side);
        }
    }

    /// For a game whose players will not be looked at.
    #[inline(always)]
    pub(crate) fn open_for_teams(&mut self, matchup: &Matchup) {
        self.box_score.reset_teams();
        if let Some(origin) = &matchup.origin {
            self.box_score.resume(&origin.so_far);
        }
    }

    /// Gives the touches of a player who has left to others.
    #[inline(always)]
    pub(crate) fn replace(&mut self, matchup: &Matchup, side: Side, player: Slot) {
        if player == self.shares.passer(side) {
            self.box_score.close_passing(side, player);
        }
        matchup.rotations[side.index()].remove(player, &mut self.shares, side);
    }
}
