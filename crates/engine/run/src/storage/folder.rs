//! A run's folder while it is written. A file gets its name only when it is whole and synced,
//! and the manifest comes last.
//!
//! Each finished block is staged at once, under its own hash. When a file's blocks are all there
//! they are spliced into it, a receipt records its hash, and the blocks go. So after a crash every
//! finished world is in one or the other. Blocks and receipts need no sync: one that fails its
//! hash is played again.

use std::fs;
use std::path::{Path, PathBuf};

use worldfan_core::{Layout, WorldRange};
use worldfan_store::Shape;

use super::files::{
    FileEntry, MANIFEST_NAME, NewFile, STAGING_NAME, file_spans, parquet_path, parquet_paths,
    read_file, sync_folder, write_file,
};
use super::lock::FolderLock;
use super::manifest::Manifest;
use super::slice::Splicer;
use crate::{RunError, Slice};

/// An output folder that this run alone may write.
pub(crate) struct Folder {
    lock: FolderLock,
    tables: Vec<PathBuf>,
}

impl Folder {
    pub(crate) fn new(lock: FolderLock, layout: &Layout) -> Result<Self, RunError> {
        let tables: Vec<_> = layout.tables().iter().map(|it| lock.root.join(it.name())).collect();
        for table in &tables {
            fs::create_dir_all(table).map_err(RunError::io(table))?;
        }
        Ok(Self { lock, tables })
    }

    pub(crate) fn root(&self) -> &Path {
        &self.lock.root
    }

    pub(crate) fn stage(&self, block: &Slice) -> Result<(), RunError> {
        let path = self.record_path("block", &block.shape, block.worlds);
        fs::write(&path, block.to_bytes()).map_err(RunError::io(&path))
    }

    /// One row group, if it was staged and is intact.
    pub(crate) fn staged(&self, shape: &Shape, group: WorldRange) -> Option<Slice> {
        Slice::from_bytes(shape, group, &read_file(&self.record_path("block", shape, group))?)
    }

    /// The files of one span of worlds and their contents, if they were published and are intact.
    pub(crate) fn published(
        &self,
        shape: &Shape,
        span: WorldRange,
    ) -> Option<(Vec<FileEntry>, Slice)> {
        let receipt = read_file(&self.record_path("receipt", shape, span))?;
        let entries: Vec<FileEntry> = serde_json::from_slice(&receipt).ok()?;
        entries.iter().map(|it| it.path.clone()).eq(parquet_paths(shape, span)).then_some(())?;
        let slice = FileEntry::load(&entries, self.root(), shape, span).ok()?;
        Some((entries, slice))
    }

    /// What an earlier process finished of `worlds`, in order.
    pub(crate) fn finished(
        &self,
        shape: &Shape,
        worlds: WorldRange,
    ) -> impl Iterator<Item = Slice> {
        file_spans(shape, worlds).flat_map(move |span| {
            let file = self.published(shape, span).map(|(_, slice)| slice);
            let groups = file.is_none().then(|| shape.groups(span)).into_iter().flatten();
            file.into_iter().chain(groups.filter_map(move |group| self.staged(shape, group)))
        })
    }

    /// Makes the files of one span of worlds from its staged blocks.
    pub(crate) fn publish_staged(
        &self,
        shape: &Shape,
        span: WorldRange,
    ) -> Result<Vec<FileEntry>, RunError> {
        let path_of = |group| self.record_path("block", shape, group);
        let lost = |group| RunError::damaged(&path_of(group), "it changed while the run went on");
        let blocks = shape.groups(span).map(|it| self.staged(shape, it).ok_or_else(|| lost(it)));
        let entries = self.publish(shape, span, blocks)?;
        for path in shape.groups(span).map(path_of) {
            fs::remove_file(&path).map_err(RunError::io(&path))?;
        }
        Ok(entries)
    }

    /// Makes the files of one span of worlds from its slices, in order.
    pub(crate) fn publish(
        &self,
        shape: &Shape,
        span: WorldRange,
        slices: impl Iterator<Item = Result<Slice, RunError>>,
    ) -> Result<Vec<FileEntry>, RunError> {
        let names: Vec<_> = parquet_paths(shape, span).collect();
        let files = names.iter().map(|name| NewFile::create(self.root(), name));
        let files = files.collect::<Result<Vec<_>, _>>()?;
        let failed = RunError::writing(self.root());
        let mut splicer = Splicer::new(shape, files).map_err(&failed)?;
        for slice in slices {
            splicer.push(slice?).map_err(&failed)?;
        }
        let files = splicer.finish().map_err(&failed)?.into_iter().zip(&names);
        let entries = files.map(|(file, name)| file.persist(self.root(), name));
        let entries = entries.collect::<Result<Vec<_>, _>>()?;
        self.write_receipt(shape, span, &entries).map(|()| entries)
    }

    pub(crate) fn write_receipt(
        &self,
        shape: &Shape,
        span: WorldRange,
        entries: &[FileEntry],
    ) -> Result<(), RunError> {
        let receipt = serde_json::to_vec(entries).expect("every key is a string");
        let path = self.record_path("receipt", shape, span);
        fs::write(&path, receipt).map_err(RunError::io(&path))
    }

    pub(crate) fn complete(self, manifest: &Manifest) -> Result<(), RunError> {
        self.tables.iter().chain([&self.lock.root]).try_for_each(|it| sync_folder(it))?;
        write_file(self.root(), MANIFEST_NAME, &manifest.to_bytes())?;
        self.lock.release()
    }

    /// Where the block or the receipt of some worlds is kept.
    pub(crate) fn record_path(&self, kind: &str, shape: &Shape, worlds: WorldRange) -> PathBuf {
        let name = parquet_path(STAGING_NAME, shape.matchup(), worlds.start());
        self.root().join(name).with_extension(kind)
    }
}
