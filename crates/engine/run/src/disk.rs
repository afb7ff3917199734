//! Whether a run's folder will fit on its disk, asked before anything is written.

use std::fs;
use std::path::Path;

use worldfan_core::Model;

use crate::claim::STAGING_NAME;
use crate::plan::Plan;
use crate::{RunError, Shards, pilot};

/// Parquet takes less than this many times its columns' memory, so below that nothing is estimated.
const BYTES_PER_COLUMN_BYTE_MAX: u64 = 4;

/// Fails if the plan's files, played or merged from `shards`, are larger than the free space.
pub(crate) fn check_space<M: Model>(
    output: &Path,
    plan: &Plan<'_, M>,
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
        None => pilot::parquet_bytes(plan)?,
    };
    let tables = plan.shapes[0].layout().tables().iter().map(|table| table.name());
    let written = tables.chain([STAGING_NAME]).map(|name| bytes_in(&output.join(name))).sum();
    let needed_bytes = bytes.saturating_sub(written);
    if needed_bytes > free_bytes {
        return Err(RunError::DiskTooSmall { path: output.into(), needed_bytes, free_bytes });
    }
    Ok(())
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
