//! Bringing a folder up to date with nflverse's releases.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Serialize;

use super::client::{Answer, Client};
use super::error::FetchError;
use super::folder::Folder;
use super::table::{Form, Table};
use crate::control::Control;
use crate::error::refusal;

/// nflverse's plays start in 1999. The end keeps a typing error from asking for thousands of files.
const SEASONS: RangeInclusive<u16> = 1999..=2099;

/// The files to get.
#[derive(Clone)]
pub struct FetchRequest {
    /// The seasons. The schedule always has them all.
    pub seasons: RangeInclusive<u16>,
    /// The folder to fill. A table that was edited is kept in its `replaced` folder.
    pub data: PathBuf,
    /// Where the releases are. It may hold a password.
    pub base_url: String,
    /// The longest silence of the server before an attempt is given up.
    pub timeout: Duration,
}

/// A folder that is up to date.
#[derive(Debug, Serialize)]
pub struct Fetched {
    /// The schedule, and then each season's tables.
    pub files: Vec<FileOutcome>,
    /// What was not published, kept or replaced.
    #[serde(skip)]
    pub notices: Vec<String>,
}

/// What became of one file.
#[derive(Debug, Serialize)]
pub struct FileOutcome {
    /// Its name in the folder.
    pub name: String,
    /// Whether it changed.
    pub status: Status,
    /// How many bytes were transferred.
    pub bytes: u64,
}

/// Whether a file changed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it")]
pub enum Status {
    Downloaded,
    Unchanged,
    NotPublished,
}

impl FetchRequest {
    /// Where nflverse publishes.
    pub const BASE_URL: &str = "https://github.com/nflverse/nflverse-data/releases/download";
    /// The usual `timeout`.
    pub const TIMEOUT: Duration = Duration::from_secs(30);

    /// Gets these seasons from nflverse itself.
    pub fn new(seasons: RangeInclusive<u16>, data: impl Into<PathBuf>) -> Self {
        Self { seasons, data: data.into(), base_url: Self::BASE_URL.into(), timeout: Self::TIMEOUT }
    }

    /// Downloads what has changed, and stops at the first file that fails.
    pub fn run(&self, control: Control) -> Result<Fetched, FetchError> {
        if !SEASONS.contains(self.seasons.start()) || !SEASONS.contains(self.seasons.end()) {
            let (first, last) = SEASONS.into_inner();
            return Err(refusal(format!("seasons must be from {first} to {last}")).into());
        }
        let client = Client::new(&self.base_url, self.timeout, control)?;
        let mut folder = Folder::open(&self.data, control)?;
        let tables = self.seasons.clone().flat_map(Table::of_season);
        let tables = [Table::schedule()].into_iter().chain(tables);
        let files =
            tables.map(|table| one(&client, &mut folder, &table)).collect::<Result<_, _>>()?;
        Ok(Fetched { files, notices: folder.notices.take() })
    }
}

/// Takes the first form that is published, and leaves the table in one file.
fn one(client: &Client, folder: &mut Folder, table: &Table) -> Result<FileOutcome, FetchError> {
    let held = folder.files_of(table)?;
    let usual = table.forms()[0];
    let (own_form, own_name) = held.first().cloned().unwrap_or((usual, table.name(usual)));
    for form in forms_to_try(table, own_form, !held.is_empty()) {
        let saved = if form.converts_to(own_form) {
            (own_form, own_name.clone())
        } else {
            (form, table.name(form))
        };
        let Some(outcome) = download(client, folder, table, form, saved)? else { continue };
        // Nothing refreshes a second file of the table, and `fit` refuses a folder that has one.
        for (_, other) in held.iter().filter(|(_, other)| *other != outcome.name) {
            folder.remove(other, &outcome.name)?;
        }
        return Ok(outcome);
    }
    if table.is_schedule() {
        let address = client.address(&table.path(own_form));
        let cause = "the server has no such file, plain or gzipped; is --base-url right?".into();
        return Err(FetchError::Download { address, cause });
    }
    let kept = if held.is_empty() { "" } else { "; the folder's copy is kept" };
    folder.note(format!("{own_name} is not published{kept}"));
    Ok(FileOutcome { name: own_name, status: Status::NotPublished, bytes: 0 })
}

/// Saves the `published` form under another form and name. `None` if the server lacks it.
fn download(
    client: &Client,
    folder: &mut Folder,
    table: &Table,
    published: Form,
    (form, name): (Form, String),
) -> Result<Option<FileOutcome>, FetchError> {
    let path = table.path(published);
    let address = client.address(&path);
    let failed = |cause| FetchError::Download { address: address.clone(), cause };
    let (is_new, bytes) = match client.get(&path, &folder.validators(&name, &address)) {
        Err(cause) => return Err(failed(cause)),
        Ok(Answer::NotFound) => return Ok(None),
        Ok(Answer::NotModified) => (false, 0),
        Ok(Answer::Contents(bytes, validators)) => {
            let length = bytes.len() as u64;
            let bytes = form.convert(bytes).map_err(failed)?;
            let check = |staged: &Path| match table.count_rows(staged, &name) {
                Ok(0) if table.is_schedule() || folder.has_rows(table)? => {
                    Err(failed("the server sent a table with no rows".into()))
                }
                Ok(_) => Ok(()),
                Err(cause) => Err(failed(format!("what was sent is unreadable: {cause}"))),
            };
            let is_new = folder.save(&name, &bytes, check)?;
            folder.record(&name, &bytes, address, validators)?;
            (is_new, length)
        }
    };
    let status = if is_new { Status::Downloaded } else { Status::Unchanged };
    Ok(Some(FileOutcome { name, status, bytes }))
}

/// The folder's own form, then one that converts to it, and then the rest.
fn forms_to_try(table: &Table, own: Form, is_held: bool) -> Vec<Form> {
    let mut forms = table.forms().to_vec();
    forms.sort_by_key(|&form| (form != own, !form.converts_to(own)));
    // Commands name `games.csv`, and nflverse's files are missing for a moment at each upload.
    if is_held && table.is_schedule() && own != Form::Parquet {
        forms.retain(|&form| form != Form::Parquet);
    }
    forms
}
