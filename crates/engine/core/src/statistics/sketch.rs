//! The shape of one cell's distribution, in bounded memory and with no range to declare.
//!
//! Numbers share a bucket if they agree in all but their last bits, and the fewest bits are dropped
//! that leave a set number of buckets. That depends only on which numbers came, so any order of
//! adding and merging gives the same buckets.

use prefetch_index::prefetch_index;

/// An open-addressed hash table. It fills to three quarters before bits are dropped, and then to
/// half, so that dropping is rare.
#[derive(Clone, Debug)]
pub(super) struct Sketch {
    slots: Vec<Slot>,
    used: usize,
    dropped_bits: u32,
    /// The key of the number that is on its way in, and its first slot.
    next: (u64, usize),
}

/// A bucket whose numbers are keys, which are integers in the same order. A free one has no count.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(super) struct Slot {
    count: u64,
    least: u64,
    greatest: u64,
    /// How often those two came, so that a floor or a cap that many worlds reach is exact.
    ties: [u32; 2],
}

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
        Self { slots: vec![Slot::default(); slots], used: 0, dropped_bits: 0, next: (0, 0) }
    }

    /// Names the number for the next [`add`](Self::add). Its slot is seldom in a near cache, and is
    /// fetched meanwhile.
    #[inline]
    pub(super) fn set(&mut self, number: f64) {
        let bits = (number + 0.0).to_bits();
        let key = bits ^ ((bits as i64 >> 63) as u64 | 1 << 63);
        self.next = (key, self.home(key));
        prefetch_index(&self.slots, self.next.1);
    }

    /// `spare` has room for every slot, so that nothing is allocated.
    #[inline]
    pub(super) fn add(&mut self, spare: &mut [Slot]) {
        let (key, at) = self.next;
        let slot = &mut self.slots[at];
        if slot.least < key && key < slot.greatest {
            slot.count += 1;
        } else {
            self.insert(Slot { count: 1, least: key, greatest: key, ties: [1; 2] }, at, spare);
        }
    }

    pub(super) fn merge(&mut self, other: &Self, spare: &mut [Slot]) {
        if other.dropped_bits > self.dropped_bits {
            self.rebuild(other.dropped_bits, self.sorted(spare).0);
        }
        for &slot in other.slots.iter().filter(|slot| slot.count > 0) {
            self.insert(slot, self.home(slot.least), spare);
        }
    }

    /// The buckets, lowest first.
    pub(super) fn buckets(&self) -> Vec<Bucket> {
        let (mut spare, mut buckets) = (vec![Slot::default(); self.used], Vec::new());
        let (slots, dropped_bits) = self.sorted(&mut spare);
        let number = |key: u64| f64::from_bits(key ^ (!(key as i64 >> 63) as u64 | 1 << 63));
        for slots in slots.chunk_by(|one, next| (one.least ^ next.least) >> dropped_bits == 0) {
            let Slot { count, least: low, greatest: high, ties } =
                slots[1..].iter().copied().fold(slots[0], Slot::join);
            let [lows, highs] = ties.map(|ties| if low == high { 0 } else { u64::from(ties) - 1 });
            let parts = [(lows, low, low), (count - lows - highs, low, high), (highs, high, high)];
            buckets.extend(parts.into_iter().filter(|part| part.0 > 0).map(
                |(count, low, high)| Bucket { count, least: number(low), greatest: number(high) },
            ));
        }
        buckets
    }

    #[inline]
    fn home(&self, key: u64) -> usize {
        // The golden ratio spreads neighbouring buckets so evenly that they hardly ever collide.
        let hash = (key >> self.dropped_bits).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (((hash >> 32) * self.slots.len() as u64) >> 32) as usize
    }

    #[inline]
    fn insert(&mut self, slot: Slot, home: usize, spare: &mut [Slot]) {
        if self.place(slot, home) && self.used > self.slots.len() / 4 * 3 {
            let (slots, dropped_bits) = self.sorted(spare);
            self.rebuild(dropped_bits, slots);
        }
    }

    /// Says whether it took a free slot.
    #[inline]
    fn place(&mut self, new: Slot, mut at: usize) -> bool {
        loop {
            let slot = &mut self.slots[at];
            if slot.count == 0 {
                (*slot, self.used) = (new, self.used + 1);
                return true;
            }
            if (slot.least ^ new.least) >> self.dropped_bits == 0 {
                *slot = slot.join(new);
                return false;
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
    }

    /// Lists the used slots in order, and gives the fewest dropped bits that fit them in half.
    #[cold]
    fn sorted<'a>(&self, spare: &'a mut [Slot]) -> (&'a [Slot], u32) {
        let (slots, used) = (&mut spare[..self.used], self.slots.iter().filter(|it| it.count > 0));
        slots.iter_mut().zip(used).for_each(|(copy, &slot)| *copy = slot);
        slots.sort_unstable_by_key(|slot| slot.least);
        let mut joined_at = [0; 65];
        for pair in slots.windows(2) {
            joined_at[64 - (pair[0].least ^ pair[1].least).leading_zeros() as usize] += 1;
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
        self.slots.fill(Slot::default());
        (self.used, self.dropped_bits) = (0, dropped_bits);
        slots.iter().for_each(|&slot| _ = self.place(slot, self.home(slot.least)));
    }
}

impl Slot {
    #[inline]
    fn join(self, other: Self) -> Self {
        let (least, greatest) = (self.least.min(other.least), self.greatest.max(other.greatest));
        let lows = |it: Self| if it.least == least { it.ties[0] } else { 0 };
        let highs = |it: Self| if it.greatest == greatest { it.ties[1] } else { 0 };
        let ties =
            [lows(self).saturating_add(lows(other)), highs(self).saturating_add(highs(other))];
        Self { count: self.count + other.count, least, greatest, ties }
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
