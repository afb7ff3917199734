//! One world, in ordinary numbers.

use std::hint::select_unpredictable;

use worldfan_core::Stream;

use super::{Arithmetic, Code, Coded, Draws, Entry, Int, Lanes, Like, Mask, Operand};

/// A single lane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct One;

impl Lanes for One {
    const SHUFFLES_BYTES: bool = false;

    type Int = i32;
    type Mask = bool;
    type Of<E: Code> = E;
    type Stream = Stream;

    #[inline(always)]
    fn int(self, value: i32) -> i32 {
        value
    }

    #[inline(always)]
    fn mask(self, value: bool) -> bool {
        value
    }

    #[inline(always)]
    fn decode<E: Code>(code: i32) -> E {
        E::from_code(code)
    }
}

impl Arithmetic<i32> for i32 {}

impl Int<One> for i32 {
    #[inline(always)]
    fn lanes(self) -> One {
        One
    }

    #[inline(always)]
    fn first(self) -> i32 {
        self
    }

    #[inline(always)]
    fn is(self, other: impl Operand<One>) -> bool {
        self == other.spread(One)
    }

    #[inline(always)]
    fn is_below(self, other: impl Operand<One>) -> bool {
        self < other.spread(One)
    }

    #[inline(always)]
    fn is_at_most(self, other: impl Operand<One>) -> bool {
        self <= other.spread(One)
    }

    #[inline(always)]
    fn at_most(self, other: impl Operand<One>) -> i32 {
        self.min(other.spread(One))
    }

    #[inline(always)]
    fn at_least(self, other: impl Operand<One>) -> i32 {
        self.max(other.spread(One))
    }

    #[inline(always)]
    fn bits(self, from: u32, count: u32) -> i32 {
        ((self as u32 >> from) & (u32::MAX >> (32 - count))) as i32
    }

    #[inline(always)]
    fn plus_wrapping(self, other: impl Operand<One>) -> i32 {
        self.wrapping_add(other.spread(One))
    }

    #[inline(always)]
    fn times_wrapping(self, other: i32) -> i32 {
        self.wrapping_mul(other)
    }

    #[inline(always)]
    fn times_fraction(self, fraction: i32) -> i32 {
        ((u64::from(self as u32) * u64::from(fraction as u32)) >> 16) as i32
    }

    #[inline(always)]
    fn by_lane(self, other: impl Operand<One>, read: impl Fn(i32, i32) -> i32) -> i32 {
        read(self, other.spread(One))
    }

    #[inline(always)]
    fn look_up<T: Entry>(self, table: &[T]) -> i32 {
        // A world that is played alone holds no nonsense, so this finds a wrong index.
        table[self as u32 as usize].into()
    }

    #[inline(always)]
    fn look_up_byte(self, table: &[u8; 128]) -> i32 {
        table[self as usize % 128].into()
    }

    #[inline(always)]
    fn look_up_or<const SIZE: usize>(self, table: &[u8; SIZE], _: i32) -> i32 {
        table[self as usize % SIZE].into()
    }

    #[inline(always)]
    fn look_up_few(self, table: &[i32; 8]) -> i32 {
        table[self as usize % table.len()]
    }
}

impl Mask<One> for bool {
    #[inline(always)]
    fn lanes(self) -> One {
        One
    }

    #[inline(always)]
    fn any(self) -> bool {
        self
    }

    #[inline(always)]
    fn is_worth_playing(self) -> bool {
        self
    }

    #[inline(always)]
    fn select(self, yes: impl Operand<One>, no: impl Operand<One>) -> i32 {
        select_unpredictable(self, yes.spread(One), no.spread(One))
    }

    #[inline(always)]
    fn choose<E: Code>(self, yes: impl Like<One, E>, no: impl Like<One, E>) -> E {
        select_unpredictable(self, yes.each(One), no.each(One))
    }
}

impl<E: Code> Coded<One, E> for E {
    #[inline(always)]
    fn code(self) -> i32 {
        self.to_code()
    }
}

impl Draws<One> for Stream {
    #[inline(always)]
    fn peek(&self) -> [i32; 2] {
        let bits = self.clone().bits();
        [bits as i32, (bits >> 32) as i32]
    }

    #[inline(always)]
    fn advance(&mut self, who: bool) {
        if who {
            self.bits();
        }
    }
}

/// A place in a table.
impl Code for usize {
    #[inline(always)]
    fn to_code(self) -> i32 {
        self as i32
    }

    #[inline(always)]
    fn from_code(code: i32) -> Self {
        code as u32 as usize
    }
}

impl Code for u8 {
    #[inline(always)]
    fn to_code(self) -> i32 {
        self.into()
    }

    #[inline(always)]
    fn from_code(code: i32) -> Self {
        code as u8
    }
}
