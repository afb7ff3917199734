//! The results of runs and passes, packed to stay in cache.

use std::array::from_fn;

use super::cells::RESULT;
use super::{Quantiles, RESULT_WIDTH};
use crate::lanes::prelude::*;

/// A distribution's entries. Its tails, which hold the turnovers, sacks and long gains, keep every
/// quantile; between them one entry stands for three.
const ENTRIES: usize = 256;
const LOW_TAIL: usize = 80;
const HIGH_TAIL: usize = 48;
const MERGED: usize = 3;
const _: () =
    assert!((ENTRIES - LOW_TAIL - HIGH_TAIL) * MERGED + LOW_TAIL + HIGH_TAIL == RESULT_WIDTH);

/// Rounded up to a power of two, so that a mask can stand in for a check of bounds.
const CODES: usize = (RESULT.0[0] * RESULT.0[1] * RESULT.0[2] * ENTRIES).next_power_of_two();

/// By quantile.
const ENTRY: [u8; RESULT_WIDTH] = {
    let (mut entries, mut quantile, mut entry) = ([0; RESULT_WIDTH], 1, 0);
    while quantile < RESULT_WIDTH {
        let is_between = LOW_TAIL < quantile && quantile < RESULT_WIDTH - HIGH_TAIL;
        entry += (!is_between || (quantile - LOW_TAIL).is_multiple_of(MERGED)) as u8;
        entries[quantile] = entry;
        quantile += 1;
    }
    entries
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Results(pub(super) Box<[u8; CODES]>);

impl Results {
    pub(super) fn new(quantiles: &Quantiles<RESULT_WIDTH>) -> Self {
        let middles: [usize; ENTRIES] = from_fn(|entry| {
            let before = |entry: usize| ENTRY.partition_point(|&other| usize::from(other) < entry);
            before(entry).midpoint(before(entry + 1))
        });
        let mut codes = vec![0; CODES];
        for (packed, cell) in codes.chunks_exact_mut(ENTRIES).zip(&quantiles.0) {
            packed.copy_from_slice(&middles.map(|quantile| cell[quantile]));
        }
        Self(codes.try_into().expect("it was made this long"))
    }

    #[inline(always)]
    pub(super) fn entry<L: Lanes>(quantile: L::Int) -> L::Int {
        let middle = (quantile - LOW_TAIL as i32).at_least(0);
        let middle = middle.at_most((RESULT_WIDTH - HIGH_TAIL - LOW_TAIL) as i32);
        // The division, as one multiplication.
        let merged = (middle * (1 + (1 << 16) / MERGED as i32)) >> 16;
        quantile.look_up_or(&ENTRY, quantile - middle + merged)
    }

    #[inline(always)]
    pub(super) fn place<L: Lanes>(cell: L::Int, entry: L::Int) -> L::Int {
        (cell << ENTRIES.ilog2()) + entry
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quantile_keeps_its_code_in_the_tails_and_moves_by_one_at_most_between() {
        let halves = [0, 1].map(|shift| from_fn(|quantile| (quantile >> shift) as u8));
        let results = Results::new(&Quantiles(halves.into()));
        for quantile in 0..RESULT_WIDTH {
            let entry = Results::entry::<One>(quantile as i32);
            let [low, high] = [0, 1]
                .map(|cell| usize::from(results.0[Results::place::<One>(cell, entry) as usize]));
            let found = high * 2 + low % 2;
            let is_between = (LOW_TAIL..RESULT_WIDTH - HIGH_TAIL).contains(&quantile);
            assert!(found.abs_diff(quantile) <= is_between.into(), "{found} for {quantile}");
        }
    }
}
