//! A dictionary of consecutive integers. Most differ from the one before in their low byte alone.

use super::{frame, sequences};

/// Fewer integers are shorter as they are.
const COPIES_MIN: usize = 5;

/// Writes the blocks of `integers`, each of which is one more than the one before.
pub(super) fn write_blocks(integers: &[[u8; 4]], output: &mut Vec<u8>) {
    let mut rest = integers;
    while let Some(first) = rest.first() {
        let alike;
        (alike, rest) = rest.split_at(rest.len().min(256 - usize::from(first[0])));
        if alike.len() <= COPIES_MIN {
            frame::raw_block(alike.as_flattened(), rest.is_empty(), output);
            continue;
        }
        frame::raw_block(first, false, output);
        let start = output.len();
        output.extend([0; frame::BLOCK_HEADING_BYTES]);
        frame::raw_literals(alike[1..].iter().map(|integer| integer[0]), output);
        sequences::write_upper_bytes(alike.len() - 1, output);
        frame::end_compressed_block(start, rest.is_empty(), output);
    }
}
