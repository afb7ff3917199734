//! What it takes to get a result again, and to know that it is the same.

use serde::{Serialize, Serializer};
use worldfan_core::Digest;
use worldfan_run::{Shard, StoredRun};

use super::inputs::{self, LeagueDate};

/// The worlds behind a result.
#[derive(Clone, Debug, Serialize)]
pub struct Provenance<League = LeagueDate> {
    /// The run seed.
    pub seed: u64,
    /// The worlds of each game that the digest covers, so a shard's own.
    pub worlds: u64,
    /// The fingerprint of every value of every world.
    #[serde(serialize_with = "as_text")]
    pub digest: Digest,
    /// What the league knew.
    #[serde(flatten)]
    pub league: League,
    /// The share of the worlds that was played, if not all were.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    /// The run's id in ClickHouse.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub run_id: Option<String>,
}

/// The provenance of any stored run. One that another program stored has no league date.
pub type Receipt = Provenance<Option<LeagueDate>>;

impl<League> Provenance<League> {
    /// The provenance of all of a run's worlds, which are in no database.
    pub fn new(seed: u64, worlds: u64, digest: Digest, league: League) -> Self {
        Self { seed, worlds, digest, league, shard: None, run_id: None }
    }

    pub(crate) fn stored(run: &StoredRun, league: League) -> Self {
        let whole = Self::new(run.seed().get(), run.worlds().len(), run.digest(), league);
        Self { shard: run.shard(), ..whole }
    }
}

impl Receipt {
    pub(crate) fn of(run: &StoredRun) -> Self {
        Self::stored(run, inputs::read(run.inputs()).ok())
    }
}

pub(crate) fn as_text<S: Serializer>(digest: &Digest, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(digest)
}
