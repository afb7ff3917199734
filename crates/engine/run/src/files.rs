//! The names, sizes and hashes of a run's files.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_128;
use worldfan_core::{Digest, WorldId, WorldRange};
use worldfan_store::Shape;

use crate::{RunError, Slice};

/// Row groups in one Parquet file. It is part of the format: readers work out file names from it.
pub(crate) const FILE_GROUPS: u64 = 32;

const BUFFER_BYTES: usize = 1 << 17;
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

/// A file that is being written.
pub(crate) type NewFile = Hashing<BufWriter<File>>;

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
    fn new(sink: W) -> Self {
        Self { sink, hasher: XxHash3_128::new(), bytes: 0 }
    }

    pub(crate) fn entry(&self, path: &str) -> FileEntry {
        let hash = format!("{:032x}", self.hasher.finish_128());
        FileEntry { path: path.into(), bytes: self.bytes, hash }
    }
}

impl NewFile {
    pub(crate) fn create(path: &Path) -> Result<Self, RunError> {
        let file = File::create(path).map_err(RunError::io(path))?;
        Ok(Self::new(BufWriter::with_capacity(BUFFER_BYTES, file)))
    }

    pub(crate) fn sync(&mut self) -> io::Result<()> {
        self.sink.flush()?;
        self.sink.get_ref().sync_all()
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
