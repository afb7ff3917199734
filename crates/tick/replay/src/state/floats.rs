//! Floats as state. They are only copied, and read as bits.

use std::num::FpCategory;

use super::scalars::copied_state;
use crate::{Name, State, StateVisitor};

/// No number has these bits. The sign and payload of a NaN differ between processors.
const NAN: i64 = -1;

/// The zeros are one, since `min`, `max` and `clamp` give either by build and processor.
#[inline]
fn shown(category: FpCategory, bits: i64) -> i64 {
    match category {
        FpCategory::Nan => NAN,
        FpCategory::Zero => 0,
        _ => bits,
    }
}

copied_state!(f32 => |value| shown(value.classify(), value.to_bits().into()));
copied_state!(f64 => |value| shown(value.classify(), value.to_bits().cast_signed()));
