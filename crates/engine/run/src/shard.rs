//! One contiguous share of a run's worlds.

use std::fmt;
use std::str::FromStr;

use worldfan_core::WorldRange;

use crate::RunError;

const SHARDS_MAX: u64 = 1 << 20;

/// Share `I` of `N`, counted from 0 and written `I/N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "parquet", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "parquet", serde(try_from = "String", into = "String"))]
pub struct Shard {
    index: u64,
    count: u64,
}

impl Shard {
    /// Fails unless `index` is below `count`, which may be up to 2²⁰.
    pub fn new(index: u64, count: u64) -> Result<Self, RunError> {
        let is_possible = index < count && count <= SHARDS_MAX;
        let refusal = || RunError::BadShard(format!("{index}/{count}"));
        is_possible.then_some(Self { index, count }).ok_or_else(refusal)
    }

    /// The shard's worlds of each matchup, in a run of `worlds`. They are whole blocks, so with
    /// more shards than blocks the last shards have none.
    pub fn worlds(self, worlds: u64) -> WorldRange {
        WorldRange::first(worlds).share(self.index, self.count)
    }
}

/// The worlds of a shard, or without one all of them.
pub(crate) fn worlds_of(shard: Option<Shard>, worlds: u64) -> WorldRange {
    shard.map_or(WorldRange::first(worlds), |shard| shard.worlds(worlds))
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{}", self.index, self.count)
    }
}

impl FromStr for Shard {
    type Err = RunError;

    fn from_str(text: &str) -> Result<Self, RunError> {
        let parse = |(index, count): (&str, &str)| index.parse().ok().zip(count.parse().ok());
        let parts = text.trim().split_once('/').and_then(parse);
        let (index, count) = parts.ok_or_else(|| RunError::BadShard(text.into()))?;
        Self::new(index, count)
    }
}

impl TryFrom<String> for Shard {
    type Error = RunError;

    fn try_from(text: String) -> Result<Self, RunError> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}
