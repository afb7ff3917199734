//! Which numbers share a bucket: those whose keys agree in all but their last bits.
//!
//! The grains form one chain, in which each only joins buckets of the one before. At first each
//! drops one more bit of every number. Once the buckets span 64 doublings, that would spend them on
//! tiny numbers, such as the values of an option far out of the money, and blur the large ones that
//! make a tail. So from there on only magnitudes below a rising mark lose more bits: one for each
//! band that they lie below it.

/// The bits of a float below its exponent, and six more, which make 64 doublings.
const EVEN_SPAN_BITS: u32 = 52 + 6;

/// A band is this many bits wider than the last even bucket: 8 doublings, with 4,096 buckets.
const BAND_BITS: u32 = 9;

/// The most further bits that a magnitude loses. All floats then take half of the buckets.
const FURTHER_BITS_MAX: u32 = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Grain {
    /// Its place in the chain.
    level: u32,
    /// The most bits that are dropped of every number alike.
    even_max: u32,
}

impl Grain {
    /// For a sketch of this many buckets, which is a power of two from 128.
    pub(super) fn finest(buckets: usize) -> Self {
        Self { level: 0, even_max: EVEN_SPAN_BITS - buckets.ilog2() }
    }

    #[inline]
    pub(super) fn dropped_bits(self, key: u64) -> u32 {
        if self.level <= self.even_max {
            return self.level;
        }
        let magnitude = if key >> 63 == 0 { !key } else { key } << 1 >> 1;
        let band = (magnitude >> (self.even_max + BAND_BITS)) as u32;
        self.level.saturating_sub(band).clamp(self.even_max, self.even_max + FURTHER_BITS_MAX)
    }

    #[inline]
    pub(super) fn joins(self, key: u64, other: u64) -> bool {
        (key ^ other) >> self.dropped_bits(key) == 0
    }

    /// The first from this one on that `fits`. The last, whose mark is above every band, always does.
    pub(super) fn first_that(self, fits: impl Fn(Self) -> bool) -> Self {
        let bands = 1 << (63 - self.even_max - BAND_BITS);
        let (mut level, mut last) = (self.level, self.even_max + FURTHER_BITS_MAX + bands);
        while level < last {
            let middle = level.midpoint(last);
            if fits(Self { level: middle, ..self }) { last = middle } else { level = middle + 1 }
        }
        Self { level, ..self }
    }
}
