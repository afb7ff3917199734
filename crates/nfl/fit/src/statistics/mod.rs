//! The estimators that the tables are fitted with.
//!
//! They are written here, on `libm` and in a fixed order of operations, so that the same files
//! give the same league on any machine.

mod hazards;
mod least_squares;
mod regression;

pub(crate) use hazards::{Distributions, Sample};
pub(crate) use least_squares::{LeastSquares, Term};
pub(crate) use regression::{Link, Regression, Terms};
use worldfan_league::tables::DRAW_RANGE;

/// A probability as the tables hold it.
pub(crate) fn bake_chance(probability: f64) -> u16 {
    (probability * f64::from(DRAW_RANGE)).round() as u16
}

/// A baked chance as a probability.
pub(crate) fn probability(chance: u16) -> f64 {
    f64::from(chance) / f64::from(DRAW_RANGE)
}

/// The weight of something `age` seasons old.
pub(crate) fn decay(age: f64, half_life: f64) -> f64 {
    libm::exp2(-age / half_life)
}

/// A weighted mean, or a rate.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mean {
    pub(crate) sum: f64,
    pub(crate) weight: f64,
}

impl Mean {
    pub(crate) fn add(&mut self, value: impl Into<f64>, weight: f64) {
        self.sum += value.into() * weight;
        self.weight += weight;
    }

    /// The mean, as if `prior` had also been seen with weight `strength`.
    pub(crate) fn shrunk(self, prior: f64, strength: f64) -> f64 {
        (self.sum + prior * strength) / (self.weight + strength)
    }

    /// The mean, or zero if nothing was seen.
    pub(crate) fn get(self) -> f64 {
        if self.weight > 0.0 { self.sum / self.weight } else { 0.0 }
    }

    pub(crate) fn chance(self) -> u16 {
        bake_chance(self.get())
    }
}

impl<T: Into<f64>> FromIterator<(T, f64)> for Mean {
    fn from_iter<I: IntoIterator<Item = (T, f64)>>(values: I) -> Self {
        let mut mean = Self::default();
        values.into_iter().for_each(|(value, weight)| mean.add(value, weight));
        mean
    }
}
