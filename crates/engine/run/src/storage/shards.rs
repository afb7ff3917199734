//! The stored shards that a merge joins.

use std::path::Path;

use worldfan_core::{Digest, WorldId, WorldRange};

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
        let describe =
            |start: WorldId, end: WorldId| format!("worlds {start} to {}", end.get() - 1);
        let gap = |start, end| format!("there is a gap, for no shard has {}", describe(start, end));
        let mut next = WorldId::new(0);
        for (index, run) in runs.iter().enumerate() {
            let (start, end) = (run.worlds().start(), run.worlds().end());
            if start < next {
                let (ours, theirs) = (name(run), name(&runs[index - 1]));
                let both = describe(start, end.min(next));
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

    /// The first shard, whose inputs and attachments are those of all.
    pub fn first(&self) -> &StoredRun {
        &self.runs[0]
    }

    /// The whole run's outline. Only shards of release 0.1 lack its fingerprint.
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
    pub(crate) fn pieces(
        &self,
        span: WorldRange,
    ) -> impl Iterator<Item = (&StoredRun, WorldRange)> {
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
