//! The shape of one cell's distribution, in bounded memory and with no range to declare.
//!
//! Numbers share a bucket if they agree in all but their last bits, and the fewest bits are dropped
//! that leave a set number of buckets. That depends only on which numbers came, so any order of
//! adding and merging gives the same buckets.

/// An open-addressed hash table. It fills to three quarters before bits are dropped, and then to
/// half, so that dropping is rare.
#[derive(Clone, Debug)]
pub(super) struct Sketch {
    slots: Vec<Slot>,
    used: usize,
    dropped_bits: u32,
}

/// A count, which is 0 in a free slot, and the keys of the least and the greatest number.
pub(super) type Slot = [u64; 3];

/// Some numbers that lie close together.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bucket {
    pub(super) count: u64,
    pub(super) least: f64,
    pub(super) greatest: f64,
}

impl Sketch {
    /// `slots` is a power of two.
    pub(super) fn new(slots: usize) -> Self {
        Self { slots: vec![[0; 3]; slots], used: 0, dropped_bits: 0 }
    }

    /// `spare` has room for every slot, so that nothing is allocated.
    #[inline]
    pub(super) fn add(&mut self, number: f64, spare: &mut [Slot]) {
        // Keys are in the order of their numbers.
        let bits = (number + 0.0).to_bits();
        let key = bits ^ ((bits as i64 >> 63) as u64 | 1 << 63);
        self.insert([1, key, key], spare);
    }

    pub(super) fn merge(&mut self, other: &Self, spare: &mut [Slot]) {
        if other.dropped_bits > self.dropped_bits {
            self.rebuild(other.dropped_bits, self.sorted(spare).0);
        }
        other.slots.iter().filter(|slot| slot[0] > 0).for_each(|&slot| self.insert(slot, spare));
    }

    /// The buckets, lowest first.
    pub(super) fn buckets(&self) -> Vec<Bucket> {
        let mut spare = vec![[0; 3]; self.used];
        let (slots, dropped_bits) = self.sorted(&mut spare);
        let number = |key: u64| f64::from_bits(key ^ (!(key as i64 >> 63) as u64 | 1 << 63));
        let bucket = |slots: &[Slot]| Bucket {
            count: slots.iter().map(|slot| slot[0]).sum(),
            least: number(slots[0][1]),
            greatest: number(slots[slots.len() - 1][2]),
        };
        slots.chunk_by(|one, next| (one[1] ^ next[1]) >> dropped_bits == 0).map(bucket).collect()
    }

    #[inline]
    fn insert(&mut self, slot: Slot, spare: &mut [Slot]) {
        if self.place(slot) && self.used > self.slots.len() / 4 * 3 {
            let (slots, dropped_bits) = self.sorted(spare);
            self.rebuild(dropped_bits, slots);
        }
    }

    /// Says whether it took a free slot.
    #[inline]
    fn place(&mut self, [count, least, greatest]: Slot) -> bool {
        // The golden ratio spreads neighbouring buckets so evenly that they hardly ever collide.
        let hash = (least >> self.dropped_bits).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mut at = (((hash >> 32) * self.slots.len() as u64) >> 32) as usize;
        loop {
            let slot = &mut self.slots[at];
            if slot[0] == 0 {
                *slot = [count, least, greatest];
                self.used += 1;
                return true;
            }
            if (slot[1] ^ least) >> self.dropped_bits == 0 {
                *slot = [slot[0] + count, slot[1].min(least), slot[2].max(greatest)];
                return false;
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
    }

    /// Lists the used slots in order, and gives the fewest dropped bits that fit them in half.
    #[cold]
    fn sorted<'a>(&self, spare: &'a mut [Slot]) -> (&'a [Slot], u32) {
        let (slots, used) = (&mut spare[..self.used], self.slots.iter().filter(|slot| slot[0] > 0));
        slots.iter_mut().zip(used).for_each(|(copy, &slot)| *copy = slot);
        slots.sort_unstable_by_key(|slot| slot[1]);
        let mut joined_at = [0; 65];
        for pair in slots.windows(2) {
            joined_at[64 - (pair[0][1] ^ pair[1][1]).leading_zeros() as usize] += 1;
        }
        let (mut buckets, mut dropped_bits) = (slots.len(), self.dropped_bits);
        while buckets > self.slots.len() / 2 {
            dropped_bits += 1;
            buckets -= joined_at[dropped_bits as usize];
        }
        (slots, dropped_bits)
    }

    #[cold]
    fn rebuild(&mut self, dropped_bits: u32, slots: &[Slot]) {
        self.slots.fill([0; 3]);
        (self.used, self.dropped_bits) = (0, dropped_bits);
        slots.iter().for_each(|&slot| _ = self.place(slot));
    }
}

impl Bucket {
    /// Its number at `index`, from 0, were they evenly spaced. The first and the last are exact.
    pub(super) fn at(&self, index: f64) -> f64 {
        let share = index / (self.count - 1) as f64;
        if share < 1.0 { self.least + self.width() * share } else { self.greatest }
    }

    pub(super) fn width(&self) -> f64 {
        self.greatest - self.least
    }
}
