//! A count of bytes and allocations.

use std::fmt;

/// What one thread asked of the allocator over some stretch of work.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Allocations {
    bytes: u64,
    count: u64,
}

impl Allocations {
    /// No allocation at all.
    pub const NONE: Self = Self { bytes: 0, count: 0 };

    /// The bytes asked for, freed since or not.
    pub const fn bytes(self) -> u64 {
        self.bytes
    }

    /// How many allocations and reallocations there were.
    pub const fn count(self) -> u64 {
        self.count
    }

    pub(crate) const fn new(bytes: u64, count: u64) -> Self {
        Self { bytes, count }
    }

    pub(crate) const fn plus(self, more: Self) -> Self {
        Self {
            bytes: self.bytes.wrapping_add(more.bytes),
            count: self.count.wrapping_add(more.count),
        }
    }

    pub(crate) const fn since(self, earlier: Self) -> Self {
        Self {
            bytes: self.bytes.wrapping_sub(earlier.bytes),
            count: self.count.wrapping_sub(earlier.count),
        }
    }
}

impl fmt::Display for Allocations {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = |number| if number == 1 { "" } else { "s" };
        let Self { bytes, count } = *self;
        write!(formatter, "{bytes} byte{} in {count} allocation{}", plural(bytes), plural(count))
    }
}
