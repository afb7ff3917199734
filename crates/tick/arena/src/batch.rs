//! Enemies as columns, a batch at a time.
//!
//! A plain loop over a batch's columns compiles to vector code, for whichever processor the
//! caller dispatched to, provided that it is inlined there and has no branch.

use std::ops::{BitAnd, BitOr, Not};

use fearless_simd::prelude::*;
use fearless_simd::{i32x16, u8x64};
use worldfan_fixed::{Fixed, Vec2};

use crate::Enemy;
use crate::enemy::Status;

pub(crate) const BATCH: usize = 64;

/// A length in steps as one in 256ths of a metre, whose square is cheap in lanes. A negative one
/// wraps.
#[inline(always)]
pub(crate) const fn coarse(steps: i32) -> u32 {
    (steps >> 8).cast_unsigned()
}

/// Up to [`BATCH`] enemies. The lanes after them hold whatever was there before.
#[repr(align(64))]
pub(crate) struct Batch {
    /// In steps. No game gets 1,000 metres from the origin, so sums and gaps cannot overflow.
    pub(crate) x: [i32; BATCH],
    pub(crate) y: [i32; BATCH],
    pub(crate) status: [Status; BATCH],
    len: usize,
}

impl Batch {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        Self { x: [0; BATCH], y: [0; BATCH], status: [Status::default(); BATCH], len: 0 }
    }

    #[inline(always)]
    pub(crate) fn load(&mut self, enemies: &[Enemy]) {
        self.len = enemies.len();
        for (lane, enemy) in enemies[..enemies.len().min(BATCH)].iter().enumerate() {
            self.x[lane] = enemy.position.x.to_bits();
            self.y[lane] = enemy.position.y.to_bits();
            self.status[lane] = enemy.status();
        }
    }

    /// Moves the enemies of some lanes to those lanes' positions.
    #[inline(always)]
    pub(crate) fn store<S: Simd>(&self, simd: S, enemies: &mut [Enemy], lanes: Lanes) {
        match enemies.first_chunk_mut::<BATCH>() {
            Some(enemies) if lanes.len() == BATCH => {
                for (first, enemies) in (0..).step_by(16).zip(enemies.as_chunks_mut::<16>().0) {
                    let [x, y] = [&self.x, &self.y]
                        .map(|axis| i32x16::from_slice(simd, &axis[first..][..16]));
                    let (low, high) = x.interleave(y);
                    let positions = [low.to_array(), high.to_array()];
                    for (enemy, &[x, y]) in
                        enemies.iter_mut().zip(positions.as_flattened().as_chunks().0)
                    {
                        enemy.position = Vec2::new(Fixed::from_bits(x), Fixed::from_bits(y));
                    }
                }
            }
            // A loop over a range would compile to scatter instructions, which are slower.
            _ => lanes.for_each(|lane| enemies[lane].position = self.position(lane)),
        }
    }

    /// The lanes that hold an enemy and pass `test`.
    #[inline(always)]
    pub(crate) fn select<S: Simd>(&self, simd: S, mut test: impl FnMut(usize) -> bool) -> Lanes {
        let mut passed = [0; BATCH];
        for (lane, passed) in passed.iter_mut().enumerate() {
            *passed = u8::from(test(lane));
        }
        let lanes = u8x64::load_array(simd, passed).simd_ne(0).to_bitmask();
        Lanes(lanes) & self.lanes()
    }

    /// The lanes that hold an enemy.
    #[inline(always)]
    pub(crate) fn lanes(&self) -> Lanes {
        Lanes(!u64::MAX.unbounded_shl(self.len as u32))
    }

    #[inline(always)]
    pub(crate) fn position(&self, lane: usize) -> Vec2 {
        Vec2::new(Fixed::from_bits(self.x[lane]), Fixed::from_bits(self.y[lane]))
    }

    /// How far apart the lane's enemy and `center` are along the axis where that is farther.
    #[inline(always)]
    pub(crate) fn span_to(&self, lane: usize, center: Vec2) -> i32 {
        (self.x[lane] - center.x.to_bits()).abs().max((self.y[lane] - center.y.to_bits()).abs())
    }
}

/// Some lanes of a batch, in ascending order.
#[derive(Clone, Copy)]
pub(crate) struct Lanes(u64);

impl Iterator for Lanes {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let lanes = self.0;
        self.0 &= lanes.wrapping_sub(1);
        (lanes != 0).then(|| lanes.trailing_zeros() as usize % BATCH)
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.0.count_ones() as usize;
        (len, Some(len))
    }
}

impl ExactSizeIterator for Lanes {}

impl BitAnd for Lanes {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Lanes {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for Lanes {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}
