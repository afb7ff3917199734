//! From (run seed, matchup, world, stream name) to a generator's seed.

use crate::mix::{GOLDEN_GAMMA, chain, split_mix};
use crate::{MatchupId, RunSeed, StreamName, SubjectId, WorldId};

/// Keeps a subject's streams apart from those of a matchup with the same number.
const SUBJECT_DOMAIN: u64 = 0x7375_626a_6563_7473;

/// A run seed and a matchup: everything that a matchup's worlds have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MatchupSeed {
    run: RunSeed,
    matchup: MatchupId,
    state: u64,
}

/// The full name of one playing of one matchup, from which all its streams come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WorldSeed {
    matchup: MatchupSeed,
    world: WorldId,
}

/// What seeds one random stream.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StreamKey(u64);

impl RunSeed {
    /// The seed of a matchup in this run.
    #[inline]
    pub const fn matchup(self, matchup: MatchupId) -> MatchupSeed {
        MatchupSeed { run: self, matchup, state: chain(split_mix(self.get()), matchup.get()) }
    }
}

impl MatchupSeed {
    /// The seed of this matchup in one world.
    #[inline]
    pub const fn world(self, world: WorldId) -> WorldSeed {
        WorldSeed { matchup: self, world }
    }

    /// The run's seed.
    pub const fn run(self) -> RunSeed {
        self.run
    }

    /// The matchup's id.
    pub const fn matchup(self) -> MatchupId {
        self.matchup
    }
}

impl WorldSeed {
    /// The key of a named stream. Draws from one stream leave every other alone.
    #[inline]
    pub const fn key(self, name: StreamName) -> StreamKey {
        StreamKey(chain(chain(self.matchup.state, self.world.get()), name.0))
    }

    /// The key of a stream that is the same in every matchup of this world.
    #[inline]
    pub const fn shared_key(self, subject: SubjectId, name: StreamName) -> StreamKey {
        let subjects = chain(split_mix(self.run().get()), SUBJECT_DOMAIN);
        StreamKey(chain(chain(chain(subjects, subject.get()), self.world.get()), name.0))
    }

    /// The run's seed.
    pub const fn run(self) -> RunSeed {
        self.matchup.run
    }

    /// The matchup's id.
    pub const fn matchup(self) -> MatchupId {
        self.matchup.matchup
    }

    /// The world's number.
    pub const fn world(self) -> WorldId {
        self.world
    }
}

impl StreamKey {
    /// Any number as a key.
    #[inline]
    pub const fn new(number: u64) -> Self {
        Self(number)
    }

    /// The key as a number.
    pub const fn get(self) -> u64 {
        self.0
    }

    /// 256 bits of generator state: the first four outputs of SplitMix64 started at the key.
    /// They are distinct, so the state is never all zeros.
    #[inline]
    pub const fn state(self) -> [u64; 4] {
        [
            split_mix(self.0),
            split_mix(self.0.wrapping_add(GOLDEN_GAMMA)),
            split_mix(self.0.wrapping_add(GOLDEN_GAMMA.wrapping_mul(2))),
            split_mix(self.0.wrapping_add(GOLDEN_GAMMA.wrapping_mul(3))),
        ]
    }
}
