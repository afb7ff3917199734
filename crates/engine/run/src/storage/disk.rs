//! Whether a run's folder will fit on its disk, asked before anything is written.

use std::fs;
use std::iter::repeat_with;
use std::path::Path;
use std::slice::from_ref;

use rayon::prelude::*;
use worldfan_store::{Encoder, OutcomeStore, PerWorkerStore};

use super::files::STAGING_NAME;
use super::slice::Splicer;
use crate::plan::Plan;
use crate::{RunError, Shards, Slice};

/// Parquet takes less than this many times its columns' memory, so below that nothing is estimated.
const BYTES_PER_COLUMN_BYTE_MAX: u64 = 4;

/// Fails if the plan's files, played or merged from `shards`, are larger than the free space.
pub(crate) fn check_space(
    output: &Path,
    plan: &Plan,
    shards: Option<&Shards>,
) -> Result<(), RunError> {
    let Some(free_bytes) = free_bytes(output) else { return Ok(()) };
    if plan.column_bytes().saturating_mul(BYTES_PER_COLUMN_BYTE_MAX) <= free_bytes {
        return Ok(());
    }
    let bytes = match shards {
        Some(shards) => {
            let files = shards.runs.iter().flat_map(|run| &run.manifest.files);
            files.map(|file| file.bytes).fold(0, u64::saturating_add)
        }
        None => parquet_bytes(plan)?,
    };
    let tables = plan.shapes[0].layout().tables().iter().map(|table| table.name());
    let written = tables.chain([STAGING_NAME]).map(|name| bytes_in(&output.join(name))).sum();
    let needed_bytes = bytes.saturating_sub(written);
    if needed_bytes > free_bytes {
        return Err(RunError::DiskTooSmall { path: output.into(), needed_bytes, free_bytes });
    }
    Ok(())
}

/// The size of the plan's Parquet files, if every row group is as large as its matchup's first.
fn parquet_bytes(plan: &Plan) -> Result<u64, RunError> {
    let bytes_of = |index: usize| {
        let shape = &plan.shapes[index];
        let Some(group) = shape.groups(plan.worlds).next() else { return Ok(0) };
        let mut store = PerWorkerStore::new(from_ref(shape), 1)?;
        let mut part = store.parts().remove(0);
        let mut block = part.start_block(shape, group)?;
        let mut summary = plan.summary(index);
        let mut worker = plan.worker(index, plan.worlds)?;
        worker.play(group, &mut summary, |world, values| block.put(world, values))?;
        let full = Slice::encode(block.finish(), &mut Encoder::new()?)?.tables;
        // What a file has only once, such as its schema, does not grow with the worlds.
        let empty = Splicer::new(shape, repeat_with(Vec::new))?.finish()?;
        let [full, empty] = [full, empty].map(|it| it.iter().map(Vec::len).sum::<usize>() as u64);
        Ok((full - empty).saturating_mul(plan.worlds.len()) / group.len())
    };
    let sizes: Vec<Result<u64, RunError>> =
        (0..plan.shapes.len()).into_par_iter().map(bytes_of).collect();
    sizes.into_iter().try_fold(0_u64, |sum, bytes| Ok(sum.saturating_add(bytes?)))
}

fn bytes_in(folder: &Path) -> u64 {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.metadata().ok()).map(|file| file.len()).sum()
}

/// On the file system that will hold `path`. Some, such as buckets, report no size at all.
#[cfg(unix)]
fn free_bytes(path: &Path) -> Option<u64> {
    let disk = Path::new(".").join(path).ancestors().find_map(|it| rustix::fs::statvfs(it).ok())?;
    (disk.f_blocks > 0).then(|| disk.f_bavail.saturating_mul(disk.f_frsize))
}

#[cfg(not(unix))]
fn free_bytes(_: &Path) -> Option<u64> {
    None
}
