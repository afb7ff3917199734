//! Finds the pairs of bodies that may overlap, with hardly a branch that depends on them.

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, i32x16, u32x16};

use crate::grid::{Grid, RUN, SLOT_BITS, slot_of};

/// How many bodies' hits wait to be visited.
const HITS_MAX: usize = 256;

/// What one body may overlap in two runs of places.
#[derive(Clone, Copy, Default)]
struct Hits {
    tag: u32,
    /// A bit for each place of the first run, and then of the second.
    bits: u32,
    /// For each run, what turns a bit's number into its place.
    offsets: [u32; 2],
}

/// Gives `visit` the slots of each pair that overlaps, once, and of a few that do not.
#[inline(always)]
pub(crate) fn for_each<S: Simd>(simd: S, grid: &Grid, mut visit: impl FnMut(usize, usize)) {
    let (len, bodies) = (grid.len(), grid.bodies());
    let (spots, tags) = (&bodies.spots[..len + RUN], &bodies.tags[..len + RUN]);
    let (mut waiting, mut count) = ([Hits::default(); HITS_MAX], 0);
    for (place, &cell) in bodies.cells[..len].iter().enumerate() {
        let (spot, tag) = (spots[place], tags[place]);
        let [mut beside, mut above] = grid.ahead_of(place as u32, cell);
        loop {
            let (beside_len, above_len) = (beside.end - beside.start, above.end - above.start);
            let (beside_run, above_run) = (beside_len.min(RUN as u32), above_len.min(RUN as u32));
            let first = touching(simd, [spot, tag], [spots, tags], beside.start as usize);
            let second = touching(simd, [spot, tag], [spots, tags], above.start as usize);
            let bits = first & ((1 << beside_run) - 1) | (second & ((1 << above_run) - 1)) << RUN;
            let offsets = [beside.start, above.start.wrapping_sub(RUN as u32)];
            waiting[count % HITS_MAX] = Hits { tag, bits, offsets };
            count += usize::from(bits != 0);
            if count == HITS_MAX {
                count = visit_one_of_each(&mut waiting, tags, &mut visit);
                while count > HITS_MAX / 2 {
                    count = visit_one_of_each(&mut waiting[..count], tags, &mut visit);
                }
            }
            if beside_len.max(above_len) <= RUN as u32 {
                break;
            }
            beside.start += beside_run;
            above.start += above_run;
        }
    }
    while count > 0 {
        count = visit_one_of_each(&mut waiting[..count], tags, &mut visit);
    }
}

/// A bit for each body of the run at `start` whose coarse circle meets that of this one.
#[inline(always)]
fn touching<S: Simd>(
    simd: S,
    [spot, tag]: [u32; 2],
    [spots, tags]: [&[u32]; 2],
    start: usize,
) -> u32 {
    let spots: i16x32<S> = u32x16::from_slice(simd, &spots[start..start + RUN]).bitcast();
    let gaps = spots - u32x16::splat(simd, spot).bitcast::<i16x32<S>>();
    let radii = u32x16::from_slice(simd, &tags[start..start + RUN]) >> SLOT_BITS;
    let touch: i16x32<S> = (radii + (tag >> SLOT_BITS)).bitcast();
    let distance_squared: i32x16<S> = gaps.pairwise_dot_product(gaps);
    distance_squared.simd_lt(touch.pairwise_dot_product(touch)).to_bitmask() as u32
}

/// Moves those with more to the front, and counts them. A loop over each one's hits in turn
/// would end at a mispredicted branch for most of them.
#[inline(always)]
fn visit_one_of_each(
    waiting: &mut [Hits],
    tags: &[u32],
    visit: &mut impl FnMut(usize, usize),
) -> usize {
    let mut kept = 0;
    for next in 0..waiting.len() {
        let hits = waiting[next];
        let bit = hits.bits.trailing_zeros();
        let place = waiting[next].offsets[bit as usize / RUN % 2].wrapping_add(bit);
        let bits = hits.bits & (hits.bits - 1);
        waiting[kept] = Hits { bits, ..hits };
        kept += usize::from(bits != 0);
        visit(slot_of(hits.tag), slot_of(tags[place as usize]));
    }
    kept
}
