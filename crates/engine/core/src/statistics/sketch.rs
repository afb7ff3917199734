//! The shape of one cell's distribution, in bounded memory and with no range to declare.
//!
//! Numbers are put in buckets by the finest [`Grain`] that leaves a set number of them. That depends
//! only on which numbers came, so any order of adding and merging gives the same buckets.

use prefetch_index::prefetch_index;

use super::grain::Grain;

/// The slots in use at first. Few different values then touch little memory.
const SLOTS_MIN: usize = 32;

/// An open-addressed hash table, which grows within memory that it reserves at the start. At its
/// full size it fills to three quarters before the grain is made coarser, and then to half, so that
/// this is rare.
#[derive(Debug)]
pub(super) struct Sketch {
    slots: Vec<Slot>,
    slots_max: usize,
    used: usize,
    grain: Grain,
    /// The key of the number that is on its way in, and its first slot.
    next: (u64, usize),
}

/// A bucket whose numbers are keys, which are integers in the same order. A free one has no count.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
struct Slot {
    count: u64,
    least: u64,
    greatest: u64,
    /// How often those two came, so that a floor or a cap that many worlds reach is exact.
    ties: [u32; 2],
}

/// Room to list any sketch's slots, so that rebuilding one allocates nothing.
#[derive(Debug)]
pub(super) struct Spare(Vec<Slot>);

pub(super) const SLOT_BYTES: usize = size_of::<Slot>();

/// Some numbers that lie close together.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bucket {
    pub(super) count: u64,
    pub(super) least: f64,
    pub(super) greatest: f64,
}

impl Sketch {
    /// `slots_max` is a power of two.
    pub(super) fn new(slots_max: usize) -> Self {
        let mut slots = Vec::with_capacity(slots_max);
        slots.resize(SLOTS_MIN, Slot::default());
        Self { slots, slots_max, used: 0, grain: Grain::finest(slots_max / 2), next: (0, 0) }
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

    #[inline]
    pub(super) fn add(&mut self, spare: &mut Spare) {
        let (key, at) = self.next;
        let slot = &mut self.slots[at];
        if slot.least < key && key < slot.greatest {
            slot.count += 1;
        } else {
            self.insert(Slot { count: 1, least: key, greatest: key, ties: [1; 2] }, at, spare);
        }
    }

    pub(super) fn merge(&mut self, other: &Self, spare: &mut Spare) {
        if other.grain > self.grain {
            self.rebuild(self.slots.len(), other.grain, self.list(spare));
        }
        for &slot in other.slots.iter().filter(|slot| slot.count > 0) {
            self.insert(slot, self.home(slot.least), spare);
        }
    }

    /// The buckets, lowest first.
    pub(super) fn buckets(&self) -> Vec<Bucket> {
        let (mut spare, mut buckets) = (Spare::new(self.used), Vec::new());
        let slots = self.list(&mut spare);
        let grain = self.grain_to_fit(slots);
        let number = |key: u64| f64::from_bits(key ^ (!(key as i64 >> 63) as u64 | 1 << 63));
        for slots in slots.chunk_by(|one, next| grain.joins(one.least, next.least)) {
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
        let hash = (key >> self.grain.dropped_bits(key)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (((hash >> 32) * self.slots.len() as u64) >> 32) as usize
    }

    #[inline]
    fn insert(&mut self, slot: Slot, home: usize, spare: &mut Spare) {
        let length = self.slots.len();
        if !self.place(slot, home) {
            return;
        }
        if length < self.slots_max && self.used > length / 4 {
            self.rebuild(self.slots_max.min(4 * length), self.grain, self.list(spare));
        } else if self.used > length / 4 * 3 {
            let slots = self.list(spare);
            self.rebuild(length, self.grain_to_fit(slots), slots);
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
            if self.grain.joins(slot.least, new.least) {
                *slot = slot.join(new);
                return false;
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
    }

    fn list<'a>(&self, spare: &'a mut Spare) -> &'a mut [Slot] {
        spare.0.clear();
        spare.0.extend(self.slots.iter().filter(|slot| slot.count > 0));
        &mut spare.0
    }

    /// Sorts the used slots, and gives the finest grain that fits them in half of the most.
    #[cold]
    fn grain_to_fit(&self, slots: &mut [Slot]) -> Grain {
        slots.sort_unstable_by_key(|slot| slot.least);
        self.grain.first_that(|grain| {
            let buckets = slots.chunk_by(|one, next| grain.joins(one.least, next.least));
            buckets.count() <= self.slots_max / 2
        })
    }

    #[cold]
    fn rebuild(&mut self, length: usize, grain: Grain, slots: &[Slot]) {
        self.slots.clear();
        self.slots.resize(length, Slot::default());
        (self.used, self.grain) = (0, grain);
        slots.iter().for_each(|&slot| _ = self.place(slot, self.home(slot.least)));
    }
}

impl Spare {
    pub(super) fn new(slots: usize) -> Self {
        Self(Vec::with_capacity(slots))
    }
}

// A derived clone would lose the reserved memory.
impl Clone for Sketch {
    fn clone(&self) -> Self {
        let mut slots = Vec::with_capacity(self.slots_max);
        slots.extend(&self.slots);
        Self { slots, ..*self }
    }
}

impl Clone for Spare {
    fn clone(&self) -> Self {
        Self::new(self.0.capacity())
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
