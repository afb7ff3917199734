//! A file that a job writes. It replaces only a file of its own kind, and never spoils a run.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf, is_separator};

use tempfile::NamedTempFile;
use worldfan_run::enclosing_run;

use crate::error::FileError;

/// How much of a file is read to tell its kind.
pub(crate) const START_BYTES: usize = 1 << 20;
/// As many as Linux follows.
const LINKS_MAX: usize = 40;

/// A kind of file that a command writes.
#[derive(Clone, Copy)]
pub struct FileKind {
    /// Its name, with the article.
    pub name: &'static str,
    /// Whether such a file starts with these bytes, of which there are up to 1 MiB.
    pub starts_with: fn(&[u8]) -> bool,
}

/// A path that may be written to.
pub struct Destination {
    path: PathBuf,
    kind: FileKind,
    /// The option that named it.
    option: &'static str,
}

impl Destination {
    /// Tries all that saving needs, and leaves nothing behind.
    pub fn check(path: &Path, kind: FileKind) -> Result<Self, FileError> {
        Self::check_option("--out", path, kind)
    }

    pub(crate) fn check_option(
        option: &'static str,
        path: &Path,
        kind: FileKind,
    ) -> Result<Self, FileError> {
        if path.to_string_lossy().ends_with(is_separator) {
            return Err(FileError::io("write", path)(ErrorKind::IsADirectory.into()));
        }
        let destination = Self { path: link_target(path), kind, option };
        destination.refuse_other_files()?;
        destination.refuse_runs()?;
        destination.stage().map_err(FileError::io("write", path))?;
        Ok(destination)
    }

    /// Whether both are one file, however their paths are spelt.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        let folders = [self, other].map(|it| fs::canonicalize(it.folder()).ok());
        self.path.file_name() == other.path.file_name() && folders[0] == folders[1]
    }

    /// Writes `bytes`. The path holds its old contents or all of them, whenever the process stops.
    pub fn save(self, bytes: &[u8]) -> Result<(), FileError> {
        self.save_with(|file| file.write_all(bytes).map_err(FileError::io("write", &self.path)))
    }

    /// Saves what `write` streams.
    pub(crate) fn save_with<T, E: From<FileError>>(
        &self,
        write: impl FnOnce(&mut File) -> Result<T, E>,
    ) -> Result<T, E> {
        let failed = FileError::io("write", &self.path);
        let mut staged = self.stage().map_err(&failed)?;
        let result = write(staged.as_file_mut())?;
        staged.as_file().sync_all().map_err(&failed)?;
        // The work may have taken minutes.
        self.refuse_other_files()?;
        self.refuse_runs()?;
        staged.persist(&self.path).map_err(|refusal| failed(refusal.error))?;
        Ok(result)
    }

    fn folder(&self) -> PathBuf {
        Path::new(".").join(self.path.parent().unwrap_or(&self.path))
    }

    fn stage(&self) -> io::Result<NamedTempFile> {
        let create = |staged: &Path| create_replacement(staged, &self.path);
        tempfile::Builder::new().suffix(".part").make_in(self.folder(), create)
    }

    /// A page may lie beside a finished run's manifest, where no reader takes it for the run's.
    fn refuse_runs(&self) -> Result<(), FileError> {
        let is_page = self.path.extension().is_some_and(|it| it.eq_ignore_ascii_case("html"));
        if is_page && self.folder().join("manifest.json").is_file() {
            Ok(())
        } else {
            guard(&self.path)
        }
    }

    /// An empty file has nothing to lose.
    fn refuse_other_files(&self) -> Result<(), FileError> {
        let (path, failed) = (&self.path, FileError::io("write", &self.path));
        let is_replaceable = match fs::metadata(path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => true,
            Err(cause) => return Err(failed(cause)),
            Ok(found) if !found.is_file() => false,
            Ok(_) => {
                let start = read_start(path, START_BYTES as u64).map_err(failed)?;
                start.is_empty() || (self.kind.starts_with)(&start)
            }
        };
        if is_replaceable {
            Ok(())
        } else {
            Err(FileError::NotReplaceable {
                path: path.clone(),
                kind: self.kind.name,
                option: self.option,
            })
        }
    }
}

/// Refuses a file or folder that no command may write: `-`, and anything in a run.
pub(crate) fn guard(path: &Path) -> Result<(), FileError> {
    if path == Path::new("-") {
        return Err(FileError::StandardOutput);
    }
    enclosing_run(path).map_or(Ok(()), |run| Err(FileError::InsideRun { path: path.into(), run }))
}

/// Renaming onto a link would replace the link and not its file, which need not exist yet.
fn link_target(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    let chain = std::iter::successors(Some(path.into()), follow);
    chain.take(LINKS_MAX + 1).last().expect("it starts with the path")
}

/// Makes the file that is to be renamed to `replaced`, with the permissions of any file there.
pub(crate) fn create_replacement(staged: &Path, replaced: &Path) -> io::Result<File> {
    match fs::metadata(replaced) {
        Ok(old) => create_like(staged, &old),
        Err(_) => File::create_new(staged),
    }
}

/// At no moment is the file open to anyone whom the old one kept out.
#[cfg(unix)]
fn create_like(path: &Path, old: &Metadata) -> io::Result<File> {
    use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt, fchown};

    let file = File::options().write(true).create_new(true).mode(old.mode() & 0o700).open(path)?;
    // Only root may give a file away, and only a member may give it to a group.
    let _ = fchown(&file, Some(old.uid()), None);
    let kept = if fchown(&file, None, Some(old.gid())).is_ok() { 0o777 } else { 0o707 };
    // A file system without modes, such as FAT, refuses this and has none to keep.
    let _ = file.set_permissions(PermissionsExt::from_mode(old.mode() & kept));
    Ok(file)
}

#[cfg(not(unix))]
fn create_like(path: &Path, _old: &Metadata) -> io::Result<File> {
    File::create_new(path)
}

pub(crate) fn read_start(path: &Path, length: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(length).read_to_end(&mut bytes)?;
    Ok(bytes)
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    #[test]
    fn a_private_file_is_private_while_it_is_staged() {
        let old = NamedTempFile::new().unwrap();
        old.as_file().set_permissions(PermissionsExt::from_mode(0o600)).unwrap();
        let kind = FileKind { name: "a file", starts_with: |_| true };
        let destination = Destination::check(old.path(), kind).unwrap();
        let mode = destination
            .save_with(|file| Ok::<_, FileError>(file.metadata().unwrap().permissions().mode()));
        assert_eq!(mode.unwrap() & 0o777, 0o600);
    }
}
