//! A pattern's copies as a block's sequences section (RFC 8878, section 3.1.1.3.2).

use super::bits::{self, BitWriter};
use super::fse::{Code, STATE_BITS, Symbol};
use super::pattern::Pattern;

/// A length is a symbol and some extra bits. These are the counts of those bits, after the
/// symbols that have none.
const GIVEN_BITS: [u8; 20] = [1, 1, 1, 1, 2, 2, 3, 3, 4, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16];
const COPIED_BITS: [u8; 21] =
    [1, 1, 1, 1, 2, 2, 3, 3, 4, 4, 5, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16];

/// The offset that means "as far back as the copy before".
const SAME_OFFSET: usize = 1;
/// What is added to a distance to make it an offset.
const NEW_OFFSET: usize = 3;

const RLE_MODE: u8 = 1;
const FSE_MODE: u8 = 2;

/// Some given bytes and then a copy.
#[derive(Clone, Copy)]
struct Sequence<S> {
    /// For the given length, the offset and the copied length.
    symbols: [S; 3],
    extra: u64,
    extra_bits: u32,
}

/// Buffers for the sequences of one period.
#[derive(Default)]
pub(super) struct Sequences {
    plain: Vec<Sequence<u8>>,
    coded: Vec<Sequence<Symbol>>,
}

impl Sequences {
    #[inline(always)]
    pub(super) fn write(&mut self, pattern: &Pattern, output: &mut Vec<u8>) {
        let Pattern { period, lead, ref steps, repeats, .. } = *pattern;
        let Some(last) = steps.last() else { return output.push(0) };
        let count = steps.len() * repeats;
        write_count(count, output);
        // Only the very first differs from its fellows in later periods.
        let first = Sequence::new(lead, period + NEW_OFFSET, steps[0].copied);
        let pairs = std::iter::once(last).chain(steps).zip(steps);
        self.plain.clear();
        self.plain
            .extend(pairs.map(|(it, next)| Sequence::new(it.given, SAME_OFFSET, next.copied)));
        let codes: [Code; 3] = std::array::from_fn(|field| {
            let mut counts = [0; _];
            self.plain.iter().for_each(|it| counts[it.symbols[field] as usize] += repeats as u32);
            counts[self.plain[0].symbols[field] as usize] -= 1;
            counts[first.symbols[field] as usize] += 1;
            Code::new(&counts)
        });
        describe(&codes, output);

        let first = first.in_codes(&codes);
        self.coded.clear();
        if count > 1 {
            // Without a second period the codes lack this one, and it is not written.
            let opening = if repeats > 1 { self.plain[0].in_codes(&codes) } else { first };
            self.coded.push(opening);
            self.coded.extend(self.plain[1..].iter().map(|it| it.in_codes(&codes)));
        }
        write_backwards(&codes, first, &self.coded, count, output);
    }
}

/// Writes `count` times: one byte is given, and three are copied from four bytes back.
pub(super) fn write_upper_bytes(count: usize, output: &mut Vec<u8>) {
    let Sequence { symbols, extra, extra_bits } = Sequence::new(1, 4 + NEW_OFFSET, 3);
    write_count(count, output);
    output.push(RLE_MODE << 6 | RLE_MODE << 4 | RLE_MODE << 2);
    output.extend(symbols);
    bits::append(output, count * extra_bits as usize + 1, |writer| {
        for _ in 0..count {
            writer.add(extra, extra_bits);
            writer.flush();
        }
        writer.mark_end();
    });
}

fn write_count(count: usize, output: &mut Vec<u8>) {
    match count {
        ..128 => output.push(count as u8),
        _ => output.extend((count as u16 | 1 << 15).to_be_bytes()),
    }
}

fn describe(codes: &[Code; 3], output: &mut Vec<u8>) {
    let mode = |code: &Code| code.only_symbol().map_or(FSE_MODE, |_| RLE_MODE);
    output.push(codes.iter().fold(0, |modes, code| (modes | mode(code)) << 2));
    for code in codes {
        match code.only_symbol() {
            Some(symbol) => output.push(symbol),
            None => code.describe(output),
        }
    }
}

/// Writes `count` sequences that go round `cycle`, but with `first` in place of the first.
#[inline(always)]
fn write_backwards(
    codes: &[Code; 3],
    first: Sequence<Symbol>,
    cycle: &[Sequence<Symbol>],
    count: usize,
    output: &mut Vec<u8>,
) {
    let last = cycle.last().unwrap_or(&first);
    let extra_bits_max = cycle.iter().map(|it| it.extra_bits).max().unwrap_or(0);
    let bits_max = count * (3 * STATE_BITS + extra_bits_max) as usize + first.extra_bits as usize;
    bits::append(
        output,
        bits_max + 1,
        #[inline(always)]
        |writer| {
            let mut states = std::array::from_fn(|field| codes[field].start(last.symbols[field]));
            writer.add(last.extra, last.extra_bits);
            writer.flush();
            if count > 1 {
                for sequence in cycle.iter().rev().cycle().skip(1).take(count - 2) {
                    sequence.write(codes, &mut states, writer);
                }
                first.write(codes, &mut states, writer);
            }
            for field in [2, 1, 0] {
                if codes[field].only_symbol().is_none() {
                    codes[field].finish(states[field], writer);
                }
            }
            writer.mark_end();
        },
    );
}

impl Sequence<u8> {
    fn new(given: usize, offset: usize, copied: usize) -> Self {
        let offset_bits = offset.ilog2();
        let offset = (offset_bits as u8, offset - (1 << offset_bits), offset_bits);
        let (given, copied) = (split(given, 16, &GIVEN_BITS), split(copied - 3, 32, &COPIED_BITS));
        let (mut extra, mut extra_bits) = (0, 0);
        for (_, number, bits) in [given, copied, offset] {
            (extra, extra_bits) = (extra | (number as u64) << extra_bits, extra_bits + bits);
        }
        Self { symbols: [given.0, offset.0, copied.0], extra, extra_bits }
    }

    fn in_codes(&self, codes: &[Code; 3]) -> Sequence<Symbol> {
        let symbols = std::array::from_fn(|field| codes[field].symbol(self.symbols[field]));
        Sequence { symbols, extra: self.extra, extra_bits: self.extra_bits }
    }
}

impl Sequence<Symbol> {
    #[inline(always)]
    fn write(&self, codes: &[Code; 3], states: &mut [u8; 3], writer: &mut BitWriter) {
        codes[1].write(self.symbols[1], &mut states[1], writer);
        codes[2].write(self.symbols[2], &mut states[2], writer);
        codes[0].write(self.symbols[0], &mut states[0], writer);
        if self.extra_bits > 32 {
            writer.flush();
        }
        writer.add(self.extra, self.extra_bits);
        writer.flush();
    }
}

/// A length's symbol, its extra number and the bits of that. The first `exact` need none.
fn split(length: usize, exact: u8, extra_bits: &[u8]) -> (u8, usize, u32) {
    let Some(mut rest) = length.checked_sub(exact.into()) else { return (length as u8, 0, 0) };
    let mut index = 0;
    while rest >> extra_bits[index] > 0 {
        rest -= 1 << extra_bits[index];
        index += 1;
    }
    (exact + index as u8, rest, extra_bits[index].into())
}
