//! The folder that is fetched into, and its record of what came from where.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use worldfan_core::Digest;

use super::client::Validators;
use super::error::FetchError;
use super::table::{Form, Table};
use crate::control::{Control, Progress};
use crate::destination::{create_replacement, guard};
use crate::error::{FileError, refusal};

const RECORD_NAME: &str = ".fetch.json";
const LOCK_NAME: &str = ".fetch.lock";
/// One name for every file, so that the next fetch clears what a killed one left.
const STAGING_NAME: &str = ".fetch.part";
/// Keeps each replaced file that is not as it was fetched, since it may hold someone's edits.
const REPLACED_NAME: &str = "replaced";
const RECORD_VERSION: u64 = 1;

pub(super) struct Folder<'a> {
    control: Control<'a>,
    pub(super) notices: RefCell<Vec<String>>,
    path: PathBuf,
    record: Record,
    _lock: File,
}

/// Without it, every file is downloaded and compared, and taken for the user's own.
#[derive(Serialize, Deserialize)]
struct Record {
    format_version: u64,
    files: BTreeMap<String, Entry>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    address: String,
    hash: String,
    /// Whether it was read as its table. A "not modified" must not keep one that was not.
    #[serde(default)]
    is_checked: bool,
    #[serde(flatten)]
    validators: Validators,
}

impl<'a> Folder<'a> {
    /// Makes the folder if need be, and keeps other fetches out of it.
    pub(super) fn open(path: &Path, control: Control<'a>) -> Result<Self, FetchError> {
        guard(path)?;
        if path.is_file() {
            return Err(
                FileError::io("fetch into", path)(io::ErrorKind::NotADirectory.into()).into()
            );
        }
        fs::create_dir_all(path).map_err(FileError::io("create", path))?;
        let lock = File::options().append(true).create(true).open(path.join(LOCK_NAME));
        let lock = lock.map_err(FileError::io("write in", path))?;
        // Some network file systems have no locks, which is no reason to refuse them.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(FetchError::Busy { folder: path.into() });
        }
        let _ = fs::remove_file(path.join(STAGING_NAME));
        let stored = fs::read(path.join(RECORD_NAME)).unwrap_or_default();
        let record = serde_json::from_slice(&stored)
            .ok()
            .filter(|record: &Record| record.format_version == RECORD_VERSION)
            .unwrap_or(Record { format_version: RECORD_VERSION, files: BTreeMap::new() });
        Ok(Self { control, notices: RefCell::default(), path: path.into(), record, _lock: lock })
    }

    pub(super) fn note(&self, notice: String) {
        self.control.tell(Progress::Notice(&notice));
        self.notices.borrow_mut().push(notice);
    }

    /// The table's files, in any letter case as `fit` finds them, and the usual form first. One that
    /// was never fetched must be that table, or it is someone's file that only has its name.
    pub(super) fn files_of(&self, table: &Table) -> Result<Vec<(Form, String)>, FetchError> {
        let entries = fs::read_dir(&self.path).map_err(FileError::io("read", &self.path))?;
        let mut names: Vec<_> =
            entries.flatten().filter_map(|entry| entry.file_name().into_string().ok()).collect();
        names.sort_by(|one, other| other.cmp(one));
        let mut files = Vec::new();
        for form in table.forms() {
            for name in names.iter().filter(|it| it.eq_ignore_ascii_case(&table.name(form))) {
                self.refuse_other_file(table, name)?;
                files.push((form, name.clone()));
            }
        }
        Ok(files)
    }

    fn refuse_other_file(&self, table: &Table, name: &str) -> Result<(), FetchError> {
        let path = self.path.join(name);
        let found = fs::metadata(&path).map_err(FileError::io("read", &path))?;
        let outcome = if !found.is_file() {
            Err(format!("{name}: not a file"))
        } else if found.len() == 0 || self.record.files.contains_key(name) {
            Ok(0)
        } else {
            table.count_rows(&path, name)
        };
        outcome.map(drop).map_err(|cause| {
            refusal(format!(
                "{} is not nflverse's table, so it is left alone: move it, or choose another \
                 --data ({cause})",
                path.display()
            ))
            .into()
        })
    }

    pub(super) fn has_rows(&self, table: &Table) -> Result<bool, FetchError> {
        let count = |name: &str| table.count_rows(&self.path.join(name), name);
        Ok(self.files_of(table)?.iter().any(|(_, name)| count(name).is_ok_and(|rows| rows > 0)))
    }

    /// The server's marks for a file, if it is still as it came from `address`.
    pub(super) fn validators(&self, name: &str, address: &str) -> Validators {
        let is_intact = |fetched: &&Entry| {
            fetched.is_checked
                && fetched.address == address
                && fs::read(self.path.join(name)).is_ok_and(|bytes| hash(&bytes) == fetched.hash)
        };
        let intact = self.record.files.get(name).filter(is_intact);
        intact.map(|fetched| fetched.validators.clone()).unwrap_or_default()
    }

    /// Whether the file changed. One that has these bytes already is not touched, and nor is any
    /// until the staged file has passed `check`.
    pub(super) fn save(
        &self,
        name: &str,
        bytes: &[u8],
        check: impl FnOnce(&Path) -> Result<(), FetchError>,
    ) -> Result<bool, FetchError> {
        let is_new = !fs::read(self.path.join(name)).is_ok_and(|old| old == bytes);
        if is_new {
            self.replace(name, bytes, |staged| {
                check(staged).and_then(|()| self.keep_if_edited(name))
            })?;
        } else {
            check(&self.path.join(name))?;
        }
        Ok(is_new)
    }

    pub(super) fn record(
        &mut self,
        name: &str,
        bytes: &[u8],
        address: String,
        validators: Validators,
    ) -> Result<(), FetchError> {
        let fetched = Entry { address, hash: hash(bytes), is_checked: true, validators };
        self.record.files.insert(name.into(), fetched);
        let record = serde_json::to_vec_pretty(&self.record).expect("every key is a string");
        self.replace(RECORD_NAME, &record, |_| Ok(()))
    }

    /// Takes away a file whose table is now in `successor`.
    pub(super) fn remove(&self, name: &str, successor: &str) -> Result<(), FetchError> {
        self.keep_if_edited(name)?;
        let path = self.path.join(name);
        fs::remove_file(&path).map_err(FileError::io("remove", &path))?;
        self.note(format!("{successor} takes the place of {name}"));
        Ok(())
    }

    fn keep_if_edited(&self, name: &str) -> Result<(), FetchError> {
        let path = self.path.join(name);
        if !fs::metadata(&path).is_ok_and(|it| it.len() > 0) {
            return Ok(());
        }
        let found = hash(&fs::read(&path).map_err(FileError::io("read", &path))?);
        if self.record.files.get(name).is_some_and(|fetched| fetched.hash == found) {
            return Ok(());
        }
        let folder = self.path.join(REPLACED_NAME);
        let kept = folder.join(format!("{}-{name}", &found[..16]));
        guard(&kept)?;
        let copied = fs::create_dir_all(folder).and_then(|()| fs::copy(&path, &kept));
        copied.map_err(FileError::io("write", &kept))?;
        self.note(format!("the folder's own {name} is kept as {}", kept.display()));
        Ok(())
    }

    /// Stages `bytes`, and renames them into place once `prepare` has seen them.
    fn replace(
        &self,
        name: &str,
        bytes: &[u8],
        prepare: impl FnOnce(&Path) -> Result<(), FetchError>,
    ) -> Result<(), FetchError> {
        let path = self.path.join(name);
        let (failed, create) =
            (FileError::io("write", &path), |it: &Path| create_replacement(it, &path));
        let staged =
            tempfile::Builder::new().prefix(STAGING_NAME).rand_bytes(0).make_in(&self.path, create);
        let mut staged = staged.map_err(&failed)?;
        staged.write_all(bytes).and_then(|()| staged.as_file().sync_all()).map_err(&failed)?;
        prepare(staged.path())?;
        staged.persist(&path).map_err(|refusal| failed(refusal.error))?;
        Ok(())
    }
}

fn hash(bytes: &[u8]) -> String {
    Digest::of_bytes(bytes).to_string()
}
