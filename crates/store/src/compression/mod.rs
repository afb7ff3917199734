//! Pages as Zstandard frames (RFC 8878).
//!
//! The library spends most of its time looking for repeats. In a column of worlds it is known
//! where they are: some rows are the same in every world, and the others are chance. So the first
//! are written as copies of the world before, and the rest in a Huffman code, with no search.
//! Pages of any other kind go to the library.

mod bits;
mod frame;
mod fse;
mod huffman;
mod pattern;
mod range;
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
        if rhythm.and_then(|rhythm| self.write_frame(page, rhythm)).is_none() {
            self.frame.clear();
            self.frame.reserve(zstd::zstd_safe::compress_bound(page.len()));
            self.library.compress_to_buffer(page, &mut self.frame)?;
        }
        Ok(&self.frame)
    }

    /// For a `page` of 32-bit integers, each one more than the one before.
    pub(crate) fn compress_range(&mut self, page: &[u8]) -> io::Result<&[u8]> {
        frame::start(page.len().try_into().map_err(io::Error::other)?, &mut self.frame);
        range::write_blocks(page.as_chunks().0, &mut self.frame);
        Ok(&self.frame)
    }

    /// `None` if the library would do better.
    fn write_frame(&mut self, page: &[u8], Rhythm { mut header, period }: Rhythm) -> Option<()> {
        frame::start(page.len().try_into().ok().filter(|&size| size > 0)?, &mut self.frame);
        let count = page.len().div_ceil(BLOCK_BYTES_MAX);
        let mut blocks = page.chunks(page.len().div_ceil(count));
        while let Some(bytes) = blocks.next() {
            let (start, is_last) = (self.frame.len(), blocks.len() == 0);
            if bytes.len() >= CODED_BYTES_MIN {
                (bytes.len() / period >= PERIODS_MIN).then_some(())?;
                self.frame.extend([0; frame::BLOCK_HEADING_BYTES]);
                dispatch!(self.level, _ => self.write_block(bytes, header, period))?;
                frame::end_compressed_block(start, is_last, &mut self.frame);
            }
            if !(1..bytes.len()).contains(&(self.frame.len() - start)) {
                self.frame.truncate(start);
                frame::raw_block(bytes, is_last, &mut self.frame);
            }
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
fn write_literals(bytes: &[u8], output: &mut Vec<u8>) -> Option<()> {
    if bytes.len() >= CODED_BYTES_MIN {
        let too_many = bytes.len() - bytes.len() / 8;
        // That byte is most often zero, and zeros alone are far quicker to count.
        (count_zeros(bytes) < too_many).then_some(())?;
        let counts = huffman::count(bytes);
        ((*counts.iter().max()? as usize) < too_many).then_some(())?;
        let (start, code) = (output.len(), huffman::Code::new(&counts));
        output.extend([0; frame::CODED_HEADING_BYTES]);
        if code.describe(output).is_some() {
            code.write(bytes, output);
            if output.len() - start < bytes.len() {
                frame::end_coded_literals(start, bytes.len(), output);
                return Some(());
            }
        }
        output.truncate(start);
    }
    frame::raw_literals(bytes.iter().copied(), output);
    Some(())
}

#[inline(always)]
fn count_zeros(bytes: &[u8]) -> usize {
    // Sums of one byte fill the vectors.
    let (stretches, rest) = bytes.as_chunks::<128>();
    let mut zeros = rest.iter().filter(|&&byte| byte == 0).count();
    for stretch in stretches {
        zeros += usize::from(stretch.iter().map(|&byte| u8::from(byte == 0)).sum::<u8>());
    }
    zeros
}

#[cfg(test)]
mod tests;
