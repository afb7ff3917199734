//! `manifest.json`: what a run is, and what its files must be.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use worldfan_core::{Digest, WorldRange};

use crate::files::FileEntry;
use crate::shard::worlds_of;
use crate::tables::{MatchupRows, Tables};
use crate::{Outline, RunError, Shard};

pub(crate) const MANIFEST_NAME: &str = "manifest.json";
pub(crate) const FORMAT_VERSION: u64 = 1;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Manifest {
    format_version: u64,
    pub(crate) model: String,
    pub(crate) simulation_version: u32,
    pub(crate) seed: u64,
    /// Of the whole run, also in a shard.
    pub(crate) worlds: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) shard: Option<Shard>,
    #[serde(with = "hexadecimal")]
    pub(crate) digest: Digest,
    /// See [`Outline::fingerprint`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) fingerprint: Option<Fingerprint>,
    pub(crate) inputs: Value,
    #[serde(flatten)]
    pub(crate) tables: Tables,
    /// Sorted by name.
    pub(crate) matchups: Vec<MatchupEntry>,
    /// Sorted by path, as are the attachments.
    pub(crate) files: Vec<FileEntry>,
    pub(crate) attachments: Vec<FileEntry>,
    /// The attachments that were made from the results, and so are no part of the run's outline.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) reports: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct MatchupEntry {
    #[serde(with = "hexadecimal")]
    pub(crate) digest: Digest,
    #[serde(flatten)]
    pub(crate) rows: MatchupRows,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fingerprint(#[serde(with = "hexadecimal")] pub(crate) Digest);

/// The one field that every format has.
#[derive(Deserialize)]
struct Version {
    format_version: u64,
}

impl Manifest {
    /// `digests` are those of the outline's matchups.
    pub(crate) fn new(
        outline: &Outline,
        shard: Option<Shard>,
        digests: &[Digest],
        mut files: Vec<FileEntry>,
        mut reports: Vec<FileEntry>,
    ) -> Self {
        let run = outline.fields.clone();
        let matchups = run.matchups.into_iter().zip(digests);
        files.sort();
        reports.sort();
        let mut attachments = [&run.attachments[..], &reports].concat();
        attachments.sort();
        Self {
            format_version: FORMAT_VERSION,
            model: run.model,
            simulation_version: run.simulation_version,
            seed: run.seed,
            worlds: run.worlds,
            shard,
            digest: digests.iter().copied().sum(),
            fingerprint: run.fingerprint,
            inputs: run.inputs,
            tables: run.tables,
            matchups: matchups.map(|(rows, &digest)| MatchupEntry { digest, rows }).collect(),
            files,
            attachments,
            reports: reports.into_iter().map(|entry| entry.path).collect(),
        }
    }

    /// The worlds that the folder holds of each matchup.
    pub(crate) fn stored_worlds(&self) -> WorldRange {
        worlds_of(self.shard, self.worlds)
    }

    /// JSON whose last field is the hash of every byte before that field's comma.
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = serde_json::to_vec_pretty(self).expect("every key is a string");
        bytes.truncate(bytes.len() - "\n}".len());
        bytes.extend(ending(&bytes).into_bytes());
        bytes
    }

    pub(crate) fn from_bytes(bytes: &[u8], path: &Path) -> Result<Self, RunError> {
        let unreadable = |cause| RunError::damaged(path, format!("it is not a manifest: {cause}"));
        let Version { format_version } = serde_json::from_slice(bytes).map_err(unreadable)?;
        if format_version > FORMAT_VERSION {
            return Err(RunError::NewerFormat { path: path.into(), version: format_version });
        }
        let (body, end) = bytes.split_at(bytes.len().saturating_sub(ending(b"").len()));
        if format_version == 0 || end != ending(body).as_bytes() {
            let cause = "its checksum is wrong: it was damaged, edited or saved again";
            return Err(RunError::damaged(path, cause));
        }
        serde_json::from_slice(bytes).map_err(unreadable)
    }
}

fn ending(body: &[u8]) -> String {
    format!(",\n  \"checksum\": \"{}\"\n}}\n", Digest::of_bytes(body))
}

mod hexadecimal {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};
    use worldfan_core::Digest;

    pub(super) fn serialize<S: Serializer>(digest: &Digest, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(digest)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Digest, D::Error> {
        String::deserialize(from)?.parse().map_err(D::Error::custom)
    }
}
