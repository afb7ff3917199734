//! `worldfan._native`: the command's jobs on threads of their own, and Arrow data both ways.
//!
//! `worldfan/_native.pyi` documents it, and the package beside that is what users see.

mod batches;
mod columns;
mod error;
mod job;
mod stored;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{batches::Batches, job::Job, stored::Stored};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn main(python: Python, words: Vec<OsString>) -> u8 {
        python.detach(|| worldfan_cli::main(words))
    }
}
