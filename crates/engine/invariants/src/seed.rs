//! From (run seed, matchup, world, stream name) to a generator's seed.

use crate::{MatchupId, RunSeed, StreamName, SubjectId, WorldId};

const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// Keeps a subject's streams apart from those of a matchup with the same number.
const SUBJECT_DOMAIN: u64 = 0x7375_626a_6563_7473;

/// One SplitMix64 step: a bijection in which every input bit reaches every output bit.
#[inline]
const fn split_mix(state: u64) -> u64 {
    let mut bits = state.wrapping_add(GOLDEN_GAMMA);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// Takes in one id. Mixing after each id is what stops (1, 2) and (2, 1) from colliding.
#[inline]
pub(crate) const fn chain(state: u64, id: u64) -> u64 {
    split_mix(state ^ id)
}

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
