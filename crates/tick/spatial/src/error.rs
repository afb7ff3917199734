//! What can be refused.

use worldfan_fixed::Fixed;

/// A pool, an index or a buffer was asked to hold more than it can. None of them grows unasked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Full {
    /// There is too little room.
    #[error("room for {needed} is needed, but there is room for only {capacity}")]
    #[non_exhaustive]
    Capacity {
        /// How many fit.
        capacity: usize,
        /// The least capacity that would have served.
        needed: usize,
    },
    /// A pool has stamped all of its ids since it was last reset.
    #[error("all {} entity ids have been used", u32::MAX)]
    Ids,
}

impl Full {
    #[inline]
    pub(crate) fn check(needed: usize, capacity: usize) -> Result<(), Self> {
        if needed <= capacity { Ok(()) } else { Err(Self::Capacity { capacity, needed }) }
    }
}

/// An index or a field cannot have the shape that was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// The cell size is not positive, or too large.
    #[error("a cell's size must be above 0 and at most 16384, not {0}")]
    CellSize(Fixed),
    /// A side of the window is zero, or too long.
    #[error("a window's sides must be from 1 to 4096 cells, not {0} by {1}")]
    Window(u32, u32),
    /// The index would be too large.
    #[error("an index holds at most 16777216 points, not {0}")]
    Capacity(usize),
}

impl ShapeError {
    pub(crate) fn check_cell_size(size: Fixed) -> Result<(), Self> {
        let is_valid = size > Fixed::ZERO && size <= Fixed::from_int(16_384);
        if is_valid { Ok(()) } else { Err(Self::CellSize(size)) }
    }
}
