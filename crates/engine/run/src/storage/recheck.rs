//! Whether stored worlds are those of the model in hand. The runner cannot see a model's
//! parameters, so it plays a sample again before it builds on them.

use std::path::Path;

use rayon::prelude::*;
use worldfan_core::{WorldId, WorldRange};

use super::destination::Destination;
use super::files::file_spans;
use super::outline::OTHER_WORLDS;
use crate::audit::{Difference, Replay};
use crate::plan::Plan;
use crate::{Outline, RunError, Shards, Slice, StoredRun};

/// The sample of a matchup is its first worlds: one in this many, and at least the next number.
const WORLDS_PER_SAMPLED: u64 = 8;
const WORLDS_MIN: u64 = 2048;

/// It ends early after this much [work](Replay::work), which a run's shards share.
pub(crate) const MATCHUP_WORK_MAX: u64 = 1 << 22;

/// Refuses an output folder whose worlds the run would not have made.
pub(crate) fn resumed(
    plan: &Plan,
    outline: &Outline,
    destination: Destination<'_>,
    shards: Option<&Shards>,
) -> Result<(), RunError> {
    let refuse = |path: &Path, cause| Err(RunError::OtherRun { path: path.into(), cause });
    match (destination.finished, destination.folder, shards) {
        (Some(run), _, Some(shards)) => {
            let is_theirs = shards.digests().eq(run.manifest.matchups.iter().map(|it| it.digest));
            if is_theirs { Ok(()) } else { refuse(&run.folder, OTHER_WORLDS.into()) }
        }
        (Some(run), _, None) => {
            let found = stored_difference(plan, run, MATCHUP_WORK_MAX)?;
            found.map_or(Ok(()), |cause| refuse(&run.folder, cause))
        }
        (_, Some(folder), _) if outline.simulation_version() == plan.version().1 => {
            let slices = |index: usize| folder.finished(&plan.shapes[index], plan.worlds);
            let found = first_difference(plan, plan.worlds, MATCHUP_WORK_MAX, slices)?;
            found.map_or(Ok(()), |cause| refuse(folder.root(), cause))
        }
        _ => Ok(()),
    }
}

/// Refuses shards whose worlds the matchups do not give. Those of another simulation version cannot
/// be played again, so only their fingerprints tell.
pub(crate) fn shards(plan: &Plan, outline: &Outline, shards: &Shards) -> Result<(), RunError> {
    if outline.simulation_version() != plan.version().1 {
        return Ok(());
    }
    let work = MATCHUP_WORK_MAX / shards.runs.len() as u64;
    let check = |run: &StoredRun| match stored_difference(plan, run, work)? {
        Some(cause) => Err(RunError::Unmergeable(format!("{} has {cause}", run.folder.display()))),
        None => Ok(()),
    };
    shards.runs.par_iter().map(check).find_first(Result::is_err).unwrap_or(Ok(()))
}

pub(crate) fn stored_difference(
    plan: &Plan,
    run: &StoredRun,
    work: u64,
) -> Result<Option<String>, RunError> {
    first_difference(plan, run.worlds(), work, |index| {
        let shape = &plan.shapes[index];
        // A damaged file is named when the run comes to it.
        file_spans(shape, run.worlds()).filter_map(|span| run.slice(shape, span).ok())
    })
}

/// Describes the first sampled world that differs. `slices` gives what a matchup has of `worlds`.
pub(crate) fn first_difference<S: Iterator<Item = Slice>>(
    plan: &Plan,
    worlds: WorldRange,
    work: u64,
    slices: impl Fn(usize) -> S + Sync,
) -> Result<Option<String>, RunError> {
    let count = (worlds.len() / WORLDS_PER_SAMPLED).max(WORLDS_MIN);
    let compare = |index| compare(plan, index, slices(index), count, work).transpose();
    (0..plan.shapes.len()).into_par_iter().find_map_first(compare).transpose()
}

/// Compares one matchup's stored worlds until `count` or `work` runs out.
fn compare(
    plan: &Plan,
    index: usize,
    mut slices: impl Iterator<Item = Slice>,
    mut count: u64,
    mut work: u64,
) -> Result<Option<String>, RunError> {
    let matchup = plan.matchup(index);
    let mut context = matchup.new_context()?;
    while count > 0
        && work > 0
        && let Some(slice) = slices.next()
    {
        let most = count.min(work.div_ceil(matchup.layout.value_count() as u64));
        let end = slice.worlds.end().min(WorldId::new(slice.worlds.start().get() + most));
        let mut found = Ok(None);
        slice.read(WorldRange::new(slice.worlds.start(), end), |world, stored| {
            if work == 0 || !matches!(found, Ok(None)) {
                return;
            }
            found = Replay::new(&matchup, &mut *context, world).map(|replay| {
                (count, work) = (count - 1, work.saturating_sub(replay.work));
                replay.first_difference(matchup.layout, stored).map(|it| (world, it))
            });
        })?;
        if let Some((world, Difference { column, row, given: stored, replayed: now })) = found? {
            let name = matchup.model.name();
            return Ok(Some(format!(
                "{OTHER_WORLDS}: in world {world} of {name:?}, {column} is {stored} in row {row}, \
                 and this model gives {now}"
            )));
        }
    }
    Ok(None)
}
