//! Locking an output folder for one process, and finding what it already holds.

use std::fs::{self, DirEntry, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::files::{MANIFEST_NAME, STAGING_NAME, read_file, sync_folder, write_file};
use super::program::PROGRAM_NAME;
use crate::{Outline, RunError, Shard, StoredRun};

const LOCK_NAME: &str = "lock";
/// The file that says which run the staged blocks are of: [`STAGING_VERSION`], the shard and the
/// outline, a line each.
pub(crate) const RUN_NAME: &str = "run";
const STAGING_VERSION: &str = "worldfan staging 1";
const NO_SHARD: &str = "whole";

/// The right to write a folder. The system takes it back when the process ends, however it ends.
pub(crate) struct FolderLock {
    pub(crate) root: PathBuf,
    _lock: File,
}

pub(crate) enum Found {
    /// A new folder, or that of this run, interrupted.
    Unfinished(FolderLock),
    /// This run, complete.
    Finished(Box<StoredRun>),
}

/// Locks `root`, unless it holds this run complete. A refusal changes none of its files.
pub(crate) fn open_output(
    root: &Path,
    outline: &Outline,
    shard: Option<Shard>,
    may_resume: bool,
) -> Result<Found, RunError> {
    let root = if root.as_os_str().is_empty() { Path::new(".") } else { root };
    let in_use = || RunError::OutputInUse(root.into());
    let refuse_or_fail = |cause: io::Error| match cause.kind() {
        ErrorKind::AlreadyExists | ErrorKind::NotADirectory => in_use(),
        _ => RunError::io(root)(cause),
    };
    let entries = || {
        // `rm -r run/*` leaves that hidden file behind.
        let counts =
            |it: &io::Result<DirEntry>| !it.as_ref().is_ok_and(|it| it.file_name() == PROGRAM_NAME);
        fs::read_dir(root).map(|it| it.filter(counts).take(2).count()).map_err(refuse_or_fail)
    };
    let compare = |found: &Outline, found_shard: Option<Shard>| {
        let name =
            |shard: Option<Shard>| shard.map_or("all worlds".into(), |it| format!("shard {it}"));
        let other_shard = || format!("{}, not {}", name(found_shard), name(shard));
        let cause = found.difference(outline).or_else(|| (found_shard != shard).then(other_shard));
        cause.map_or(Ok(()), |cause| Err(RunError::OtherRun { path: root.into(), cause }))
    };
    let (staging, manifest) = (root.join(STAGING_NAME), root.join(MANIFEST_NAME));
    let finished = || {
        let run = may_resume.then(|| StoredRun::open(root)).ok_or_else(in_use)??;
        compare(&run.outline(), run.shard())?;
        Ok(Found::Finished(run.into()))
    };

    fs::create_dir_all(root).map_err(refuse_or_fail)?;
    if entries()? > 0 && !staging.is_dir() {
        return if manifest.exists() { finished() } else { Err(in_use()) };
    }
    if has_foreign_files(&staging) || (manifest.exists() && !may_resume) {
        return Err(in_use());
    }
    let held = match lock(root) {
        // The run that held it has just completed, and taken its staging folder away.
        Err(RunError::Io { .. }) if manifest.exists() => return finished(),
        locked => locked?,
    };
    if manifest.exists() {
        // It was stopped between its manifest and its clearing up.
        return finished().and_then(|found| held.release().map(|()| found));
    }
    match fs::read(staging.join(RUN_NAME)) {
        Ok(_) if !may_resume => return Err(RunError::Interrupted(root.into())),
        Ok(bytes) => {
            let (found, found_shard) = read_run_file(&bytes).ok_or_else(|| {
                RunError::damaged(root, "it was begun by another release, or damaged: delete it")
            })?;
            compare(&found, found_shard)?;
        }
        Err(cause) if cause.kind() != ErrorKind::NotFound => return Err(refuse_or_fail(cause)),
        Err(_) if entries()? > 1 => return Err(in_use()),
        Err(_) => write_run_file(root, outline, shard)?,
    }
    Ok(Found::Unfinished(held))
}

/// The usual refusals of [`open_output`], for a run that has much to play before it gets there.
pub(crate) fn refuse_a_run(root: &Path) -> Result<(), RunError> {
    match Outline::of_folder(root) {
        _ if root.join(MANIFEST_NAME).exists() => Err(RunError::OutputInUse(root.into())),
        Some(_) => Err(RunError::Interrupted(root.into())),
        None => Ok(()),
    }
}

impl Outline {
    /// That of the run in `folder`, finished or interrupted, if it can be read.
    pub fn of_folder(folder: impl AsRef<Path>) -> Option<Self> {
        let staged = || read_file(&folder.as_ref().join(STAGING_NAME).join(RUN_NAME));
        let finished = StoredRun::open(&folder).ok().map(|run| run.outline());
        finished.or_else(|| Some(read_run_file(&staged()?)?.0))
    }
}

/// Locks a finished run, in order to extend it.
pub(crate) fn lock_finished(run: &StoredRun) -> Result<FolderLock, RunError> {
    let root = if run.folder.as_os_str().is_empty() { Path::new(".") } else { &run.folder };
    if has_foreign_files(&root.join(STAGING_NAME)) {
        return Err(RunError::OutputInUse(root.into()));
    }
    let held = lock(root)?;
    // Another process may have extended it since it was opened.
    let is_same = StoredRun::open(root)?.digest() == run.digest();
    if is_same { Ok(held) } else { Err(RunError::OutputBusy(root.into())) }
}

/// Locks an interrupted run, if `root` is one, and says which it is.
pub(crate) fn lock_interrupted(
    root: &Path,
) -> Result<Option<(FolderLock, Outline, Option<Shard>)>, RunError> {
    let (staging, manifest) = (root.join(STAGING_NAME), root.join(MANIFEST_NAME));
    if !staging.join(RUN_NAME).is_file() || has_foreign_files(&staging) {
        return Ok(None);
    }
    let held = lock(root)?;
    let found = fs::read(staging.join(RUN_NAME)).ok().and_then(|bytes| read_run_file(&bytes));
    Ok(found.filter(|_| !manifest.exists()).map(|(outline, shard)| (held, outline, shard)))
}

/// Staging is deleted in the end, so a folder of that name that is someone else's is not used.
fn has_foreign_files(staging: &Path) -> bool {
    let is_ours = |name: &str| {
        [LOCK_NAME, RUN_NAME].contains(&name)
            || [".part", ".block", ".receipt"].iter().any(|ending| name.ends_with(ending))
    };
    let mut entries = fs::read_dir(staging).into_iter().flatten().flatten();
    entries.any(|entry| !entry.file_name().to_str().is_some_and(is_ours) || entry.path().is_dir())
}

fn lock(root: &Path) -> Result<FolderLock, RunError> {
    let staging = root.join(STAGING_NAME);
    let open = |()| File::options().append(true).create(true).open(staging.join(LOCK_NAME));
    let file = fs::create_dir_all(&staging).and_then(open);
    let file = file.map_err(RunError::io(&staging))?;
    match file.try_lock() {
        Ok(()) => Ok(FolderLock { root: root.into(), _lock: file }),
        Err(TryLockError::WouldBlock) => Err(RunError::OutputBusy(root.into())),
        Err(TryLockError::Error(cause)) => Err(RunError::io(&staging.join(LOCK_NAME))(cause)),
    }
}

impl FolderLock {
    /// Only for a folder that has its manifest, which keeps others out from then on.
    pub(crate) fn release(self) -> Result<(), RunError> {
        let Self { root, _lock: lock } = self;
        // A network file system does not remove a folder in which a file is open.
        drop(lock);
        let staging = root.join(STAGING_NAME);
        match fs::remove_dir_all(&staging) {
            // Then a process that came too late is in there, and will clear up.
            Err(cause)
                if !matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::DirectoryNotEmpty) =>
            {
                Err(RunError::io(&staging)(cause))
            }
            _ => sync_folder(&root),
        }
    }
}

pub(crate) fn write_run_file(
    root: &Path,
    outline: &Outline,
    shard: Option<Shard>,
) -> Result<(), RunError> {
    let shard = shard.map_or(NO_SHARD.into(), String::from);
    let text = format!("{STAGING_VERSION}\n{shard}\n{}\n", outline.to_json());
    write_file(root, &format!("{STAGING_NAME}/{RUN_NAME}"), text.as_bytes())?;
    sync_folder(&root.join(STAGING_NAME))
}

fn read_run_file(bytes: &[u8]) -> Option<(Outline, Option<Shard>)> {
    let lines: Vec<_> = str::from_utf8(bytes).ok()?.lines().collect();
    let [STAGING_VERSION, shard, outline] = lines[..] else { return None };
    let shard = if shard == NO_SHARD { None } else { Some(shard.parse().ok()?) };
    Some((Outline::from_json(outline).ok()?, shard))
}
