//! The operators of every type. Every one of them saturates.

use core::iter::Sum;
use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use crate::{Fixed, Fixed64, Vec2, Wide};

/// Defines an operator and its assigning form from one expression.
macro_rules! operator {
    (+ $($rest:tt)*) => { operator!(Add add AddAssign add_assign $($rest)*); };
    (- $($rest:tt)*) => { operator!(Sub sub SubAssign sub_assign $($rest)*); };
    (* $($rest:tt)*) => { operator!(Mul mul MulAssign mul_assign $($rest)*); };
    (/ $($rest:tt)*) => { operator!(Div div DivAssign div_assign $($rest)*); };
    (
        $plain:ident $plain_method:ident $assign:ident $assign_method:ident
        |$left:ident: $left_type:ty, $right:ident: $right_type:ty| $body:expr
    ) => {
        impl $plain<$right_type> for $left_type {
            type Output = Self;

            #[inline]
            fn $plain_method(self, $right: $right_type) -> Self {
                let $left = self;
                $body
            }
        }

        impl $assign<$right_type> for $left_type {
            #[inline]
            fn $assign_method(&mut self, $right: $right_type) {
                *self = $plain::$plain_method(*self, $right);
            }
        }
    };
}

macro_rules! number_operators {
    ($name:ident, $bits:ident, $double:ident) => {
        operator!(+ |a: $name, b: $name| a.saturating_add(b));
        operator!(-|a: $name, b: $name| a.saturating_sub(b));
        operator!(*|a: $name, b: $name| a.saturating_mul(b));
        operator!(/ |a: $name, b: $name| a.saturating_div(b));
        operator!(*|a: $name, b: $bits| $name::saturate(a.to_bits() as $double * b as $double));
        operator!(/ |a: $name, b: $bits| $name::quotient(a.to_bits().into(), b));
    };
}
number_operators!(Fixed, i32, i64);
number_operators!(Fixed64, i64, i128);

operator!(+ |a: Vec2, b: Vec2| Vec2::new(a.x + b.x, a.y + b.y));
operator!(-|a: Vec2, b: Vec2| Vec2::new(a.x - b.x, a.y - b.y));
operator!(*|a: Vec2, b: Fixed| Vec2::new(a.x * b, a.y * b));
operator!(/ |a: Vec2, b: Fixed| Vec2::new(a.x / b, a.y / b));
operator!(*|a: Vec2, b: i32| Vec2::new(a.x * b, a.y * b));
operator!(/ |a: Vec2, b: i32| Vec2::new(a.x / b, a.y / b));

operator!(+ |a: Wide, b: Wide| Wide::from_bits(a.to_bits().saturating_add(b.to_bits())));
operator!(-|a: Wide, b: Wide| Wide::from_bits(a.to_bits().saturating_sub(b.to_bits())));

macro_rules! negation_and_sum {
    ($($type:ty),*) => {$(
        impl Neg for $type {
            type Output = Self;

            #[inline]
            fn neg(self) -> Self {
                Self::ZERO - self
            }
        }

        impl Sum for $type {
            fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
                terms.fold(Self::ZERO, Add::add)
            }
        }
    )*};
}
negation_and_sum!(Fixed, Fixed64, Vec2, Wide);
