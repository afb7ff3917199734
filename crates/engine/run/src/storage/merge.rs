//! Joining shards. Their row groups are copied as they are, and read only for the summaries.

use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;
use worldfan_core::WorldRange;
use worldfan_store::Shape;

use super::files::{FileEntry, MANIFEST_NAME, file_spans};
use super::scheduler::{Job, Output, Totals};
use crate::{RunError, Shards};

/// Merges on the current rayon pool, each worker taking consecutive files.
pub(crate) fn merge(job: &Job, shards: &Shards) -> Result<Output, RunError> {
    let shapes = job.plan.shapes.iter().enumerate();
    let spans_of = |(index, shape)| file_spans(shape, job.plan.worlds).map(move |it| (index, it));
    let spans: Vec<(usize, WorldRange)> = shapes.flat_map(spans_of).collect();
    let failed = AtomicBool::new(false);
    let merge_share = |share: &[(usize, WorldRange)]| {
        let (mut merged, mut files) = (Vec::<Totals>::new(), Vec::new());
        for &(index, span) in share.iter().take_while(|_| !failed.load(Ordering::Relaxed)) {
            let same_matchup = merged.pop_if(|last| last.matchup == index);
            let mut totals = same_matchup.unwrap_or_else(|| job.totals(index));
            let entries = merge_span(job, shards, &job.plan.shapes[index], span, &mut totals);
            files.extend(entries.inspect_err(|_| failed.store(true, Ordering::Relaxed))?);
            merged.push(totals);
            (job.progress)(span.len());
        }
        Ok((merged, files))
    };
    let shares = spans.par_chunks(spans.len().div_ceil(rayon::current_num_threads()));
    let mut output = job.output();
    for share in shares.map(merge_share).collect::<Vec<Result<_, RunError>>>() {
        let (merged, files) = share?;
        merged.into_iter().for_each(|totals| output.add(job.plan, totals));
        output.files.extend(files);
    }
    for (&position, stated) in job.plan.positions.iter().zip(shards.digests()) {
        let summary = &output.results.summaries[position];
        if summary.digest() != stated {
            let cause = format!("the shards' rows of {:?} lack their digest", summary.matchup());
            return Err(RunError::damaged(&shards.first().folder.join(MANIFEST_NAME), cause));
        }
    }
    Ok(output)
}

fn merge_span(
    job: &Job,
    shards: &Shards,
    shape: &Shape,
    span: WorldRange,
    totals: &mut Totals,
) -> Result<Vec<FileEntry>, RunError> {
    job.check_cancelled()?;
    if let Some((entries, file)) = job.destination.folder.and_then(|it| it.published(shape, span)) {
        totals.add_stored(&file, span)?;
        return job.destination.send(&file).map(|()| entries);
    }
    let mut slices = shards.pieces(span).map(|(run, worlds)| {
        let slice = run.slice(shape, worlds)?;
        totals.add_stored(&slice, worlds)?;
        Ok(slice)
    });
    let Some(folder) = job.destination.folder else {
        return slices.try_for_each(|slice| job.destination.send(&slice?)).map(|()| Vec::new());
    };
    let entries = folder.publish(shape, span, slices)?;
    job.destination.send_files(&entries, shape, span)?;
    Ok(entries)
}
