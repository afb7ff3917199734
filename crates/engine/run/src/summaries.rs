//! A run that keeps no world: each worker adds its share to its own summaries.

use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;
use worldfan_core::{Summary, WorldId, WorldRange};

use crate::erased::{AnyModel, AnyTallies};
use crate::plan::Plan;
use crate::{RunError, Runner};

impl Runner<'_> {
    /// A summary for each matchup, in the caller's order.
    pub(crate) fn summarise(
        &self,
        matchups: &[&dyn AnyModel],
        tallies: &dyn AnyTallies,
    ) -> Result<Vec<Summary>, RunError> {
        let (mut plan, ceiling) = self.plan(matchups)?;
        let blocks = plan.worlds.block_count() * matchups.len() as u64;
        let (pool, mut summaries) = (self.start_workers(&plan, blocks, 0, 0)?, plan.summaries());
        let Some(precision) = &self.precision else {
            return pool
                .install(|| self.add_worlds(&plan, tallies, &mut summaries))
                .map(|()| summaries);
        };
        if self.shard.is_some() {
            return Err(RunError::BadPrecision(
                "a shard cannot tell when the whole run has it".into(),
            ));
        }
        let mut end = 0;
        while let Some(next) = precision.next_stop(&summaries, ceiling)? {
            (plan.worlds, end) = (WorldRange::new(WorldId::new(end), WorldId::new(next)), next);
            pool.install(|| self.add_worlds(&plan, tallies, &mut summaries))?;
        }
        Ok(summaries)
    }

    /// Plays the plan's worlds on the current rayon pool.
    fn add_worlds(
        &self,
        plan: &Plan,
        tallies: &dyn AnyTallies,
        summaries: &mut [Summary],
    ) -> Result<(), RunError> {
        let (workers, failed) = (rayon::current_num_threads(), AtomicBool::new(false));
        let play = |(index, share): (usize, WorldRange)| {
            let (mut worker, mut summary) = (plan.worker(index, plan.worlds)?, plan.summary(index));
            let mut tally = tallies.start(plan.positions[index]);
            for block in plan.shapes[index].groups(share) {
                if (self.cancel)() {
                    return Err(RunError::Cancelled);
                } else if failed.load(Ordering::Relaxed) {
                    break;
                }
                worker.play(block, &mut summary, |world, values| tally.add(world, values))?;
                (self.progress)(block.len());
            }
            Ok((plan.positions[index], summary, tally))
        };
        let work = |worker| {
            let share = plan.share(0..plan.shapes.len(), worker, workers).map(play);
            share
                .collect::<Result<Vec<_>, _>>()
                .inspect_err(|_| failed.store(true, Ordering::Relaxed))
        };
        for share in (0..workers).into_par_iter().with_max_len(1).map(work).collect::<Vec<_>>() {
            for (position, summary, tally) in share? {
                summaries[position].merge(&summary);
                tally.commit();
            }
        }
        Ok(())
    }
}
