//! Whether a manifest makes sense, and whether a folder holds what it says.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use rayon::prelude::*;
use worldfan_core::{Digest, OutcomeHasher, WorldRange};
use worldfan_store::Shape;

use crate::files::{file_count, file_spans, parquet_paths};
use crate::folder::check_attachment_names;
use crate::manifest::{MANIFEST_NAME, Manifest};
use crate::{RunError, StoredRun};

/// Anyone can give a manifest a true checksum, so nothing in it is trusted: above all, its paths
/// must be the very ones that a run of its matchups has.
pub(crate) fn manifest(manifest: &Manifest) -> Result<Vec<Shape>, String> {
    let matchups = &manifest.matchups;
    let shapes = manifest.tables.shapes(manifest.worlds, matchups.iter().map(|it| &it.rows))?;
    if matchups.iter().map(|matchup| matchup.digest).sum::<Digest>() != manifest.digest {
        return Err("its digest is not the sum of its matchups' digests".into());
    }
    let attachments = manifest.attachments.iter().map(|entry| entry.path.as_str());
    check_attachment_names(attachments, shapes[0].layout()).map_err(|cause| cause.to_string())?;
    file_list(manifest, &shapes)?;
    Ok(shapes)
}

fn file_list(manifest: &Manifest, shapes: &[Shape]) -> Result<(), String> {
    let tables = shapes[0].layout().tables();
    let worlds = manifest.stored_worlds();
    let spans = shapes.iter().map(|shape| file_count(shape, worlds));
    let count = spans.sum::<u64>().saturating_mul(tables.len() as u64);
    if manifest.files.len() as u64 != count {
        return Err(format!("it lists {} files, where the run has {count}", manifest.files.len()));
    }
    let mut expected = Vec::new();
    for shape in shapes {
        expected.extend(file_spans(shape, worlds).flat_map(|span| parquet_paths(shape, span)));
    }
    expected.sort();
    match manifest.files.iter().zip(&expected).find(|(entry, path)| entry.path != **path) {
        Some((entry, path)) => Err(format!("it lists {:?} in place of {path:?}", entry.path)),
        None => Ok(()),
    }
}

pub(crate) fn contents(run: &StoredRun) -> Result<Digest, RunError> {
    let digests: Vec<_> = run.shapes.par_iter().map(|shape| digest(run, shape)).collect();
    confirm(run, &digests.into_iter().collect::<Result<Vec<_>, _>>()?)?;
    Ok(run.manifest.digest)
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

/// Whether `folder` has a folder of Parquet files, as a run that lost its manifest does.
pub(crate) fn has_tables(folder: &Path) -> bool {
    let paths_in = |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten();
    paths_in(folder).any(|table| paths_in(&table.path()).any(|file| is_parquet(&file.path())))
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

fn is_parquet(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("parquet"))
}
