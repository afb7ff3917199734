//! Giving each worker its share of the worlds, and joining their results in order.

use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;
use worldfan_core::{BLOCK_WORLDS, Digest, Summary, WorldId, WorldRange};
use worldfan_store::{Encoder, OutcomeStore, Part, RecordBatch, Shape};

use super::destination::{Destination, FilePart, Written};
use super::files::{FileEntry, file_span, file_spans};
use crate::erased::{AnyTallies, AnyTally};
use crate::plan::Plan;
use crate::worker::Worker;
use crate::{Results, RunError, Slice};

/// What every worker reads.
pub(crate) struct Job<'a> {
    pub(crate) plan: &'a Plan<'a>,
    pub(crate) destination: Destination<'a>,
    pub(crate) keep_batches: bool,
    pub(crate) tallies: &'a dyn AnyTallies,
    pub(crate) progress: &'a (dyn Fn(u64) + Sync),
    pub(crate) cancel: &'a (dyn Fn() -> bool + Sync),
}

/// One worker's results for one matchup.
pub(crate) struct Totals<'a> {
    pub(crate) matchup: usize,
    summary: Summary,
    tally: Box<dyn AnyTally + 'a>,
    /// The digest of those among the first block's worlds.
    first_block: Digest,
    /// For each table, one batch a block.
    batches: Vec<Vec<RecordBatch>>,
}

/// The results of a run or a merge, and the files that it wrote.
pub(crate) struct Output {
    pub(crate) results: Results,
    pub(crate) files: Vec<FileEntry>,
    /// The run's fingerprint, if these worlds include its first.
    pub(crate) first_blocks: Digest,
}

/// One worker, at work on its share of one round.
struct Task<'a, 'round> {
    job: &'a Job<'a>,
    encoder: Option<&'round mut Encoder>,
    part: Option<Part<'round>>,
    written: Written,
    /// Set by a worker whose error will end the run. The others give up between blocks.
    failed: &'round AtomicBool,
}

/// Plays the whole plan on the current rayon pool.
pub(crate) fn play(
    job: &Job,
    workers: usize,
    mut store: Option<&mut (dyn OutcomeStore + 'static)>,
) -> Result<Output, RunError> {
    let count = job.plan.models.len();
    let at_once = if store.as_ref().is_some_and(|store| store.spans_matchup()) { 1 } else { count };
    let mut encoders: Vec<Option<Box<Encoder>>> = (0..workers).map(|_| None).collect();
    let (mut output, mut written) = (job.output(), Written::default());
    let failed = AtomicBool::new(false);
    for first in (0..count).step_by(at_once) {
        let parts: Vec<Option<Part>> = match &mut store {
            Some(store) => store.parts().into_iter().map(Some).collect(),
            None => (0..workers).map(|_| None).collect(),
        };
        let shares = encoders.par_iter_mut().zip(parts).enumerate().with_max_len(1);
        let work = |worker, encoder: &mut Option<Box<Encoder>>, part| {
            if encoder.is_none() && job.destination.takes_blocks() {
                *encoder = Some(Encoder::new()?.into());
            }
            let encoder = encoder.as_deref_mut();
            let mut task =
                Task { job, encoder, part, written: Written::default(), failed: &failed };
            let share = job.plan.share(first..first + at_once, worker, workers);
            let totals = share.map(|(matchup, worlds)| task.play_matchup(matchup, worlds));
            let totals = totals.collect::<Result<Vec<_>, RunError>>()?;
            if let Some(part) = task.part.filter(|_| first + at_once == count) {
                part.free();
            }
            Ok((totals, task.written))
        };
        let played: Vec<Result<_, RunError>> = shares
            .map(|(worker, (encoder, part))| {
                work(worker, encoder, part).inspect_err(|_| failed.store(true, Ordering::Relaxed))
            })
            .collect();
        for share in played {
            let (more, files) = share?;
            more.into_iter().for_each(|totals| output.add(job.plan, totals));
            written.merge(files);
        }
        written.publish_shared(job.destination)?;
    }
    Ok(Output { files: written.files, ..output })
}

/// The fingerprint of a run of `worlds`, for when it is needed before the run's own first block.
/// That block is played here, cut up so that every thread has some.
pub(crate) fn fingerprint(plan: &Plan, worlds: WorldRange) -> Result<Digest, RunError> {
    let (matchups, length) = (plan.shapes.len(), worlds.len().min(BLOCK_WORLDS));
    let cuts = (rayon::current_num_threads() / matchups).clamp(1, length as usize);
    let play = |piece: usize| {
        let (index, cut) = (piece / cuts, (piece % cuts) as u64);
        let [start, end] = [cut, cut + 1].map(|it| WorldId::new(it * length / cuts as u64));
        let mut summary = plan.summary(index);
        plan.worker(index, worlds)?.play(WorldRange::new(start, end), &mut summary, |_, _| {})?;
        Ok(summary.digest())
    };
    // Collected first, so that the same fault is named on any number of threads.
    let digests: Vec<_> = (0..matchups * cuts).into_par_iter().map(play).collect();
    digests.into_iter().sum()
}

impl<'a> Job<'a> {
    /// The totals of no worlds.
    pub(crate) fn totals(&self, matchup: usize) -> Totals<'a> {
        let (summary, batches) = (self.plan.summary(matchup), self.no_batches());
        let tally = self.tallies.start(self.plan.positions[matchup]);
        Totals { matchup, summary, tally, first_block: Digest::default(), batches }
    }

    /// The output of no worlds, with the matchups in the caller's order.
    pub(crate) fn output(&self) -> Output {
        let batches = vec![self.no_batches(); self.plan.shapes.len()];
        let results = Results { summaries: self.plan.summaries(), batches };
        Output { results, files: Vec::new(), first_blocks: Digest::default() }
    }

    pub(crate) fn check_cancelled(&self) -> Result<(), RunError> {
        if (self.cancel)() { Err(RunError::Cancelled) } else { Ok(()) }
    }

    fn no_batches(&self) -> Vec<Vec<RecordBatch>> {
        let tables = self.plan.shapes[0].layout().tables().len();
        vec![Vec::new(); if self.keep_batches { tables } else { 0 }]
    }
}

impl Output {
    /// Takes in a worker's totals. Each matchup's must arrive in world order.
    pub(crate) fn add(&mut self, plan: &Plan, totals: Totals) {
        let position = plan.positions[totals.matchup];
        self.results.summaries[position].merge(&totals.summary);
        let tables = self.results.batches[position].iter_mut();
        tables.zip(totals.batches).for_each(|(table, more)| table.extend(more));
        self.first_blocks += totals.first_block;
        totals.tally.commit();
    }
}

impl Totals<'_> {
    /// Takes in worlds that were played before.
    pub(crate) fn add_stored(&mut self, slice: &Slice, worlds: WorldRange) -> Result<(), RunError> {
        Ok(slice.read(worlds, |world, values| {
            self.summary.add(world, values);
            self.tally.add(world, values);
            self.track_first_block(world);
        })?)
    }

    /// Called once the summary has `world` and all before it. A share is whole blocks, so one that
    /// has a world of the first block starts at world 0.
    fn track_first_block(&mut self, world: WorldId) {
        if world.get() < BLOCK_WORLDS {
            self.first_block = self.summary.digest();
        }
    }
}

impl<'a> Task<'a, '_> {
    fn play_matchup(&mut self, index: usize, share: WorldRange) -> Result<Totals<'a>, RunError> {
        let job = self.job;
        let shape = &job.plan.shapes[index];
        let mut worker = job.plan.worker(index, job.plan.worlds)?;
        let mut totals = job.totals(index);
        for worlds in file_spans(shape, share) {
            if self.should_stop()? {
                break;
            }
            let span = file_span(shape, worlds.start(), job.plan.worlds);
            let mut file = FilePart::new(job.destination, shape, span, worlds);
            if let Some(finished) = file.finished_file(&mut self.written)? {
                totals.add_stored(&finished, worlds)?;
                (job.progress)(worlds.len());
                continue;
            }
            for group in shape.groups(worlds) {
                if self.should_stop()? {
                    return Ok(totals);
                }
                if let Some(block) = file.finished_block(group) {
                    totals.add_stored(&block, group)?;
                } else if let Some(block) =
                    self.play_block(&mut worker, shape, group, &mut totals)?
                {
                    file.push(block)?;
                }
                (job.progress)(group.len());
            }
            file.finish(&mut self.written)?;
        }
        Ok(totals)
    }

    fn should_stop(&self) -> Result<bool, RunError> {
        self.job.check_cancelled().map(|()| self.failed.load(Ordering::Relaxed))
    }

    /// Gives the block encoded, if it is going anywhere.
    fn play_block(
        &mut self,
        worker: &mut Worker,
        shape: &Shape,
        worlds: WorldRange,
        totals: &mut Totals,
    ) -> Result<Option<Slice>, RunError> {
        let mut block =
            self.part.as_mut().map(|part| part.start_block(shape, worlds)).transpose()?;
        worker.play(worlds, &mut totals.summary, |world, values| {
            totals.tally.add(world, values);
            block.iter_mut().for_each(|block| block.put(world, values));
        })?;
        totals.track_first_block(worlds.start());
        let Some(block) = block.map(|block| block.finish()) else { return Ok(None) };
        for (table, batches) in totals.batches.iter_mut().enumerate() {
            batches.push(block.batch(table)?);
        }
        Ok(self.encoder.as_mut().map(|encoder| Slice::encode(block, encoder)).transpose()?)
    }
}
