//! Fixed-point numbers and 2-D vectors that give the same bits everywhere.
//!
//! | Type | Stored as | Range | One *step* | Literal |
//! |---|---|---|---|---|
//! | [`Fixed`] | `i32`, 16 fraction bits | ±32,768 | 1/65,536 | [`fixed!`] |
//! | [`Fixed64`] | `i64`, 32 fraction bits | ±2,147,483,648 | 2⁻³², about 2.3e-10 | [`fixed64!`] |
//!
//! Each range ends one step short of its upper limit. The two types have the same methods and
//! rules, but trigonometry, vectors and exact products are for `Fixed` alone. [`Vec2`] is two
//! `Fixed`, 8 bytes. [`Wide`] holds their products exactly, so that distances can be compared with
//! no rounding and no square root.
//!
//! ```
//! use worldfan_fixed::{Fixed, Fixed64, Vec2, fixed, fixed64};
//!
//! const SPEED: Fixed = fixed!(2.5);
//! let (enemy, player) = (Vec2::from_ints(-3000, 0), Vec2::from_ints(0, 4000));
//! assert_eq!(enemy.distance(player), fixed!(5000));
//! assert!(enemy.distance_squared(player) > fixed!(4999.99).squared());
//!
//! let velocity = enemy.direction_to(player) * SPEED;
//! assert_eq!(format!("{velocity:.3}"), "(1.500, 2.000)");
//! assert_eq!(Fixed::MAX + SPEED, Fixed::MAX);
//!
//! // Thirty years of 5% interest, compounded continuously, and the years that it takes to double.
//! let rate = fixed64!(0.05);
//! assert_eq!(format!("{:.2}", (rate * 30).exp() * 100_000), "448168.91");
//! let years = Fixed64::from(2).ln() / rate;
//! assert_eq!(format!("{:.3}", years.to_fixed()), "13.863");
//! ```
//!
//! # Rounding and overflow
//!
//! Nothing here panics or allocates, and debug and release builds agree.
//!
//! | Operation | Rounding | Out of range |
//! |---|---|---|
//! | `+`, `-`, `abs` | exact | saturates |
//! | `*`, `/` | toward zero | saturates; `x / 0` is `MAX` or `MIN` by sign, and `0 / 0` is 0 |
//! | `sqrt`, `length`, `distance` | the exact floor | saturates; a negative number's root is 0 |
//! | `exp`, `ln` | [see below](#exp-and-ln) | saturates; `ln` of 0 or less is `MIN` |
//! | `from`, `to_fixed64` | exact | a `Wide` saturates |
//! | `to_fixed` | toward zero | saturates |
//! | `squared`, `dot`, `cross`, `distance_squared` | exact | cannot be |
//! | `normalize`, `direction_to` | length within 1 step of 1 | zero gives zero |
//! | `sin`, `cos`, `atan2` | within 0.52 step | `atan2(0, 0)` is 0 |
//! | parsing | nearest, ties away from zero | an error |
//! | printing | exact | cannot be |
//!
//! Rounding toward zero makes mirrored motion stay mirrored and lets friction reach rest. A sum
//! that saturates depends on the order of its terms. The `checked_` forms return `None` where the
//! plain ones would saturate, or the argument is outside the domain.
//!
//! # `exp` and `ln`
//!
//! | | `Fixed` | `Fixed64` |
//! |---|---|---|
//! | `exp` is | the nearest number | within 0.52 step |
//! | `exp` is 0 below | -11.78349 | -22.8738569585 |
//! | `exp` saturates above | 10.3972 | 21.4875625973 |
//! | `ln` is | the nearest number | within 0.5001 step |
//! | `ln` of one step is | -11.09035 | -22.1807097779 |
//!
//! Neither function ever decreases, and `exp(0)` and `ln(1)` are exact. The errors are absolute, so
//! a result near 0 has few significant digits: e⁻¹⁰ is 3 steps of a `Fixed`. They also take the
//! argument as exact. If it was rounded by half a step, `exp` is off by that share of its result,
//! which is 8 parts in a million for a `Fixed`.
//!
//! Every `Fixed` argument has been compared with 300-bit arithmetic. The bounds for `Fixed64`
//! follow from the method; the worst errors among 400,000 arguments were 0.509 and 0.500 step.
//!
//! # Speed
//!
//! `cargo bench -p worldfan-fixed` gives each function's time as a multiple of a peer's. These are
//! the medians of three runs on a busy AMD EPYC.
//!
//! | Function | `Fixed` | `Fixed64` | Peer |
//! |---|---|---|---|
//! | `exp` | 1.6 | 1.3 | glibc's, for `f64` |
//! | `ln` | 3.5 | 1.4 | glibc's, for `f64` |
//! | `sqrt` | | 0.8 | `u128::isqrt` |

#![no_std]
#![deny(clippy::float_arithmetic)]

mod conversion;
mod exponential;
mod number;
mod operators;
mod root;
mod text;
mod trigonometry;
mod vector;
mod wide;

pub use number::{Fixed, Fixed64};
pub use text::{ParseFixed64Error, ParseFixedError};
pub use vector::Vec2;
pub use wide::Wide;
