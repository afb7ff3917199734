//! A game between tasks, packed in two cache lines.

use worldfan_core::Stream;

use super::SEATS;
use super::logs::{COUNT_BITS, Counts};
use crate::coach::Outlook;
use crate::field::Field;
use crate::lanes::prelude::*;
use crate::lanes::{Code, Rows, Vector};
use crate::lineup::Attack;
use crate::play::Penalty;
use crate::state::{Motion, Phase};
use crate::tables::Lookups;
use crate::tables::cells::FoulSetting;
use crate::{Rules, Side};

// A record's parts, of eight words each. An ordinary down needs only the first two.
pub(super) const STREAM: usize = 0;
pub(super) const DOWN: usize = 1;
pub(super) const REST: usize = 2;
/// No task changes it.
pub(super) const LINEUPS: usize = 3;
pub(super) const PARTS: usize = 4;

pub(super) type Record = [[i32; 8]; PARTS];

/// A seat's number, shifted by this, is its record's offset in bytes.
pub(super) const OFFSET_SHIFT: u32 = size_of::<Record>().ilog2();
const _: () = assert!(SEATS << OFFSET_SHIFT <= 1 << 16);

#[repr(align(128))]
pub(super) struct Records(pub(super) Rows);

impl Records {
    pub(super) fn new() -> Box<Self> {
        Box::new(Self([0; _]))
    }

    #[inline(always)]
    pub(super) fn get(&self, seat: usize) -> &Record {
        &self.0.as_chunks().0.as_chunks().0[seat]
    }

    /// Asks for the first few parts of the records at `offsets`.
    #[inline(always)]
    pub(super) fn prefetch<S: Vector>(&self, simd: S, offsets: &[i32], parts: usize) {
        for &offset in offsets {
            simd.prefetch(&self.0[usize::from(offset as u16) / 4..][..8 * parts]);
        }
    }

    #[inline(always)]
    pub(super) fn set(&mut self, seat: usize, record: Record) {
        self.0.as_chunks_mut().0.as_chunks_mut().0[seat] = record;
    }
}

/// Packs words or unpacks them, so that the layout is given once.
struct Packer<L: Lanes, const PACKS: bool> {
    words: [[L::Int; 8]; 4],
    word: usize,
    bit: u32,
}

impl<L: Lanes, const PACKS: bool> Packer<L, PACKS> {
    #[inline(always)]
    fn lay_out<B>(&mut self, field: &mut Field<L, B>, counts: &mut Counts<L>) {
        // Destructured, so that a new field cannot be forgotten here.
        let Field {
            state,
            stream: _,
            lineups: [away, home],
            outlook,
            pending,
            steps,
            alarm,
            charged_until,
            has_touchdown,
            books: _,
        } = field;
        self.start(DOWN, 0).int(&mut state.clock, 10).int(&mut state.yards_to_goal, 7);
        self.int(&mut state.distance, 7).int(&mut state.down, 3);
        self.code::<Motion>(&mut state.motion, 2);
        self.code::<Side>(&mut state.offence, 1);
        self.start(DOWN, 1).int(steps, 12).int(&mut counts.entries[0], COUNT_BITS);
        self.signed(&mut state.late_window);
        self.start(DOWN, 2).int(&mut outlook.word, Outlook::<L>::WORD_BITS);
        self.int(&mut outlook.situation, Lookups::SITUATION_BITS).mask(&mut pending.has_foul);
        self.code::<FoulSetting>(&mut pending.setting, 4);
        self.start(DOWN, 3).attack(&mut outlook.attack);
        self.whole(&mut pending.dice[0]).whole(&mut pending.dice[1]);

        self.start(REST, 0).int(&mut state.score[0], 16).int(&mut state.score[1], 16);
        self.start(REST, 1).int(&mut state.period, 12).code::<Rules>(&mut state.rules, 13);
        self.int(&mut state.timeouts[0], 2).int(&mut state.timeouts[1], 2);
        self.code::<Phase>(&mut state.phase, 3);
        self.start(REST, 2).int(&mut state.next_stop, 7).int(charged_until, 10);
        self.code::<Side>(&mut state.next_receiver, 1).mask(&mut state.is_untimed_down);
        self.mask(&mut state.had_chance[0]).mask(&mut state.had_chance[1]).mask(has_touchdown);
        self.int(&mut pending.forced, 2).int(&mut counts.entries[2], 4);
        self.start(REST, 3).int(&mut counts.entries[1], COUNT_BITS).int(alarm, 12);
        self.start(REST, 4)
            .int(&mut pending.added, Penalty::<L>::BITS)
            .mask(&mut pending.has_added);
        self.code::<Side>(&mut pending.snapper, 1);
        let [first, second, shared] = &mut counts.tallies.0;
        self.start(REST, 5).whole(first).whole(second).whole(shared);

        self.start(LINEUPS, 0).attack(&mut away.attack).whole(&mut away.kicking);
        self.attack(&mut home.attack).whole(&mut home.kicking);
    }

    #[inline(always)]
    fn start(&mut self, part: usize, word: usize) -> &mut Self {
        (self.word, self.bit) = (8 * part + word, 0);
        self
    }

    #[inline(always)]
    fn int(&mut self, value: &mut L::Int, bits: u32) -> &mut Self {
        let word = &mut self.words[self.word / 8][self.word % 8];
        if PACKS {
            *word = *word | (*value << self.bit);
        } else {
            *value = word.bits(self.bit, bits);
        }
        self.bit += bits;
        debug_assert!(self.bit <= 32);
        self
    }

    /// Takes the rest of the word.
    #[inline(always)]
    fn signed(&mut self, value: &mut L::Int) {
        if PACKS {
            self.int(value, 32 - self.bit);
        } else {
            *value = self.words[self.word / 8][self.word % 8] >> self.bit;
        }
    }

    #[inline(always)]
    fn whole(&mut self, value: &mut L::Int) -> &mut Self {
        self.signed(value);
        (self.word, self.bit) = (self.word + 1, 0);
        self
    }

    #[inline(always)]
    fn attack(&mut self, attack: &mut Attack<L>) -> &mut Self {
        let Attack { tilts, ceiling_and_lean, scrambles_and_slowness } = attack;
        self.whole(tilts).whole(ceiling_and_lean).whole(scrambles_and_slowness)
    }

    #[inline(always)]
    fn code<E: Code>(&mut self, value: &mut L::Of<E>, bits: u32) -> &mut Self {
        let mut code = value.code();
        self.int(&mut code, bits);
        *value = L::decode(code);
        self
    }

    #[inline(always)]
    fn mask(&mut self, value: &mut L::Mask) -> &mut Self {
        let word = &mut self.words[self.word / 8][self.word % 8];
        if PACKS {
            word.set(*value, *word | (1 << self.bit));
        } else {
            *value = word.has_bit(self.bit);
        }
        self.bit += 1;
        self
    }
}

/// Every part but the stream's.
#[inline(always)]
pub(super) fn pack<L: Lanes, B>(
    field: &mut Field<L, B>,
    mut counts: Counts<L>,
) -> [[L::Int; 8]; 4] {
    let words = [[field.state.lanes().int(0); 8]; 4];
    let mut packer = Packer::<L, true> { words, word: 0, bit: 0 };
    packer.lay_out(field, &mut counts);
    packer.words
}

#[inline(always)]
pub(super) fn unpack<L: Lanes>(
    words: [[L::Int; 8]; 4],
    stream: L::Stream,
) -> (Field<L>, Counts<L>) {
    let lanes = words[0][0].lanes();
    let (mut field, mut counts) = (Field::blank(lanes, stream), Counts::none(lanes));
    Packer::<L, false> { words, word: 0, bit: 0 }.lay_out(&mut field, &mut counts);
    (field, counts)
}

#[inline(always)]
pub(super) fn pack_one(mut field: Field, counts: Counts<One>) -> Record {
    let mut record = pack(&mut field, counts);
    let halves = field.stream.state().map(|word| [word as i32, (word >> 32) as i32]);
    record[STREAM] = bytemuck::cast(halves);
    record
}

#[inline(always)]
pub(super) fn unpack_one(record: &Record) -> (Field, Counts<One>) {
    let halves: [[u32; 2]; 4] = bytemuck::cast(record[STREAM]);
    let state = halves.map(|[low, high]| u64::from(low) | (u64::from(high) << 32));
    unpack::<One>(*record, Stream::from_state(state))
}
