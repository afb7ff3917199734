//! What a query can ask for. Edges count as inside.

use worldfan_fixed::{Fixed, Vec2};

pub(crate) trait Shape: Copy {
    /// A box that holds the shape.
    fn bounds(self) -> Area;

    /// An exact test.
    fn contains(self, point: Vec2) -> bool;
}

/// A box. It is empty if a coordinate of `min` is above that of `max`.
#[derive(Clone, Copy)]
pub(crate) struct Area {
    pub(crate) min: Vec2,
    pub(crate) max: Vec2,
}

impl Shape for Area {
    #[inline(always)]
    fn bounds(self) -> Area {
        self
    }

    #[inline(always)]
    fn contains(self, Vec2 { x, y }: Vec2) -> bool {
        (self.min.x <= x) & (x <= self.max.x) & (self.min.y <= y) & (y <= self.max.y)
    }
}

/// A disc. It is empty if its radius is negative.
#[derive(Clone, Copy)]
pub(crate) struct Circle {
    center: Vec2,
    radius: Fixed,
    /// The least squared distance that is outside.
    beyond: u64,
}

impl Circle {
    #[inline(always)]
    pub(crate) fn new(center: Vec2, radius: Fixed) -> Self {
        let beyond = if radius < Fixed::ZERO { 0 } else { gap_squared(radius, Fixed::ZERO) + 1 };
        Self { center, radius, beyond }
    }
}

impl Shape for Circle {
    #[inline(always)]
    fn bounds(self) -> Area {
        let reach = Vec2::new(self.radius, self.radius);
        Area { min: self.center - reach, max: self.center + reach }
    }

    #[inline(always)]
    fn contains(self, Vec2 { x, y }: Vec2) -> bool {
        gap_squared(x, self.center.x).saturating_add(gap_squared(y, self.center.y)) < self.beyond
    }
}

/// A gap has 32 bits, so its square fits once it is read as unsigned.
#[inline(always)]
fn gap_squared(from: Fixed, to: Fixed) -> u64 {
    let gap = i64::from(from.to_bits()) - i64::from(to.to_bits());
    gap.wrapping_mul(gap) as u64
}
