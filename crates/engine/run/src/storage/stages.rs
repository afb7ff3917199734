//! A run that keeps its worlds, from its checks to its manifest.

use std::path::PathBuf;

use rayon::ThreadPool;
use serde_json::json;
use worldfan_core::{Tally, WorldId};
use worldfan_store::{OutcomeStore, PerWorkerStore, Shape, SharedStore, check_memory};

use super::destination::Destination;
use super::enclosing::refuse_inside_run;
use super::files::{check_attachment_names, write_file};
use super::folder::Folder;
use super::lock::{Found, open_output, refuse_a_run};
use super::manifest::Manifest;
use super::outline::Fingerprint;
use super::recheck::Recheck;
use super::scheduler::{self, Job, Output, fingerprint};
use super::settings::Attachments;
use super::{check, disk, extend, merge, program};
use crate::erased::{AnyModel, AnyTallies, Tallies};
use crate::plan::Plan;
use crate::{Outline, Program, Results, RunError, Runner, StoreKind, StoredRun};

/// A run whose columns are no larger than this is shared unless it says otherwise.
const SHARED_BYTES_MAX: u64 = 16 << 20;

/// A run whose worlds are all in, and whose folder has no manifest yet.
struct Played<'m> {
    plan: Plan<'m>,
    outline: Outline,
    attachments: Attachments,
    folder: Option<Folder>,
    finished: Option<Box<StoredRun>>,
    output: Output,
}

impl Runner<'_> {
    pub(crate) fn run_stored<T: Tally>(
        &self,
        matchups: &[&dyn AnyModel],
        tallies: Tallies<T>,
        reports: impl FnOnce(&[T]) -> Attachments,
    ) -> Result<(Results, Vec<T>), RunError> {
        let played = self.play(matchups, &tallies)?;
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
        if self.precision.is_some() && self.storage.shards.is_some() {
            return Err(RunError::BadPrecision("a merge has the worlds of its shards".into()));
        } else if self.precision.is_some() {
            self.prepare(matchups)?;
            let new = self.storage.output.as_deref().filter(|_| !self.storage.may_resume);
            new.map_or(Ok(()), refuse_a_run)?;
            // A run's length is part of its identity, so it is found before anything is kept.
            let found = self.summarise(matchups, &Tallies::new(matchups.len(), &|_| ()))?;
            let extended = self.storage.output.as_ref().filter(|_| self.storage.may_extend);
            let stored = extended.and_then(|it| Some(StoredRun::open(it).ok()?.manifest.worlds));
            let worlds = stored.max(Some(found[0].worlds()));
            return Self { worlds, precision: None, ..self.clone() }.play(matchups, tallies);
        }
        let (plan, mut outline, attachments) = self.prepare(matchups)?;
        let (pool, mut store) = self.start_store(&plan)?;
        let (program, is_sample_enough) =
            (self.program_of(&plan, &outline), self.storage.is_sample_enough);
        let recheck = Recheck { plan: &plan, program, is_sample_enough, cancel: self.cancel };
        pool.install(|| self.preflight(recheck, &mut outline))?;
        // The sink comes first, so that one that cannot be reached leaves no folder behind.
        if let Some(sink) = self.storage.sink {
            sink.begin(&outline, &attachments).map_err(RunError::Sink)?;
        }
        let (shard, layout) = (self.shard, plan.shapes[0].layout());
        let extended = self.storage.output.as_ref().filter(|_| self.storage.may_extend);
        let set_length =
            |root: &PathBuf| pool.install(|| extend::set_length(root, recheck, &outline, shard));
        let is_checked = extended.map_or(Ok(false), set_length)?;
        let found = self
            .storage
            .output
            .as_deref()
            .map(|it| open_output(it, &outline, shard, self.storage.may_resume));
        let (folder, finished) = match found.transpose()? {
            Some(Found::Unfinished(lock)) => (Some(Folder::new(lock, layout)?), None),
            Some(Found::Finished(run)) => (None, Some(run)),
            None => (None, None),
        };
        let destination = Destination {
            folder: folder.as_ref(),
            finished: finished.as_deref(),
            sink: self.storage.sink,
        };
        if self.storage.may_resume && !is_checked {
            pool.install(|| recheck.resumed(&outline, destination, self.storage.shards))?;
        }
        folder.iter().try_for_each(|it| program::record(it.root(), program, None))?;
        let (Self { progress, cancel, .. }, keep_batches) = (self, self.storage.keep_batches);
        let job = Job {
            plan: &plan,
            destination,
            keep_batches,
            tallies,
            progress: *progress,
            cancel: *cancel,
        };
        let output = pool.install(|| match self.storage.shards {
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
            if self.storage.shards.is_none() {
                outline.fields.fingerprint.get_or_insert(Fingerprint(first_blocks));
            }
            let names = attachments.iter().chain(&reports).map(|it| &*it.0);
            check_attachment_names(names, plan.shapes[0].layout())?;
            let attach = |(name, bytes): &(String, Vec<u8>)| write_file(folder.root(), name, bytes);
            attachments.iter().try_for_each(|it| attach(it).map(drop))?;
            let reports = reports.iter().map(attach).collect::<Result<_, _>>()?;
            let digest = Some(digests.iter().copied().sum());
            program::record(folder.root(), self.program_of(&plan, &outline), digest)?;
            folder.complete(&Manifest::new(&outline, self.shard, &digests, files, reports))?;
        }
        if let Some(sink) = self.storage.sink {
            sink.finish(plan.worlds, &digests).map_err(RunError::Sink)?;
        }
        Ok(results)
    }

    /// No program can vouch for shards of another simulation version, which it cannot play, or for
    /// worlds of which it plays only a sample.
    fn program_of(&self, plan: &Plan, outline: &Outline) -> Option<Program> {
        let is_playable = outline.simulation_version() == plan.version().1;
        self.storage.program.filter(|_| is_playable && !self.storage.is_sample_enough)
    }

    /// The checks that take worlds to make, and the fingerprint if it cannot wait for the run.
    fn preflight(&self, recheck: Recheck, outline: &mut Outline) -> Result<(), RunError> {
        let plan = recheck.plan;
        let resumed = self.storage.output.as_ref().filter(|_| self.storage.may_resume);
        let finished = resumed.and_then(|folder| StoredRun::open(folder).ok());
        let finished = finished.filter(|run| run.manifest.worlds == outline.worlds().len());
        if let (Some(output), None) = (&self.storage.output, &finished) {
            disk::check_space(output, plan, self.storage.shards)?;
        }
        if let Some(shards) = self.storage.shards {
            return recheck.shards(outline, shards);
        }
        // A finished run of release 0.1 keeps the id under which a sink may have it.
        let has_one = finished.is_none_or(|run| run.manifest.fingerprint.is_some());
        let lacks_first_block =
            self.storage.output.is_some() && !plan.worlds.contains(WorldId::new(0));
        if has_one && (self.storage.sink.is_some() || lacks_first_block) {
            outline.fields.fingerprint = Some(Fingerprint(fingerprint(plan, outline.worlds())?));
        }
        Ok(())
    }

    /// Checks the settings, and makes the run's plan and outline.
    fn prepare<'m>(
        &self,
        matchups: &[&'m dyn AnyModel],
    ) -> Result<(Plan<'m>, Outline, Attachments), RunError> {
        if self.storage.keep_batches && (self.storage.may_resume || self.storage.shards.is_some()) {
            return Err(RunError::BatchesNotPlayed);
        }
        self.storage
            .output
            .iter()
            .try_for_each(|output| refuse_inside_run(output, self.storage.shards))?;
        if let Some(shards) = self.storage.shards {
            let (first, outline) = (shards.first(), shards.outline());
            let plan = Plan::new(matchups, outline.seed(), outline.worlds(), self.checks)?;
            if !outline.is_of(plan.version().0, &plan.shapes) {
                let cause = "their matchups or tables are not those that this release makes";
                return Err(RunError::Unmergeable(cause.into()));
            }
            let is_swept = plan.shapes[0].layout().tables()[0].columns()[0].is_parameter();
            if is_swept && outline.simulation_version() != plan.version().1 {
                return Err(RunError::Unmergeable(format!(
                    "a sweep's settings are the model's, so it needs their simulation version, {}",
                    outline.simulation_version()
                )));
            }
            let names = outline.fields.attachments.iter().map(|entry| &entry.path);
            let attachments = names.map(|name| Ok((name.clone(), first.attachment(name)?)));
            let attachments = attachments.collect::<Result<_, RunError>>()?;
            return Ok((plan, outline, attachments));
        }
        let (plan, worlds) = self.plan(matchups)?;
        let inputs = &self.storage.inputs.clone().unwrap_or(json!({}));
        let attachments = &self.storage.attachments;
        check_attachment_names(attachments.iter().map(|it| &*it.0), plan.shapes[0].layout())?;
        let outline =
            Outline::new(plan.version(), self.seed, worlds, inputs, attachments, &plan.shapes);
        Ok((plan, outline, attachments.clone()))
    }

    /// The workers, and the store if the run needs one.
    fn start_store(
        &self,
        plan: &Plan,
    ) -> Result<(ThreadPool, Option<Box<dyn OutcomeStore>>), RunError> {
        let too_large = |advice| move |cause| RunError::TooLarge { cause, advice };
        let (kind, matchups) = (self.store_kind(plan), plan.shapes.len() as u64);
        let is_shared = kind == Some(StoreKind::Shared);
        let held_bytes = if self.storage.keep_batches {
            check_memory(plan.column_bytes())
                .map_err(too_large("keep fewer worlds, or write them to a folder"))?;
            plan.column_bytes()
        } else {
            u64::from(is_shared) * (plan.column_bytes() / matchups)
        };
        let blocks = plan.worlds.block_count() * if is_shared { 1 } else { matchups };
        // A row group as columns, encoded and in a file.
        let group_bytes = plan.shapes.iter().map(Shape::group_bytes).max().unwrap_or(0);
        let bytes_each = u64::from(self.storage.keeps_worlds()) * 3 * group_bytes;
        let pool = self.start_workers(plan, blocks, bytes_each, held_bytes)?;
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
        let is_small = plan.column_bytes() <= SHARED_BYTES_MAX && self.storage.sink.is_none();
        let usual = if is_small { StoreKind::Shared } else { StoreKind::PerWorker };
        (self.storage.keeps_worlds() && self.storage.shards.is_none())
            .then(|| self.storage.store.unwrap_or(usual))
    }
}
