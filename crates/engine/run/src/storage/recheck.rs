//! Whether stored worlds are those of the model in hand. The runner cannot see a model's
//! parameters, so it plays stored worlds again before it builds on them: all of them, unless this
//! program played them or the caller asks for a sample.

use std::io;
use std::path::Path;

use rayon::prelude::*;
use worldfan_core::{WorldId, WorldRange};
use worldfan_store::Shape;

use super::destination::Destination;
use super::files::file_spans;
use super::folder::Folder;
use super::outline::OTHER_WORLDS;
use crate::audit::{Difference, Replay};
use crate::plan::Plan;
use crate::{Outline, Program, RunError, Shards, Slice, StoredRun};

/// The sample of a matchup is its first worlds: one in this many, and at least the next number.
const WORLDS_PER_SAMPLED: u64 = 8;
const WORLDS_MIN: u64 = 2048;

/// It ends early after this much [work](Replay::play), which a run's shards share.
const MATCHUP_WORK_MAX: u64 = 1 << 22;

/// What stored worlds are held to.
#[derive(Clone, Copy)]
pub(crate) struct Recheck<'a> {
    pub(crate) plan: &'a Plan<'a>,
    pub(crate) program: Option<Program>,
    pub(crate) is_sample_enough: bool,
    pub(crate) cancel: &'a (dyn Fn() -> bool + Sync),
}

/// The first world that differs, described.
type Found = Result<Option<String>, RunError>;

impl<'a> Recheck<'a> {
    /// Refuses an output folder whose worlds the run would not have made.
    pub(crate) fn resumed(
        self,
        outline: &Outline,
        destination: Destination<'_>,
        shards: Option<&Shards>,
    ) -> Result<(), RunError> {
        match (destination.finished, destination.folder, shards) {
            (Some(run), _, Some(shards)) => {
                let digests = run.manifest.matchups.iter().map(|it| it.digest);
                refuse(&run.folder, (!shards.digests().eq(digests)).then(|| OTHER_WORLDS.into()))
            }
            (Some(run), _, None) => self.finished(run),
            (_, Some(folder), _) if outline.simulation_version() == self.plan.version().1 => {
                self.interrupted(folder, self.plan.worlds)
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn finished(self, run: &StoredRun) -> Result<(), RunError> {
        refuse(&run.folder, self.stored(run, MATCHUP_WORK_MAX)?)
    }

    pub(crate) fn interrupted(self, folder: &Folder, worlds: WorldRange) -> Result<(), RunError> {
        let slices = |shape, worlds| folder.finished(shape, worlds);
        refuse(folder.root(), self.find(folder.root(), worlds, MATCHUP_WORK_MAX, slices)?)
    }

    /// Refuses shards whose worlds the matchups do not give. Those of another simulation version
    /// cannot be played again, so only their fingerprints tell.
    pub(crate) fn shards(self, outline: &Outline, shards: &Shards) -> Result<(), RunError> {
        if outline.simulation_version() != self.plan.version().1 {
            return Ok(());
        }
        let work = MATCHUP_WORK_MAX / shards.runs.len() as u64;
        let check = |run: &StoredRun| {
            // A file that is still on its way would be passed over here, and merged later.
            if self.is_whole_check(&run.folder) {
                run.manifest
                    .files
                    .iter()
                    .try_for_each(|it| it.verify(&run.folder, io::sink()).map(drop))?;
            }
            let refuse = |cause| format!("{} has {cause}", run.folder.display());
            self.stored(run, work)?.map_or(Ok(()), |it| Err(RunError::Unmergeable(refuse(it))))
        };
        shards.runs.par_iter().map(check).find_first(Result::is_err).unwrap_or(Ok(()))
    }

    fn is_whole_check(self, root: &Path) -> bool {
        !self.is_sample_enough && !self.program.is_some_and(|program| program.has_played(root))
    }

    fn stored(self, run: &StoredRun, work: u64) -> Found {
        // A damaged file is named when the run comes to it.
        self.find(&run.folder, run.worlds(), work, |shape, worlds| {
            file_spans(shape, worlds).filter_map(|span| run.slice(shape, span).ok())
        })
    }

    /// `slices` gives what the folder at `root` has of some of a matchup's `worlds`.
    fn find<S: Iterator<Item = Slice>>(
        self,
        root: &Path,
        worlds: WorldRange,
        work: u64,
        slices: impl Fn(&'a Shape, WorldRange) -> S + Sync,
    ) -> Found {
        let shapes = self.plan.shapes.iter().enumerate();
        let (pieces, count, work): (Vec<_>, _, _) = if self.is_whole_check(root) {
            let files = |(at, shape)| file_spans(shape, worlds).map(move |span| (at, span));
            (shapes.flat_map(files).collect(), u64::MAX, u64::MAX)
        } else {
            let count = (worlds.len() / WORLDS_PER_SAMPLED).max(WORLDS_MIN);
            (shapes.map(|(at, _)| (at, worlds)).collect(), count, work)
        };
        let compare = |(index, worlds): (usize, WorldRange)| {
            self.compare(index, slices(&self.plan.shapes[index], worlds), count, work).transpose()
        };
        pieces.into_par_iter().find_map_first(compare).transpose()
    }

    /// Compares one matchup's stored worlds until `count` or `work` runs out.
    fn compare(
        self,
        index: usize,
        mut slices: impl Iterator<Item = Slice>,
        mut count: u64,
        mut work: u64,
    ) -> Found {
        let matchup = self.plan.matchup(index);
        let (mut context, mut replay) = (matchup.new_context()?, Replay::new(matchup.layout));
        while count > 0
            && work > 0
            && let Some(slice) = slices.next()
        {
            if (self.cancel)() {
                return Err(RunError::Cancelled);
            }
            let most = count.min(work.div_ceil(matchup.layout.value_count() as u64));
            let start = slice.worlds.start();
            let end = WorldId::new(start.get() + most.min(slice.worlds.len()));
            let mut found = Ok(None);
            slice.read(WorldRange::new(start, end), |world, stored| {
                if work == 0 || !matches!(found, Ok(None)) {
                    return;
                }
                found = replay.play(&matchup, &mut *context, world).map(|done| {
                    (count, work) = (count - 1, work.saturating_sub(done));
                    replay.first_difference(matchup.layout, stored).map(|it| (world, it))
                });
            })?;
            if let Some((world, Difference { column, row, given, replayed })) = found? {
                let name = matchup.model.name();
                return Ok(Some(format!(
                    "{OTHER_WORLDS}: in world {world} of {name:?}, {column} is {given} in row \
                     {row}, and this model gives {replayed}"
                )));
            }
        }
        Ok(None)
    }
}

pub(crate) fn refuse(folder: &Path, cause: Option<String>) -> Result<(), RunError> {
    cause.map_or(Ok(()), |cause| Err(RunError::OtherRun { path: folder.into(), cause }))
}
