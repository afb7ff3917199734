//! The exact quantile of a Poisson or binomial count, from a sum over its tail.

use std::iter::successors;

use crate::unit::STEP;

/// A count whose chance of `k` is that of `k - 1` times `numerator / k - offset`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Terms {
    numerator: f64,
    offset: f64,
    greatest: u64,
}

/// A count and its chance.
#[derive(Clone, Copy)]
pub(crate) struct Term {
    pub(crate) count: u64,
    pub(crate) chance: f64,
}

#[derive(Clone, Copy)]
pub(crate) enum Side {
    Lower,
    Upper,
}

impl Terms {
    #[inline]
    pub(crate) fn poisson(mean: f64) -> Self {
        Self { numerator: mean, offset: 0.0, greatest: u64::MAX }
    }

    #[inline]
    pub(crate) fn binomial(n: u64, p: f64) -> Self {
        let odds = p / (1.0 - p);
        Self { numerator: (n as f64 + 1.0) * odds, offset: odds, greatest: n }
    }

    /// The chance of `k` over that of `k - 1`, given `1 / k`.
    #[inline(always)]
    pub(crate) fn ratio(&self, inverse: f64) -> f64 {
        self.numerator * inverse - self.offset
    }

    /// The count nearest the middle beyond which, on `side`, lies a chance of at most `tail`.
    /// Chances are only ever added, so the far tail keeps every digit.
    #[cold]
    pub(crate) fn search(self, side: Side, mut term: Term, tail: f64) -> u64 {
        let inward = if let Side::Upper = side { Side::Lower } else { Side::Upper };
        let mut beyond = loop {
            let outer = self.next(side, term);
            let chances = successors(outer, |&term| self.next(side, term)).map(|term| term.chance);
            let sum: f64 = chances.take_while(|&chance| chance > tail * STEP).sum();
            match outer {
                Some(outer) if sum > tail => term = outer,
                _ => break sum,
            }
        };
        while beyond + term.chance <= tail
            && let Some(inner) = self.next(inward, term)
        {
            beyond += term.chance;
            term = inner;
        }
        term.count
    }

    #[inline(always)]
    fn next(&self, side: Side, Term { count, chance }: Term) -> Option<Term> {
        // A searched count is far below 2⁶³, and a signed one converts faster.
        let k = count as i64 as f64;
        match side {
            Side::Upper if count < self.greatest => {
                Some(Term { count: count + 1, chance: chance * self.ratio(1.0 / (k + 1.0)) })
            }
            Side::Lower if count > 0 => {
                let ratio = k / (self.numerator - k * self.offset);
                Some(Term { count: count - 1, chance: chance * ratio })
            }
            _ => None,
        }
    }
}
