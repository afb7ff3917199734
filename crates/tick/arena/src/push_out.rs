//! Overlapping enemies push one another apart.
//!
//! Pushes are exact sums over where the bodies stood when the tick began, so the order in which
//! they are worked out decides nothing, and is chosen for the cache.

use std::hint::select_unpredictable;

use fearless_simd::{Level, dispatch};
use worldfan_fixed::{Fixed, fixed};
use worldfan_pool::Scratch;

use crate::grid::Grid;
use crate::limits::HAS_ROOM;
use crate::overlaps::Pair;
use crate::{Enemy, EnemyKind, overlaps};

/// The most that a crowd can push one body along an axis, in a tick.
const PUSH_MAX: Fixed = fixed!(0.15);
/// The gap, in steps, that is assumed between bodies on one spot.
const SEPARATION_STEPS: i64 = 1 << 12;

/// A squared distance, in steps, at which no bodies touch and no product overflows.
const APART: i64 = 1 << 40;

/// `1 / touch²` in steps, for each pair of kinds.
const SOFTNESS: [[i64; 4]; 4] = {
    let mut table = [[0; 4]; 4];
    let mut pair = 0;
    while pair < 16 {
        let (first, second) = (EnemyKind::ALL[pair / 4], EnemyKind::ALL[pair % 4]);
        let touch = (first.radius().to_bits() + second.radius().to_bits()) as i64;
        // Rounded up, so that bodies that only touch get no push.
        table[pair / 4][pair % 4] = (1 << 48) / (touch * touch) + 1;
        pair += 1;
    }
    table
};

/// The sum of the gaps to other bodies, each times a depth with 16 fraction bits.
#[derive(Clone, Copy, Default)]
pub(crate) struct Push([i64; 2]);

impl Push {
    /// The displacement along an axis.
    #[inline(always)]
    pub(crate) fn steps(&self, axis: usize) -> i32 {
        let limit = PUSH_MAX.to_bits();
        // A body adds less than 2¹³ to the quotient, so that of any crowd fits.
        ((self.0[axis] / (4 << 16)) as i32).clamp(-limit, limit)
    }
}

/// Each enemy's push, by slot. The dead neither give nor get one.
pub(crate) fn pushes<'a>(
    level: Level,
    enemies: &[Enemy],
    grid: &Grid,
    scratch: &'a Scratch,
) -> &'a [Push] {
    let pushes = scratch.slice(enemies.len(), Push::default()).expect(HAS_ROOM);
    let visit = |pairs: &[Pair]| separate_all(enemies, pushes, pairs);
    dispatch!(level, simd => overlaps::for_each(simd, grid, visit));
    pushes
}

/// Out of line, so that this loop and the search do not compete for registers.
#[inline(never)]
fn separate_all(enemies: &[Enemy], pushes: &mut [Push], pairs: &[Pair]) {
    let pushes = &mut pushes[..enemies.len()];
    for &[own, other] in pairs {
        separate(enemies, pushes, own as usize, other as usize);
    }
}

/// Each of two bodies gets the gap between the centres times `(1 - distance² / touch²) / 4`,
/// which needs no root and, for a shallow overlap, is its half of it.
#[inline(always)]
fn separate(enemies: &[Enemy], pushes: &mut [Push], own_slot: usize, other_slot: usize) {
    let (own, other) = (&enemies[own_slot], &enemies[other_slot]);
    if !(own.is_alive() && other.is_alive()) {
        return;
    }
    let gap = |own: Fixed, other: Fixed| i64::from(own.to_bits() - other.to_bits());
    let (mut x, y) = (gap(own.position.x, other.position.x), gap(own.position.y, other.position.y));
    if x | y == 0 {
        // Bodies on one spot separate by id, and slots are in that order.
        x = own_slot.cmp(&other_slot) as i64 * SEPARATION_STEPS;
    }
    let softness = SOFTNESS[own.kind as usize][other.kind as usize];
    let depth = ((1 << 48) - (x * x + y * y).min(APART) * softness) >> 32;
    let depth = select_unpredictable(depth > 0, depth, 0);
    let [own_x, own_y] = pushes[own_slot].0;
    pushes[own_slot].0 = [own_x + x * depth, own_y + y * depth];
    let [other_x, other_y] = pushes[other_slot].0;
    pushes[other_slot].0 = [other_x - x * depth, other_y - y * depth];
}
