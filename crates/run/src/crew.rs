//! The workers together: each plays its share, and what they made is joined in order.

use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;
use worldfan_core::{Model, RunSeed, Summary, Tally, WorldRange};
use worldfan_store::{Encoder, OutcomeStore, Part, RecordBatch, Shape};

use crate::files::{FileEntry, file_span, file_spans};
use crate::outlet::{Outlet, Piece, Written};
use crate::plan::Plan;
use crate::worker::{Matchup, Worker};
use crate::{Results, RunError, Slice};

/// What every worker reads.
pub(crate) struct Job<'a, M, T> {
    pub(crate) plan: &'a Plan<'a, M>,
    pub(crate) seed: RunSeed,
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
    /// For each table, one batch a block.
    batches: Vec<Vec<RecordBatch>>,
}

/// What a run or a merge comes to.
pub(crate) type Outcome<T> = (Results, Vec<T>, Vec<FileEntry>);

/// What a worker keeps from one round of matchups to the next.
struct Member<M: Model> {
    worker: Worker<M>,
    encoder: Option<Encoder>,
}

/// One worker, at work on its share of one round.
struct Shift<'a, M: Model, T> {
    job: &'a Job<'a, M, T>,
    member: &'a mut Member<M>,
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
    let mut members: Vec<Option<Box<Member<M>>>> = (0..workers).map(|_| None).collect();
    let (mut accounts, mut written) = (Vec::new(), Written::default());
    let failed = AtomicBool::new(false);
    for first in (0..count).step_by(at_once) {
        let parts: Vec<Option<Part>> = match &mut store {
            Some(store) => store.parts().into_iter().map(Some).collect(),
            None => (0..workers).map(|_| None).collect(),
        };
        let shares = members.par_iter_mut().zip(parts).enumerate().with_max_len(1);
        let work = |worker, member: &mut Option<Box<Member<M>>>, part| {
            let member = match member {
                Some(member) => member,
                None => member.insert(Member::new(job)?.into()),
            };
            let mut shift =
                Shift { job, member, part, written: Written::default(), failed: &failed };
            let share = job.plan.share(first..first + at_once, worker, workers);
            let accounts = share.map(|(matchup, worlds)| shift.play_matchup(matchup, worlds));
            let accounts = accounts.collect::<Result<Vec<_>, RunError>>()?;
            if let Some(part) = shift.part.filter(|_| first + at_once == count) {
                part.free();
            }
            Ok((accounts, shift.written))
        };
        let played: Vec<Result<_, RunError>> = shares
            .map(|(worker, (member, part))| {
                work(worker, member, part).inspect_err(|_| failed.store(true, Ordering::Relaxed))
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
        let (summaries, batches, tallies) =
            accounts.into_iter().map(|it| (it.summary, it.batches, it.tally)).collect();
        (Results { summaries, batches }, tallies, files)
    }
}

impl<T: Tally> Account<T> {
    /// Takes in worlds that were played before.
    pub(crate) fn recall(&mut self, slice: &Slice, worlds: WorldRange) -> Result<(), RunError> {
        Ok(slice.read(worlds, |world, values| {
            self.summary.add(world, values);
            self.tally.add(world, values);
        })?)
    }
}

impl<M: Model> Member<M> {
    fn new<T>(job: &Job<'_, M, T>) -> Result<Self, RunError> {
        let encoder = job.outlet.takes_blocks().then(Encoder::new).transpose()?;
        Ok(Self { worker: Worker::new(job.plan.models[0])?, encoder })
    }
}

impl<M: Model, T: Tally> Shift<'_, M, T> {
    fn play_matchup(&mut self, index: usize, share: WorldRange) -> Result<Account<T>, RunError> {
        let job = self.job;
        let (model, shape) = (job.plan.models[index], &job.plan.shapes[index]);
        let matchup = Matchup::new(model, shape.layout(), job.seed.matchup(model.matchup_id()));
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
                } else if let Some(block) = self.play_block(&matchup, shape, group, &mut account)? {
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
        matchup: &Matchup<'_, M>,
        shape: &Shape,
        worlds: WorldRange,
        account: &mut Account<T>,
    ) -> Result<Option<Slice>, RunError> {
        let Account { summary, tally, batches, .. } = account;
        let mut block =
            self.part.as_mut().map(|part| part.start_block(shape, worlds)).transpose()?;
        self.member.worker.play(matchup, worlds, summary, tally, block.as_mut())?;
        let Some(block) = block.map(|block| block.finish()) else { return Ok(None) };
        for (table, batches) in batches.iter_mut().enumerate() {
            batches.push(block.batch(table)?);
        }
        Ok(self.member.encoder.as_mut().map(|encoder| Slice::encode(block, encoder)).transpose()?)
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
