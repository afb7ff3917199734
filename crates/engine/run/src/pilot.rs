//! First blocks, played ahead of a run for what must be known before it starts.

use std::iter::repeat_with;
use std::slice::from_ref;

use rayon::prelude::*;
use worldfan_core::{BLOCK_WORLDS, Digest, Model, Summary, WorldId, WorldRange};
use worldfan_store::{Encoder, OutcomeStore, PerWorkerStore};

use crate::manifest::Fingerprint;
use crate::plan::Plan;
use crate::slice::Splicer;
use crate::worker::Worker;
use crate::{RunError, Slice};

/// Plays the first block of a run of `worlds`, cut up so that every thread has some.
pub(crate) fn fingerprint<M: Model>(
    plan: &Plan<'_, M>,
    worlds: WorldRange,
) -> Result<Fingerprint, RunError> {
    let (matchups, length) = (plan.shapes.len(), worlds.len().min(BLOCK_WORLDS));
    let cuts = (rayon::current_num_threads() / matchups).clamp(1, length as usize);
    let play = |piece: usize| {
        let (index, cut) = (piece / cuts, (piece % cuts) as u64);
        let [start, end] = [cut, cut + 1].map(|it| WorldId::new(it * length / cuts as u64));
        let shape = &plan.shapes[index];
        let mut summary = Summary::new(shape.matchup(), shape.layout());
        let mut worker = Worker::new(plan.matchup(index), worlds)?;
        worker.play(WorldRange::new(start, end), &mut summary, &mut (), None)?;
        Ok(summary.digest())
    };
    // Collected first, so that the same fault is named on any number of threads.
    let digests: Vec<_> = (0..matchups * cuts).into_par_iter().map(play).collect();
    digests.into_iter().sum::<Result<Digest, _>>().map(Fingerprint)
}

/// The size of the plan's Parquet files, if every row group is as large as its matchup's first.
pub(crate) fn parquet_bytes<M: Model>(plan: &Plan<'_, M>) -> Result<u64, RunError> {
    let bytes_of = |index: usize| {
        let shape = &plan.shapes[index];
        let Some(group) = shape.groups(plan.worlds).next() else { return Ok(0) };
        let mut store = PerWorkerStore::new(from_ref(shape), 1)?;
        let mut part = store.parts().remove(0);
        let mut block = part.start_block(shape, group)?;
        let mut summary = Summary::new(shape.matchup(), shape.layout());
        let mut worker = Worker::new(plan.matchup(index), plan.worlds)?;
        worker.play(group, &mut summary, &mut (), Some(&mut block))?;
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
