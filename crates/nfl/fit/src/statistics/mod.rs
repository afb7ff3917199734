//! The estimators that the tables are fitted with.
//!
//! They are written here, on `libm` and in a fixed order of operations, so that the same files
//! give the same league on any machine.

mod hazards;
mod least_squares;
mod mean;
mod regression;

pub(crate) use hazards::{Distributions, Sample};
pub(crate) use least_squares::{LeastSquares, Term};
pub use mean::{Mean, implied_chance};
pub(crate) use mean::{decay, probability, ratio, tilt_deviation, to_chance};
pub use regression::{Link, Regression, Terms};
