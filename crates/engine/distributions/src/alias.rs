//! Weighted choice in constant time, by Walker's alias method as Vose builds it.

use std::hint::select_unpredictable;

use worldfan_core::Stream;

use crate::error::{Check, DistributionError};

const CHECK: Check = Check("AliasTable");

/// The mass of a full column.
const FULL: u128 = 1 << 64;

/// An index into a list of weights, in proportion to its weight.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AliasTable {
    columns: Box<[Column]>,
}

/// One of the equally likely columns. It gives its own index below `threshold`, or else `alias`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Column {
    threshold: u64,
    alias: usize,
}

impl AliasTable {
    /// With these weights, which need not sum to anything. An index of weight 0 is never drawn.
    pub fn new(weights: &[f64]) -> Result<Self, DistributionError> {
        for (index, &weight) in weights.iter().enumerate() {
            CHECK.not_negative("weights", weight).map_err(|error| error.at(index))?;
        }
        CHECK.list("weights", weights.iter().any(|&weight| weight > 0.0), "have one above 0")?;
        let mut masses = masses(weights);
        let mut columns: Box<[_]> =
            (0..masses.len()).map(|alias| Column { threshold: 0, alias }).collect();
        let (mut short, mut long): (Vec<_>, Vec<_>) =
            (0..masses.len()).partition(|&index| masses[index] < FULL);
        while let (Some(index), Some(&alias)) = (short.pop(), long.last()) {
            columns[index] = Column { threshold: masses[index] as u64, alias };
            masses[alias] -= FULL - masses[index];
            if masses[alias] < FULL {
                short.extend(long.pop());
            }
        }
        Ok(Self { columns })
    }

    /// Draws an index, with exactly one draw from the stream.
    #[inline]
    pub fn sample(&self, stream: &mut Stream) -> usize {
        let position = u128::from(stream.bits()) * self.columns.len() as u128;
        let index = (position >> 64) as usize;
        let Column { threshold, alias } = self.columns[index];
        select_unpredictable((position as u64) < threshold, index, alias)
    }
}

/// Whole masses that exactly fill the columns, so that no rounding is left to a weight of 0.
fn masses(weights: &[f64]) -> Vec<u128> {
    let heavier =
        |best: usize, index: usize| if weights[index] > weights[best] { index } else { best };
    let heaviest = (0..weights.len()).fold(0, heavier);
    let scaled = |unit: f64| weights.iter().map(move |w| (w / weights[heaviest] * unit) as u128);
    let (total, sum) = (FULL * weights.len() as u128, scaled(FULL as f64).sum::<u128>());
    let mut masses: Vec<_> = scaled(total as f64 / sum as f64 * FULL as f64).collect();
    masses[heaviest] = masses[heaviest] + total - masses.iter().sum::<u128>();
    masses
}
