//! The one authority on which entity comes first: every order ends in the id.

use core::fmt;

use worldfan_fixed::Vec2;

/// An entity's name, stamped at spawn and never used again. An older entity has a lower id.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct EntityId(u32);

impl EntityId {
    /// The id with this number, for entities that are kept outside [`Entities`](crate::Entities).
    #[inline]
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// The number: what to store or digest.
    #[inline]
    pub const fn to_bits(self) -> u32 {
        self.0
    }
}

impl fmt::Display for EntityId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// The sort key that puts the nearest to `center` first, and of those equally far the lowest id.
///
/// Keys of different entities are never equal, so an unstable sort gives one result.
#[inline]
pub fn nearest_first(center: Vec2, position: Vec2, id: EntityId) -> impl Ord + Copy {
    // A squared distance has at most 65 bits.
    (center.distance_squared(position).to_bits() << u32::BITS) | i128::from(id.0)
}
