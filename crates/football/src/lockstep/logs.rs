//! Each seat's credits, a word apiece, kept until its game is over.
//!
//! A box score is 4 KB, so those of all the seats would not stay in cache. There are three logs
//! so that adding each one up takes no branch.

use super::tallies::Tallies;
use crate::Side;
use crate::box_score::{COUNT_COLUMNS, Sheets, TeamSheet};
use crate::lanes::Vector;
use crate::lanes::prelude::*;
use crate::lanes::{Code, Codes, Ints, Masks, WIDTH_MAX, Wide};
use crate::play::Snap;
use crate::referee::Credit;
use crate::shares::{PLACE_BITS, Shares};
use crate::state::{State, by_side};

const SNAPS: usize = 0;
const PLAYERS: usize = 1;
/// Only what has no [tally](Tallies).
const TEAMS: usize = 2;
/// The score at each period's last stoppage, in the place of a fourth log.
const PERIODS: usize = 3;
/// Far beyond what a real game needs: one that fills a log is played again, alone. Each is an odd
/// number of cache lines, so that the seats spread over the cache's sets.
const LENGTHS: [i32; 4] = [240, 112, 16, 8];
/// The words in a cache line.
const LINE: usize = 16;
pub(super) const COUNT_BITS: u32 = 8;

/// How many entries each log has.
#[derive(Clone, Copy)]
pub(super) struct Counts<L: Lanes> {
    pub(super) entries: [L::Int; 3],
    pub(super) tallies: Tallies<L>,
}

impl<L: Lanes> Counts<L> {
    #[inline(always)]
    pub(super) fn none(lanes: L) -> Self {
        Self { entries: [lanes.int(0); 3], tallies: Tallies([lanes.int(0); 3]) }
    }
}

impl Counts<One> {
    /// Whether entries may have been lost.
    #[inline(always)]
    pub(super) fn is_full(self) -> bool {
        self.entries.into_iter().zip(LENGTHS).any(|(count, length)| count == length - 1)
    }
}

type Log = [i32; super::SEATS << COUNT_BITS];

pub(super) struct Logs {
    /// Zeroed memory costs nothing until it is used, but is not aligned to a cache line.
    words: Vec<i32>,
    start: usize,
}

/// The logs of a batch's seats.
pub(super) struct Writer<'a, S: Vector> {
    logs: &'a mut [Log; 4],
    seats: Ints<S>,
    pub(super) counts: Counts<Wide<S>>,
    keeps_players: bool,
}

impl Logs {
    pub(super) fn new() -> Self {
        let words = vec![0; size_of::<[Log; 4]>() / 4 + LINE];
        Self { start: words.as_ptr().align_offset(64) % LINE, words }
    }

    #[inline(always)]
    pub(super) fn writer<S: Vector>(
        &mut self,
        seats: Ints<S>,
        counts: Counts<Wide<S>>,
        keeps_players: bool,
    ) -> Writer<'_, S> {
        let logs = &mut self.words[self.start..].as_chunks_mut().0.as_chunks_mut().0[0];
        Writer { logs, seats, counts, keeps_players }
    }

    /// Adds up the credits of a seat's players that were logged between two moments.
    #[inline(always)]
    pub(super) fn add_players(
        &self,
        seat: usize,
        [from, to]: [Counts<One>; 2],
        shares: &Shares,
        mut sheets: Sheets,
    ) {
        let cell = |entry: i32| Sheets::cell(shares.line(entry), entry.bits(PLACE_BITS, 5));
        let entries =
            |log| &self.log(log, seat)[from.entries[log] as usize..to.entries[log] as usize];
        for &entry in entries(SNAPS) {
            sheets.add_snap(cell(entry), entry >> 24);
        }
        for &entry in entries(PLAYERS) {
            sheets.credit(cell(entry), entry >> 24);
        }
    }

    /// Counts a seat's snaps by down, with a byte for each cell.
    #[inline(always)]
    pub(super) fn add_downs<S: Vector>(
        &self,
        lanes: Wide<S>,
        (seat, counts): (usize, Counts<One>),
        mut sheets: Sheets,
    ) {
        const ONES: [[i32; 8]; 2] =
            [[1, 1 << 8, 1 << 16, 1 << 24, 0, 0, 0, 0], [0, 0, 0, 0, 1, 1 << 8, 1 << 16, 1 << 24]];
        const LANES: [i32; WIDTH_MAX] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
        let mut left = Ints::load(lanes, &LANES).short_of(counts.entries[SNAPS]);
        let mut sums = [[lanes.int(0); 2]; 2];
        let entries = self.log(SNAPS, seat).chunks_exact(S::WIDTH);
        for entries in entries.take((counts.entries[SNAPS] as usize).div_ceil(S::WIDTH)) {
            let entries = Ints::load(lanes, entries);
            let side = Wide::<S>::decode::<Side>(entries.bits(PLACE_BITS - 1, 1));
            for (sums, who) in sums.iter_mut().zip(by_side::<Wide<S>>(left.is_above(0), side)) {
                for (sum, ones) in sums.iter_mut().zip(&ONES) {
                    sum.set(who, *sum + (entries >> 16).look_up_few(ones));
                }
            }
            left = left - S::WIDTH as i32;
        }
        for side in Side::BOTH {
            let [low, high] = sums[side.index()];
            let counts = [low.sum().to_le_bytes(), high.sum().to_le_bytes()];
            for (cell, &count) in counts.as_flattened().iter().enumerate() {
                sheets.add(side, TeamSheet::DOWNS + cell, count.into());
            }
        }
    }

    /// Adds up the teams' figures of a game that has come from `start` to `now`.
    #[inline(always)]
    pub(super) fn add_teams(
        &self,
        (seat, counts): (usize, Counts<One>),
        [start, now]: [(i32, [i32; 2]); 2],
        mut sheets: Sheets,
    ) {
        counts.tallies.add_to(&mut sheets);
        for &entry in &self.log(TEAMS, seat)[..counts.entries[TEAMS] as usize] {
            sheets.add(Side::from_code(entry.bits(8, 1)), entry.bits(0, 8) as usize, entry >> 16);
        }
        let (mut before, scores) = (start.1, self.log(PERIODS, seat));
        for period in start.0.min(5)..=now.0.min(5) {
            let noted = scores[period as usize];
            let after =
                if period < now.0.min(5) { [noted.bits(0, 16), noted >> 16] } else { now.1 };
            for side in Side::BOTH {
                let points = after[side.index()] - before[side.index()];
                sheets.add(side, TeamSheet::period_cell(period), points);
            }
            before = after;
        }
    }

    /// Asks for the players' logs of a seat that will soon be added up.
    #[inline(always)]
    pub(super) fn prefetch<S: Vector>(&self, simd: S, seat: usize) {
        simd.prefetch(&self.log(SNAPS, seat)[..9 * LINE]);
        simd.prefetch(&self.log(PLAYERS, seat)[..3 * LINE]);
    }

    /// From a seat's first entry, and on past its last.
    #[inline(always)]
    fn log(&self, log: usize, seat: usize) -> &[i32] {
        &self.words
            [self.start + log * (super::SEATS << COUNT_BITS) + seat * LENGTHS[log] as usize..]
    }
}

impl<S: Vector> Writer<'_, S> {
    #[inline(always)]
    pub(super) fn add_snap(&mut self, who: Masks<S>, snap: Snap<Wide<S>>, down_cell: Ints<S>) {
        if self.keeps_players {
            let column = snap.kind.code().look_up_few(&COUNT_COLUMNS);
            let entry = snap.player.code() | (column << PLACE_BITS) | (down_cell << 16);
            self.write(who, SNAPS, entry | (snap.gain << 24));
        }
    }

    #[inline(always)]
    pub(super) fn credit(&mut self, who: Masks<S>, credit: Credit<Wide<S>>, longest: Ints<S>) {
        if self.keeps_players {
            let entry = credit.player.code() | (credit.stat << PLACE_BITS);
            self.write(who, PLAYERS, entry | (longest << 24));
        }
    }

    #[inline(always)]
    pub(super) fn add(
        &mut self,
        who: Masks<S>,
        side: Codes<S, Side>,
        cell: usize,
        amount: Ints<S>,
    ) {
        match self.counts.tallies.add(who, side, cell, amount) {
            Some(is_full) => self.counts.entries[TEAMS].set(is_full, LENGTHS[TEAMS] - 1),
            None => self.write(who, TEAMS, (side.code() << 8) | (amount << 16) | cell as i32),
        }
    }

    #[inline(always)]
    pub(super) fn note_score(&mut self, state: &State<Wide<S>>) {
        let places = self.seats * LENGTHS[PERIODS] + state.period.at_most(5);
        places.scatter(state.score[0] | (state.score[1] << 16), &mut self.logs[PERIODS]);
    }

    /// Every lane writes, which takes no branch. Only those of `who` move on.
    #[inline(always)]
    fn write(&mut self, who: Masks<S>, log: usize, entries: Ints<S>) {
        let count = &mut self.counts.entries[log];
        (self.seats * LENGTHS[log] + *count).scatter(entries, &mut self.logs[log]);
        count.set(who, (*count + 1).at_most(LENGTHS[log] - 1));
    }
}
