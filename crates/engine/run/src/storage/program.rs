//! Which program played a folder's worlds.

use std::fs::File;
use std::path::Path;
use std::{env, io};

use worldfan_core::Digest;

use super::files::{Hashing, read_file, remove, sync_folder, write_file};
use crate::RunError;

/// It differs from build to build, so it is kept out of the manifest, which does not.
const PROGRAM_NAME: &str = ".program";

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
        read_file(&folder.as_ref().join(PROGRAM_NAME)) == Some(self.line())
    }

    fn line(self) -> Vec<u8> {
        format!("{}\n", self.0).into_bytes()
    }
}

/// Called once a folder's worlds have passed their check, and before any is added. Without a
/// program, the last one's record goes, since the new worlds are not its own.
pub(crate) fn record(root: &Path, program: Option<Program>) -> Result<(), RunError> {
    match program {
        Some(program) => write_file(root, PROGRAM_NAME, &program.line()).map(drop)?,
        None if root.join(PROGRAM_NAME).exists() => remove(&root.join(PROGRAM_NAME))?,
        None => return Ok(()),
    }
    sync_folder(root)
}
