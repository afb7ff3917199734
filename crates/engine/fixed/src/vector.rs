//! Points and directions in the plane.

use core::fmt;

use crate::root::floor_root;
use crate::{Fixed, Wide};

/// A point or a vector. Its operators work on each coordinate as those of [`Fixed`] do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Vec2 {
    /// The first coordinate.
    pub x: Fixed,
    /// The second coordinate.
    pub y: Fixed,
}

impl Vec2 {
    /// (0, 0).
    pub const ZERO: Self = Self::from_ints(0, 0);
    /// (1, 0).
    pub const X: Self = Self::from_ints(1, 0);
    /// (0, 1).
    pub const Y: Self = Self::from_ints(0, 1);

    /// The vector (`x`, `y`).
    #[inline]
    pub const fn new(x: Fixed, y: Fixed) -> Self {
        Self { x, y }
    }

    /// The vector of two whole numbers, saturating.
    #[inline]
    pub const fn from_ints(x: i32, y: i32) -> Self {
        Self::new(Fixed::from_int(x), Fixed::from_int(y))
    }

    /// The cosine and sine of an angle from [`X`](Self::X) toward [`Y`](Self::Y).
    #[inline]
    pub const fn from_angle(radians: Fixed) -> Self {
        Self::new(radians.cos(), radians.sin())
    }

    /// The angle from [`X`](Self::X) toward [`Y`](Self::Y), as [`Fixed::atan2`] gives it.
    #[inline]
    pub const fn angle(self) -> Fixed {
        self.y.atan2(self.x)
    }

    /// The sum; `None` if a coordinate is out of range.
    #[inline]
    pub fn checked_add(self, other: Self) -> Option<Self> {
        Some(Self::new(self.x.checked_add(other.x)?, self.y.checked_add(other.y)?))
    }

    /// The difference; `None` if a coordinate is out of range.
    #[inline]
    pub fn checked_sub(self, other: Self) -> Option<Self> {
        Some(Self::new(self.x.checked_sub(other.x)?, self.y.checked_sub(other.y)?))
    }

    /// The scaled vector; `None` if a coordinate is out of range.
    #[inline]
    pub fn checked_mul(self, factor: Fixed) -> Option<Self> {
        Some(Self::new(self.x.checked_mul(factor)?, self.y.checked_mul(factor)?))
    }

    /// The divided vector; `None` if a coordinate is out of range or `divisor` is zero.
    #[inline]
    pub fn checked_div(self, divisor: Fixed) -> Option<Self> {
        Some(Self::new(self.x.checked_div(divisor)?, self.y.checked_div(divisor)?))
    }

    /// The vector turned a quarter, the way that takes [`X`](Self::X) to [`Y`](Self::Y).
    #[inline]
    pub const fn perpendicular(self) -> Self {
        Self::new(self.y.saturating_neg(), self.x)
    }

    /// The exact dot product.
    #[inline]
    pub const fn dot(self, other: Self) -> Wide {
        Wide::from_bits(self.x.wide_mul(other.x).to_bits() + self.y.wide_mul(other.y).to_bits())
    }

    /// The exact cross product, which is positive for [`X`](Self::X) and [`Y`](Self::Y).
    #[inline]
    pub const fn cross(self, other: Self) -> Wide {
        Wide::from_bits(self.x.wide_mul(other.y).to_bits() - self.y.wide_mul(other.x).to_bits())
    }

    /// The exact square of the length.
    #[inline]
    pub const fn length_squared(self) -> Wide {
        self.dot(self)
    }

    /// The exact floor of the length, or [`Fixed::MAX`] if that is less.
    #[inline]
    pub const fn length(self) -> Fixed {
        self.length_squared().sqrt()
    }

    /// The exact square of the distance between any two points.
    #[inline]
    pub const fn distance_squared(self, other: Self) -> Wide {
        let (x, y) = self.gaps(other);
        Wide::from_bits((x * x) as i128 + (y * y) as i128)
    }

    /// The exact floor of the distance, or [`Fixed::MAX`] if that is less.
    ///
    /// Nothing overflows on the way. Points can be up to 92,682 apart; for the exact floor of
    /// such a distance use [`Wide::sqrt_steps`], and to detect it [`Wide::checked_sqrt`].
    ///
    /// ```
    /// # use worldfan_fixed::{Fixed, Vec2};
    /// let (from, to) = (Vec2::from_ints(-15_000, -20_000), Vec2::from_ints(15_000, 20_000));
    /// assert_eq!(from.distance(to), Fixed::MAX);
    /// assert_eq!(from.distance_squared(to).sqrt_steps(), 50_000 << Fixed::FRACTION_BITS);
    /// ```
    #[inline]
    pub const fn distance(self, other: Self) -> Fixed {
        self.distance_squared(other).sqrt()
    }

    /// The unit vector of this direction; zero for zero.
    ///
    /// However short or long the vector, each coordinate is within 0.501 step of the true one, so
    /// the length is within one step of 1. Opposite vectors give exactly opposite results.
    #[inline]
    pub const fn normalize(self) -> Self {
        Self::ZERO.direction_to(self)
    }

    /// The [`normalize`](Self::normalize)d vector; `None` for zero.
    #[inline]
    pub const fn checked_normalize(self) -> Option<Self> {
        if self.x.to_bits() | self.y.to_bits() == 0 { None } else { Some(self.normalize()) }
    }

    /// The unit vector toward `target`, as exact as [`normalize`](Self::normalize) even where
    /// `target - self` would saturate; zero if they are the same point.
    #[inline]
    pub const fn direction_to(self, target: Self) -> Self {
        let (x, y) = self.gaps(target);
        if x | y == 0 {
            return Self::ZERO;
        }
        // With the longer side at 31 bits, a tiny vector's length is as precise as a long one's.
        let shift = ((x | y) as u32).leading_zeros();
        let (x, y) = ((x << shift) >> 1, (y << shift) >> 1);
        let inverse_length = (1 << 62) / floor_root(x * x + y * y) as u64;
        Self::new(
            unit_coordinate(x * inverse_length, target.x.to_bits() < self.x.to_bits()),
            unit_coordinate(y * inverse_length, target.y.to_bits() < self.y.to_bits()),
        )
    }

    /// How far apart the points are along each axis, in steps: at most 32 bits.
    #[inline]
    const fn gaps(self, other: Self) -> (u64, u64) {
        let x = self.x.to_bits() as i64 - other.x.to_bits() as i64;
        let y = self.y.to_bits() as i64 - other.y.to_bits() as i64;
        (x.unsigned_abs(), y.unsigned_abs())
    }
}

/// Rounds a magnitude with 62 fraction bits to the nearest step, and signs it.
#[inline]
const fn unit_coordinate(magnitude: u64, is_negative: bool) -> Fixed {
    let steps = ((magnitude + (1 << 45)) >> 46) as i32;
    Fixed::from_bits(if is_negative { -steps } else { steps })
}

/// Prints `(x, y)`, applying any width and precision to each coordinate.
impl fmt::Display for Vec2 {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("(")?;
        self.x.fmt(formatter)?;
        formatter.write_str(", ")?;
        self.y.fmt(formatter)?;
        formatter.write_str(")")
    }
}
