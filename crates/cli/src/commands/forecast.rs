//! What `game`, `slate` and `season` do around their request.

use worldfan_nfl::{Control, ForecastError, Storage};

use crate::error::Error;
use crate::options::RunOptions;
use crate::progress::{explain_interruption, with_bar};
use crate::text;

/// Runs `request`, and has `print` show its result. A shard of no worlds has only a footer.
pub(super) fn play<T>(
    options: &RunOptions,
    storage: &Storage,
    request: impl FnOnce(Control) -> Result<T, ForecastError>,
    print: impl FnOnce(T) -> Result<(), Error>,
) -> Result<(), Error> {
    explain_interruption(storage);
    match with_bar(options.sampling.threads.control(), request) {
        Err(ForecastError::EmptyShard(shard)) => options.output.print(&*shard, text::footer),
        report => print(report?),
    }
}
