//! Whether a folder holds what its manifest says.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use rayon::prelude::*;
use worldfan_core::{Digest, OutcomeHasher, WorldRange};
use worldfan_store::Shape;

use super::files::{MANIFEST_NAME, file_spans, is_parquet};
use crate::{RunError, StoredRun};

impl StoredRun {
    /// Verifies every file, looks for stray Parquet files, and works out the digest again from
    /// the stored rows. It uses every core, and memory that does not grow with the run.
    pub fn check(&self) -> Result<Digest, RunError> {
        let digests: Vec<_> = self.shapes.par_iter().map(|shape| digest(self, shape)).collect();
        confirm(self, &digests.into_iter().collect::<Result<Vec<_>, _>>()?)?;
        Ok(self.manifest.digest)
    }
}

/// The rest of a check, once the rows have been read and each matchup's digest found.
pub(crate) fn confirm(run: &StoredRun, digests: &[Digest]) -> Result<(), RunError> {
    let manifest = &run.manifest;
    for attachment in &manifest.attachments {
        attachment.verify(&run.folder, io::sink())?;
    }
    let entries = manifest.files.iter().chain(&manifest.attachments);
    let listed: BTreeSet<PathBuf> = entries.map(|entry| run.folder.join(&entry.path)).collect();
    if let Some(stray) = parquet_files(&run.folder)?.difference(&listed).next() {
        return Err(RunError::damaged(stray, "it is not part of the run"));
    }
    for (&found, stated) in digests.iter().zip(&manifest.matchups) {
        if found != stated.digest {
            let (name, stated) = (&stated.rows.name, stated.digest);
            let cause = format!("the rows of {name:?} have the digest {found}, not {stated}");
            return Err(RunError::damaged(&run.folder.join(MANIFEST_NAME), cause));
        }
    }
    Ok(())
}

fn digest(run: &StoredRun, shape: &Shape) -> Result<Digest, RunError> {
    let spans: Vec<WorldRange> = file_spans(shape, run.worlds()).collect();
    let hasher = OutcomeHasher::new(shape.matchup(), shape.layout());
    let digest_of = |&span: &WorldRange| {
        let mut digest = Digest::default();
        run.read(shape, span, |world, values| digest += hasher.digest(world, values))?;
        Ok(digest)
    };
    // Collected first, so that the same damaged file is named on any number of threads.
    spans.par_iter().map(digest_of).collect::<Vec<_>>().into_iter().sum()
}

/// Every Parquet file under `root`. Links are followed one level down, where the tables are, and
/// no further, so that a loop of them ends.
fn parquet_files(root: &Path) -> Result<BTreeSet<PathBuf>, RunError> {
    let (mut found, mut folders) = (BTreeSet::new(), vec![root.to_path_buf()]);
    while let Some(folder) = folders.pop() {
        let listing = if folder.as_os_str().is_empty() { Path::new(".") } else { &folder };
        for entry in fs::read_dir(listing).map_err(RunError::io(listing))? {
            let entry = entry.map_err(RunError::io(listing))?;
            let path = folder.join(entry.file_name());
            if is_parquet(&path) {
                found.insert(path);
            } else if path.is_dir() && (folder == root || !path.is_symlink()) {
                folders.push(path);
            }
        }
    }
    Ok(found)
}
