//! A run's fingerprint, played ahead of it when it is needed before the run's own first block.

use rayon::prelude::*;
use worldfan_core::{BLOCK_WORLDS, Digest, Summary, WorldId, WorldRange};

use crate::RunError;
use crate::outline::Fingerprint;
use crate::plan::Plan;

/// Plays the first block of a run of `worlds`, cut up so that every thread has some.
pub(crate) fn fingerprint(plan: &Plan, worlds: WorldRange) -> Result<Fingerprint, RunError> {
    let (matchups, length) = (plan.shapes.len(), worlds.len().min(BLOCK_WORLDS));
    let cuts = (rayon::current_num_threads() / matchups).clamp(1, length as usize);
    let play = |piece: usize| {
        let (index, cut) = (piece / cuts, (piece % cuts) as u64);
        let [start, end] = [cut, cut + 1].map(|it| WorldId::new(it * length / cuts as u64));
        let shape = &plan.shapes[index];
        let mut summary = Summary::new(shape.matchup(), shape.layout());
        plan.worker(index, worlds)?.play(WorldRange::new(start, end), &mut summary, |_, _| {})?;
        Ok(summary.digest())
    };
    // Collected first, so that the same fault is named on any number of threads.
    let digests: Vec<_> = (0..matchups * cuts).into_par_iter().map(play).collect();
    digests.into_iter().sum::<Result<Digest, _>>().map(Fingerprint)
}
