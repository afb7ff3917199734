//! The headings of a frame and of its parts (RFC 8878, section 3.1.1).

const MAGIC: u32 = 0xFD2F_B528;

/// Kinds of block, and of literals.
const RAW: u64 = 0;
const COMPRESSED: u64 = 2;

/// Literals' sizes take their longest form, which fits any block.
const LONG_SIZES: u64 = 3 << 2;

pub(super) const BLOCK_HEADING_BYTES: usize = 3;
pub(super) const CODED_HEADING_BYTES: usize = 5;

/// Starts a frame of one segment.
pub(super) fn start(content_bytes: u32, frame: &mut Vec<u8>) {
    frame.clear();
    frame.extend(MAGIC.to_le_bytes());
    frame.push(0b1010_0000);
    frame.extend(content_bytes.to_le_bytes());
}

pub(super) fn raw_block(bytes: &[u8], is_last: bool, frame: &mut Vec<u8>) {
    frame.extend(block_heading(RAW, bytes.len(), is_last));
    frame.extend_from_slice(bytes);
}

/// Fills in the heading that was left blank at `start`.
pub(super) fn end_compressed_block(start: usize, is_last: bool, frame: &mut [u8]) {
    let (heading, block) = frame[start..].split_at_mut(BLOCK_HEADING_BYTES);
    heading.copy_from_slice(&block_heading(COMPRESSED, block.len(), is_last));
}

pub(super) fn raw_literals(bytes: impl ExactSizeIterator<Item = u8>, frame: &mut Vec<u8>) {
    frame.extend(low_bytes::<3>(RAW | LONG_SIZES | (bytes.len() as u64) << 4));
    frame.extend(bytes);
}

/// Fills in the heading that was left blank at `start`, for `count` literals.
pub(super) fn end_coded_literals(start: usize, count: usize, frame: &mut [u8]) {
    let (heading, coded) = frame[start..].split_at_mut(CODED_HEADING_BYTES);
    let sizes = (count as u64) << 4 | (coded.len() as u64) << 22;
    heading.copy_from_slice(&low_bytes::<CODED_HEADING_BYTES>(COMPRESSED | LONG_SIZES | sizes));
}

fn block_heading(kind: u64, bytes: usize, is_last: bool) -> [u8; BLOCK_HEADING_BYTES] {
    low_bytes(u64::from(is_last) | kind << 1 | (bytes as u64) << 3)
}

fn low_bytes<const COUNT: usize>(number: u64) -> [u8; COUNT] {
    std::array::from_fn(|index| number.to_le_bytes()[index])
}
