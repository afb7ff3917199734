//! `manifest.json`: what a run is, and what its files must be.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use worldfan_core::{Digest, WorldRange};
use worldfan_store::Shape;

use super::files::{FileEntry, check_attachment_names, file_count, file_spans, parquet_paths};
use super::outline::{Fields, Fingerprint, hexadecimal};
use super::tables::{MatchupRows, Tables};
use crate::limits::FORMAT_VERSION;
use crate::shard::worlds_of;
use crate::{Outline, RunError, Shard};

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
            format_version: run.format_version,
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

    pub(crate) fn outline(&self, shapes: &[Shape]) -> Outline {
        let is_given = |entry: &&FileEntry| !self.reports.contains(&entry.path);
        let fields = Fields {
            format_version: self.format_version,
            model: self.model.clone(),
            simulation_version: self.simulation_version,
            seed: self.seed,
            worlds: self.worlds,
            fingerprint: self.fingerprint,
            inputs: self.inputs.clone(),
            attachments: self.attachments.iter().filter(is_given).cloned().collect(),
            tables: self.tables.clone(),
            matchups: self.matchups.iter().map(|matchup| matchup.rows.clone()).collect(),
        };
        Outline { fields, shapes: shapes.into() }
    }

    /// Anyone can give a manifest a true checksum, so nothing in it is trusted: above all, its paths
    /// must be the very ones that a run of its matchups has.
    pub(crate) fn checked_shapes(&self) -> Result<Vec<Shape>, String> {
        let matchups = &self.matchups;
        let shapes = self.tables.shapes(self.worlds, matchups.iter().map(|it| &it.rows))?;
        if matchups.iter().map(|matchup| matchup.digest).sum::<Digest>() != self.digest {
            return Err("its digest is not the sum of its matchups' digests".into());
        }
        let attachments = self.attachments.iter().map(|entry| entry.path.as_str());
        check_attachment_names(attachments, shapes[0].layout())
            .map_err(|cause| cause.to_string())?;
        self.check_file_list(&shapes)?;
        Ok(shapes)
    }

    fn check_file_list(&self, shapes: &[Shape]) -> Result<(), String> {
        let tables = shapes[0].layout().tables();
        let worlds = self.stored_worlds();
        let spans = shapes.iter().map(|shape| file_count(shape, worlds));
        let count = spans.sum::<u64>().saturating_mul(tables.len() as u64);
        if self.files.len() as u64 != count {
            return Err(format!("it lists {} files, where the run has {count}", self.files.len()));
        }
        let mut expected = Vec::new();
        for shape in shapes {
            expected.extend(file_spans(shape, worlds).flat_map(|span| parquet_paths(shape, span)));
        }
        expected.sort();
        match self.files.iter().zip(&expected).find(|(entry, path)| entry.path != **path) {
            Some((entry, path)) => Err(format!("it lists {:?} in place of {path:?}", entry.path)),
            None => Ok(()),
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
