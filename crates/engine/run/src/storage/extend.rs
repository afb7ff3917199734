//! Giving a stored run another length. It becomes an interrupted run of that length, which is then
//! resumed. After each step it is a sound run of the one length or the other.

use std::fs;
use std::path::Path;
use std::slice::from_ref;

use worldfan_core::WorldRange;
use worldfan_store::{Encoder, OutcomeStore, PerWorkerStore, Shape};

use super::files::{
    MANIFEST_NAME, STAGING_NAME, file_span, file_spans, parquet_paths, remove, sync_folder,
    write_file,
};
use super::folder::Folder;
use super::lock::{lock_finished, lock_interrupted, write_run_file};
use super::recheck::{Recheck, refuse};
use crate::{Outline, RunError, Shard, Slice, StoredRun};

/// In staging, the length at which an extended run was last finished. It can go back to that.
const FINISHED_NAME: &str = "finished.receipt";

/// Says whether `root` held this run at another length, and has passed the check of its worlds. A
/// refusal changes no file.
pub(crate) fn set_length(
    root: &Path,
    recheck: Recheck,
    outline: &Outline,
    shard: Option<Shard>,
) -> Result<bool, RunError> {
    let plan = recheck.plan;
    let (worlds, layout) = (outline.worlds().len(), plan.shapes[0].layout());
    let compare = |found: &Outline, found_shard: Option<Shard>| {
        let mut found = found.clone();
        (found.fields.worlds, found.fields.fingerprint) = (worlds, None);
        let sharded =
            shard.or(found_shard).map(|_| "a shard's worlds, which move with a run's length");
        refuse(root, found.difference(outline).or(sharded.map(String::from)))
    };
    let (folder, before) = if let Ok(run) = StoredRun::open(root) {
        if run.manifest.worlds >= worlds {
            return Ok(false);
        }
        compare(&run.outline(), run.shard())?;
        recheck.finished(&run)?;
        let folder = Folder::new(lock_finished(&run)?, layout)?;
        reopen(&folder, &run)?;
        (folder, run.worlds())
    } else if let Some((lock, found, found_shard)) = lock_interrupted(root)? {
        let finished = fs::read_to_string(root.join(STAGING_NAME).join(FINISHED_NAME)).ok();
        let before = found.worlds();
        if worlds == before.len()
            || worlds < finished.and_then(|it| it.parse().ok()).unwrap_or(before.len())
        {
            return Ok(false);
        }
        compare(&found, found_shard)?;
        let folder = Folder::new(lock, layout)?;
        recheck.interrupted(&folder, before)?;
        (folder, before)
    } else {
        return Ok(false);
    };
    plan.shapes.iter().try_for_each(|shape| recut(&folder, shape, before, plan.worlds))?;
    write_run_file(folder.root(), outline, None).map(|()| true)
}

/// Puts all that a finished run has on record in staging, and only then takes its manifest away.
fn reopen(folder: &Folder, run: &StoredRun) -> Result<(), RunError> {
    for shape in &run.shapes {
        for span in file_spans(shape, run.worlds()) {
            let entries =
                Vec::from_iter(parquet_paths(shape, span).map(|it| run.file(&it).clone()));
            folder.write_receipt(shape, span, &entries)?;
        }
    }
    let (root, worlds) = (folder.root(), run.manifest.worlds.to_string());
    write_file(root, &format!("{STAGING_NAME}/{FINISHED_NAME}"), worlds.as_bytes())?;
    write_run_file(root, &run.outline(), None)?;
    let reports = run.attachments().filter(|name| run.manifest.reports.iter().any(|it| it == name));
    [MANIFEST_NAME].into_iter().chain(reports).try_for_each(|name| remove(&root.join(name)))?;
    sync_folder(root)
}

/// Leaves only the files and blocks that both lengths have alike. The row groups that they share in
/// a file that they do not go back to staging.
fn recut(
    folder: &Folder,
    shape: &Shape,
    before: WorldRange,
    after: WorldRange,
) -> Result<(), RunError> {
    let is_shared =
        |group: &WorldRange| group.len() == shape.group_worlds() && group.end() <= after.end();
    for span in file_spans(shape, before).filter(|&it| it != file_span(shape, it.start(), after)) {
        let (shared, others): (Vec<_>, Vec<_>) = shape.groups(span).partition(is_shared);
        if !shared.is_empty()
            && let Some((_, file)) = folder.published(shape, span)
        {
            stage_again(folder, &file, &shared)?;
        }
        remove(&folder.record_path("receipt", shape, span))?;
        parquet_paths(shape, span).try_for_each(|name| remove(&folder.root().join(name)))?;
        others.into_iter().try_for_each(|it| remove(&folder.record_path("block", shape, it)))?;
    }
    Ok(())
}

fn stage_again(folder: &Folder, file: &Slice, groups: &[WorldRange]) -> Result<(), RunError> {
    let (mut store, mut encoder) =
        (PerWorkerStore::new(from_ref(&file.shape), 1)?, Encoder::new()?);
    let mut part = store.parts().remove(0);
    for &group in groups {
        let mut block = part.start_block(&file.shape, group)?;
        file.read(group, |world, values| block.put(world, values))?;
        folder.stage(&Slice::encode(block.finish(), &mut encoder)?)?;
    }
    Ok(())
}
