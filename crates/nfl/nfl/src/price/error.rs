//! Why a bet cannot be priced.

use worldfan_analysis::price::LegError;
use worldfan_run::RunError;

use crate::error::{InputError, job_error};

job_error! {
    /// Why a bet or a file of markets cannot be priced.
    PriceError { Input(InputError), Price(worldfan_analysis::price::PriceError), Run(RunError), }
    #[error("{0}")] Leg(#[from] LegError) => true,
    #[error("{file}, {line}, column {column}: {cause}")]
    Market { file: String, line: worldfan_nflverse::Line, column: &'static str, cause: LegError } => true,
}
