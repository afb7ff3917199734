//! Random streams and the samplers over them.
//!
//! The samplers are ours so that no upgrade of a library can move a result.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::{MatchupId, Probability, RunSeed, StreamKey, StreamName, WorldId, WorldSeed};

/// One stream of random numbers (xoshiro256++).
///
/// Every sampler but [`shuffle`](Self::shuffle) takes exactly one 64-bit draw, whatever its
/// arguments. None rejects draws, so a choice among `n` is biased by at most `n` in 2⁶⁴.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stream(Xoshiro256PlusPlus);

impl Stream {
    /// The standard deviation of [`bell`](Self::bell).
    pub const BELL_DEVIATION: i32 = 4096;

    /// Opens a world's stream of this name, at its start.
    #[inline]
    pub fn open(seed: WorldSeed, name: StreamName) -> Self {
        Self::from_key(seed.key(name))
    }

    /// Opens the stream of any key, such as one from [`WorldSeed::shared_key`].
    #[inline]
    pub fn from_key(key: StreamKey) -> Self {
        Self(Xoshiro256PlusPlus::from_seed(bytemuck::cast(key.state().map(u64::to_le_bytes))))
    }

    /// 64 random bits, each as good as the others, so they can be split into fields.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from 0 to `bound - 1`, each equally likely; 0 if `bound` is 0.
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        self.below_wide(bound.into()) as u32
    }

    /// A number from `low` to `high` inclusive, each equally likely; `low` if `high` is lower.
    #[inline]
    pub fn between(&mut self, low: i32, high: i32) -> i32 {
        let count = (i64::from(high) - i64::from(low) + 1).max(0);
        (i64::from(low) + self.below_wide(count as u64) as i64) as i32
    }

    /// True with the given probability.
    #[inline]
    pub fn chance(&mut self, probability: Probability) -> bool {
        probability.covers((self.bits() >> 32) as u32)
    }

    /// An index into `weights`, in proportion to its weight; `None` if they are all zero.
    ///
    /// The weights need not sum to anything, so a model can fill an array on the stack with its
    /// options' weights and draw from it.
    #[inline]
    pub fn pick(&mut self, weights: &[u32]) -> Option<usize> {
        let total = weights.iter().map(|&weight| u64::from(weight)).sum();
        let target = self.below_wide(total);
        // Counting, where a search would stop early, leaves no branch to mispredict.
        let (mut cumulative, mut index) = (0, 0);
        for &weight in weights {
            cumulative += u64::from(weight);
            index += usize::from(cumulative <= target);
        }
        (index < weights.len()).then_some(index)
    }

    /// A bounded, bell-shaped number with mean 0 and deviation
    /// [`BELL_DEVIATION`](Self::BELL_DEVIATION): a sum of four uniform numbers.
    ///
    /// **It is not a normal.** It never passes 3.47 deviations, so it understates any tail. For a
    /// normal or a lognormal, use `worldfan-distributions`.
    #[inline]
    pub fn bell(&mut self) -> i32 {
        // BELL_DEVIATION over the sum's own deviation, 65,536 / √3, in steps of 2⁻²⁰.
        const SCALE: i64 = 113_512;
        let bits = self.bits();
        let sum: i64 = (0..4).map(|field| i64::from((bits >> (16 * field)) as u16)).sum();
        ((sum - 2 * i64::from(u16::MAX)) * SCALE / (1 << 20)) as i32
    }

    /// Starts another stream, with one draw. Fork one for each purpose before drawing, and an extra
    /// draw for one purpose leaves the others alone, as common random numbers need.
    #[inline]
    pub fn fork(&mut self) -> Self {
        Self::from_key(StreamKey::new(self.bits()))
    }

    /// Puts `items` in a random order, with one draw for each item after the first.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below_wide(last as u64 + 1) as usize);
        }
    }

    #[inline]
    fn below_wide(&mut self, bound: u64) -> u64 {
        ((u128::from(self.bits()) * u128::from(bound)) >> 64) as u64
    }
}

/// A placeholder for a context that has not been reset yet.
impl Default for Stream {
    fn default() -> Self {
        let seed = RunSeed::new(0).matchup(MatchupId::new(0)).world(WorldId::new(0));
        Self::open(seed, StreamName::MAIN)
    }
}
