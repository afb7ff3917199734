//! A fingerprint of many worlds' outcomes that combines in any order.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign};
use std::str::FromStr;

use twox_hash::XxHash3_128;
use twox_hash::xxhash3_128::{RawHasher, SecretBuffer};

use crate::{ColumnKind, Layout, WorldId};

/// A wrapping sum of 128-bit hashes, one for each (matchup, world, values).
///
/// Addition commutes, so workers and shards combine in any order. It detects accidents; it is no
/// defence against forgery. It prints as 32 hexadecimal digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Digest(u128);

/// The text was not a digest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a digest is 32 hexadecimal digits")]
#[non_exhaustive]
pub struct ParseDigestError;

/// Gives each world of one matchup its [`Digest`].
#[derive(Clone, Copy, Debug)]
pub struct OutcomeHasher {
    heading: u128,
}

impl Digest {
    /// The XXH3-128 hash of `bytes`.
    pub fn of_bytes(bytes: &[u8]) -> Self {
        Self(XxHash3_128::oneshot(bytes))
    }

    /// The digest as a number.
    pub const fn get(self) -> u128 {
        self.0
    }
}

impl OutcomeHasher {
    /// Hashes the matchup's name and the layout's names, kinds and labels, so that a digest also
    /// says whose values they are. Histogram ranges and ceilings are left out: they change no value.
    pub fn new(matchup: &str, layout: &Layout) -> Self {
        let mut heading = Heading::default();
        heading.text(matchup);
        heading.text(layout.matchup_column());
        for table in layout.tables() {
            heading.text(table.name());
            if table.is_varying() {
                // No fixed table has no rows.
                heading.count(0);
            } else {
                heading.count(table.rows());
            }
            heading.count(table.labels().len());
            heading.count(table.columns().len());
            for label in table.labels() {
                heading.text(label.name());
                label.texts().iter().for_each(|text| heading.text(text));
            }
            for column in table.columns() {
                heading.text(column.name());
                match column.kind() {
                    ColumnKind::Integer => heading.text("integer"),
                    ColumnKind::Integer64 => heading.text("integer64"),
                    ColumnKind::Float => heading.text("float"),
                    ColumnKind::Boolean => heading.text("boolean"),
                    ColumnKind::Decimal(places) => heading.text(&format!("decimal {places}")),
                    ColumnKind::Text => heading.text(&format!("text {}", column.texts().len())),
                }
                column.texts().iter().for_each(|text| heading.text(text));
            }
        }
        Self { heading: XxHash3_128::oneshot(&heading.0) }
    }

    /// The digest of one world, whose values are [trimmed](Layout::trim). It allocates nothing.
    #[inline]
    pub fn digest(&self, world: WorldId, values: &[i32]) -> Digest {
        let values = if cfg!(target_endian = "little") {
            XxHash3_128::oneshot(bytemuck::cast_slice(values))
        } else {
            hash_value_by_value(values)
        };
        let mut bytes = [0; 40];
        bytes[..16].copy_from_slice(&self.heading.to_le_bytes());
        bytes[16..24].copy_from_slice(&world.get().to_le_bytes());
        bytes[24..].copy_from_slice(&values.to_le_bytes());
        Digest::of_bytes(&bytes)
    }
}

fn hash_value_by_value(values: &[i32]) -> u128 {
    let mut hasher = RawHasher::new(SecretBuffer::default());
    values.iter().for_each(|value| hasher.write(&value.to_le_bytes()));
    hasher.finish_128()
}

/// Counts are 64 bits wide and texts carry their length, so the bytes are the same on any word
/// size and no two headings run together.
#[derive(Default)]
struct Heading(Vec<u8>);

impl Heading {
    fn count(&mut self, count: usize) {
        self.0.extend((count as u64).to_le_bytes());
    }

    fn text(&mut self, text: &str) {
        self.count(text.len());
        self.0.extend(text.as_bytes());
    }
}

impl Add for Digest {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl AddAssign for Digest {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sum for Digest {
    fn sum<I: Iterator<Item = Self>>(digests: I) -> Self {
        digests.fold(Self::default(), Add::add)
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:032x}", self.0)
    }
}

impl FromStr for Digest {
    type Err = ParseDigestError;

    fn from_str(text: &str) -> Result<Self, ParseDigestError> {
        if text.len() != 32 || !text.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            return Err(ParseDigestError);
        }
        u128::from_str_radix(text, 16).map(Self).map_err(|_| ParseDigestError)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_big_endian_path_agrees_with_the_little_endian_one() {
        for length in [0, 1, 4, 33, 61, 300, 1000] {
            let values: Vec<i32> = (0..length).map(|value| value * 7919 - 5000).collect();
            let bytes: Vec<u8> = values.iter().flat_map(|value| value.to_le_bytes()).collect();
            assert_eq!(hash_value_by_value(&values), XxHash3_128::oneshot(&bytes));
        }
    }
}
