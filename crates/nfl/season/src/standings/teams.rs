//! Sets of clubs, by their indices.

use worldfan_league::Team;

/// Iterates in the order of [`Team::index`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Teams(u32);

impl Teams {
    pub(super) const NONE: Self = Self(0);
    pub(super) const ALL: Self = Self(u32::MAX);

    pub(super) const fn only(club: usize) -> Self {
        Self(1 << club)
    }

    pub(super) const fn with(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    pub(super) const fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    pub(super) const fn among(self, others: Self) -> Self {
        Self(self.0 & others.0)
    }

    pub(super) const fn contains(self, club: usize) -> bool {
        self.0 >> club & 1 == 1
    }

    pub(super) const fn len(self) -> u8 {
        self.0.count_ones() as u8
    }

    /// The lowest index, of a set that is not empty.
    pub(super) const fn first(self) -> usize {
        self.0.trailing_zeros() as usize
    }

    pub(super) fn such_that(self, test: impl Fn(usize) -> bool) -> Self {
        Self(self.fold(0, |kept, club| kept | u32::from(test(club)) << club))
    }

    /// Those that share the highest value.
    pub(super) fn best(self, value: impl Fn(usize) -> i64) -> Self {
        let highest = self.map(&value).max();
        self.such_that(|club| Some(value(club)) == highest)
    }

    pub(super) fn teams(self) -> impl Iterator<Item = Team> + Clone {
        Team::all().filter(move |team| self.contains(team.index()))
    }
}

impl Iterator for Teams {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let club = (self.0 != 0).then(|| self.first());
        self.0 &= self.0.wrapping_sub(1);
        club
    }
}
