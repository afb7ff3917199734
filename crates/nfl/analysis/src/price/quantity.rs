//! An integer that each world gives, as arithmetic on stored values.

use worldfan_run::{Chunk, Pick};

/// Where a value is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Cell<'a> {
    pub(super) matchup: &'a str,
    pub(super) table: &'static str,
    pub(super) row: usize,
    pub(super) column: &'a str,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Tree<C> {
    Stored(C),
    /// Each part with its weight.
    Sum(Vec<(i64, Self)>),
    /// The greatest, or zero. No longest play is below zero.
    Longest(Vec<Self>),
    Product(Vec<Self>),
    /// 1 from the first number to the second, and 0 elsewhere.
    Within(Box<Self>, i64, i64),
    /// The remainder of the first over the second, or zero where that is zero.
    Remainder(Box<[Self; 2]>),
}

pub(super) type Quantity<'a> = Tree<Cell<'a>>;

impl<C> Tree<C> {
    pub(super) fn sum(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::Sum(parts.into_iter().map(|part| (1, part)).collect())
    }

    pub(super) fn minus(self, other: Self) -> Self {
        Self::Sum(vec![(1, self), (-1, other)])
    }

    pub(super) fn within(self, low: i64, high: i64) -> Self {
        Self::Within(self.into(), low, high)
    }

    /// How many parts it has in all, which is what it costs in memory and time.
    pub(super) fn size(&self) -> usize {
        1 + match self {
            Self::Stored(_) => 0,
            Self::Sum(parts) => parts.iter().map(|(_, part)| part.size()).sum(),
            Self::Longest(parts) | Self::Product(parts) => parts.iter().map(Self::size).sum(),
            Self::Within(inner, ..) => inner.size(),
            Self::Remainder(pair) => pair.iter().map(Self::size).sum(),
        }
    }

    /// This arithmetic on what `pick` makes of each value.
    pub(super) fn picked<E>(
        &self,
        pick: &mut impl FnMut(&C) -> Result<Pick, E>,
    ) -> Result<Tree<Pick>, E> {
        let mut all = |parts: &[Self]| -> Result<Vec<_>, E> {
            parts.iter().map(|part| part.picked(pick)).collect()
        };
        Ok(match self {
            Self::Longest(parts) => Tree::Longest(all(parts)?),
            Self::Product(parts) => Tree::Product(all(parts)?),
            Self::Stored(cell) => Tree::Stored(pick(cell)?),
            Self::Within(inner, low, high) => inner.picked(pick)?.within(*low, *high),
            Self::Remainder(pair) => {
                Tree::Remainder([pair[0].picked(pick)?, pair[1].picked(pick)?].into())
            }
            Self::Sum(parts) => {
                let parts = parts.iter().map(|(weight, part)| Ok((*weight, part.picked(pick)?)));
                Tree::Sum(parts.collect::<Result<_, E>>()?)
            }
        })
    }
}

impl Tree<Pick> {
    /// Its value in each world. Only a forged run has values large enough to wrap.
    pub(super) fn values(&self, chunk: &Chunk) -> Vec<i64> {
        let filled = |value| vec![value; chunk.worlds().len() as usize];
        match self {
            Self::Stored(pick) => chunk.values(*pick).iter().map(|&value| value.into()).collect(),
            Self::Sum(parts) => parts.iter().fold(filled(0), |sums, (weight, part)| {
                part.join(sums, chunk, |sum, value| sum.wrapping_add(weight.wrapping_mul(value)))
            }),
            Self::Longest(parts) => {
                parts.iter().fold(filled(0), |most, part| part.join(most, chunk, i64::max))
            }
            Self::Product(parts) => {
                parts.iter().fold(filled(1), |all, part| part.join(all, chunk, i64::wrapping_mul))
            }
            Self::Within(inner, low, high) => {
                inner.join(filled(0), chunk, |_, value| (*low..=*high).contains(&value).into())
            }
            Self::Remainder(pair) => {
                pair[1].join(pair[0].values(chunk), chunk, |value, divisor| {
                    value.checked_rem(divisor).unwrap_or(0)
                })
            }
        }
    }

    fn join(
        &self,
        mut so_far: Vec<i64>,
        chunk: &Chunk,
        with: impl Fn(i64, i64) -> i64,
    ) -> Vec<i64> {
        so_far.iter_mut().zip(self.values(chunk)).for_each(|(old, new)| *old = with(*old, new));
        so_far
    }
}
