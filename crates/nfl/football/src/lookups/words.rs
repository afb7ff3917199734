//! A table of words with a place for every 16-bit number.

use std::ops::Index;

use prefetch_index::prefetch_index;
use worldfan_league::tables::DRAW_RANGE;

/// Four bytes, as the halves that fill a vector.
pub(crate) type Word = [u16; 2];

/// A word for every 16-bit place, so that no look-up needs a check of bounds.
#[derive(Debug)]
pub(crate) struct Words(Box<[Word; 1 << 16]>);

impl Words {
    pub(super) fn new(words: impl Iterator<Item = Word>) -> Self {
        let (mut table, mut place) = (vec![[0; 2]; 1 << 16], 0);
        words.for_each(|word| (table[place], place) = (word, place + 1));
        Self(table.try_into().expect("it was made this long"))
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, place: u16) {
        prefetch_index(self.0.as_slice(), place.into());
    }
}

impl Index<u16> for Words {
    type Output = Word;

    #[inline(always)]
    fn index(&self, place: u16) -> &Word {
        &self.0[usize::from(place)]
    }
}

/// A 16-bit chance as the nearest count out of `whole`.
pub(crate) fn out_of(whole: u32, chance: u16) -> u16 {
    ((u32::from(chance) * whole + DRAW_RANGE / 2) / DRAW_RANGE) as u16
}
