//! Numbers and texts as bytes. Reading trusts nothing.

use crate::error::Limit;
use crate::{ReplayError, StateDigest};

/// Appends an unsigned LEB128 number.
pub(crate) fn put_number(bytes: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

pub(crate) fn put_count(bytes: &mut Vec<u8>, count: usize) {
    put_number(bytes, count as u64);
}

/// Appends a zigzag number, which is short when near zero on either side.
pub(crate) fn put_signed(bytes: &mut Vec<u8>, number: i64) {
    put_number(bytes, ((number << 1) ^ (number >> 63)).cast_unsigned());
}

pub(crate) fn put_text(bytes: &mut Vec<u8>, text: &str) {
    put_count(bytes, text.len());
    bytes.extend(text.as_bytes());
}

pub(crate) fn put_digests(bytes: &mut Vec<u8>, digests: &[StateDigest]) {
    bytes.extend(digests.iter().flat_map(|digest| digest.0.to_le_bytes()));
}

/// The bytes not yet read. No method reserves memory for bytes that are not there.
pub(crate) struct Reader<'a>(pub(crate) &'a [u8]);

const ENDS_EARLY: ReplayError = ReplayError::corrupt("a section runs past the end");
const OUT_OF_RANGE: ReplayError = ReplayError::corrupt("a number is out of range");

impl<'a> Reader<'a> {
    pub(crate) fn take(&mut self, count: usize) -> Result<&'a [u8], ReplayError> {
        self.0.split_off(..count).ok_or(ENDS_EARLY)
    }

    pub(crate) fn array<const N: usize>(&mut self) -> Result<[u8; N], ReplayError> {
        self.take(N)?.try_into().map_err(|_| ENDS_EARLY)
    }

    pub(crate) fn number(&mut self) -> Result<u64, ReplayError> {
        let mut number = 0;
        for shift in (0..64).step_by(7) {
            let [byte] = self.array()?;
            if shift == 63 && byte > 1 {
                break;
            }
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(number);
            }
        }
        Err(OUT_OF_RANGE)
    }

    /// A number that must fit a narrower type.
    pub(crate) fn narrow<T: TryFrom<u64>>(&mut self) -> Result<T, ReplayError> {
        self.number()?.try_into().map_err(|_| OUT_OF_RANGE)
    }

    pub(crate) fn signed(&mut self) -> Result<i64, ReplayError> {
        let number = self.number()?;
        Ok((number >> 1).cast_signed() ^ -(number & 1).cast_signed())
    }

    pub(crate) fn count(&mut self, limit: Limit) -> Result<usize, ReplayError> {
        limit.check(self.number()?)
    }

    pub(crate) fn flag(&mut self) -> Result<bool, ReplayError> {
        match self.array()? {
            [byte @ (0 | 1)] => Ok(byte == 1),
            _ => Err(OUT_OF_RANGE),
        }
    }

    pub(crate) fn text(&mut self, limit: Limit) -> Result<&'a str, ReplayError> {
        let length = self.count(limit)?;
        str::from_utf8(self.take(length)?).map_err(|_| ReplayError::corrupt("a text is not UTF-8"))
    }

    pub(crate) fn digest(&mut self) -> Result<StateDigest, ReplayError> {
        Ok(StateDigest(u64::from_le_bytes(self.array()?)))
    }

    pub(crate) fn digests(&mut self, count: usize) -> Result<Vec<StateDigest>, ReplayError> {
        (0..count).map(|_| self.digest()).collect()
    }
}
