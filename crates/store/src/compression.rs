//! Pages as Zstandard frames.

use std::io;

use bytes::Bytes;
use zstd::zstd_safe::{CParameter, compress_bound};

/// Negative levels have no Huffman code, and make files half as large again.
const LEVEL: i32 = 1;

/// A shorter repeat among random values is chance, and costs more than coding its bytes.
const MATCH_BYTES_MIN: u32 = 7;

/// What it compressed before never changes what it writes.
pub(crate) struct Compressor {
    library: zstd::bulk::Compressor<'static>,
    frame: Vec<u8>,
}

impl Compressor {
    pub(crate) fn new() -> io::Result<Self> {
        let mut library = zstd::bulk::Compressor::new(LEVEL)?;
        library.set_parameter(CParameter::MinMatch(MATCH_BYTES_MIN))?;
        Ok(Self { library, frame: Vec::new() })
    }

    pub(crate) fn compress(&mut self, page: &[u8]) -> io::Result<Bytes> {
        self.frame.clear();
        self.frame.reserve(compress_bound(page.len()));
        self.library.compress_to_buffer(page, &mut self.frame)?;
        Ok(Bytes::copy_from_slice(&self.frame))
    }
}
