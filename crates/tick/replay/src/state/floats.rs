//! Floats as state. They are only copied, and read as bits.

use super::scalars::copied_state;
use crate::{Name, State, StateVisitor};

/// No number has these bits. The sign and payload of a NaN differ between processors.
const NAN: i64 = -1;

copied_state!(f32 => |value| if value.is_nan() { NAN } else { value.to_bits().into() });
copied_state!(f64 => |value| if value.is_nan() { NAN } else { value.to_bits().cast_signed() });
