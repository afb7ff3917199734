//! A down's classes, from two look-ups.

use std::array::from_fn;

use super::cells::{FoulSetting, LAST_GASP, RESULT};
use super::classes::{DISTANCE, STICKS, TERRITORY, ZONE};
use crate::lanes::prelude::*;

// The bits of a closeness.
const SHORT_YARDAGE: u8 = 1;
const GOAL_LINE: u8 = 2;
const LAST_YARD: u8 = 4;

/// By yards to goal: two bits of territory, two of closeness, and the zone.
const SPOTS: [u8; 128] = {
    let (mut spots, mut yards) = ([0; 128], 0);
    while yards < 128 {
        let closeness = match yards {
            ..=5 => SHORT_YARDAGE | GOAL_LINE,
            6..=10 => GOAL_LINE,
            _ => 0,
        };
        spots[yards as usize] =
            (TERRITORY.of(yards) | (ZONE.of(yards) << 4)) as u8 | (closeness << 2);
        yards += 1;
    }
    spots
};

/// By distance: four bits of its coarse class, and its fine one.
const DISTANCES: [u8; 128] = {
    let (mut distances, mut yards) = ([0; 128], 0);
    while yards < 128 {
        distances[yards as usize] = (DISTANCE.of(yards) | (STICKS.of(yards) << 4)) as u8;
        yards += 1;
    }
    distances
};

// A down's classes are one word, the sum of a word for its spot and one for its chains. These are
// the first bits of its fields. Below them is its cell of `RESULT` for a run.
const HUDDLE_BIT: u32 = 16;
const CLOSENESS_BIT: u32 = 24;
const SETTING_BIT: u32 = 28;
const CHAINS: i32 = 4 * DISTANCE.count() as i32;
const CALLS: i32 = RESULT.0[2] as i32;

/// The two words, for lanes that would sooner look them up than work them out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Downs {
    spots: [i32; 128],
    /// By distance, then down.
    chains: [i32; 512],
}

impl Downs {
    pub(super) fn new() -> Self {
        Self {
            spots: from_fn(|yards| spot::<One>(yards as i32)),
            chains: from_fn(|place| {
                chains::<One>((place as i32 + 3) % 4 + 1, (place as i32 - 1) / 4)
            }),
        }
    }

    #[inline(always)]
    pub(crate) fn get<L: Lanes>(&self, down: L::Int, distance: L::Int, yards: L::Int) -> Down<L> {
        let (spot, chains) = if L::SHUFFLES_BYTES {
            (spot::<L>(yards), chains::<L>(down, distance))
        } else {
            (yards.look_up_in(&self.spots), (distance * 4 + down).look_up_in(&self.chains))
        };
        Down { spot, word: spot + chains }
    }
}

#[inline(always)]
fn spot<L: Lanes>(yards_to_goal: L::Int) -> L::Int {
    let classes = yards_to_goal.look_up_byte(&SPOTS);
    ((classes >> 4) * (RESULT.0[1] as i32 * CALLS))
        | (classes.bits(0, 2) << (HUDDLE_BIT + CHAINS.ilog2()))
        | (classes.bits(2, 2) << CLOSENESS_BIT)
}

#[inline(always)]
fn chains<L: Lanes>(down: L::Int, distance: L::Int) -> L::Int {
    let classes = distance.look_up_byte(&DISTANCES);
    let is_short = down.is_at_least(3) & distance.is(1);
    (((down - 1) * STICKS.count() as i32 + (classes >> 4)) * CALLS)
        | (((down - 1) * DISTANCE.count() as i32 + classes.bits(0, 4)) << HUDDLE_BIT)
        | is_short.select(i32::from(LAST_YARD) << CLOSENESS_BIT, 0)
        | (FoulSetting::of_down::<L>(down, distance).code() << SETTING_BIT)
}

#[derive(Clone, Copy)]
pub(crate) struct Down<L: Lanes> {
    spot: L::Int,
    word: L::Int,
}

impl<L: Lanes> Down<L> {
    /// Its cell of [`HUDDLE`](super::cells::HUDDLE).
    #[inline(always)]
    pub(super) fn huddle(self, situation: L::Int) -> L::Int {
        situation * TERRITORY.count() as i32 + self.spot.bits(HUDDLE_BIT + CHAINS.ilog2(), 2)
    }

    /// Its cell of [`DROPBACK`](super::cells::DROPBACK).
    #[inline(always)]
    pub(super) fn dropback(self, situation: L::Int) -> L::Int {
        situation * (TERRITORY.count() as i32 * CHAINS) + self.word.bits(HUDDLE_BIT, 7)
    }

    /// The cell of [`RESULT`] for a run. The other calls' follow.
    #[inline(always)]
    pub(super) fn results(self, is_last_gasp: L::Mask) -> L::Int {
        is_last_gasp.select(self.spot + LAST_GASP as i32 * CALLS, self.word).bits(0, HUDDLE_BIT)
    }

    /// All that [`Touch`](crate::roster::Touch) asks of a down, in three bits.
    #[inline(always)]
    pub(super) fn closeness(self) -> L::Int {
        self.word.bits(CLOSENESS_BIT, 3)
    }

    #[inline(always)]
    pub(crate) fn foul_setting(self) -> L::Of<FoulSetting> {
        L::decode(self.word.bits(SETTING_BIT, 2))
    }
}

/// A down, distance and spot that have this closeness, as far as a touch goes.
pub(super) fn typical_down(closeness: u8) -> (i32, i32, i32) {
    let (down, distance) =
        if closeness & (SHORT_YARDAGE | LAST_YARD) == 0 { (1, 10) } else { (3, 1) };
    (down, distance, if closeness & GOAL_LINE == 0 { 50 } else { 10 })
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
        let downs = Downs::new();
        let mut state = State::opening(Rules::nearest(2026), Side::Away);
        for (down, yards) in (1..=4).flat_map(|down| (1..=99).map(move |yards| (down, yards))) {
            for distance in 1..=yards {
                (state.down, state.distance, state.yards_to_goal) = (down, distance, yards);
                let found = downs.get::<One>(down, distance, yards);
                let situation = cells::situation(&state) as i32;
                assert_eq!(found.dropback(situation) as usize, cells::dropback(&state));
                assert_eq!(found.results(false) as usize, cells::result(&state, Call::Run));
                assert_eq!(found.foul_setting(), FoulSetting::of(&state));
                let touches = |(down, distance, yards)| {
                    (Touch::of_carry(down, distance, yards, 1), Touch::of_catch(yards, 1))
                };
                assert_eq!(
                    touches(typical_down(found.closeness() as u8)),
                    touches((down, distance, yards))
                );
            }
        }
    }
}
