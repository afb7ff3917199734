//! Integers and their like as state.

use std::marker::PhantomData;
use std::num::Wrapping;

use super::name::visit_part;
use crate::{Name, State, StateVisitor};

/// Implements `State` for `Copy` types, each shown as one value or as named parts.
macro_rules! copied_state {
    ($($type:ty),+ => |$value:ident| { $($name:literal: $part:expr),+ }) => {
        copied_state!(@each $($type),+ => $value, N, visitor, {
            $(visit_part!(visitor, N, $name, $part);)+
        });
    };
    ($($type:ty),+ => |$value:ident| $number:expr) => {
        copied_state!(@each $($type),+ => $value, N, visitor, { visitor.field(N::TEXT, $number) });
    };
    (@each $($type:ty),+ => $value:ident, $name:ident, $visitor:ident, $visit:block) => {$(
        impl State for $type {
            #[inline]
            fn copy_from(&mut self, source: &Self) {
                *self = *source;
            }

            #[inline]
            fn visit_fields<$name: Name, V: StateVisitor>(&self, $visitor: &mut V) {
                let $value = *self;
                $visit
            }
        }
    )+};
}

pub(super) use copied_state;

copied_state!(bool, u8, u16, u32, i8, i16, i32 => |value| value.into());
copied_state!(i64 => |value| value);
copied_state!(u64 => |value| value.cast_signed());
copied_state!(char => |value| u32::from(value).into());
copied_state!(i128, u128 => |value| { "high": (value >> 64) as i64, "low": value as i64 });
copied_state!(
    Wrapping<u8>, Wrapping<u16>, Wrapping<u32>, Wrapping<u64>, Wrapping<u128>,
    Wrapping<i8>, Wrapping<i16>, Wrapping<i32>, Wrapping<i64>, Wrapping<i128>
    => |value| { "": value.0 }
);

impl<T: ?Sized> State for PhantomData<T> {
    fn copy_from(&mut self, _: &Self) {}

    fn visit_fields<N: Name, V: StateVisitor>(&self, _: &mut V) {}
}
