//! Verifies that a stored run of any model and simulation version is complete and matches its digest.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use serde::Serialize;
use worldfan_clickhouse::Server;
use worldfan_core::Digest;
use worldfan_run::{Outline, RunError, StoredRun};

use crate::error::job_error;
use crate::run::inputs;
use crate::run::provenance::Receipt;

/// The run to check.
#[derive(Clone, Debug, Default)]
pub struct CheckRequest {
    /// Its folder, or with `clickhouse` also its id.
    pub run: PathBuf,
    /// A server whose rows are checked, and not the folder's files.
    pub clickhouse: Option<Server>,
    /// Once it is set, the check of a folder soon fails.
    pub is_cancelled: Arc<AtomicBool>,
}

/// A run that passed.
#[derive(Debug, Serialize)]
pub struct Checked {
    /// Its worlds.
    #[serde(flatten)]
    pub receipt: Receipt,
    /// Its model's name.
    pub model: String,
    /// The version of the model that played it.
    pub simulation_version: u32,
    /// How many matchups it has.
    pub matchups: u64,
}

job_error! {
    /// Why a run did not pass.
    CheckError { Run(RunError), ClickHouse(worldfan_clickhouse::Error), }
    #[error("{} is neither a run's folder nor its id, which has 32 hexadecimal digits", run.display())]
    NotARunId { run: PathBuf } => true,
    #[error("ClickHouse has the digest {found}, and {} has {stated}", run.display())]
    OtherDigest { run: PathBuf, stated: Digest, found: Digest } => false,
}

impl CheckRequest {
    /// Reads every world.
    pub fn run(&self) -> Result<Checked, CheckError> {
        let Some(server) = &self.clickhouse else {
            let run = StoredRun::open(&self.run)?.cancel_on(self.is_cancelled.clone());
            run.check()?;
            return Ok(Checked::new(Receipt::of(&run), &run.outline()));
        };
        // A folder names the run that it is of, and unless it is a shard says what digest is due.
        let (run_id, stated) = match self.run.to_str().and_then(|text| text.parse().ok()) {
            Some(run_id) => (run_id, None),
            None if !self.run.is_dir() => {
                return Err(CheckError::NotARunId { run: self.run.clone() });
            }
            None => {
                let run = StoredRun::open(&self.run)?;
                (run.outline().id(), run.shard().is_none().then(|| run.digest()))
            }
        };
        let run = server.check(run_id)?;
        let (outline, found) = (&run.outline, run.digest);
        if let Some(stated) = stated.filter(|stated| *stated != found) {
            return Err(CheckError::OtherDigest { run: self.run.clone(), stated, found });
        }
        let league = inputs::read(outline.inputs()).ok();
        let receipt = Receipt::new(outline.seed().get(), outline.worlds().len(), found, league);
        Ok(Checked::new(Receipt { run_id: Some(run_id.to_string()), ..receipt }, outline))
    }
}

impl Checked {
    fn new(receipt: Receipt, run: &Outline) -> Self {
        let (model, matchups) = (run.model().into(), run.shapes().len() as u64);
        Self { receipt, model, simulation_version: run.simulation_version(), matchups }
    }
}
