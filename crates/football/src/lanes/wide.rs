//! A world to each lane of a vector.
//!
//! Lanes are cheaper to read back from memory than to take out of a register. `black_box` makes the
//! compiler do so.

use std::hint::black_box;
use std::marker::PhantomData;
use std::ops::{
    Add, BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Mul, Neg, Not, Shl, Shr, Sub,
};

use fearless_simd::prelude::*;

use super::{
    Arithmetic, Code, Coded, Entry, Int, Lanes, Like, Mask, Operand, Rows, Vector, WideStream,
};

/// The most lanes that any [`Vector`] has.
pub(crate) const WIDTH_MAX: usize = 16;

/// Lanes in the vector instructions that `S` proves the processor to have.
#[derive(Clone, Copy)]
pub(crate) struct Wide<S>(pub(crate) S);

#[derive(Clone, Copy)]
pub(crate) struct Ints<S: Vector>(pub(crate) S::i32s);

#[derive(Clone, Copy)]
pub(crate) struct Masks<S: Vector>(pub(crate) S::mask32s);

#[derive(Clone, Copy)]
pub(crate) struct Codes<S: Vector, E>(Ints<S>, PhantomData<E>);

impl<S: Vector> Lanes for Wide<S> {
    const SHUFFLES_BYTES: bool = true;

    type Int = Ints<S>;
    type Mask = Masks<S>;
    type Of<E: Code> = Codes<S, E>;
    type Stream = WideStream<S>;

    #[inline(always)]
    fn int(self, value: i32) -> Ints<S> {
        Ints(S::i32s::splat(self.0, value))
    }

    #[inline(always)]
    fn mask(self, value: bool) -> Masks<S> {
        Masks(S::mask32s::splat(self.0, value))
    }

    #[inline(always)]
    fn decode<E: Code>(codes: Ints<S>) -> Codes<S, E> {
        Codes(codes, PhantomData)
    }
}

impl<S: Vector> Ints<S> {
    #[inline(always)]
    pub(crate) fn load(Wide(simd): Wide<S>, values: &[i32]) -> Self {
        Self(S::i32s::from_slice(simd, &values[..S::WIDTH]))
    }

    #[inline(always)]
    pub(crate) fn store(self, values: &mut [i32]) {
        self.0.store_slice(&mut values[..S::WIDTH]);
    }

    /// Stores the lanes of `who` side by side, and junk after them. Returns how many they are.
    #[inline(always)]
    pub(crate) fn store_some(self, who: Masks<S>, values: &mut [i32]) -> usize {
        Self(self.lanes().0.compress(self.0, who.0)).store(values);
        who.0.to_bitmask().count_ones() as usize
    }

    /// One part, of eight words, from each of the rows at `offsets`.
    #[inline(always)]
    pub(crate) fn load_rows(
        Wide(simd): Wide<S>,
        rows: &Rows,
        offsets: &[i32],
        part: usize,
    ) -> [Self; 8] {
        let [a, b, c, d, e, f, g, h] = simd.load_rows(rows, offsets, 8 * part);
        [Self(a), Self(b), Self(c), Self(d), Self(e), Self(f), Self(g), Self(h)]
    }

    #[inline(always)]
    pub(crate) fn store_rows(words: [Self; 8], rows: &mut Rows, offsets: &[i32], part: usize) {
        let [a, b, c, d, e, f, g, h] = words;
        a.lanes().0.store_rows([a.0, b.0, c.0, d.0, e.0, f.0, g.0, h.0], rows, offsets, 8 * part);
    }

    /// The wrapping sum of all lanes.
    #[inline(always)]
    pub(crate) fn sum(self) -> i32 {
        self.0.reduce_sum()
    }

    /// Writes each lane's value at its place in a table.
    #[inline(always)]
    pub(crate) fn scatter<const SIZE: usize>(self, values: Self, table: &mut [i32; SIZE]) {
        let mut both = [self.0, values.0];
        black_box(&mut both);
        let [places, values] = &both;
        // A loop would be compiled to a scatter instruction, which is slower still.
        macro_rules! write {
            ($($lane:literal)*) => {$(
                if $lane < S::WIDTH {
                    table[places[$lane] as u32 as usize % SIZE] = values[$lane];
                }
            )*};
        }
        write!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
    }

    /// With the lanes read as unsigned numbers.
    #[inline(always)]
    pub(super) fn is_below_unsigned(self, other: Self) -> Masks<S> {
        Masks(self.0.cast_unsigned().simd_lt(other.0.cast_unsigned()))
    }
}

impl<S: Vector> Int<Wide<S>> for Ints<S> {
    #[inline(always)]
    fn lanes(self) -> Wide<S> {
        Wide(self.0.token())
    }

    #[inline(always)]
    fn first(self) -> i32 {
        self.0[0]
    }

    #[inline(always)]
    fn is(self, other: impl Operand<Wide<S>>) -> Masks<S> {
        Masks(self.0.simd_eq(other.spread(self.lanes()).0))
    }

    #[inline(always)]
    fn is_below(self, other: impl Operand<Wide<S>>) -> Masks<S> {
        Masks(self.0.simd_lt(other.spread(self.lanes()).0))
    }

    #[inline(always)]
    fn is_at_most(self, other: impl Operand<Wide<S>>) -> Masks<S> {
        Masks(self.0.simd_le(other.spread(self.lanes()).0))
    }

    #[inline(always)]
    fn at_most(self, other: impl Operand<Wide<S>>) -> Self {
        Self(self.0.min(other.spread(self.lanes()).0))
    }

    #[inline(always)]
    fn at_least(self, other: impl Operand<Wide<S>>) -> Self {
        Self(self.0.max(other.spread(self.lanes()).0))
    }

    #[inline(always)]
    fn bits(self, from: u32, count: u32) -> Self {
        Self(((self.0.cast_unsigned() >> from) & (u32::MAX >> (32 - count))).cast_signed())
    }

    #[inline(always)]
    fn plus_wrapping(self, other: impl Operand<Wide<S>>) -> Self {
        self + other.spread(self.lanes())
    }

    #[inline(always)]
    fn times_wrapping(self, other: Self) -> Self {
        self * other
    }

    #[inline(always)]
    fn times_fraction(self, fraction: Self) -> Self {
        self.bits(16, 16) * fraction + (self.bits(0, 16) * fraction).bits(16, 16)
    }

    #[inline(always)]
    fn by_lane(self, other: impl Operand<Wide<S>>, read: impl Fn(i32, i32) -> i32) -> Self {
        let mut both = [self.0, other.spread(self.lanes()).0];
        black_box(&mut both);
        let [first, second] = &both;
        Self(S::i32s::from_fn(
            self.lanes().0,
            #[inline(always)]
            |lane| read(first[lane], second[lane]),
        ))
    }

    #[inline(always)]
    fn look_up<T: Entry>(self, table: &[T]) -> Self {
        let mut places = self.0;
        black_box(&mut places);
        let last = table.len().checked_sub(1).expect("no table is empty");
        Self(S::i32s::from_fn(
            self.lanes().0,
            #[inline(always)]
            |lane| table[(places[lane] as u32 as usize).min(last)].into(),
        ))
    }

    #[inline(always)]
    fn look_up_byte(self, table: &[u8; 128]) -> Self {
        Self(self.lanes().0.look_up_byte(self.0, table))
    }

    #[inline(always)]
    fn look_up_or<const SIZE: usize>(self, _: &[u8; SIZE], worked_out: Self) -> Self {
        worked_out
    }

    #[inline(always)]
    fn look_up_few(self, table: &[i32; 8]) -> Self {
        Self(self.lanes().0.look_up_few(self.0, table))
    }
}

impl<S: Vector> Mask<Wide<S>> for Masks<S> {
    #[inline(always)]
    fn lanes(self) -> Wide<S> {
        Wide(self.0.token())
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.0.any_true()
    }

    #[inline(always)]
    fn is_worth_playing(self) -> bool {
        true
    }

    #[inline(always)]
    fn select(self, yes: impl Operand<Wide<S>>, no: impl Operand<Wide<S>>) -> Ints<S> {
        Ints(self.0.select(yes.spread(self.lanes()).0, no.spread(self.lanes()).0))
    }
}

impl<S: Vector, E: Code> Coded<Wide<S>, E> for Codes<S, E> {
    #[inline(always)]
    fn code(self) -> Ints<S> {
        self.0
    }
}

impl<S: Vector> Operand<Wide<S>> for Ints<S> {
    #[inline(always)]
    fn spread(self, _: Wide<S>) -> Self {
        self
    }
}

impl<S: Vector, E: Code> Like<Wide<S>, E> for Codes<S, E> {
    #[inline(always)]
    fn each(self, _: Wide<S>) -> Self {
        self
    }
}

impl<S: Vector> Arithmetic<Self> for Ints<S> {}
impl<S: Vector> Arithmetic<i32> for Ints<S> {}

/// Passes operators on to the vector within.
macro_rules! operators {
    ($name:ident, $right:ty, |$other:ident| $inner:expr; $($trait:ident $method:ident)*) => {$(
        impl<S: Vector> $trait<$right> for $name<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $other: $right) -> Self {
                Self(self.0.$method($inner))
            }
        }
    )*};
}

operators!(Ints, Self, |other| other.0; Add add Sub sub Mul mul BitAnd bitand BitOr bitor BitXor bitxor);
operators!(Ints, i32, |other| other; Add add Sub sub Mul mul BitAnd bitand BitOr bitor BitXor bitxor);
operators!(Ints, u32, |other| other; Shl shl Shr shr);
operators!(Masks, Self, |other| other.0; BitAnd bitand BitOr bitor);

impl<S: Vector> Neg for Ints<S> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl<S: Vector> Not for Masks<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl<S: Vector> BitAndAssign for Masks<S> {
    #[inline(always)]
    fn bitand_assign(&mut self, other: Self) {
        self.0 &= other.0;
    }
}

impl<S: Vector> BitOrAssign for Masks<S> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
