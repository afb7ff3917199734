//! Zstandard's Huffman code for bytes (RFC 8878, section 4.2).

use super::{bits, fse};

const LENGTH_MAX: usize = 11;

/// How often each byte occurs.
pub(super) type Counts = [u32; 256];

/// The code for one distribution of bytes.
pub(super) struct Code {
    /// In bits, and 0 for a byte that does not occur.
    lengths: [u8; 256],
    words: [u16; 256],
    /// The highest byte that occurs. Most pages have only low ones.
    highest: usize,
}

#[inline(always)]
pub(super) fn count(bytes: &[u8]) -> Counts {
    // With one table, a run of equal bytes would wait on each count in turn.
    let mut tables = [[0; 256]; 4];
    let (fours, rest) = bytes.as_chunks::<4>();
    for four in fours {
        tables.iter_mut().zip(four).for_each(|(table, &byte)| table[usize::from(byte)] += 1);
    }
    rest.iter().for_each(|&byte| tables[0][usize::from(byte)] += 1);
    std::array::from_fn(|byte| tables.iter().map(|table| table[byte]).sum())
}

impl Code {
    /// At least two bytes must occur, and none 2²⁴ times.
    #[inline(always)]
    pub(super) fn new(counts: &Counts) -> Self {
        let highest = counts.iter().rposition(|&count| count > 0).unwrap_or(0);
        let (lengths, mut next_words) = lengths(&counts[..=highest]);
        // The longest words come first, and those of one length go in the order of their bytes.
        let mut first = 0;
        for next in next_words.iter_mut().rev() {
            (*next, first) = (first, (first + *next) / 2);
        }
        let mut words = [0; 256];
        for (word, &length) in words.iter_mut().zip(&lengths[..=highest]) {
            *word = next_words[usize::from(length)];
            next_words[usize::from(length)] += 1;
        }
        Self { lengths, words, highest }
    }

    /// Writes the lengths, as weights. `None` for the few codes that the format cannot describe.
    #[inline(always)]
    pub(super) fn describe(&self, output: &mut Vec<u8>) -> Option<()> {
        let longest = self.lengths.into_iter().fold(0, u8::max);
        let weights = self.lengths.map(|length| if length == 0 { 0 } else { longest + 1 - length });
        // The last follows from the others.
        let weights = &weights[..self.highest];
        if weights.len() <= 128 {
            output.push(127 + weights.len() as u8);
            output.extend(weights.chunks(2).map(|it| it[0] << 4 | it.get(1).unwrap_or(&0)));
            return Some(());
        }
        let start = output.len();
        output.push(0);
        compress_weights(weights, output)?;
        output[start] = i8::try_from(output.len() - start - 1).ok()? as u8;
        Some(())
    }

    /// Writes `bytes` in four streams, after the sizes of the first three.
    #[inline(always)]
    pub(super) fn write(&self, bytes: &[u8], output: &mut Vec<u8>) {
        let sizes = output.len();
        output.extend([0; 6]);
        for (stream, bytes) in bytes.chunks(bytes.len().div_ceil(4)).enumerate() {
            let start = output.len();
            self.write_stream(bytes, output);
            if stream < 3 {
                let size = (output.len() - start) as u16;
                output[sizes + 2 * stream..][..2].copy_from_slice(&size.to_le_bytes());
            }
        }
    }

    #[inline(always)]
    fn write_stream(&self, bytes: &[u8], output: &mut Vec<u8>) {
        let join = |bytes: &[u8]| {
            bytes.iter().map(|&byte| usize::from(byte)).fold((0, 0), |(joined, bits), byte| {
                let length = u32::from(self.lengths[byte]);
                (joined << length | u64::from(self.words[byte]), bits + length)
            })
        };
        let (rest, fives) = bytes.as_rchunks::<5>();
        bits::append(
            output,
            bytes.len() * LENGTH_MAX + 1,
            #[inline(always)]
            |writer| {
                for five in fives.iter().rev() {
                    let (joined, bits) = join(five);
                    writer.add(joined, bits);
                    writer.flush();
                }
                let (joined, bits) = join(rest);
                writer.add(joined, bits);
                writer.mark_end();
            },
        );
    }
}

/// Each byte's length, and how many have each length. Rare bytes are counted as commoner until no
/// word is too long.
#[inline(always)]
fn lengths(counts: &[u32]) -> ([u8; 256], [u16; LENGTH_MAX + 1]) {
    let (mut ranked, mut used) = ([0; 256], 0);
    for (byte, &count) in (0..).zip(counts) {
        ranked[used] = count << 8 | byte;
        used += usize::from(count > 0);
    }
    let ranked = &mut ranked[..used];
    ranked.sort_unstable();
    let mut floor = (counts.iter().sum::<u32>() >> LENGTH_MAX) + 1;
    loop {
        let depths = depths(ranked.iter().map(|it| floor.max(it >> 8)));
        if depths[..used].iter().all(|&depth| usize::from(depth) <= LENGTH_MAX) {
            let (mut lengths, mut tally) = ([0; 256], [0; _]);
            for (entry, depth) in ranked.iter().zip(depths) {
                lengths[usize::from(*entry as u8)] = depth;
                tally[usize::from(depth)] += 1;
            }
            return (lengths, tally);
        }
        floor *= 2;
    }
}

/// Of each leaf in Huffman's tree. Their weights rise, and so do those of the nodes as they are
/// made, so the lightest is always at the front of one of two queues.
fn depths(leaves: impl ExactSizeIterator<Item = u32>) -> [u8; 512] {
    // A weight that is never the lightest ends each queue.
    let (count, mut weights, mut parents) = (leaves.len(), [u32::MAX; 512], [0_u16; 512]);
    weights.iter_mut().zip(leaves).for_each(|(weight, leaf)| *weight = leaf);
    let (mut leaf, mut node, root) = (0, count + 1, 2 * count - 1);
    for parent in count + 1..=root {
        let mut sum = 0;
        for _ in 0..2 {
            let is_leaf = weights[leaf] <= weights[node];
            let child = if is_leaf { leaf } else { node };
            (leaf, node) = (leaf + usize::from(is_leaf), node + usize::from(!is_leaf));
            (sum, parents[child]) = (sum + weights[child], parent as u16);
        }
        weights[parent] = sum;
    }
    let mut depths = [0; 512];
    (0..root).rev().for_each(|child| depths[child] = depths[usize::from(parents[child])] + 1);
    depths
}

/// Two states take turns.
#[inline(always)]
fn compress_weights(weights: &[u8], output: &mut Vec<u8>) -> Option<()> {
    let mut counts = [0; _];
    weights.iter().for_each(|&weight| counts[usize::from(weight)] += 1);
    let code = Some(fse::Code::new(&counts)).filter(|code| code.only_symbol().is_none())?;
    code.describe(output);
    let (earlier, last) = weights.split_last_chunk::<2>()?;
    let symbols: [_; LENGTH_MAX + 1] = std::array::from_fn(|weight| code.symbol(weight as u8));
    let [mut ahead, mut behind] = last.map(|weight| code.start(symbols[usize::from(weight)]));
    bits::append(
        output,
        weights.len() * fse::STATE_BITS as usize + 1,
        #[inline(always)]
        |writer| {
            for &weight in earlier.iter().rev() {
                code.write(symbols[usize::from(weight)], &mut behind, writer);
                writer.flush();
                (ahead, behind) = (behind, ahead);
            }
            code.finish(behind, writer);
            code.finish(ahead, writer);
            writer.mark_end();
        },
    );
    Some(())
}
