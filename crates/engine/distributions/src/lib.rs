//! Probability distributions that give the same bits on every processor.
//!
//! Each has a `new` that checks its parameters, and a `sample` that draws from a
//! [`Stream`](worldfan_core::Stream) and allocates nothing. Only the tables and
//! [`CorrelatedNormals`] allocate in `new`, so a model may build the others at every step.
//!
//! ```
//! use worldfan_core::Stream;
//! use worldfan_distributions::{LogNormal, Poisson};
//!
//! let (claims, size) = (Poisson::new(80.0)?, LogNormal::from_mean_sd(25_000.0, 60_000.0)?);
//! let mut stream = Stream::default();
//! let year: f64 = (0..claims.sample(&mut stream)).map(|_| size.sample(&mut stream)).sum();
//! assert!(year > 0.0);
//!
//! let refusal = Poisson::new(-1.0).unwrap_err();
//! assert_eq!(refusal.to_string(), "Poisson: mean is -1.0, but must be from 0 to 1e18");
//! # Ok::<(), worldfan_distributions::DistributionError>(())
//! ```
//!
//! Parameters are refused if a draw would overflow with a chance above 10⁻³⁰. A draw that is too
//! small for a float is 0.

mod alias;
mod bernoulli;
mod beta;
mod binomial;
mod correlated;
mod count;
mod empirical;
mod error;
mod exponential;
mod gamma;
mod log_normal;
mod mass;
mod negative_binomial;
mod normal;
mod pareto;
mod poisson;
mod tail;
mod triangular;
mod uniform;
mod unit;
mod ziggurat;

pub use alias::AliasTable;
pub use bernoulli::Bernoulli;
pub use beta::Beta;
pub use binomial::Binomial;
pub use correlated::CorrelatedNormals;
pub use empirical::Empirical;
pub use error::DistributionError;
pub use exponential::Exponential;
pub use gamma::Gamma;
pub use log_normal::LogNormal;
pub use negative_binomial::NegativeBinomial;
pub use normal::Normal;
pub use pareto::Pareto;
pub use poisson::Poisson;
pub use triangular::Triangular;
pub use uniform::Uniform;
