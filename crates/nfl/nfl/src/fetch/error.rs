//! Why a fetch stopped.

use std::path::PathBuf;

use crate::error::{FileError, InputError, job_error};

job_error! {
    /// Why a fetch stopped. The files before the one at fault are kept, and not downloaded again.
    FetchError { Input(InputError), File(FileError), }
    #[error("cannot fetch {address}: {cause}")] Download { address: String, cause: String } => false,
    #[error("another fetch is writing in {}", folder.display())] Busy { folder: PathBuf } => false,
}
