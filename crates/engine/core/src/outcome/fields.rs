//! The standard types as parts of an outcome.

use crate::{Outcome, Table};

/// The column's name, where a bare number is a whole row.
fn or_value(name: &str) -> &str {
    if name.is_empty() { "value" } else { name }
}

#[inline]
fn halves(bits: i64) -> [i32; 2] {
    [bits as i32, (bits >> 32) as i32]
}

#[inline]
fn whole([low, high]: [i32; 2]) -> i64 {
    i64::from(high) << 32 | i64::from(low as u32)
}

macro_rules! one_column {
    ($($type:ty),* => $column:ident, $width:literal, $write:expr, $read:expr) => {$(
        impl Outcome for $type {
            const WIDTH: usize = $width;

            fn columns(name: &str, table: Table) -> Table {
                table.$column(or_value(name))
            }

            #[inline]
            fn write(&self, row: &mut [i32]) {
                let write: fn(Self) -> [i32; $width] = $write;
                row[..$width].copy_from_slice(&write(*self));
            }

            #[inline]
            fn read(row: &mut &[i32], _: &mut &[i32]) -> Option<Self> {
                let read: fn([i32; $width]) -> Option<Self> = $read;
                read(row.split_off(..$width)?.try_into().ok()?)
            }
        }
    )*};
}

one_column!(bool => boolean, 1, |it| [it.into()], |[it]| Some(it != 0));
one_column!(i32 => integer, 1, |it| [it], |[it]| Some(it));
one_column!(i8, i16, u8, u16 => integer, 1, |it| [it.into()], |[it]| it.try_into().ok());
one_column!(i64 => integer64, 2, halves, |it| Some(whole(it)));
one_column!(u32 => integer64, 2, |it| halves(it.into()), |it| whole(it).try_into().ok());
one_column!(
    u64, usize => integer64, 2,
    |it| halves(it.try_into().expect("an unsigned integer in an outcome must be below 2^63")),
    |it| whole(it).try_into().ok()
);
// Adding zero clears a zero's sign, which `min` and `max` leave to the processor.
one_column!(
    f64 => float, 2,
    |it| halves((it + 0.0).to_bits() as i64),
    |it| Some(f64::from_bits(whole(it) as u64))
);
one_column!(
    f32 => float, 2,
    |it| halves((f64::from(it) + 0.0).to_bits() as i64),
    |it| Some(f64::from_bits(whole(it) as u64) as f32)
);

impl<T: Outcome, const N: usize> Outcome for [T; N] {
    const WIDTH: usize = N * T::WIDTH;
    const HAS_ROWS: bool = T::HAS_ROWS;

    fn columns(name: &str, table: Table) -> Table {
        (0..N).fold(table, |table, index| T::columns(&format!("{}_{index}", or_value(name)), table))
    }

    fn tables(name: &str, tables: &mut Vec<Table>) {
        (0..N).for_each(|index| T::tables(&format!("{}_{index}", or_value(name)), tables));
    }

    #[inline]
    fn write(&self, row: &mut [i32]) {
        self.iter().enumerate().for_each(|(index, it)| it.write(&mut row[index * T::WIDTH..]));
    }

    #[inline]
    fn write_tables(&self, values: &mut [i32]) -> usize {
        self.iter().fold(0, |used, it| used + it.write_tables(&mut values[used..]))
    }

    fn read(row: &mut &[i32], tables: &mut &[i32]) -> Option<Self> {
        let items = (0..N).map(|_| T::read(row, tables));
        items.collect::<Option<arrayvec::ArrayVec<T, N>>>()?.into_inner().ok()
    }
}
