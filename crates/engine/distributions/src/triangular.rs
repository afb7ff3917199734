//! The triangular distribution.

use worldfan_core::Stream;

use crate::error::{Check, DistributionError};
use crate::unit::unit;

const CHECK: Check = Check("Triangular");

/// A density that rises in a line from a least value to a mode, and falls to a greatest value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Triangular {
    /// `low`, then `high`.
    ends: [f64; 2],
    /// The way from each end to the other.
    spans: [f64; 2],
    /// The chances of being below and above the mode.
    chances: [f64; 2],
}

impl Triangular {
    /// From `low` to `high`, and most likely at `mode`. Any of them may be equal.
    #[inline]
    pub fn new(low: f64, mode: f64, high: f64) -> Result<Self, DistributionError> {
        CHECK.interval(low, high)?;
        CHECK.number("mode", mode, (low..=high).contains(&mode), "be from low to high")?;
        let width = high - low;
        let below = if width > 0.0 { (mode - low) / width } else { 0.0 };
        Ok(Self { ends: [low, high], spans: [width, -width], chances: [below, 1.0 - below] })
    }

    /// Draws a number, with exactly one draw from the stream.
    #[inline]
    pub fn sample(&self, stream: &mut Stream) -> f64 {
        let below = unit(stream);
        // An index, since a branch on the side would often be mispredicted.
        let side = usize::from(below >= self.chances[0]);
        let beyond = (side as f64 - below).abs();
        let value = self.ends[side] + self.spans[side] * (beyond * self.chances[side]).sqrt();
        // A width that was rounded up can carry a draw from `high` past `low`.
        if value > self.ends[0] { value } else { self.ends[0] }
    }
}
