//! Where a run's worlds are kept.

use std::path::PathBuf;
use std::str::FromStr;

use serde_json::Value;

use crate::{Program, RunError, Runner, Shards, Sink};

/// Where outcomes are held on their way to files or batches. It never changes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StoreKind {
    /// Strategy A: one store spanning every world of a matchup. Its name is `shared`.
    Shared,
    /// Strategy B: one recycled block for each worker. Its name is `per-worker`.
    PerWorker,
}

/// The settings of a [`Runner`] that need Parquet.
#[derive(Clone, Default)]
pub(crate) struct Storage<'a> {
    pub(super) store: Option<StoreKind>,
    pub(super) output: Option<PathBuf>,
    pub(super) may_resume: bool,
    pub(super) may_extend: bool,
    pub(super) sink: Option<&'a dyn Sink>,
    /// Never together with a shard to play.
    pub(crate) shards: Option<&'a Shards>,
    pub(super) inputs: Option<Value>,
    pub(super) program: Option<Program>,
    pub(super) is_sample_enough: bool,
    pub(super) attachments: Attachments,
    pub(super) keep_batches: bool,
}

/// Names and contents.
pub(super) type Attachments = Vec<(String, Vec<u8>)>;

impl Storage<'_> {
    pub(crate) fn is_used(&self) -> bool {
        self.keeps_worlds() || self.shards.is_some() || !self.attachments.is_empty()
    }

    pub(super) fn keeps_worlds(&self) -> bool {
        self.keep_batches || self.output.is_some() || self.sink.is_some()
    }
}

impl<'a> Runner<'a> {
    /// The store. By default it is shared up to 16 MiB of columns in the whole run, and per
    /// worker above. A run that makes only summaries uses none.
    pub fn store(mut self, store: StoreKind) -> Self {
        self.storage.store = Some(store);
        self
    }

    /// Keeps every world in this folder, which must be empty or not exist, and lie in no other run.
    pub fn output(mut self, folder: impl Into<PathBuf>) -> Self {
        self.storage.output = Some(folder.into());
        self
    }

    /// Lets the output folder hold this same run. If that was interrupted, its finished blocks are
    /// read and the rest played; if it is complete, it is read and left alone. Its worlds
    /// are played again first, and a model that gives others is refused; [`program`](Self::program)
    /// and [`sample_check`](Self::sample_check) save most of that time.
    pub fn resume(mut self) -> Self {
        self.storage.may_resume = true;
        self
    }

    /// [Resumes](Self::resume), and also lets the output folder hold this same run finished with
    /// fewer worlds. It gets the bytes of a run that was this long from the start, and is an
    /// interrupted run of the new length until then. An interrupted run can be made longer too, or
    /// taken back to a length at which it was finished.
    pub fn extend(mut self) -> Self {
        (self.storage.may_resume, self.storage.may_extend) = (true, true);
        self
    }

    /// Sends every world to `sink`, as well as to any output folder.
    pub fn sink(mut self, sink: &'a dyn Sink) -> Self {
        self.storage.sink = Some(sink);
        self
    }

    /// Takes the worlds from `shards`, which gives the results and the bytes of the unsharded run.
    /// The seed, worlds, inputs, attachments and simulation version are the shards'. The matchups
    /// must be theirs too: if they are of that version, they check each shard as
    /// [`resume`](Self::resume) does a folder.
    pub fn merge(mut self, shards: &'a Shards) -> Self {
        (self.shard, self.storage.shards) = (None, Some(shards));
        self
    }

    /// What the manifest records as `inputs`: whatever is needed to make the matchups again.
    pub fn inputs(mut self, inputs: Value) -> Self {
        self.storage.inputs = Some(inputs);
        self
    }

    /// Records in the folder which program plays its worlds. The same one then plays only a sample
    /// of them again before it resumes, extends or merges, so it must cover all that decides them.
    pub fn program(mut self, program: Program) -> Self {
        self.storage.program = Some(program);
        self
    }

    /// Plays only a sample of stored worlds again, whichever program played them. It suits a model
    /// whose simulation version, [inputs](Self::inputs) and attachments decide every world.
    pub fn sample_check(mut self) -> Self {
        self.storage.is_sample_enough = true;
        self
    }

    /// Adds a file to the output folder, covered by the manifest. The name may have letters,
    /// digits, `_`, `-` and `.`.
    pub fn attach(mut self, name: &str, contents: impl Into<Vec<u8>>) -> Self {
        self.storage.attachments.push((name.into(), contents.into()));
        self
    }

    /// Keeps every world in memory, for [`Results::batches`](crate::Results::batches).
    pub fn keep_batches(mut self) -> Self {
        self.storage.keep_batches = true;
        self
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
