//! Why a run cannot be scored.

use worldfan_run::RunError;

use crate::error::{FileError, InputError, job_error};

job_error! {
    /// Why a run cannot be scored.
    FantasyError {
        Input(InputError),
        Scoring(worldfan_analysis::fantasy::FantasyError),
        File(FileError),
        Run(RunError),
    }
}
