//! What `game`, `slate` and `season` do around their request.

use worldfan_nfl::{Control, ForecastError, Storage};

use crate::error::Error;
use crate::options::RunOptions;
use crate::progress::{explain_interruption, with_bar};
use crate::text;

/// Runs `request`. A shard of no worlds has no result, and its footer is printed here.
pub(super) fn play<T>(
    options: &RunOptions,
    storage: &Storage,
    request: impl FnOnce(Control) -> Result<T, ForecastError>,
) -> Result<Option<T>, Error> {
    explain_interruption(storage);
    match with_bar(options.sampling.threads.control(), request) {
        Err(ForecastError::EmptyShard(shard)) => {
            options.output.print(&*shard, text::footer).map(|()| None)
        }
        report => Ok(Some(report?)),
    }
}
