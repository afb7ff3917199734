//! A table in memory, and the Arrow PyCapsule interface.

use std::ffi::CStr;
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::ffi_stream::{FFI_ArrowArrayStream, RecordBatchStreamReader};
use arrow_array::types::{Float64Type, Int32Type, Int64Type};
use arrow_array::{Array, RecordBatch, RecordBatchIterator, RecordBatchReader};
use arrow_ipc::reader::StreamReader;
use arrow_ipc::writer::StreamWriter;
use arrow_schema::{ArrowError, DataType};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;
use worldfan_nfl::Source;

use crate::columns;
use crate::error::{bad_input, guarded};

const STREAM: &CStr = c"arrow_array_stream";

#[pyclass(frozen, module = "worldfan._native")]
pub(crate) struct Batches {
    /// At least one, so that there is a schema.
    pub(crate) all: Arc<[RecordBatch]>,
}

#[pymethods]
impl Batches {
    /// Reads what [`Self::__reduce__`] wrote.
    #[new]
    fn new(stream: &[u8]) -> PyResult<Self> {
        guarded(|| {
            let reader = StreamReader::try_new(stream, None).map_err(bad_input)?;
            let empty = RecordBatch::new_empty(reader.schema());
            Ok(Self::of(reader.collect::<Result<_, _>>().map_err(bad_input)?, empty))
        })
    }

    #[staticmethod]
    fn from_capsule(capsule: &Bound<PyCapsule>) -> PyResult<Self> {
        let stream = capsule.pointer_checked(Some(STREAM))?.cast().as_ptr();
        guarded(|| {
            #[expect(unsafe_code, reason = "the interface hands over a pointer")]
            // SAFETY: a capsule of this name holds a stream. It is moved out, and a released one is
            // left for the capsule's destructor.
            let reader = unsafe { RecordBatchStreamReader::from_raw(stream) }.map_err(bad_input)?;
            let fields = reader.schema().fields().clone();
            // Pandas adds these for rows that were filtered or sorted.
            let is_data = |&at: &usize| !fields[at].name().starts_with("__index_level_");
            let places = Vec::from_iter((0..fields.len()).filter(is_data));
            let empty = RecordBatch::new_empty(reader.schema()).project(&places);
            let (mut all, mut rows) = (Vec::new(), 0);
            for batch in reader {
                capsule.py().check_signals()?;
                let batch = batch.and_then(|it| it.project(&places)).map_err(bad_input)?;
                rows += batch.num_rows();
                all.push(batch);
                // That is enough for a reader to refuse, and a stream may have no end.
                if rows > Source::ROWS_MAX {
                    break;
                }
            }
            Ok(Self::of(all, empty.map_err(bad_input)?))
        })
    }

    #[staticmethod]
    fn from_csv(python: Python, csv: &[u8]) -> PyResult<Self> {
        python.detach(|| {
            guarded(|| Ok(Self { all: [columns::of_csv(csv).map_err(bad_input)?].into() }))
        })
    }

    #[staticmethod]
    fn from_columns(columns: Vec<(String, Vec<Option<String>>, bool)>) -> PyResult<Self> {
        let columns =
            columns.into_iter().map(|(name, cells, is_text)| (name, cells.into(), is_text));
        guarded(|| Ok(Self { all: [columns::typed(columns).map_err(bad_input)?].into() }))
    }

    #[getter]
    fn columns(&self) -> Vec<String> {
        self.all[0].schema_ref().fields().iter().map(|it| it.name().clone()).collect()
    }

    fn __len__(&self) -> usize {
        self.all.iter().map(RecordBatch::num_rows).sum()
    }

    fn row(&self, python: Python, mut index: usize) -> PyResult<Vec<Py<PyAny>>> {
        for batch in self.all.iter() {
            if index < batch.num_rows() {
                return batch.columns().iter().map(|it| cell(python, it, index)).collect();
            }
            index -= batch.num_rows();
        }
        Err(pyo3::exceptions::PyIndexError::new_err("the table has no such row"))
    }

    fn capsule<'py>(&self, python: Python<'py>) -> PyResult<Bound<'py, PyCapsule>> {
        capsule(python, &self.all[0], Vec::from_iter(self.all.iter().cloned().map(Ok)).into_iter())
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, (Vec<u8>,))> {
        let all = &this.get().all;
        let write = || {
            let mut writer = StreamWriter::try_new(Vec::new(), all[0].schema_ref())?;
            all.iter().try_for_each(|batch| writer.write(batch))?;
            writer.into_inner()
        };
        Ok((this.get_type().into_any(), (guarded(|| write().map_err(bad_input))?,)))
    }
}

impl Batches {
    pub(crate) fn of(all: Vec<RecordBatch>, empty: RecordBatch) -> Self {
        Self { all: if all.is_empty() { [empty].into() } else { all.into() } }
    }
}

/// A stream of `batches`, which have the schema of `like`. Their memory is shared, not copied.
pub(crate) fn capsule<'py>(
    python: Python<'py>,
    like: &RecordBatch,
    batches: impl Iterator<Item = Result<RecordBatch, ArrowError>> + Send + 'static,
) -> PyResult<Bound<'py, PyCapsule>> {
    let reader = RecordBatchIterator::new(batches, like.schema());
    PyCapsule::new_with_value(python, FFI_ArrowArrayStream::new(Box::new(reader)), STREAM)
}

/// Results and stored runs have only these types.
fn cell(python: Python, column: &dyn Array, row: usize) -> PyResult<Py<PyAny>> {
    match column.data_type() {
        _ if column.is_null(row) => Ok(python.None()),
        DataType::Boolean => column.as_boolean().value(row).into_py_any(python),
        DataType::Int32 => column.as_primitive::<Int32Type>().value(row).into_py_any(python),
        DataType::Int64 => column.as_primitive::<Int64Type>().value(row).into_py_any(python),
        DataType::Float64 => column.as_primitive::<Float64Type>().value(row).into_py_any(python),
        DataType::Utf8 => column.as_string::<i32>().value(row).into_py_any(python),
        other => Err(bad_input(format!("a result has no column of type {other}"))),
    }
}
