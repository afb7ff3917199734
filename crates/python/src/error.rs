//! Failures as the package's exceptions.

use std::fmt::Display;

use pyo3::{PyErr, PyResult, import_exception};
use worldfan_cli::{Error, catch_panic};

import_exception!(worldfan.errors, InputError);
import_exception!(worldfan.errors, JobError);
import_exception!(worldfan.errors, InternalError);

pub(crate) fn exception(error: impl Into<Error>) -> PyErr {
    let Error { message, is_bad_input } = error.into();
    if is_bad_input { InputError::new_err(message) } else { JobError::new_err(message) }
}

pub(crate) fn bad_input(cause: impl Display) -> PyErr {
    InputError::new_err(cause.to_string())
}

/// PyO3 would make a panic an exception that `except Exception` does not catch.
pub(crate) fn guarded<T>(work: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
    catch_panic(work).map_err(InternalError::new_err)?
}
