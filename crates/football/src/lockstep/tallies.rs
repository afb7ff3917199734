//! The team figures that most plays add to. They ride in a game's record, which costs less than
//! logging them.

use crate::Side;
use crate::box_score::{Sheets, TeamSheet, TeamStat};
use crate::lanes::prelude::*;
use crate::state::by_side;

/// A cell of a [`TeamSheet`], and its first bit and count of bits among a side's 48. The top bit of
/// each is set well before it could overflow.
const TALLIES: [(usize, u32, u32); 7] = [
    (TeamStat::Penalties as usize, 0, 6),
    (TeamStat::PenaltyYards as usize, 6, 11),
    (TeamStat::FirstDowns as usize, 17, 5),
    (TeamStat::Punts as usize, 22, 5),
    (TeamSheet::TOUCHDOWNS, 27, 5),
    (TeamStat::PossessionSeconds as usize, 32, 14),
    (TeamSheet::FIRST_TOUCHDOWN, 46, 2),
];

/// Each side's first 32 bits, and then the last 16 of both.
#[derive(Clone, Copy)]
pub(super) struct Tallies<L: Lanes>(pub(super) [L::Int; 3]);

#[inline(always)]
const fn bits_of(cell: usize) -> Option<(u32, u32)> {
    let mut at = 0;
    while at < TALLIES.len() {
        if TALLIES[at].0 == cell {
            return Some((TALLIES[at].1, TALLIES[at].2));
        }
        at += 1;
    }
    None
}

impl<L: Lanes> Tallies<L> {
    /// Returns where the cell may overflow next, or `None` if it has no tally.
    #[inline(always)]
    pub(super) fn add(
        &mut self,
        who: L::Mask,
        side: L::Of<Side>,
        cell: usize,
        amount: L::Int,
    ) -> Option<L::Mask> {
        let (from, count) = bits_of(cell)?;
        let ([away, home], amount) = (by_side::<L>(who, side), amount << (from % 32));
        let ([first, second, shared], top) = (&mut self.0, (from + count - 1) % 32);
        Some(if from < 32 {
            first.set(away, *first + amount);
            second.set(home, *second + amount);
            (*first | *second).has_bit(top)
        } else {
            *shared = *shared + away.select(amount, home.select(amount << 16, 0));
            (*shared | (*shared >> 16)).has_bit(top)
        })
    }
}

impl Tallies<One> {
    #[inline(always)]
    pub(super) fn add_to(self, sheets: &mut Sheets) {
        for side in Side::BOTH {
            let words = [self.0[side.index()], self.0[2] >> (16 * side.index())];
            for (cell, from, count) in TALLIES {
                sheets.add(side, cell, words[from as usize / 32].bits(from % 32, count));
            }
        }
    }
}
