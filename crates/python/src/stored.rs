//! A run's folder, of any model.

use std::iter;
use std::path::PathBuf;
use std::sync::Arc;

use arrow_schema::ArrowError;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;
use serde_json::json;
use worldfan_cli::catch_panic;
use worldfan_run::StoredRun;

use crate::batches::{Batches, capsule};
use crate::error::{exception, guarded};

#[pyclass(frozen, module = "worldfan._native")]
pub(crate) struct Stored(Arc<StoredRun>);

/// A table, with the columns and the matchups that are wanted of it.
type Selection = (String, Vec<String>, Vec<String>);

#[pymethods]
impl Stored {
    #[new]
    fn new(python: Python, folder: PathBuf) -> PyResult<Self> {
        python.detach(|| guarded(|| Ok(Self(StoredRun::open(folder).map_err(exception)?.into()))))
    }

    #[getter]
    fn digest(&self) -> String {
        self.0.digest().to_string()
    }

    fn outline(&self) -> String {
        let run = &self.0;
        let outline = json!({
            "model": run.model(),
            "simulation_version": run.simulation_version(),
            "seed": run.seed().get(),
            "worlds": run.worlds().len(),
            "shard": run.shard(),
            "inputs": run.inputs(),
            "matchups": Vec::from_iter(run.matchups()),
            "tables": Vec::from_iter(run.tables()),
            "attachments": Vec::from_iter(run.attachments()),
        });
        outline.to_string()
    }

    fn attachment(&self, name: &str) -> PyResult<Vec<u8>> {
        guarded(|| self.0.attachment(name).map_err(exception))
    }

    fn head(&self, python: Python, selection: Selection, mut rows: usize) -> PyResult<Batches> {
        let read = || {
            let (mut batches, mut head) = (self.batches(selection)?, Vec::new());
            while rows > 0
                && let Some(batch) = batches.next().transpose().map_err(exception)?
            {
                let taken = rows.min(batch.num_rows());
                head.push(batch.slice(0, taken));
                rows -= taken;
            }
            Ok(Batches::of(head, batches.empty().clone()))
        };
        python.detach(|| guarded(read))
    }

    fn capsule<'py>(
        &self,
        python: Python<'py>,
        selection: Selection,
        owner: Py<PyAny>,
    ) -> PyResult<Bound<'py, PyCapsule>> {
        let mut batches = guarded(|| self.batches(selection))?;
        let empty = batches.empty().clone();
        let next = move || {
            // A temporary folder lasts as long as its owner.
            let _ = &owner;
            // The reader calls this through C, where a panic would end the process.
            let batch = catch_panic(|| batches.next().transpose().map_err(|it| it.to_string()));
            batch.flatten().map_err(|it| ArrowError::ExternalError(it.into())).transpose()
        };
        capsule(python, &empty, iter::from_fn(next))
    }
}

impl Stored {
    fn batches(&self, (table, columns, matchups): Selection) -> PyResult<worldfan_run::Batches> {
        self.0.clone().batches(&table, &columns, &matchups).map_err(exception)
    }
}
