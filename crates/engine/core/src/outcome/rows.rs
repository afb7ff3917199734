//! A varying table as a field of an outcome.

use std::ops::{Deref, DerefMut};

use arrayvec::ArrayVec;

use crate::{Outcome, Table};

/// An outcome is moved on a worker's stack, several times in a debug build.
const BYTES_MAX: usize = 1 << 17;

/// Up to `N` rows of one world, such as its claims, without allocating. It dereferences to them.
///
/// A world that pushes more fails the run, which names it and says how many it had. The rows may
/// take 128 KiB; for more, write a [`Model`](crate::Model) with a [`Table::varying`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rows<T, const N: usize> {
    rows: ArrayVec<T, N>,
    excess: usize,
}

impl<T, const N: usize> Rows<T, N> {
    /// No rows.
    #[inline]
    pub const fn new() -> Self {
        const { assert!(size_of::<[T; N]>() <= BYTES_MAX, "`Rows` may take at most 128 KiB") };
        Self { rows: ArrayVec::new_const(), excess: 0 }
    }

    /// Adds a row.
    #[inline]
    pub fn push(&mut self, row: T) {
        if self.rows.try_push(row).is_err() {
            self.excess = self.excess.saturating_add(1);
        }
    }
}

impl<T: Outcome, const N: usize> Outcome for Rows<T, N> {
    const WIDTH: usize = 0;
    const HAS_ROWS: bool = true;

    fn columns(_: &str, table: Table) -> Table {
        table
    }

    fn tables(name: &str, tables: &mut Vec<Table>) {
        const { assert!(!T::HAS_ROWS, "a row cannot have `Rows` of its own") };
        tables
            .push(T::columns("", Table::varying(if name.is_empty() { T::NAME } else { name }, N)));
    }

    #[inline]
    fn write(&self, _: &mut [i32]) {}

    #[inline]
    fn write_tables(&self, values: &mut [i32]) -> usize {
        values[0] = self.len().saturating_add(self.excess).try_into().unwrap_or(i32::MAX);
        self.iter().enumerate().for_each(|(row, it)| it.write(&mut values[1 + row * T::WIDTH..]));
        1 + self.len() * T::WIDTH
    }

    fn read(_: &mut &[i32], tables: &mut &[i32]) -> Option<Self> {
        let count = usize::try_from(*tables.split_off_first()?).ok().filter(|&it| it <= N)?;
        (0..count).map(|_| T::read(tables, &mut &[][..])).collect()
    }
}

impl<T, const N: usize> Default for Rows<T, N> {
    #[inline]
    fn default() -> Self {
        Self::new()
    }
}

impl<T, const N: usize> FromIterator<T> for Rows<T, N> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut rows = Self::new();
        items.into_iter().for_each(|row| rows.push(row));
        rows
    }
}

impl<T, const N: usize> Deref for Rows<T, N> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.rows
    }
}

impl<T, const N: usize> DerefMut for Rows<T, N> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.rows
    }
}
