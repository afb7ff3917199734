//! The settings of a run, and its workers.

use std::fmt;
use std::num::NonZero;
use std::thread;

use rayon::{ThreadPool, ThreadPoolBuilder};
use worldfan_core::{Model, RunSeed, Summary, Tally};
use worldfan_store::{check_memory, threads_that_fit};

use crate::erased::{AnyModel, Tallies};
use crate::limits::{THREADS_MAX, WORLDS_MAX};
use crate::plan::{Checks, Plan};
use crate::shard::worlds_of;
use crate::{Precision, Results, RunError, Shard};

const WORLDS_DEFAULT: u64 = 10_000;

/// As much as a main thread has, since an outcome's inline rows are moved on the stack.
const STACK_BYTES: usize = 8 << 20;

/// Allowed for a worker's stack and contexts, whose size the runner cannot see.
const WORKER_BYTES_MIN: u64 = 4 << 20;

/// The settings of a run. By default: 10,000 worlds, seed 0, every core, and only summaries.
#[derive(Clone)]
#[must_use]
pub struct Runner<'a> {
    pub(crate) worlds: Option<u64>,
    pub(crate) precision: Option<Precision>,
    pub(crate) seed: RunSeed,
    pub(crate) threads: Option<usize>,
    pub(crate) shard: Option<Shard>,
    pub(crate) progress: &'a (dyn Fn(u64) + Sync),
    pub(crate) cancel: &'a (dyn Fn() -> bool + Sync),
    pub(crate) checks: Checks,
    #[cfg(feature = "parquet")]
    pub(crate) storage: crate::storage::Storage<'a>,
}

impl<'a> Runner<'a> {
    /// The default settings.
    pub fn new() -> Self {
        Self {
            worlds: None,
            precision: None,
            seed: RunSeed::new(0),
            threads: None,
            shard: None,
            progress: &|_| {},
            cancel: &|| false,
            checks: Checks::default(),
            #[cfg(feature = "parquet")]
            storage: Default::default(),
        }
    }

    /// How many worlds of each matchup to play, from 1 to [`WORLDS_MAX`].
    pub fn worlds(self, worlds: u64) -> Self {
        Self { worlds: Some(worlds), ..self }
    }

    /// Plays until `precision` is reached, and stops at the same world on any number of threads.
    /// [`worlds`](Self::worlds), if given, is the most to play; a run that needs more fails.
    ///
    /// A run that keeps its worlds plays them twice: first to find how many it needs.
    pub fn until(self, precision: Precision) -> Self {
        Self { precision: Some(precision), ..self.statistics() }
    }

    /// Keeps [statistics](worldfan_core::Layout::with_statistics) also of tables that do not ask for
    /// them. A derived outcome's always do.
    pub fn statistics(mut self) -> Self {
        self.checks.has_statistics = true;
        self
    }

    /// The run's seed.
    pub fn seed(self, seed: RunSeed) -> Self {
        Self { seed, ..self }
    }

    /// How many workers to use, from 1 to [`THREADS_MAX`]. No more are started than there are
    /// blocks to play, or than fit in memory.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Plays only one share of the worlds. Its folder gets no reports.
    pub fn shard(mut self, shard: Shard) -> Self {
        #[cfg(feature = "parquet")]
        self.storage.shards.take();
        self.shard = Some(shard);
        self
    }

    /// Calls `progress` after each block, on the worker that played it, with the number of worlds
    /// in that block. The numbers add up to worlds times matchups.
    pub fn progress(self, progress: &'a (dyn Fn(u64) + Sync)) -> Self {
        Self { progress, ..self }
    }

    /// Asks `cancel` between blocks, on any worker. Once it is true, the run ends with
    /// [`RunError::Cancelled`], and its folder can be [resumed](Self::resume).
    pub fn cancel(self, cancel: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self { cancel, ..self }
    }

    /// Plays only one world of each block again to check the model, where the default is up to
    /// 65,536 steps of a matchup's first block. It suits very many short matchups of a proven model.
    pub fn light_audit(mut self) -> Self {
        self.checks.is_audit_light = true;
        self
    }

    /// Plays every matchup.
    ///
    /// Bad settings are refused before anything is written. A run that fails later leaves its
    /// folder without a manifest, which marks it as incomplete, and can be
    /// [resumed](Self::resume).
    pub fn run<M: Model>(&self, matchups: &[M]) -> Result<Results, RunError> {
        self.run_tallied(matchups, |_| (), |_| Vec::new()).map(|(results, _)| results)
    }

    /// Plays every matchup, and also counts its worlds in a [`Tally`] that `new_tally` makes.
    /// The tallies are in the order of `matchups`.
    ///
    /// If there is an output folder, `reports` makes more attachments from them: names and
    /// contents, as for [`attach`](Self::attach). A bad name among those fails the run at its end.
    pub fn run_tallied<M: Model, T: Tally>(
        &self,
        matchups: &[M],
        new_tally: impl Fn(&M) -> T + Sync,
        reports: impl FnOnce(&[T]) -> Vec<(String, Vec<u8>)>,
    ) -> Result<(Results, Vec<T>), RunError> {
        let models = Vec::from_iter(matchups.iter().map(|it| it as &dyn AnyModel));
        let new_tally = |position: usize| new_tally(&matchups[position]);
        let tallies = Tallies::new(matchups.len(), &new_tally);
        #[cfg(feature = "parquet")]
        if self.storage.is_used() {
            return self.run_stored(&models, tallies, reports);
        }
        drop(reports);
        let summaries = self.summarise(&models, &tallies)?;
        Ok((Results::new(summaries), tallies.into_totals()))
    }

    /// The plan of this process, and the worlds of the whole run.
    pub(crate) fn plan<'m>(
        &self,
        matchups: &[&'m dyn AnyModel],
    ) -> Result<(Plan<'m>, u64), RunError> {
        let usual = if self.precision.is_some() { WORLDS_MAX } else { WORLDS_DEFAULT };
        let worlds = self.worlds.unwrap_or(usual);
        if !(1..=WORLDS_MAX).contains(&worlds) {
            return Err(RunError::WorldCount(worlds));
        }
        Ok((Plan::new(matchups, self.seed, worlds_of(self.shard, worlds), self.checks)?, worlds))
    }

    /// As many workers as `blocks` can keep busy and the system can hold. The bytes are beside those
    /// of contexts and summaries.
    pub(crate) fn start_workers(
        &self,
        plan: &Plan,
        blocks: u64,
        bytes_each: u64,
        shared_bytes: u64,
    ) -> Result<ThreadPool, RunError> {
        let cores = || thread::available_parallelism().map_or(1, NonZero::get).min(THREADS_MAX);
        let threads = self.threads.unwrap_or_else(cores);
        if !(1..=THREADS_MAX).contains(&threads) {
            return Err(RunError::ThreadCount(threads));
        }
        let layouts = plan.shapes.iter().map(|shape| shape.layout());
        // Each matchup has a worker's summary, and the total.
        let summaries = 2 * layouts.clone().map(Summary::bytes).sum::<u64>();
        if summaries > WORKER_BYTES_MIN {
            let advice = "its summaries take that, so play fewer matchups at a time";
            check_memory(summaries).map_err(|cause| RunError::TooLarge { cause, advice })?;
        }
        let own = layouts.map(|it| Summary::bytes(it) + 20 * it.value_count() as u64).max();
        let bytes_each = WORKER_BYTES_MIN + own.unwrap_or(0) + bytes_each;
        let busy = blocks.clamp(1, threads as u64) as usize;
        start_pool(threads_that_fit(busy, bytes_each, shared_bytes + summaries))
    }
}

/// Halves the workers until the system lets them start, as it may limit threads too.
fn start_pool(workers: usize) -> Result<ThreadPool, RunError> {
    let builder = ThreadPoolBuilder::new().num_threads(workers).stack_size(STACK_BYTES);
    match builder.thread_name(|worker| format!("worldfan-{worker}")).build() {
        Err(_) if workers > 1 => start_pool(workers / 2),
        pool => pool.map_err(|cause| RunError::Workers(cause.to_string())),
    }
}

impl Default for Runner<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Runner<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Runner")
            .field("worlds", &self.worlds)
            .field("seed", &self.seed)
            .field("threads", &self.threads)
            .field("precision", &self.precision)
            .field("shard", &self.shard)
            .finish_non_exhaustive()
    }
}
