//! A down's classes, from two look-ups.

use super::cells::{LAST_GASP, RESULT};
use super::classes::{DISTANCE, STICKS, TERRITORY, ZONE};
use crate::lanes::Bytes;
use crate::lanes::prelude::*;

// The bits of a closeness.
const SHORT_YARDAGE: u8 = 1;
const GOAL_LINE: u8 = 2;

/// By yards to goal: two bits of territory, two of closeness, and the zone.
const SPOTS: Bytes = {
    let (mut spots, mut yards) = (Bytes::ZEROS, 0);
    while yards < 128 {
        let closeness = match yards {
            ..=5 => SHORT_YARDAGE | GOAL_LINE,
            6..=10 => GOAL_LINE,
            _ => 0,
        };
        spots.0[yards as usize] =
            (TERRITORY.of(yards) | (ZONE.of(yards) << 4)) as u8 | (closeness << 2);
        yards += 1;
    }
    spots
};

/// By distance: four bits of its coarse class, and its fine one.
const DISTANCES: Bytes = {
    let (mut distances, mut yards) = (Bytes::ZEROS, 0);
    while yards < 128 {
        distances.0[yards as usize] = (DISTANCE.of(yards) | (STICKS.of(yards) << 4)) as u8;
        yards += 1;
    }
    distances
};

#[derive(Clone, Copy)]
pub(crate) struct Down<L: Lanes> {
    /// From 0.
    down: L::Int,
    spot: L::Int,
    distance: L::Int,
}

impl<L: Lanes> Down<L> {
    #[inline(always)]
    pub(crate) fn new(down: L::Int, distance: L::Int, yards_to_goal: L::Int) -> Self {
        let spot = yards_to_goal.look_up_byte(&SPOTS);
        Self { down: down - 1, spot, distance: distance.look_up_byte(&DISTANCES) }
    }

    /// Its cell of [`HUDDLE`](super::cells::HUDDLE).
    #[inline(always)]
    pub(super) fn huddle(self, situation: L::Int) -> L::Int {
        situation * TERRITORY.count() as i32 + self.spot.bits(0, 2)
    }

    /// Its cell of [`DROPBACK`](super::cells::DROPBACK).
    #[inline(always)]
    pub(super) fn dropback(self, situation: L::Int) -> L::Int {
        let chains = self.down * DISTANCE.count() as i32 + self.distance.bits(0, 4);
        self.huddle(situation) * (4 * DISTANCE.count() as i32) + chains
    }

    /// The cell of [`RESULT`] for a run. The other calls' follow.
    #[inline(always)]
    pub(super) fn results(self, is_last_gasp: L::Mask) -> L::Int {
        let chains = self.down * STICKS.count() as i32 + (self.distance >> 4);
        let chains = is_last_gasp.select(LAST_GASP as i32, chains);
        ((self.spot >> 4) * RESULT.0[1] as i32 + chains) * RESULT.0[2] as i32
    }

    /// 0 in the open, 1 in short yardage, 2 near the goal line and 3 for both: all that
    /// [`Touch`](crate::roster::Touch) asks of a down.
    #[inline(always)]
    pub(super) fn closeness(self) -> L::Int {
        let is_short = self.down.is_at_least(2) & self.distance.is(0);
        self.spot.bits(2, 2) | is_short.select(i32::from(SHORT_YARDAGE), 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::roster::Touch;
    use crate::state::State;
    use crate::tables::cells::{self, Call};
    use crate::{Rules, Side};

    #[test]
    fn the_look_ups_agree_with_the_cells_that_are_fitted() {
        let mut touches = [None; 4];
        let mut state = State::opening(Rules::nearest(2026), Side::Away);
        for (down, yards) in (1..=4).flat_map(|down| (1..=99).map(move |yards| (down, yards))) {
            for distance in 1..=yards {
                (state.down, state.distance, state.yards_to_goal) = (down, distance, yards);
                let found = Down::<One>::new(down, distance, yards);
                let situation = cells::situation(&state) as i32;
                assert_eq!(found.dropback(situation) as usize, cells::dropback(&state));
                assert_eq!(found.results(false) as usize, cells::result(&state, Call::Run));
                let touch = (Touch::of_carry(down, distance, yards, 1), Touch::of_catch(yards, 1));
                assert_eq!(*touches[found.closeness() as usize].get_or_insert(touch), touch);
            }
        }
    }
}
