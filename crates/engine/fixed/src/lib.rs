//! Fixed-point numbers and 2-D vectors that give the same bits everywhere.
//!
//! [`Fixed`] is an `i32` with 16 fraction bits: from -32,768 to just under 32,768, in *steps* of
//! 1/65,536. [`Vec2`] is two of them, 8 bytes. [`Wide`] holds their products exactly, so that
//! distances can be compared with no rounding and no square root.
//!
//! ```
//! use worldfan_fixed::{Fixed, Vec2, fixed};
//!
//! const SPEED: Fixed = fixed!(2.5);
//! let (enemy, player) = (Vec2::from_ints(-3000, 0), Vec2::from_ints(0, 4000));
//! assert_eq!(enemy.distance(player), fixed!(5000));
//! assert!(enemy.distance_squared(player) > fixed!(4999.99).squared());
//!
//! let velocity = enemy.direction_to(player) * SPEED;
//! assert_eq!(format!("{velocity:.3}"), "(1.500, 2.000)");
//! assert_eq!(Fixed::MAX + SPEED, Fixed::MAX);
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
//! | `squared`, `dot`, `cross`, `distance_squared` | exact | cannot be |
//! | `normalize`, `direction_to` | length within 1 step of 1 | zero gives zero |
//! | `sin`, `cos`, `atan2` | within 0.52 step | `atan2(0, 0)` is 0 |
//! | parsing | nearest, ties away from zero | an error |
//! | printing | exact | cannot be |
//!
//! Rounding toward zero makes mirrored motion stay mirrored and lets friction reach rest. A sum
//! that saturates depends on the order of its terms. The `checked_` forms return `None` where the
//! plain ones would saturate.

#![no_std]
#![deny(clippy::float_arithmetic)]

mod number;
mod operators;
mod root;
mod text;
mod trigonometry;
mod vector;
mod wide;

pub use number::Fixed;
pub use text::ParseFixedError;
pub use vector::Vec2;
pub use wide::Wide;
