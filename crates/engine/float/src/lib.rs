//! Floating-point functions that give the same bits on every processor.
//!
//! IEEE 754 fixes the results of `+`, `-`, `*`, `/` and `sqrt`, but `f64::exp` and its like call
//! the platform's library, whose last bit varies. These functions use only the fixed operations and
//! integers. Each states the largest error that was measured, in units in the last place (ulps).
//! Every NaN that they return has the bits `0x7ff8_0000_0000_0000`.
//!
//! ```
//! use worldfan_float::{exp, ln, normal_quantile, powf};
//!
//! const DISCOUNT: f64 = powf(1.03, -10.0);
//! assert_eq!(DISCOUNT, 0.7440939148967249);
//! assert_eq!(exp(1.0), std::f64::consts::E);
//! assert_eq!(ln(2.0), std::f64::consts::LN_2);
//! assert_eq!(normal_quantile(0.995), 2.5758293035489004);
//! ```

#![no_std]

mod arctangent;
mod exponential;
mod gamma;
mod logarithm;
mod normal;
mod polynomial;
mod power;
mod tables;
mod trigonometry;
mod wide;

pub use arctangent::{acos, asin, atan, atan2};
pub use exponential::{exp, exp_m1};
pub use gamma::ln_gamma;
pub use logarithm::{ln, ln_1p, log2, log10};
pub use normal::{normal_cdf, normal_quantile};
pub use power::{cbrt, powf, powi};
pub use trigonometry::{cos, sin};
