//! Typed ids, so that a seed cannot be passed where a world is meant.

use core::fmt;

use crate::mix::chain;

/// The seed that a user gives a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RunSeed(u64);

/// A situation that is played in many worlds, such as one game of a slate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MatchupId(u64);

/// A world's number, counted from zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct WorldId(u64);

/// Something that a world shares across its matchups, such as a team.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SubjectId(u64);

/// The purpose of one of a world's random streams.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StreamName(pub(crate) u64);

macro_rules! numbered {
    ($($id:ident),*) => {$(
        impl $id {
            /// Wraps a number.
            #[inline]
            pub const fn new(number: u64) -> Self {
                Self(number)
            }

            /// The wrapped number.
            #[inline]
            pub const fn get(self) -> u64 {
                self.0
            }
        }

        impl fmt::Display for $id {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(formatter)
            }
        }
    )*};
}
numbered!(RunSeed, MatchupId, WorldId, SubjectId);

impl MatchupId {
    /// The id of the matchup with this name. Names, unlike row numbers, survive a reordering.
    pub const fn from_name(name: &str) -> Self {
        Self(hash_name(name))
    }
}

impl SubjectId {
    /// The id of the subject with this name.
    pub const fn from_name(name: &str) -> Self {
        Self(hash_name(name))
    }
}

impl StreamName {
    /// The stream for a model that needs only one.
    pub const MAIN: Self = Self::new("main");

    /// Names a stream. Use it in a `const`, so that the name is hashed at compile time.
    pub const fn new(name: &str) -> Self {
        Self(hash_name(name))
    }
}

const fn hash_name(name: &str) -> u64 {
    let bytes = name.as_bytes();
    let mut state = bytes.len() as u64;
    let mut index = 0;
    while index < bytes.len() {
        state = chain(state, bytes[index] as u64);
        index += 1;
    }
    state
}
