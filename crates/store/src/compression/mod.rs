//! Pages as Zstandard frames (RFC 8878).
//!
//! The library spends most of its time looking for repeats. In a column of worlds it is known
//! where they are: some rows are the same in every world, and the others are chance. So the first
//! are written as copies of the world before, and the rest in a Huffman code, with no search.
//! Pages of any other kind go to the library.

mod bits;
mod fse;
mod huffman;
mod pattern;
mod sequences;

use std::io;

use fearless_simd::{Level, dispatch};
use pattern::Pattern;
use sequences::Sequences;

const LIBRARY_LEVEL: i32 = 1;

/// A little below the format's limit, so that the count of a block's sequences fits two bytes.
const BLOCK_BYTES_MAX: usize = 120 << 10;

/// Fewer bytes do not repay the description of a code.
const CODED_BYTES_MIN: usize = 64;

/// A block gives its first period or two in full, so it should have many.
const PERIODS_MIN: usize = 64;

const MAGIC: u32 = 0xFD2F_B528;
const RAW: u64 = 0;
const COMPRESSED: u64 = 2;

/// How a page follows the worlds: after `header` bytes, each `period` holds the same rows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rhythm {
    pub(crate) header: usize,
    pub(crate) period: usize,
}

/// What it compressed before never changes what it writes.
pub(crate) struct Compressor {
    library: zstd::bulk::Compressor<'static>,
    pattern: Pattern,
    sequences: Sequences,
    frame: Vec<u8>,
    level: Level,
}

impl Compressor {
    pub(crate) fn new(level: Level) -> io::Result<Self> {
        let library = zstd::bulk::Compressor::new(LIBRARY_LEVEL)?;
        let (pattern, sequences, frame) = Default::default();
        Ok(Self { library, pattern, sequences, frame, level })
    }

    pub(crate) fn compress(&mut self, page: &[u8], rhythm: Option<Rhythm>) -> io::Result<&[u8]> {
        self.frame.clear();
        if rhythm.and_then(|rhythm| self.write_frame(page, rhythm)).is_none() {
            self.frame.clear();
            self.frame.reserve(zstd::zstd_safe::compress_bound(page.len()));
            self.library.compress_to_buffer(page, &mut self.frame)?;
        }
        Ok(&self.frame)
    }

    /// `None` if the library would do better.
    fn write_frame(&mut self, page: &[u8], Rhythm { mut header, period }: Rhythm) -> Option<()> {
        let size = u32::try_from(page.len()).ok().filter(|&size| size > 0)?;
        self.frame.extend(MAGIC.to_le_bytes());
        // One segment, whose size follows in four bytes.
        self.frame.push(0b1010_0000);
        self.frame.extend(size.to_le_bytes());
        let count = page.len().div_ceil(BLOCK_BYTES_MAX);
        let mut blocks = page.chunks(page.len().div_ceil(count));
        while let Some(bytes) = blocks.next() {
            let start = self.frame.len() + 3;
            self.frame.resize(start, 0);
            if bytes.len() >= CODED_BYTES_MIN {
                (bytes.len() / period >= PERIODS_MIN).then_some(())?;
                dispatch!(self.level, _ => self.write_block(bytes, header, period))?;
            }
            let mut kind = COMPRESSED;
            if !(1..bytes.len()).contains(&(self.frame.len() - start)) {
                self.frame.truncate(start);
                self.frame.extend_from_slice(bytes);
                kind = RAW;
            }
            let size = (self.frame.len() - start) as u64;
            let heading = u64::from(blocks.len() == 0) | kind << 1 | size << 3;
            self.frame[start - 3..start].copy_from_slice(&heading.to_le_bytes()[..3]);
            header = 0;
        }
        Some(())
    }

    #[inline(always)]
    fn write_block(&mut self, bytes: &[u8], header: usize, period: usize) -> Option<()> {
        self.pattern.find(bytes, header, period);
        write_literals(self.pattern.given(bytes), &mut self.frame)?;
        self.sequences.write(&self.pattern, &mut self.frame);
        Some(())
    }
}

/// `None` if nearly all the bytes are one, on which a Huffman code wastes a bit each.
#[inline(always)]
fn write_literals(bytes: &[u8], frame: &mut Vec<u8>) -> Option<()> {
    const LONG_SIZES: u64 = 3 << 2;
    let (start, count) = (frame.len(), bytes.len() as u64);
    if bytes.len() >= CODED_BYTES_MIN {
        let counts = huffman::count(bytes);
        (u64::from(*counts.iter().max()?) < count - count / 8).then_some(())?;
        let code = huffman::Code::new(&counts);
        frame.resize(start + 5, 0);
        if code.describe(frame).is_some() {
            code.write(bytes, frame);
            let size = (frame.len() - start - 5) as u64;
            if size < count {
                let heading = COMPRESSED | LONG_SIZES | count << 4 | size << 22;
                frame[start..start + 5].copy_from_slice(&heading.to_le_bytes()[..5]);
                return Some(());
            }
        }
        frame.truncate(start);
    }
    frame.extend_from_slice(&(RAW | LONG_SIZES | count << 4).to_le_bytes()[..3]);
    frame.extend_from_slice(bytes);
    Some(())
}

#[cfg(test)]
mod tests;
