//! Exact sums of values and of their products.
//!
//! A number is an integer times a power of 256. Products with the same power share a 192-bit bin,
//! so nothing is ever rounded, and the order of adding cannot matter.

use super::exact::Exact;

/// The power of 256 of an integer. The least float's is 0, and the greatest's 256.
const INTEGER_POWER: usize = 135;
const PRODUCT_POWERS: usize = 2 * 256 + 1;

/// A sum counts units of two to this power, and a sum of products those of twice it.
pub(super) const UNIT_EXPONENT: i32 = -8 * INTEGER_POWER as i32;

#[derive(Clone, Debug)]
pub(super) struct Moments {
    /// Sorted, with the lower cell first. The cell after the last is always 1, which gives the sums.
    pairs: Vec<(u16, u16)>,
    /// Each cell's latest integer, and its power times the count of pairs.
    latest: Vec<(i64, usize)>,
    /// Power after power, so that the few in use lie together and the rest is never touched.
    bins: Vec<[u64; 3]>,
}

impl Moments {
    /// Keeps each cell's sum and square, and the products of `pairs`.
    pub(super) fn new(cells: usize, pairs: &[(u16, u16)]) -> Self {
        let own = (0..cells as u16).flat_map(|cell| [(cell, cell), (cell, cells as u16)]);
        let mut pairs = Vec::from_iter(own.chain(pairs.iter().copied()));
        pairs.sort_unstable();
        let latest = vec![(1, INTEGER_POWER * pairs.len()); cells + 1];
        Self { latest, bins: vec![[0; 3]; PRODUCT_POWERS * pairs.len()], pairs }
    }

    /// The most memory that it takes.
    pub(super) fn bytes(cells: usize, pairs: usize) -> u64 {
        (2 * cells + pairs) as u64 * (PRODUCT_POWERS * size_of::<[u64; 3]>()) as u64
    }

    #[inline]
    pub(super) fn set_integer(&mut self, cell: usize, number: i64) {
        self.latest[cell].0 = number;
    }

    #[inline]
    pub(super) fn set_float(&mut self, cell: usize, bits: i64) {
        let biased = (bits >> 52 & 0x7ff) as usize;
        let size = bits & ((1 << 52) - 1) | i64::from(biased != 0) << 52;
        // A float's unit is two to `biased - 1075`, and a subnormal's that of the least normal.
        let exponent = if size == 0 { 8 * INTEGER_POWER } else { biased.max(1) + 5 };
        let sign = bits >> 63;
        self.latest[cell] =
            ((size << (exponent % 8) ^ sign) - sign, exponent / 8 * self.pairs.len());
    }

    /// Takes in the cells as they were last set.
    #[inline]
    pub(super) fn add(&mut self) {
        let (latest, bins) = (&self.latest[..], &mut self.bins[..]);
        for (pair, &(one, other)) in self.pairs.iter().enumerate() {
            let (one, other) = (latest[usize::from(one)], latest[usize::from(other)]);
            let product = i128::from(one.0) * i128::from(other.0);
            let limbs = [product as u64, (product >> 64) as u64, (product >> 127) as u64];
            add(&mut bins[one.1 + other.1 + pair], limbs);
        }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        let used = self.bins.iter_mut().zip(&other.bins).filter(|(_, more)| **more != [0; 3]);
        used.for_each(|(bin, &more)| add(bin, more));
    }

    pub(super) fn sum(&self, cell: usize) -> Exact {
        let bins = self.bins_of(cell, self.latest.len() - 1).into_iter().flatten();
        Exact::of_bins(bins.skip(INTEGER_POWER))
    }

    /// The sum of an integer cell, if it fits.
    pub(super) fn integer_sum(&self, cell: usize) -> Option<i64> {
        let [low, high @ ..] = self.bins_of(cell, self.latest.len() - 1)?.nth(2 * INTEGER_POWER)?;
        (high == [(low as i64 >> 63) as u64; 2]).then_some(low as i64)
    }

    /// The sum of two cells' products, if it is kept.
    pub(super) fn product(&self, one: usize, other: usize) -> Option<Exact> {
        self.bins_of(one.min(other), one.max(other)).map(Exact::of_bins)
    }

    fn bins_of(&self, one: usize, other: usize) -> Option<impl Iterator<Item = [u64; 3]>> {
        let pair = self.pairs.binary_search(&(one as u16, other as u16)).ok()?;
        Some(self.bins[pair..].iter().step_by(self.pairs.len()).copied())
    }
}

#[inline]
fn add(bin: &mut [u64; 3], more: [u64; 3]) {
    let join = |limbs: [u64; 3]| u128::from(limbs[1]) << 64 | u128::from(limbs[0]);
    let (low, carry) = join(*bin).overflowing_add(join(more));
    *bin =
        [low as u64, (low >> 64) as u64, bin[2].wrapping_add(more[2]).wrapping_add(carry.into())];
}
