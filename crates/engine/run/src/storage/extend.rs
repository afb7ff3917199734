//! Turning a finished run into the interrupted start of a longer one, which is then resumed.

use std::fs;
use std::path::Path;
use std::slice::from_ref;

use worldfan_core::WorldRange;
use worldfan_store::{Encoder, OutcomeStore, PerWorkerStore, Shape};

use super::files::{MANIFEST_NAME, file_span, file_spans, parquet_paths, sync_folder};
use super::folder::Folder;
use super::lock::{lock_finished, write_run_file};
use super::recheck;
use crate::plan::Plan;
use crate::{Outline, RunError, Shard, Slice, StoredRun};

/// Does nothing unless `root` is a finished run with fewer worlds. A refusal changes no file, and
/// the run stays finished until all that it has is on record in staging.
pub(crate) fn reopen(
    root: &Path,
    plan: &Plan,
    outline: &Outline,
    shard: Option<Shard>,
) -> Result<(), RunError> {
    let is_shorter = |run: &StoredRun| run.manifest.worlds < outline.worlds().len();
    let Some(run) = StoredRun::open(root).ok().filter(is_shorter) else { return Ok(()) };
    let mut longer = run.outline();
    (longer.fields.worlds, longer.fields.fingerprint) = (outline.worlds().len(), None);
    let sharded = shard.or(run.shard()).map(|_| "a shard's worlds, which move with a run's length");
    let cause = match longer.difference(outline).or(sharded.map(String::from)) {
        None => recheck::stored_difference(plan, &run, recheck::MATCHUP_WORK_MAX)?,
        cause => cause,
    };
    cause.map_or(Ok(()), |cause| Err(RunError::OtherRun { path: root.into(), cause }))?;

    let folder = Folder::new(lock_finished(&run)?, plan.shapes[0].layout())?;
    for shape in &plan.shapes {
        for span in file_spans(shape, run.worlds()) {
            if span == file_span(shape, span.start(), plan.worlds) {
                let entries =
                    Vec::from_iter(parquet_paths(shape, span).map(|it| run.file(&it).clone()));
                folder.write_receipt(shape, span, &entries)?;
            } else {
                stage_whole_groups(&folder, shape, &run.slice(shape, span)?)?;
            }
        }
    }
    write_run_file(root, outline, None)?;
    let reports = run.attachments().filter(|name| run.manifest.reports.iter().any(|it| it == name));
    for path in [MANIFEST_NAME].into_iter().chain(reports).map(|name| root.join(name)) {
        fs::remove_file(&path).map_err(RunError::io(&path))?;
    }
    sync_folder(root)
}

/// The last file will be made again with more row groups, so those that it has go back to staging.
fn stage_whole_groups(folder: &Folder, shape: &Shape, file: &Slice) -> Result<(), RunError> {
    let (mut store, mut encoder) = (PerWorkerStore::new(from_ref(shape), 1)?, Encoder::new()?);
    let mut part = store.parts().remove(0);
    let is_whole = |group: &WorldRange| group.len() == shape.group_worlds();
    for group in shape.groups(file.worlds).filter(is_whole) {
        let mut block = part.start_block(shape, group)?;
        file.read(group, |world, values| block.put(world, values))?;
        folder.stage(&Slice::encode(block.finish(), &mut encoder)?)?;
    }
    Ok(())
}
