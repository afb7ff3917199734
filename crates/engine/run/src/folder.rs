//! A run's folder while it is written. A file gets its name only when it is whole and synced,
//! and the manifest comes last.
//!
//! Each finished block is staged at once, under its own hash. When a file's blocks are all there
//! they are spliced into it, a receipt records its hash, and the blocks go. So after a crash every
//! finished world is in one or the other. Blocks and receipts need no sync: one that fails its
//! hash is played again.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use worldfan_core::{Layout, WorldRange};
use worldfan_store::Shape;

use crate::claim::{Claim, STAGING_NAME};
use crate::files::{FileEntry, NewFile, file_spans, parquet_path, parquet_paths};
use crate::manifest::{MANIFEST_NAME, Manifest};
use crate::slice::Splicer;
use crate::{RunError, Slice};

const ATTACHMENT_NAME_BYTES_MAX: usize = 100;

/// An output folder that this run alone may write.
pub(crate) struct Folder {
    claim: Claim,
    tables: Vec<PathBuf>,
}

impl Folder {
    pub(crate) fn new(claim: Claim, layout: &Layout) -> Result<Self, RunError> {
        let tables: Vec<_> = layout.tables().iter().map(|it| claim.root.join(it.name())).collect();
        for table in &tables {
            fs::create_dir_all(table).map_err(RunError::io(table))?;
        }
        Ok(Self { claim, tables })
    }

    pub(crate) fn root(&self) -> &Path {
        &self.claim.root
    }

    pub(crate) fn stage(&self, block: &Slice) -> Result<(), RunError> {
        let path = self.note_path("block", &block.shape, block.worlds);
        fs::write(&path, block.to_bytes()).map_err(RunError::io(&path))
    }

    /// One row group, if it was staged and is intact.
    pub(crate) fn staged(&self, shape: &Shape, group: WorldRange) -> Option<Slice> {
        Slice::from_bytes(shape, group, &read_file(&self.note_path("block", shape, group))?)
    }

    /// The files of one span of worlds and their contents, if they were published and are intact.
    pub(crate) fn published(
        &self,
        shape: &Shape,
        span: WorldRange,
    ) -> Option<(Vec<FileEntry>, Slice)> {
        let receipt = read_file(&self.note_path("receipt", shape, span))?;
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
        let path_of = |group| self.note_path("block", shape, group);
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
        let files = names.iter().map(|name| NewFile::create(&self.staging_path(name)));
        let files = files.collect::<Result<Vec<_>, _>>()?;
        let failed = RunError::writing(self.root());
        let mut splicer = Splicer::new(shape, files).map_err(&failed)?;
        for slice in slices {
            splicer.push(slice?).map_err(&failed)?;
        }
        let files = splicer.finish().map_err(&failed)?.into_iter().zip(&names);
        let entries = files.map(|(file, name)| self.put_in_place(file, name));
        let entries = entries.collect::<Result<Vec<_>, _>>()?;
        let receipt = serde_json::to_vec(&entries).expect("every key is a string");
        let path = self.note_path("receipt", shape, span);
        fs::write(&path, receipt).map_err(RunError::io(&path))?;
        Ok(entries)
    }

    pub(crate) fn attach(&self, name: &str, contents: &[u8]) -> Result<FileEntry, RunError> {
        let staged = self.staging_path(name);
        let mut file = NewFile::create(&staged)?;
        file.write_all(contents).map_err(RunError::io(&staged))?;
        self.put_in_place(file, name)
    }

    pub(crate) fn complete(self, manifest: &Manifest) -> Result<(), RunError> {
        for folder in self.tables.iter().chain([&self.claim.root]) {
            sync_folder(folder).map_err(RunError::io(folder))?;
        }
        self.attach(MANIFEST_NAME, &manifest.to_bytes())?;
        self.claim.release()
    }

    /// Where the file that will be called `name` is written. No glob for Parquet matches it.
    fn staging_path(&self, name: &str) -> PathBuf {
        self.root().join(STAGING_NAME).join(format!("{}.part", name.replace('/', "+")))
    }

    /// Where the block or the receipt of some worlds is kept.
    fn note_path(&self, kind: &str, shape: &Shape, worlds: WorldRange) -> PathBuf {
        let name = parquet_path(STAGING_NAME, shape.matchup(), worlds.start());
        self.root().join(name).with_extension(kind)
    }

    /// Syncs a file that was written at its staging path, and gives it its name.
    fn put_in_place(&self, mut file: NewFile, name: &str) -> Result<FileEntry, RunError> {
        let staged = self.staging_path(name);
        file.sync().map_err(RunError::io(&staged))?;
        let entry = file.entry(name);
        drop(file);
        fs::rename(&staged, self.root().join(name)).map_err(RunError::io(&staged))?;
        Ok(entry)
    }
}

/// Looking first keeps a pipe or a device from being opened.
fn read_file(path: &Path) -> Option<Vec<u8>> {
    path.is_file().then(|| fs::read(path).ok())?
}

/// Makes renames durable. Only Unix can sync a folder, and not on every file system.
pub(crate) fn sync_folder(path: &Path) -> io::Result<()> {
    if !cfg!(unix) {
        return Ok(());
    }
    match File::open(path).and_then(|folder| folder.sync_all()) {
        Err(cause) if matches!(cause.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported) => {
            Ok(())
        }
        outcome => outcome,
    }
}

/// Attachments lie beside the manifest and the tables' folders, on any file system.
pub(crate) fn check_attachment_names<'a>(
    names: impl Iterator<Item = &'a str>,
    layout: &Layout,
) -> Result<(), RunError> {
    let tables = layout.tables().iter().map(|table| table.name());
    let mut taken: BTreeSet<String> = tables.chain([MANIFEST_NAME]).map(String::from).collect();
    for name in names {
        let is_plain = name.len() <= ATTACHMENT_NAME_BYTES_MAX
            && name.starts_with(|first: char| first.is_ascii_alphanumeric())
            && !name.ends_with('.')
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-.".contains(&byte));
        let cause = if !is_plain {
            "use up to 100 letters, digits, _, - and ., starting with a letter or digit"
        } else if !taken.insert(name.to_ascii_lowercase()) {
            "the run has something else of that name"
        } else {
            continue;
        };
        return Err(RunError::AttachmentName { name: name.into(), cause });
    }
    Ok(())
}
