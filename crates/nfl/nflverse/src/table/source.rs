//! From a path to bytes, and from those to clean text: standard input, gzip, encodings and line endings.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use flate2::read::MultiGzDecoder;

use super::record::BYTES_MAX;
use crate::Error;

/// The bytes of a file or of standard input, unpacked if they are gzipped.
pub(super) fn load(path: &Path) -> Result<Vec<u8>, Error> {
    let too_large = || Error::file(path, format!("holds more than {} MiB", BYTES_MAX >> 20));
    let read = if path == Path::new("-") {
        read_limited(io::stdin().lock(), 0)
    } else {
        File::open(path).and_then(|file| {
            let size = file.metadata()?.len();
            if size > BYTES_MAX { Ok(None) } else { read_limited(file, size) }
        })
    };
    let mut bytes = read.map_err(|cause| Error::io(path, cause))?.ok_or_else(too_large)?;
    if bytes.starts_with(&[0x1f, 0x8b]) {
        bytes = read_limited(MultiGzDecoder::new(bytes.as_slice()), 0)
            .map_err(|cause| Error::file(path, format!("damaged or cut-off gzip file: {cause}")))?
            .ok_or_else(too_large)?;
    }
    Ok(bytes)
}

/// Everything, or `None` if that is over the limit.
fn read_limited(reader: impl Read, expected_bytes: u64) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::with_capacity(expected_bytes as usize);
    reader.take(BYTES_MAX + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() as u64 <= BYTES_MAX).then_some(bytes))
}

/// Text with no byte-order mark, and `\n` as its only line ending.
pub(super) fn decode(bytes: Vec<u8>) -> Result<String, &'static str> {
    let mut text = match bytes.as_slice() {
        [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            return Err("an .xls workbook, or one with a password; save it as plain .xlsx or CSV");
        }
        [0xff, 0xfe, ..] | [1..=0x7f, 0, _, 0, ..] => decode_utf16(&bytes, UTF_16LE)?,
        [0xfe, 0xff, ..] | [0, 1..=0x7f, 0, _, ..] => decode_utf16(&bytes, UTF_16BE)?,
        _ => String::from_utf8(bytes).unwrap_or_else(|error| decode_mixed(error.as_bytes())),
    };
    if text.contains('\0') {
        return Err("not CSV, gzipped CSV, Parquet or .xlsx");
    }
    if text.contains('\r') {
        end_lines_alike(&mut text);
    }
    // DOS tools end a file with Ctrl-Z.
    text.truncate(text.trim_end_matches('\x1a').len());
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    if text.trim().is_empty() { Err("the file is empty") } else { Ok(text) }
}

/// Ends every line in `\n`, in place, since the text may be large.
/// Python's csv module ends lines in `\r\r\n` on Windows.
fn end_lines_alike(text: &mut String) {
    let mut bytes = std::mem::take(text).into_bytes();
    let mut length = 0;
    for index in 0..bytes.len() {
        bytes[length] = match bytes[index..] {
            [b'\r', b'\n', ..] | [b'\r', b'\r', b'\n', ..] => continue,
            [b'\r', ..] => b'\n',
            _ => bytes[index],
        };
        length += 1;
    }
    bytes.truncate(length);
    *text = String::from_utf8(bytes).expect("only ASCII bytes have changed");
}

fn decode_utf16(bytes: &[u8], order: &'static Encoding) -> Result<String, &'static str> {
    let text = order.decode_without_bom_handling_and_without_replacement(bytes);
    text.map(String::from).ok_or("damaged or cut-off UTF-16 text")
}

/// Takes whatever is not UTF-8 as Windows-1252, so a file pasted together from both reads right.
fn decode_mixed(bytes: &[u8]) -> String {
    let other = |bytes| WINDOWS_1252.decode_without_bom_handling(bytes).0;
    bytes.utf8_chunks().flat_map(|chunk| [chunk.valid().into(), other(chunk.invalid())]).collect()
}
