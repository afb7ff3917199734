//! The workers together: each plays its share, and what they made is joined in order.

use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;
use worldfan_core::{BLOCK_WORLDS, Digest, Model, Summary, Tally, WorldId, WorldRange};
use worldfan_store::{Encoder, OutcomeStore, Part, RecordBatch, Shape};

use crate::files::{FileEntry, file_span, file_spans};
use crate::outlet::{Outlet, Piece, Written};
use crate::plan::Plan;
use crate::worker::Worker;
use crate::{Results, RunError, Slice};

/// What every worker reads.
pub(crate) struct Job<'a, M, T> {
    pub(crate) plan: &'a Plan<'a, M>,
    pub(crate) outlet: Outlet<'a>,
    pub(crate) keep_batches: bool,
    pub(crate) new_tally: &'a (dyn Fn(&M) -> T + Sync),
    pub(crate) progress: &'a (dyn Fn(u64) + Sync),
}

/// What is known of some worlds of one matchup.
pub(crate) struct Account<T> {
    pub(crate) matchup: usize,
    pub(crate) summary: Summary,
    tally: T,
    /// The digest of those among the first block's worlds.
    first_block: Digest,
    /// For each table, one batch a block.
    batches: Vec<Vec<RecordBatch>>,
}

/// What a run or a merge comes to.
pub(crate) struct Outcome<T> {
    pub(crate) results: Results,
    pub(crate) tallies: Vec<T>,
    pub(crate) files: Vec<FileEntry>,
    /// The run's fingerprint, if these worlds include its first.
    pub(crate) first_blocks: Digest,
}

/// One worker, at work on its share of one round.
struct Shift<'a, M, T> {
    job: &'a Job<'a, M, T>,
    encoder: Option<&'a mut Encoder>,
    part: Option<Part<'a>>,
    written: Written,
    /// Set by a worker whose error will end the run. The others give up between blocks.
    failed: &'a AtomicBool,
}

/// Plays the whole plan on the current rayon pool.
pub(crate) fn play<M: Model, T: Tally>(
    job: &Job<'_, M, T>,
    workers: usize,
    mut store: Option<&mut (dyn OutcomeStore + 'static)>,
) -> Result<Outcome<T>, RunError> {
    let count = job.plan.models.len();
    let at_once = if store.as_ref().is_some_and(|store| store.spans_matchup()) { 1 } else { count };
    let mut encoders: Vec<Option<Box<Encoder>>> = (0..workers).map(|_| None).collect();
    let (mut accounts, mut written) = (Vec::new(), Written::default());
    let failed = AtomicBool::new(false);
    for first in (0..count).step_by(at_once) {
        let parts: Vec<Option<Part>> = match &mut store {
            Some(store) => store.parts().into_iter().map(Some).collect(),
            None => (0..workers).map(|_| None).collect(),
        };
        let shares = encoders.par_iter_mut().zip(parts).enumerate().with_max_len(1);
        let work = |worker, encoder: &mut Option<Box<Encoder>>, part| {
            if encoder.is_none() && job.outlet.takes_blocks() {
                *encoder = Some(Encoder::new()?.into());
            }
            let encoder = encoder.as_deref_mut();
            let mut shift =
                Shift { job, encoder, part, written: Written::default(), failed: &failed };
            let share = job.plan.share(first..first + at_once, worker, workers);
            let accounts = share.map(|(matchup, worlds)| shift.play_matchup(matchup, worlds));
            let accounts = accounts.collect::<Result<Vec<_>, RunError>>()?;
            if let Some(part) = shift.part.filter(|_| first + at_once == count) {
                part.free();
            }
            Ok((accounts, shift.written))
        };
        let played: Vec<Result<_, RunError>> = shares
            .map(|(worker, (encoder, part))| {
                work(worker, encoder, part).inspect_err(|_| failed.store(true, Ordering::Relaxed))
            })
            .collect();
        for share in played {
            let (more, files) = share?;
            more.into_iter().for_each(|account| join(&mut accounts, account));
            written.merge(files);
        }
        written.publish_shared(job.outlet)?;
    }
    Ok(job.outcome(accounts, written.files))
}

impl<M: Model, T: Tally> Job<'_, M, T> {
    /// An account of no worlds.
    pub(crate) fn account(&self, matchup: usize) -> Account<T> {
        let shape = &self.plan.shapes[matchup];
        let kept_tables = if self.keep_batches { shape.layout().tables().len() } else { 0 };
        Account {
            matchup,
            summary: Summary::new(shape.matchup(), shape.layout()),
            tally: (self.new_tally)(self.plan.models[matchup]),
            first_block: Digest::default(),
            batches: vec![Vec::new(); kept_tables],
        }
    }

    /// Puts the joined accounts in the caller's order. A shard of no worlds has none yet.
    pub(crate) fn outcome(
        &self,
        mut accounts: Vec<Account<T>>,
        files: Vec<FileEntry>,
    ) -> Outcome<T> {
        accounts.extend((accounts.len()..self.plan.shapes.len()).map(|it| self.account(it)));
        accounts.sort_by_key(|account| self.plan.positions[account.matchup]);
        let first_blocks = accounts.iter().map(|account| account.first_block).sum();
        let (summaries, batches, tallies) =
            accounts.into_iter().map(|it| (it.summary, it.batches, it.tally)).collect();
        Outcome { results: Results { summaries, batches }, tallies, files, first_blocks }
    }
}

impl<T: Tally> Account<T> {
    /// Takes in worlds that were played before.
    pub(crate) fn recall(&mut self, slice: &Slice, worlds: WorldRange) -> Result<(), RunError> {
        Ok(slice.read(worlds, |world, values| {
            self.summary.add(world, values);
            self.tally.add(world, values);
            self.note_first_block(world);
        })?)
    }

    /// Called once the summary has `world` and all before it. A share is whole blocks, so one that
    /// has a world of the first block starts at world 0.
    fn note_first_block(&mut self, world: WorldId) {
        if world.get() < BLOCK_WORLDS {
            self.first_block = self.summary.digest();
        }
    }
}

impl<M: Model, T: Tally> Shift<'_, M, T> {
    fn play_matchup(&mut self, index: usize, share: WorldRange) -> Result<Account<T>, RunError> {
        let job = self.job;
        let shape = &job.plan.shapes[index];
        let mut worker = Worker::new(job.plan.matchup(index), job.plan.worlds)?;
        let mut account = job.account(index);
        for worlds in file_spans(shape, share) {
            if self.failed.load(Ordering::Relaxed) {
                break;
            }
            let span = file_span(shape, worlds.start(), job.plan.worlds);
            let mut piece = Piece::new(job.outlet, shape, span, worlds);
            if let Some(file) = piece.finished_file(&mut self.written)? {
                account.recall(&file, worlds)?;
                (job.progress)(worlds.len());
                continue;
            }
            for group in shape.groups(worlds) {
                if self.failed.load(Ordering::Relaxed) {
                    return Ok(account);
                }
                if let Some(block) = piece.finished_block(group) {
                    account.recall(&block, group)?;
                } else if let Some(block) =
                    self.play_block(&mut worker, shape, group, &mut account)?
                {
                    piece.push(block)?;
                }
                (job.progress)(group.len());
            }
            piece.finish(&mut self.written)?;
        }
        Ok(account)
    }

    /// Gives the block encoded, if it is going anywhere.
    fn play_block(
        &mut self,
        worker: &mut Worker<'_, M>,
        shape: &Shape,
        worlds: WorldRange,
        account: &mut Account<T>,
    ) -> Result<Option<Slice>, RunError> {
        let mut block =
            self.part.as_mut().map(|part| part.start_block(shape, worlds)).transpose()?;
        worker.play(worlds, &mut account.summary, &mut account.tally, block.as_mut())?;
        account.note_first_block(worlds.start());
        let Some(block) = block.map(|block| block.finish()) else { return Ok(None) };
        for (table, batches) in account.batches.iter_mut().enumerate() {
            batches.push(block.batch(table)?);
        }
        Ok(self.encoder.as_mut().map(|encoder| Slice::encode(block, encoder)).transpose()?)
    }
}

/// Accounts arrive in the order of their matchups and worlds.
pub(crate) fn join<T: Tally>(accounts: &mut Vec<Account<T>>, next: Account<T>) {
    match accounts.last_mut() {
        Some(last) if last.matchup == next.matchup => {
            last.summary.merge(&next.summary);
            last.tally.merge(&next.tally);
            last.batches.iter_mut().zip(next.batches).for_each(|(table, more)| table.extend(more));
        }
        _ => accounts.push(next),
    }
}
