//! Joining shards. Their row groups are copied as they are, and read only for the summaries.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;
use worldfan_core::{Digest, Model, Tally, WorldId, WorldRange};
use worldfan_store::Shape;

use crate::crew::{Account, Job, Outcome, join};
use crate::files::{FileEntry, file_spans};
use crate::manifest::MANIFEST_NAME;
use crate::{Outline, RunError, StoredRun};

/// Stored shards of one run that together have each of its worlds once.
#[derive(Debug)]
pub struct Shards {
    /// In world order, without those that have no worlds.
    pub(crate) runs: Vec<StoredRun>,
}

impl Shards {
    /// Opens the folders, which may be in any order and of different cuts of the run. It refuses
    /// shards of different runs, gaps and overlaps.
    pub fn open(folders: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self, RunError> {
        let mut runs = folders.into_iter().map(StoredRun::open).collect::<Result<Vec<_>, _>>()?;
        let first = with_fingerprint(&runs).or(runs.first());
        let first = first.ok_or_else(|| RunError::Unmergeable("none is given".into()))?;
        let (outline, name) = (first.outline(), |run: &StoredRun| run.folder.display().to_string());
        for run in &runs {
            if let Some(cause) = run.outline().difference(&outline) {
                let (ours, theirs) = (name(run), name(first));
                let cause = format!("{ours} is not of the run of {theirs}: it has {cause}");
                return Err(RunError::Unmergeable(cause));
            }
        }
        runs.retain(|run| !run.worlds().is_empty());
        runs.sort_by_key(|run| run.worlds().start());
        let stretch = |start: WorldId, end: WorldId| format!("worlds {start} to {}", end.get() - 1);
        let gap = |start, end| format!("there is a gap, for no shard has {}", stretch(start, end));
        let mut next = WorldId::new(0);
        for (index, run) in runs.iter().enumerate() {
            let (start, end) = (run.worlds().start(), run.worlds().end());
            if start < next {
                let (ours, theirs) = (name(run), name(&runs[index - 1]));
                let both = stretch(start, end.min(next));
                return Err(RunError::Unmergeable(format!(
                    "{theirs} and {ours} overlap in {both}"
                )));
            } else if start > next {
                return Err(RunError::Unmergeable(gap(next, start)));
            }
            next = end;
        }
        if next < outline.worlds().end() {
            return Err(RunError::Unmergeable(gap(next, outline.worlds().end())));
        }
        Ok(Self { runs })
    }

    /// The first of them, whose inputs and attachments are those of all.
    pub fn first(&self) -> &StoredRun {
        &self.runs[0]
    }

    /// What they are shards of. Only those of release 0.1 lack its fingerprint.
    pub(crate) fn outline(&self) -> Outline {
        with_fingerprint(&self.runs).unwrap_or(self.first()).outline()
    }

    /// What they state for each matchup, together.
    pub(crate) fn digests(&self) -> impl Iterator<Item = Digest> {
        let sum =
            |matchup: usize| self.runs.iter().map(|it| it.manifest.matchups[matchup].digest).sum();
        (0..self.first().shapes.len()).map(sum)
    }

    /// Each shard that has some of `span`, with which.
    fn pieces(&self, span: WorldRange) -> impl Iterator<Item = (&StoredRun, WorldRange)> {
        let first = self.runs.partition_point(|run| run.worlds().end() <= span.start());
        self.runs[first..].iter().map_while(move |run| {
            let (start, end) = (run.worlds().start(), run.worlds().end());
            let worlds = || WorldRange::new(start.max(span.start()), end.min(span.end()));
            (start < span.end()).then(|| (run, worlds()))
        })
    }
}

fn with_fingerprint(runs: &[StoredRun]) -> Option<&StoredRun> {
    runs.iter().find(|run| run.manifest.fingerprint.is_some())
}

/// Merges on the current rayon pool, each worker taking consecutive files.
pub(crate) fn merge<M: Model, T: Tally>(
    job: &Job<'_, M, T>,
    shards: &Shards,
) -> Result<Outcome<T>, RunError> {
    let shapes = job.plan.shapes.iter().enumerate();
    let spans_of = |(index, shape)| file_spans(shape, job.plan.worlds).map(move |it| (index, it));
    let spans: Vec<(usize, WorldRange)> = shapes.flat_map(spans_of).collect();
    let failed = AtomicBool::new(false);
    let merge_share = |share: &[(usize, WorldRange)]| {
        let (mut accounts, mut files) = (Vec::new(), Vec::new());
        for &(index, span) in share.iter().take_while(|_| !failed.load(Ordering::Relaxed)) {
            let mut account = job.account(index);
            let merged = merge_span(job, shards, &job.plan.shapes[index], span, &mut account);
            files.extend(merged.inspect_err(|_| failed.store(true, Ordering::Relaxed))?);
            join(&mut accounts, account);
            (job.progress)(span.len());
        }
        Ok((accounts, files))
    };
    let shares = spans.par_chunks(spans.len().div_ceil(rayon::current_num_threads()));
    let (mut accounts, mut files) = (Vec::new(), Vec::new());
    for share in shares.map(merge_share).collect::<Vec<Result<_, RunError>>>() {
        let (more, entries) = share?;
        more.into_iter().for_each(|account| join(&mut accounts, account));
        files.extend(entries);
    }
    for (Account { summary, .. }, stated) in accounts.iter().zip(shards.digests()) {
        if summary.digest() != stated {
            let cause = format!("the shards' rows of {:?} lack their digest", summary.matchup());
            return Err(RunError::damaged(&shards.first().folder.join(MANIFEST_NAME), cause));
        }
    }
    Ok(job.outcome(accounts, files))
}

fn merge_span<M: Model, T: Tally>(
    job: &Job<'_, M, T>,
    shards: &Shards,
    shape: &Shape,
    span: WorldRange,
    account: &mut Account<T>,
) -> Result<Vec<FileEntry>, RunError> {
    if let Some((entries, file)) = job.outlet.folder.and_then(|it| it.published(shape, span)) {
        account.recall(&file, span)?;
        return job.outlet.send(&file).map(|()| entries);
    }
    let mut slices = shards.pieces(span).map(|(run, worlds)| {
        let slice = run.slice(shape, worlds)?;
        account.recall(&slice, worlds)?;
        Ok(slice)
    });
    let Some(folder) = job.outlet.folder else {
        return slices.try_for_each(|slice| job.outlet.send(&slice?)).map(|()| Vec::new());
    };
    let entries = folder.publish(shape, span, slices)?;
    job.outlet.send_files(&entries, shape, span)?;
    Ok(entries)
}
