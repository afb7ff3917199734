//! Finds the pairs of bodies that may overlap, with hardly a branch that depends on them.
//!
//! Each lane holds a body of the grid, and meets the next one, then the one after that, and so on
//! until no lane can reach any farther along its row.

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, i32x16, u16x32, u32x16};

use crate::batch::coarse;
use crate::enemy;
use crate::grid::{GHOST, Grid, PADDING, RADIUS_MASK, RADIUS_SLACK, ROW_HEIGHT, slot_of};

const LANES: usize = 16;
/// How many bodies each lane meets in a round, whose answers then fill a word.
const ROUND: usize = u64::BITS as usize / LANES;
const _: () = assert!(LANES + ROUND <= PADDING);
/// How many rounds' hits can wait, and so how many pairs are visited at once.
pub(crate) const PAIRS_MAX: usize = 128;

/// The slots of two enemies.
pub(crate) type Pair = [u32; 2];

/// What a round found.
#[derive(Clone, Copy, Default)]
struct Hits {
    /// A bit for each lane, meeting by meeting.
    bits: u64,
    /// The place of the first lane's body, and that of the first body that it met.
    own: u32,
    other: u32,
}

/// Bodies that follow one another in the grid, one to a lane.
#[derive(Clone, Copy)]
struct Run<S: Simd> {
    spots: i16x32<S>,
    tags: u32x16<S>,
}

impl<S: Simd> Run<S> {
    #[inline(always)]
    fn load(simd: S, spots: &[u32], tags: &[u32], place: usize) -> Self {
        let spots = u32x16::from_slice(simd, &spots[place..place + LANES]).bitcast();
        Self { spots, tags: u32x16::from_slice(simd, &tags[place..place + LANES]) }
    }

    /// The lanes whose coarse circles meet. Two ghosts do not: their bodies met a row earlier.
    #[inline(always)]
    fn touching(self, other: Self) -> u64 {
        let gaps = other.spots - self.spots;
        let touch: i16x32<S> = ((self.tags + other.tags) & RADIUS_MASK).bitcast();
        let negative_if_ghosts: i32x16<S> = (self.tags & GHOST & other.tags).bitcast();
        let limit = touch.pairwise_dot_product(touch) | negative_if_ghosts;
        gaps.pairwise_dot_product(gaps).simd_lt(limit).to_bitmask()
    }

    /// Whether any lane could touch a body that comes after `other`.
    #[inline(always)]
    fn reaches_past(self, other: Self, cell_width: u32) -> bool {
        let simd = self.tags.simd;
        let pair = |x: u32, y: u32| u32x16::splat(simd, x.min(0xffff) | y << 16).bitcast();
        // Bodies within a cell are in no order, so a later one can lie up to its width behind.
        // Across the row, the window takes in this row and no other.
        let behind: u16x32<S> = pair(cell_width, coarse(2 * ROW_HEIGHT));
        let radius_max = coarse(enemy::RADIUS_MAX.to_bits()) + RADIUS_SLACK;
        let window = pair(2 * cell_width + radius_max, coarse(4 * ROW_HEIGHT));
        let window = (self.tags & RADIUS_MASK).bitcast::<u16x32<S>>().saturating_add(window);
        let gaps: u16x32<S> = (other.spots - self.spots).bitcast();
        (gaps + behind).saturating_sub(window).bitcast::<u32x16<S>>().simd_eq(0).any_true()
    }
}

/// Gives `visit` each pair that overlaps, once, and a few that do not.
#[inline(always)]
pub(crate) fn for_each<S: Simd>(simd: S, grid: &Grid, mut visit: impl FnMut(&[Pair])) {
    let (len, bodies, cell_width) = (grid.len(), grid.bodies(), grid.cell_width());
    let (spots, tags) = (&bodies.spots[..len + PADDING], &bodies.tags[..len + PADDING]);
    let (mut waiting, mut count) = ([Hits::default(); PAIRS_MAX], 0);
    for own in (0..len).step_by(LANES) {
        let run = Run::load(simd, spots, tags, own);
        for other in (own + 1..len).step_by(ROUND) {
            let met = other..other + LANES + ROUND;
            let (met_spots, met_tags) = (&spots[met.clone()], &tags[met]);
            let mut bits = 0;
            for meeting in 0..ROUND {
                let met = Run::load(simd, met_spots, met_tags, meeting);
                bits |= run.touching(met) << (meeting * LANES);
            }
            waiting[count % PAIRS_MAX] = Hits { bits, own: own as u32, other: other as u32 };
            count += usize::from(bits != 0);
            if count == PAIRS_MAX {
                while count > PAIRS_MAX / 2 {
                    count = visit_one_of_each(&mut waiting[..count], &tags[..len], &mut visit);
                }
            }
            if !run.reaches_past(Run::load(simd, met_spots, met_tags, ROUND - 1), cell_width) {
                break;
            }
        }
    }
    while count > 0 {
        count = visit_one_of_each(&mut waiting[..count], &tags[..len], &mut visit);
    }
}

/// Moves those with more to the front, and counts them. A loop over each one's hits in turn
/// would end at a mispredicted branch for most of them.
#[inline(always)]
fn visit_one_of_each(waiting: &mut [Hits], tags: &[u32], visit: &mut impl FnMut(&[Pair])) -> usize {
    let (mut pairs, mut found, mut kept) = ([[0; 2]; PAIRS_MAX], 0, 0);
    for next in 0..waiting.len() {
        let hits = waiting[next];
        let bit = hits.bits.trailing_zeros() as usize;
        let bits = hits.bits & (hits.bits - 1);
        waiting[kept] = Hits { bits, ..hits };
        kept += usize::from(bits != 0);
        let (lane, meeting) = (bit % LANES, bit / LANES);
        // A hit in the padding is stale.
        if let Some(&other) = tags.get(hits.other as usize + lane + meeting) {
            pairs[found] = [tags[hits.own as usize + lane], other].map(|tag| slot_of(tag) as u32);
            found += 1;
        }
    }
    visit(&pairs[..found]);
    kept
}
