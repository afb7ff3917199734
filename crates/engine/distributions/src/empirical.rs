//! Distributions that are given by data.

use worldfan_core::Stream;

use crate::error::{Check, DistributionError};
use crate::unit::unit;

const CHECK: Check = Check("Empirical");

/// A distribution that is given by observations, or by a table of quantiles.
///
/// It never goes beyond its least and greatest value, so it knows no tail that the data lack.
#[derive(Clone, Debug, PartialEq)]
pub struct Empirical {
    /// In rising order.
    values: Box<[f64]>,
    /// The chance of at most each value, if the table is of quantiles. The floats are held as
    /// their bits, which have the same order and are searched without branches.
    probabilities: Option<Box<[u64]>>,
}

impl Empirical {
    /// Draws one of `observations`, each equally likely. Their order changes nothing.
    pub fn new(observations: &[f64]) -> Result<Self, DistributionError> {
        CHECK.list("observations", !observations.is_empty(), "not be empty")?;
        for (index, &value) in observations.iter().enumerate() {
            CHECK.finite("observations", value).map_err(|error| error.at(index))?;
        }
        let mut values: Box<[f64]> = observations.into();
        values.sort_unstable_by(f64::total_cmp);
        Ok(Self { values, probabilities: None })
    }

    /// Joins `(probability, value)` points by straight lines. The probabilities run from 0 to 1,
    /// and neither they nor the values may fall.
    ///
    /// Repeat a value to give it a chance of its own, and a probability to leave a gap.
    pub fn from_quantiles(points: &[(f64, f64)]) -> Result<Self, DistributionError> {
        let is_whole = matches!(points, [(0.0, _), .., (1.0, _)]);
        CHECK.list("points", is_whole, "start at probability 0 and end at 1")?;
        let mut last = points[0];
        for (index, &(probability, value)) in points.iter().enumerate() {
            let check = |number, holds, requirement| {
                CHECK.number("points", number, holds, requirement).map_err(|error| error.at(index))
            };
            check(probability, probability >= last.0, "be at least the probability before it")?;
            check(value, value.is_finite(), "be finite")?;
            check(value, value >= last.1, "be at least the value before it")?;
            check(value, (value - last.1).is_finite(), "be within 1.8e308 of the value before it")?;
            last = (probability, value);
        }
        let (probabilities, values): (Vec<_>, Vec<_>) =
            points.iter().map(|&(probability, value)| (probability.abs().to_bits(), value)).unzip();
        Ok(Self { values: values.into(), probabilities: Some(probabilities.into()) })
    }

    /// Draws a number, with exactly one draw from the stream.
    #[inline(always)]
    pub fn sample(&self, stream: &mut Stream) -> f64 {
        let Some(probabilities) = &self.probabilities else {
            let position = u128::from(stream.bits()) * self.values.len() as u128;
            return self.values[(position >> 64) as usize];
        };
        let probability = unit(stream);
        let end = probabilities.partition_point(|&point| point <= probability.to_bits());
        let [from, to] = [probabilities[end - 1], probabilities[end]].map(f64::from_bits);
        let (low, high) = (self.values[end - 1], self.values[end]);
        let value = low + (high - low) * ((probability - from) / (to - from));
        if value < high { value } else { high }
    }
}
