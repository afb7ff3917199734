//! The settings of a run, and the run from start to end.

use std::fmt;
use std::num::NonZero;
use std::path::PathBuf;
use std::str::FromStr;
use std::thread;

use rayon::{ThreadPool, ThreadPoolBuilder};
use serde_json::Value;
use worldfan_core::{Model, RunSeed, Tally, WorldId};
use worldfan_store::{
    OutcomeStore, PerWorkerStore, Shape, SharedStore, check_memory, threads_that_fit,
};

use crate::destination::Destination;
use crate::enclosing::refuse_inside_run;
use crate::erased::{AnyModel, AnyTallies, Tallies};
use crate::files::{check_attachment_names, write_file};
use crate::folder::Folder;
use crate::limits::{THREADS_MAX, WORLDS_MAX};
use crate::lock::{Found, open_output};
use crate::manifest::Manifest;
use crate::outline::Fingerprint;
use crate::plan::Plan;
use crate::scheduler::{self, Job, Output, fingerprint};
use crate::shard::worlds_of;
use crate::{
    Outline, Results, RunError, Shard, Shards, Sink, StoredRun, check, disk, merge, recheck,
};

/// A run whose columns are no larger than this is shared unless it says otherwise.
const SHARED_BYTES_MAX: u64 = 16 << 20;

/// Allowed for a worker's stack and contexts, whose size the runner cannot see.
const WORKER_BYTES_MIN: u64 = 4 << 20;

/// Where outcomes are held on their way to files or batches. It never changes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StoreKind {
    /// Strategy A: one store spanning every world of a matchup. Its name is `shared`.
    Shared,
    /// Strategy B: one recycled block for each worker. Its name is `per-worker`.
    PerWorker,
}

/// The settings of a run. By default: 10,000 worlds, seed 0, every core, and only summaries.
#[derive(Clone)]
#[must_use]
pub struct Runner<'a> {
    worlds: u64,
    seed: RunSeed,
    threads: Option<usize>,
    store: Option<StoreKind>,
    output: Option<PathBuf>,
    may_resume: bool,
    sink: Option<&'a dyn Sink>,
    /// The share to play, or the shards to merge: never both.
    shard: Option<Shard>,
    shards: Option<&'a Shards>,
    inputs: Value,
    attachments: Attachments,
    keep_batches: bool,
    progress: &'a (dyn Fn(u64) + Sync),
    cancel: &'a (dyn Fn() -> bool + Sync),
    is_audit_light: bool,
}

/// Names and contents.
type Attachments = Vec<(String, Vec<u8>)>;

/// A run whose worlds are all in, and whose folder has no manifest yet.
struct Played<'m> {
    plan: Plan<'m>,
    outline: Outline,
    attachments: Attachments,
    folder: Option<Folder>,
    finished: Option<Box<StoredRun>>,
    output: Output,
}

impl<'a> Runner<'a> {
    /// The default settings.
    pub fn new() -> Self {
        Self {
            worlds: 10_000,
            seed: RunSeed::new(0),
            threads: None,
            store: None,
            output: None,
            may_resume: false,
            sink: None,
            shard: None,
            shards: None,
            inputs: Value::Object(Default::default()),
            attachments: Vec::new(),
            keep_batches: false,
            progress: &|_| {},
            cancel: &|| false,
            is_audit_light: false,
        }
    }

    /// How many worlds of each matchup to play, from 1 to [`WORLDS_MAX`].
    pub fn worlds(self, worlds: u64) -> Self {
        Self { worlds, ..self }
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

    /// The store. By default it is shared up to 16 MiB of columns in the whole run, and per
    /// worker above. A run that makes only summaries uses none.
    pub fn store(self, store: StoreKind) -> Self {
        Self { store: Some(store), ..self }
    }

    /// Keeps every world in this folder, which must be empty or not exist, and lie in no other run.
    pub fn output(self, folder: impl Into<PathBuf>) -> Self {
        Self { output: Some(folder.into()), ..self }
    }

    /// Lets the output folder hold this same run. If that was interrupted, its finished blocks are
    /// read and the rest played; if it is complete, it is read and left alone. A sample of
    /// its worlds is played again first, and a model that gives others is refused.
    pub fn resume(self) -> Self {
        Self { may_resume: true, ..self }
    }

    /// Sends every world to `sink`, as well as to any output folder.
    pub fn sink(self, sink: &'a dyn Sink) -> Self {
        Self { sink: Some(sink), ..self }
    }

    /// Plays only one share of the worlds. Its folder gets no reports.
    pub fn shard(self, shard: Shard) -> Self {
        Self { shard: Some(shard), shards: None, ..self }
    }

    /// Takes the worlds from `shards`, which gives the results and the bytes of the unsharded run.
    /// The seed, worlds, inputs, attachments and simulation version are the shards'. The matchups
    /// must be theirs too: if they are of that version, they play a sample of each shard again.
    pub fn merge(self, shards: &'a Shards) -> Self {
        Self { shard: None, shards: Some(shards), ..self }
    }

    /// What the manifest records as `inputs`: whatever is needed to make the matchups again.
    pub fn inputs(self, inputs: Value) -> Self {
        Self { inputs, ..self }
    }

    /// Adds a file to the output folder, covered by the manifest. The name may have letters,
    /// digits, `_`, `-` and `.`.
    pub fn attach(mut self, name: &str, contents: impl Into<Vec<u8>>) -> Self {
        self.attachments.push((name.into(), contents.into()));
        self
    }

    /// Keeps every world in memory, for [`Results::batches`].
    pub fn keep_batches(self) -> Self {
        Self { keep_batches: true, ..self }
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
    pub fn light_audit(self) -> Self {
        Self { is_audit_light: true, ..self }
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
        let played = self.play(&models, &tallies)?;
        let tallies = tallies.into_totals();
        let has_reports = played.folder.is_some() && self.shard.is_none();
        let reports = if has_reports { reports(&tallies) } else { Vec::new() };
        Ok((self.complete(played, reports)?, tallies))
    }

    fn play<'m>(
        &self,
        matchups: &[&'m dyn AnyModel],
        tallies: &dyn AnyTallies,
    ) -> Result<Played<'m>, RunError> {
        let cores = || thread::available_parallelism().map_or(1, NonZero::get).min(THREADS_MAX);
        let threads = self.threads.unwrap_or_else(cores);
        if !(1..=THREADS_MAX).contains(&threads) {
            return Err(RunError::ThreadCount(threads));
        }
        let (plan, mut outline, attachments) = self.prepare(matchups)?;
        let (pool, mut store) = self.start_workers(&plan, threads)?;
        pool.install(|| self.preflight(&plan, &mut outline))?;
        // The sink comes first, so that one that cannot be reached leaves no folder behind.
        if let Some(sink) = self.sink {
            sink.begin(&outline, &attachments).map_err(RunError::Sink)?;
        }
        let (shard, layout) = (self.shard, plan.shapes[0].layout());
        let found =
            self.output.as_deref().map(|it| open_output(it, &outline, shard, self.may_resume));
        let (folder, finished) = match found.transpose()? {
            Some(Found::Unfinished(lock)) => (Some(Folder::new(lock, layout)?), None),
            Some(Found::Finished(run)) => (None, Some(run)),
            None => (None, None),
        };
        let destination =
            Destination { folder: folder.as_ref(), finished: finished.as_deref(), sink: self.sink };
        if self.may_resume {
            pool.install(|| recheck::resumed(&plan, &outline, destination, self.shards))?;
        }
        let Self { keep_batches, progress, cancel, .. } = *self;
        let job = Job { plan: &plan, destination, keep_batches, tallies, progress, cancel };
        let output = pool.install(|| match self.shards {
            Some(shards) if finished.is_none() => merge::merge(&job, shards),
            _ => scheduler::play(&job, pool.current_num_threads(), store.as_deref_mut()),
        })?;
        Ok(Played { plan, outline, attachments, folder, finished, output })
    }

    /// Writes the attachments and the manifest, and tells the sink.
    fn complete(&self, played: Played, reports: Attachments) -> Result<Results, RunError> {
        let Played { plan, mut outline, attachments, folder, finished, output } = played;
        let Output { results, files, first_blocks } = output;
        let digests: Vec<_> =
            plan.positions.iter().map(|&it| results.summaries[it].digest()).collect();
        if let Some(run) = finished {
            check::confirm(&run, &digests)?;
        }
        if let Some(folder) = folder {
            if self.shards.is_none() {
                outline.fields.fingerprint.get_or_insert(Fingerprint(first_blocks));
            }
            let names = attachments.iter().chain(&reports).map(|it| &*it.0);
            check_attachment_names(names, plan.shapes[0].layout())?;
            let attach = |(name, bytes): &(String, Vec<u8>)| write_file(folder.root(), name, bytes);
            attachments.iter().try_for_each(|it| attach(it).map(drop))?;
            let reports = reports.iter().map(attach).collect::<Result<_, _>>()?;
            folder.complete(&Manifest::new(&outline, self.shard, &digests, files, reports))?;
        }
        if let Some(sink) = self.sink {
            sink.finish(plan.worlds, &digests).map_err(RunError::Sink)?;
        }
        Ok(results)
    }

    /// The checks that take worlds to make, and the fingerprint if it cannot wait for the run.
    fn preflight(&self, plan: &Plan, outline: &mut Outline) -> Result<(), RunError> {
        let resumed = self.output.as_ref().filter(|_| self.may_resume);
        let finished = resumed.and_then(|folder| StoredRun::open(folder).ok());
        if let (Some(output), None) = (&self.output, &finished) {
            disk::check_space(output, plan, self.shards)?;
        }
        if let Some(shards) = self.shards {
            return recheck::shards(plan, outline, shards);
        }
        // A finished run of release 0.1 keeps the id under which a sink may have it.
        let has_one = finished.is_none_or(|run| run.manifest.fingerprint.is_some());
        let lacks_first_block = self.output.is_some() && !plan.worlds.contains(WorldId::new(0));
        if has_one && (self.sink.is_some() || lacks_first_block) {
            outline.fields.fingerprint = Some(Fingerprint(fingerprint(plan, outline.worlds())?));
        }
        Ok(())
    }

    /// Checks the settings, and makes the run's plan and outline.
    fn prepare<'m>(
        &self,
        matchups: &[&'m dyn AnyModel],
    ) -> Result<(Plan<'m>, Outline, Attachments), RunError> {
        if self.keep_batches && (self.may_resume || self.shards.is_some()) {
            return Err(RunError::BatchesNotPlayed);
        }
        self.output.iter().try_for_each(|output| refuse_inside_run(output, self.shards))?;
        if let Some(shards) = self.shards {
            let (first, outline) = (shards.first(), shards.outline());
            let plan = Plan::new(matchups, outline.seed(), outline.worlds(), self.is_audit_light)?;
            if !outline.is_of(plan.version().0, &plan.shapes) {
                let cause = "their matchups or tables are not those that this release makes";
                return Err(RunError::Unmergeable(cause.into()));
            }
            let names = outline.fields.attachments.iter().map(|entry| &entry.path);
            let attachments = names.map(|name| Ok((name.clone(), first.attachment(name)?)));
            let attachments = attachments.collect::<Result<_, RunError>>()?;
            return Ok((plan, outline, attachments));
        }
        if !(1..=WORLDS_MAX).contains(&self.worlds) {
            return Err(RunError::WorldCount(self.worlds));
        }
        let own_worlds = worlds_of(self.shard, self.worlds);
        let plan = Plan::new(matchups, self.seed, own_worlds, self.is_audit_light)?;
        let Self { seed, worlds, inputs, attachments, .. } = self;
        check_attachment_names(attachments.iter().map(|it| &*it.0), plan.shapes[0].layout())?;
        let outline =
            Outline::new(plan.version(), *seed, *worlds, inputs, attachments, &plan.shapes);
        Ok((plan, outline, attachments.clone()))
    }

    /// As many of `threads` as the run can keep busy and the system can hold, and the store if the
    /// run needs one.
    fn start_workers(
        &self,
        plan: &Plan,
        threads: usize,
    ) -> Result<(ThreadPool, Option<Box<dyn OutcomeStore>>), RunError> {
        let too_large = |advice| move |cause| RunError::TooLarge { cause, advice };
        let (kind, matchups) = (self.store_kind(plan), plan.shapes.len() as u64);
        let is_shared = kind == Some(StoreKind::Shared);
        let held_bytes = if self.keep_batches {
            check_memory(plan.column_bytes())
                .map_err(too_large("keep fewer worlds, or write them to a folder"))?;
            plan.column_bytes()
        } else {
            u64::from(is_shared) * (plan.column_bytes() / matchups)
        };
        let blocks = plan.worlds.block_count() * if is_shared { 1 } else { matchups };
        let busy = blocks.clamp(1, threads as u64) as usize;
        let pool = start_pool(threads_that_fit(busy, self.worker_bytes(plan), held_bytes))?;
        let workers = pool.current_num_threads();
        let store: Box<dyn OutcomeStore> = match kind {
            None => return Ok((pool, None)),
            Some(StoreKind::Shared) => Box::new(
                SharedStore::new(&plan.shapes, plan.worlds, workers)
                    .map_err(too_large("use the per-worker store"))?,
            ),
            Some(StoreKind::PerWorker) => Box::new(
                PerWorkerStore::new(&plan.shapes, workers)
                    .map_err(too_large("give the process more"))?,
            ),
        };
        Ok((pool, Some(store)))
    }

    fn store_kind(&self, plan: &Plan) -> Option<StoreKind> {
        let is_small = plan.column_bytes() <= SHARED_BYTES_MAX && self.sink.is_none();
        let usual = if is_small { StoreKind::Shared } else { StoreKind::PerWorker };
        (self.keeps_worlds() && self.shards.is_none()).then(|| self.store.unwrap_or(usual))
    }

    fn keeps_worlds(&self) -> bool {
        self.keep_batches || self.output.is_some() || self.sink.is_some()
    }

    /// An estimate: a row group as columns, encoded and in a file, beside a context and a summary.
    fn worker_bytes(&self, plan: &Plan) -> u64 {
        let bytes = |shape: &Shape| {
            let columns = if self.keeps_worlds() { 3 * shape.group_bytes() } else { 0 };
            columns + 32 * shape.layout().value_count() as u64
        };
        WORKER_BYTES_MIN + plan.shapes.iter().map(bytes).max().unwrap_or(0)
    }
}

/// Halves the workers until the system lets them start, as it may limit threads too.
fn start_pool(workers: usize) -> Result<ThreadPool, RunError> {
    let builder = ThreadPoolBuilder::new().num_threads(workers);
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
            .field("store", &self.store)
            .field("output", &self.output)
            .field("shard", &self.shard)
            .finish_non_exhaustive()
    }
}

impl FromStr for StoreKind {
    type Err = RunError;

    fn from_str(name: &str) -> Result<Self, RunError> {
        match name {
            "shared" => Ok(Self::Shared),
            "per-worker" => Ok(Self::PerWorker),
            _ => Err(RunError::UnknownStore(name.into())),
        }
    }
}
