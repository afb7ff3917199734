//! Opening a run's folder, without knowing its model.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::Value;
use worldfan_core::{Digest, Layout, RunSeed, WorldId, WorldRange};
use worldfan_store::{Shape, TableReader};

use super::files::{
    FileEntry, MANIFEST_NAME, STAGING_NAME, file_span, is_parquet, parquet_path, parquet_paths,
};
use super::manifest::Manifest;
use crate::{Outline, RunError, Shard, Slice};

const MANIFEST_BYTES_MAX: u64 = 1 << 30;

/// A complete run on disk. Every file is checked against its hash before it is read.
#[derive(Debug)]
pub struct StoredRun {
    pub(crate) folder: PathBuf,
    pub(crate) manifest: Manifest,
    /// In the order of the manifest's matchups.
    pub(crate) shapes: Vec<Shape>,
    is_cancelled: Arc<AtomicBool>,
}

impl StoredRun {
    /// Reads and checks the manifest, and no other file.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, RunError> {
        let folder = folder.as_ref();
        let path = folder.join(MANIFEST_NAME);
        match fs::metadata(&path) {
            Ok(found) if found.is_file() && found.len() <= MANIFEST_BYTES_MAX => {}
            Ok(_) => return Err(RunError::damaged(&path, "it is not a file of at most 1 GiB")),
            Err(cause)
                if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                let is_begun = folder.join(STAGING_NAME).exists() || has_tables(folder);
                let error = if is_begun { RunError::Incomplete } else { RunError::NotARun };
                return Err(error(folder.into()));
            }
            Err(cause) => return Err(RunError::io(&path)(cause)),
        }
        let manifest = Manifest::from_bytes(&fs::read(&path).map_err(RunError::io(&path))?, &path)?;
        let shapes = manifest.checked_shapes().map_err(|cause| RunError::damaged(&path, cause))?;
        Ok(Self { folder: folder.into(), manifest, shapes, is_cancelled: Arc::default() })
    }

    /// Once `flag` is set, scans and checks end with [`RunError::Cancelled`].
    pub fn cancel_on(self, flag: Arc<AtomicBool>) -> Self {
        Self { is_cancelled: flag, ..self }
    }

    pub(crate) fn check_cancelled(&self) -> Result<(), RunError> {
        if self.is_cancelled.load(Ordering::Relaxed) { Err(RunError::Cancelled) } else { Ok(()) }
    }

    /// The folder that it was opened from.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The name of the model that played it.
    pub fn model(&self) -> &str {
        &self.manifest.model
    }

    /// The simulation version that played it. Only the same version plays these worlds again.
    pub fn simulation_version(&self) -> u32 {
        self.manifest.simulation_version
    }

    /// The run's seed.
    pub fn seed(&self) -> RunSeed {
        RunSeed::new(self.manifest.seed)
    }

    /// The worlds that it holds of each matchup.
    pub fn worlds(&self) -> WorldRange {
        self.manifest.stored_worlds()
    }

    /// Which share of a run it is, unless it is all of one.
    pub fn shard(&self) -> Option<Shard> {
        self.manifest.shard
    }

    /// The whole run's outline, also for a shard.
    pub fn outline(&self) -> Outline {
        self.manifest.outline(&self.shapes)
    }

    /// The digest that the manifest states. [`check`](Self::check) works it out again.
    pub fn digest(&self) -> Digest {
        self.manifest.digest
    }

    /// What was given to [`Runner::inputs`](crate::Runner::inputs).
    pub fn inputs(&self) -> &Value {
        &self.manifest.inputs
    }

    /// The matchups' names, sorted.
    pub fn matchups(&self) -> impl ExactSizeIterator<Item = &str> {
        self.shapes.iter().map(Shape::matchup)
    }

    /// The digest that the manifest states for one matchup.
    pub fn matchup_digest(&self, matchup: &str) -> Result<Digest, RunError> {
        Ok(self.manifest.matchups[self.position(matchup)?].digest)
    }

    /// One matchup's layout, without its histograms or statistics.
    pub fn layout(&self, matchup: &str) -> Result<&Layout, RunError> {
        Ok(self.shapes[self.position(matchup)?].layout())
    }

    /// The attachments' names, sorted.
    pub fn attachments(&self) -> impl ExactSizeIterator<Item = &str> {
        self.manifest.attachments.iter().map(|entry| entry.path.as_str())
    }

    /// The contents of an attachment.
    pub fn attachment(&self, name: &str) -> Result<Vec<u8>, RunError> {
        let entry = self.manifest.attachments.iter().find(|entry| entry.path == name);
        let entry = entry.ok_or_else(|| RunError::UnknownAttachment(name.into()))?;
        let mut contents = Vec::new();
        entry.verify(&self.folder, &mut contents)?;
        Ok(contents)
    }

    /// One world's outcome, as the model wrote it. It opens one file of each table and decodes
    /// one row group, however large the run.
    pub fn world(&self, matchup: &str, world: WorldId) -> Result<Vec<i32>, RunError> {
        let shape = &self.shapes[self.position(matchup)?];
        if !self.worlds().contains(world) {
            return Err(RunError::UnknownWorld { world, worlds: self.worlds() });
        }
        let mut outcome = Vec::new();
        let wanted = WorldRange::new(world, WorldId::new(world.get() + 1));
        self.read(shape, wanted, |_, values| outcome = values.to_vec())?;
        Ok(outcome)
    }

    /// The checked files of one span of worlds.
    pub(crate) fn slice(&self, shape: &Shape, span: WorldRange) -> Result<Slice, RunError> {
        let entries = parquet_paths(shape, span).map(|name| self.file(&name));
        FileEntry::load(entries, &self.folder, shape, span)
    }

    /// Visits worlds that are all in one file of each table.
    pub(crate) fn read(
        &self,
        shape: &Shape,
        wanted: WorldRange,
        mut visit: impl FnMut(WorldId, &[i32]),
    ) -> Result<(), RunError> {
        let stored = file_span(shape, wanted.start(), self.worlds());
        let mut readers = Vec::new();
        for index in 0..shape.layout().tables().len() {
            let (file, path) = self.open_checked(shape, index, stored)?;
            let reader = TableReader::open(file, shape, index, stored, wanted)
                .map_err(RunError::reading(&path))?;
            readers.push((reader, path));
        }
        let mut values = Vec::new();
        for world in wanted.iter() {
            values.clear();
            for (reader, path) in &mut readers {
                values.extend_from_slice(reader.next_world().map_err(RunError::reading(path))?);
            }
            visit(world, &values);
        }
        Ok(())
    }

    /// Opens one table's file of one span of worlds, once it has passed its check.
    pub(crate) fn open_checked(
        &self,
        shape: &Shape,
        table: usize,
        span: WorldRange,
    ) -> Result<(File, PathBuf), RunError> {
        self.check_cancelled()?;
        let name =
            parquet_path(shape.layout().tables()[table].name(), shape.matchup(), span.start());
        let path = self.file(&name).verify(&self.folder, io::sink())?;
        Ok((File::open(&path).map_err(RunError::io(&path))?, path))
    }

    pub(crate) fn position(&self, matchup: &str) -> Result<usize, RunError> {
        let found = self.shapes.binary_search_by_key(&matchup, Shape::matchup);
        found.map_err(|_| RunError::UnknownMatchup(matchup.into()))
    }

    /// Opening made sure that the manifest lists every file of the run.
    pub(crate) fn file(&self, name: &str) -> &FileEntry {
        let files = &self.manifest.files;
        &files[files.partition_point(|entry| entry.path.as_str() < name)]
    }
}

/// Whether `folder` has a folder of Parquet files, as a run that lost its manifest does.
fn has_tables(folder: &Path) -> bool {
    let paths_in = |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten();
    paths_in(folder).any(|table| paths_in(&table.path()).any(|file| is_parquet(&file.path())))
}
