//! The names, sizes and hashes of a run's files.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;
use twox_hash::XxHash3_128;
use worldfan_core::{Digest, Layout, WorldId, WorldRange};
use worldfan_store::Shape;

use crate::{RunError, Slice};

pub(crate) const MANIFEST_NAME: &str = "manifest.json";
/// The folder that holds all that is unfinished. A run that completes removes it.
pub(crate) const STAGING_NAME: &str = ".staging";

/// Row groups in one Parquet file. It is part of the format: readers work out file names from it.
pub(crate) const FILE_GROUPS: u64 = 32;

const BUFFER_BYTES: usize = 1 << 17;
const ATTACHMENT_NAME_BYTES_MAX: usize = 100;
const READABLE_CHARACTERS_MAX: usize = 48;

/// A file as the manifest lists it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct FileEntry {
    /// Relative to the run's folder, with `/` on every system.
    pub(crate) path: String,
    pub(crate) bytes: u64,
    pub(crate) hash: String,
}

/// Counts and hashes the bytes that pass through it.
pub(crate) struct Hashing<W> {
    sink: W,
    hasher: XxHash3_128,
    bytes: u64,
}

/// A file that is being written in staging. It gets its name only when it is whole and synced.
pub(crate) type NewFile = Hashing<BufWriter<NamedTempFile>>;

/// The worlds in one file of a matchup.
fn file_worlds(shape: &Shape) -> u64 {
    FILE_GROUPS * shape.group_worlds()
}

/// The worlds that share a file with `world`, in a folder of `worlds`. Files are cut at the same
/// places in a shard as in the whole run.
pub(crate) fn file_span(shape: &Shape, world: WorldId, worlds: WorldRange) -> WorldRange {
    let size = file_worlds(shape);
    let start = world.get() / size * size;
    let [start, end] = [start, start + size].map(WorldId::new);
    WorldRange::new(start.max(worlds.start()), end.min(worlds.end()))
}

pub(crate) fn file_count(shape: &Shape, worlds: WorldRange) -> u64 {
    let size = file_worlds(shape);
    let count = worlds.end().get().div_ceil(size) - worlds.start().get() / size;
    if worlds.is_empty() { 0 } else { count }
}

/// The worlds of each file in turn.
pub(crate) fn file_spans(shape: &Shape, worlds: WorldRange) -> impl Iterator<Item = WorldRange> {
    let world_of = move |file| WorldId::new(worlds.start().get() + file * file_worlds(shape));
    (0..file_count(shape, worlds)).map(move |file| file_span(shape, world_of(file), worlds))
}

/// The file of each table for one span of worlds.
pub(crate) fn parquet_paths(shape: &Shape, span: WorldRange) -> impl Iterator<Item = String> {
    let tables = shape.layout().tables().iter();
    tables.map(move |table| parquet_path(table.name(), shape.matchup(), span.start()))
}

/// Where a matchup's rows from `first` onwards are stored.
///
/// The hash keeps apart names that differ only in case or in what is replaced. A name never
/// starts with `_`, which many readers take to mean hidden.
pub(crate) fn parquet_path(table: &str, matchup: &str, first: WorldId) -> String {
    let readable: String = matchup
        .chars()
        .skip_while(|character| !character.is_ascii_alphanumeric())
        .map(|character| if character.is_ascii_alphanumeric() { character } else { '_' })
        .take(READABLE_CHARACTERS_MAX)
        .collect();
    let readable = if readable.is_empty() { "matchup" } else { &readable };
    let hash = Digest::of_bytes(matchup.as_bytes()).get() as u64;
    format!("{table}/{readable}-{hash:016x}-{first:010}.parquet")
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

pub(crate) fn is_parquet(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("parquet"))
}

impl FileEntry {
    pub(crate) fn of(path: &str, contents: &[u8]) -> Self {
        let hash = format!("{:032x}", XxHash3_128::oneshot(contents));
        Self { path: path.into(), bytes: contents.len() as u64, hash }
    }

    /// The checked contents of one span's files.
    pub(crate) fn load<'a>(
        entries: impl IntoIterator<Item = &'a Self>,
        folder: &Path,
        shape: &Shape,
        span: WorldRange,
    ) -> Result<Slice, RunError> {
        let load = |entry: &Self| {
            let mut contents = Vec::new();
            entry.verify(folder, &mut contents).map(|_| contents)
        };
        let tables = entries.into_iter().map(load).collect::<Result<_, _>>()?;
        Ok(Slice { shape: shape.clone(), worlds: span, tables })
    }

    /// Checks the file's size and hash while copying it to `sink`, and returns where it is.
    pub(crate) fn verify(&self, folder: &Path, sink: impl Write) -> Result<PathBuf, RunError> {
        let path = folder.join(&self.path);
        // Looking first keeps a pipe or a device from being opened.
        let bytes = match fs::metadata(&path) {
            Ok(found) if found.is_file() => found.len(),
            Ok(_) => return Err(RunError::damaged(&path, "it is not a file")),
            Err(cause) if cause.kind() == ErrorKind::NotFound => {
                return Err(RunError::damaged(&path, "it is missing"));
            }
            Err(cause) => return Err(RunError::io(&path)(cause)),
        };
        if bytes != self.bytes {
            let cause = format!("it has {bytes} bytes, and the manifest says {}", self.bytes);
            return Err(RunError::damaged(&path, cause));
        }
        let mut hashing = Hashing::new(sink);
        let file = File::open(&path).map_err(RunError::io(&path))?;
        io::copy(&mut io::BufReader::with_capacity(BUFFER_BYTES, file), &mut hashing)
            .map_err(RunError::io(&path))?;
        if hashing.entry(&self.path) != *self {
            return Err(RunError::damaged(&path, "its hash is not the one in the manifest"));
        }
        Ok(path)
    }
}

impl<W> Hashing<W> {
    pub(crate) fn new(sink: W) -> Self {
        Self { sink, hasher: XxHash3_128::new(), bytes: 0 }
    }

    pub(crate) fn entry(&self, path: &str) -> FileEntry {
        let hash = format!("{:032x}", self.hasher.finish_128());
        FileEntry { path: path.into(), bytes: self.bytes, hash }
    }
}

impl NewFile {
    /// Starts the file that will be called `name` in the run at `root`. No glob for Parquet matches
    /// it, and it replaces what a killed process left of it.
    pub(crate) fn create(root: &Path, name: &str) -> Result<Self, RunError> {
        let (prefix, staging) = (name.replace('/', "+"), root.join(STAGING_NAME));
        // `File::create` gives the usual permissions, where a temporary file's are private.
        let file = tempfile::Builder::new()
            .prefix(&prefix)
            .suffix(".part")
            .rand_bytes(0)
            .make_in(&staging, |path| File::create(path))
            .map_err(RunError::io(&staging))?;
        Ok(Self::new(BufWriter::with_capacity(BUFFER_BYTES, file)))
    }

    pub(crate) fn persist(self, root: &Path, name: &str) -> Result<FileEntry, RunError> {
        let (entry, path) = (self.entry(name), root.join(name));
        let persist = || {
            let file = self.sink.into_inner()?;
            file.as_file().sync_all()?;
            Ok(file.into_temp_path().persist(&path)?)
        };
        persist().map(|()| entry).map_err(RunError::io(&path))
    }
}

/// Writes a file of the run at `root`, whole or not at all.
pub(crate) fn write_file(root: &Path, name: &str, contents: &[u8]) -> Result<FileEntry, RunError> {
    let mut file = NewFile::create(root, name)?;
    file.write_all(contents).map_err(RunError::io(&root.join(name)))?;
    file.persist(root, name)
}

/// Looking first keeps a pipe or a device from being opened.
pub(crate) fn read_file(path: &Path) -> Option<Vec<u8>> {
    path.is_file().then(|| fs::read(path).ok())?
}

pub(crate) fn remove(path: &Path) -> Result<(), RunError> {
    match fs::remove_file(path) {
        Err(cause) if cause.kind() != ErrorKind::NotFound => Err(RunError::io(path)(cause)),
        _ => Ok(()),
    }
}

/// Makes renames durable. Only Unix can sync a folder, and not on every file system.
pub(crate) fn sync_folder(path: &Path) -> Result<(), RunError> {
    match File::open(path).and_then(|folder| folder.sync_all()) {
        Err(cause)
            if cfg!(unix)
                && !matches!(cause.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported) =>
        {
            Err(RunError::io(path)(cause))
        }
        _ => Ok(()),
    }
}

impl<W: Write> Write for Hashing<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.sink.write(bytes)?;
        self.hasher.write(&bytes[..written]);
        self.bytes += written as u64;
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink.flush()
    }
}
