//! Which program played a folder's worlds.

use std::fs::File;
use std::path::Path;
use std::{env, io};

use worldfan_core::Digest;

use super::files::{Hashing, STAGING_NAME, read_file, remove, sync_folder, write_file};
use crate::{RunError, StoredRun};

/// A finished run's record, with its digest, so that it vouches for no other run that is copied
/// there. It differs from build to build, so it is kept out of the manifest, which does not.
pub(crate) const PROGRAM_NAME: &str = ".program";

/// An unfinished run's record, in its staging folder.
const STAGED_NAME: &str = ".staging/program.receipt";

/// A hash of an executable and of whatever else decides its worlds, for
/// [`Runner::program`](crate::Runner::program).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Program(Digest);

impl Program {
    /// This process's executable.
    pub fn current() -> Result<Self, RunError> {
        let path = env::current_exe().map_err(RunError::io(Path::new("this program")))?;
        Self(Digest::default()).with_file(path)
    }

    /// Adds a parameter.
    pub fn with(self, bytes: impl AsRef<[u8]>) -> Self {
        Self(Digest::of_bytes(&[&self.0.get().to_le_bytes(), bytes.as_ref()].concat()))
    }

    /// Adds a file's contents.
    pub fn with_file(self, path: impl AsRef<Path>) -> Result<Self, RunError> {
        let (path, mut hashing) = (path.as_ref(), Hashing::new(io::sink()));
        let copied = File::open(path).and_then(|mut file| io::copy(&mut file, &mut hashing));
        copied.map(|_| self.with(hashing.entry("").hash)).map_err(RunError::io(path))
    }

    /// Whether it played or checked every world of the run in `folder`.
    pub fn has_played(self, folder: impl AsRef<Path>) -> bool {
        let digest = StoredRun::open(&folder).ok().map(|run| run.digest());
        read_file(&folder.as_ref().join(record_name(digest))) == Some(self.line(digest))
    }

    fn line(self, digest: Option<Digest>) -> Vec<u8> {
        format!("{} {}\n", self.0, digest.unwrap_or_default()).into_bytes()
    }
}

/// Called once a folder's worlds have passed their check and before any is added, and then with the
/// run's digest when all are in. Without a program, the last one's record goes.
pub(crate) fn record(
    root: &Path,
    program: Option<Program>,
    digest: Option<Digest>,
) -> Result<(), RunError> {
    let name = record_name(digest);
    match program {
        Some(program) => write_file(root, name, &program.line(digest)).map(drop)?,
        None if root.join(name).exists() => remove(&root.join(name))?,
        None => return Ok(()),
    }
    sync_folder(&root.join(STAGING_NAME))
}

fn record_name(digest: Option<Digest>) -> &'static str {
    digest.map_or(STAGED_NAME, |_| PROGRAM_NAME)
}
