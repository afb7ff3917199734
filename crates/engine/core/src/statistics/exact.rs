//! Integers wide enough for any sum of products of floats, for the moment when a figure is asked for.

use std::ops::{Div, Mul, Sub};

/// A product's bins span 4,096 bits, and a bin times a count takes 256 more.
const LIMBS: usize = 70;

/// A signed integer in two's complement, lowest limb first.
#[derive(Clone, Copy)]
pub(super) struct Exact([u64; LIMBS]);

/// `fraction` times two to `exponent`, so that a square may lie beyond the range of a float.
#[derive(Clone, Copy)]
pub(super) struct Scaled {
    fraction: f64,
    exponent: i32,
}

impl Exact {
    /// The sum of signed 192-bit `bins`, each worth 256 times the one before.
    pub(super) fn of_bins(bins: impl Iterator<Item = [u64; 3]>) -> Self {
        let mut sum = Self([0; LIMBS]);
        for (bin, limbs) in bins.enumerate().filter(|(_, limbs)| *limbs != [0; 3]) {
            let sign = (limbs[2] as i64 >> 63) as u64;
            let (mut lower, mut carry) = (0, 0);
            for (at, total) in sum.0[bin / 8..].iter_mut().enumerate() {
                let limb = limbs.get(at).copied().unwrap_or(sign);
                let shifted = (u128::from(limb) << 64 | u128::from(lower)) << (bin % 8 * 8) >> 64;
                carry += u128::from(*total) + shifted;
                (*total, carry, lower) = (carry as u64, carry >> 64, limb);
            }
        }
        sum
    }

    /// The nearest float, or its neighbour, to this many units of two to `exponent`.
    pub(super) fn scaled(self, exponent: i32) -> Scaled {
        let is_negative = (self.0[LIMBS - 1] as i64) < 0;
        let Self(limbs) = if is_negative { Self::from(0) - self } else { self };
        let top = limbs.iter().rposition(|&limb| limb != 0).unwrap_or(0).max(1);
        let size = (u128::from(limbs[top]) << 64 | u128::from(limbs[top - 1])) as f64;
        let fraction = if is_negative { -size } else { size };
        Scaled { fraction, exponent: exponent + 64 * (top as i32 - 1) }
    }
}

impl From<u64> for Exact {
    fn from(number: u64) -> Self {
        Self::of_bins([[number, 0, 0]].into_iter())
    }
}

impl Sub for Exact {
    type Output = Self;

    fn sub(mut self, other: Self) -> Self {
        let mut borrow = false;
        for (limb, other) in self.0.iter_mut().zip(other.0) {
            (*limb, borrow) = limb.borrowing_sub(other, borrow);
        }
        self
    }
}

impl Mul for Exact {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let mut product = [0; LIMBS];
        for (at, limb) in self.0.into_iter().enumerate() {
            let mut carry = 0;
            for (total, other) in product[at..].iter_mut().zip(other.0) {
                (*total, carry) = limb.carrying_mul_add(other, *total, carry);
            }
        }
        Self(product)
    }
}

impl Scaled {
    pub(super) fn over(self, divisor: f64) -> Self {
        Self { fraction: self.fraction / divisor, ..self }
    }

    /// Its exponent must be even, as those of sums and products are.
    pub(super) fn sqrt(self) -> Self {
        Self { fraction: self.fraction.sqrt(), exponent: self.exponent / 2 }
    }

    pub(super) fn get(self) -> f64 {
        let Self { mut fraction, mut exponent } = self;
        while exponent != 0 {
            let step = exponent.clamp(-512, 512);
            fraction *= f64::from_bits(((1023 + step) as u64) << 52);
            exponent -= step;
        }
        fraction
    }
}

impl Div for Scaled {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        Self { fraction: self.fraction / other.fraction, exponent: self.exponent - other.exponent }
    }
}
