//! The libraries catch panics of the Parquet decoder and of models, and return them as errors.
//! Rust would print each one as well, so its report is held back unless the panic gets out.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, Once, PoisonError};

static LATEST_REPORT: Mutex<String> = Mutex::new(String::new());
static HOOK: Once = Once::new();

/// Does `work`, or says which panic ended it. From then on, the process prints no panic.
pub fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    let latest = || LATEST_REPORT.lock().unwrap_or_else(PoisonError::into_inner);
    HOOK.call_once(|| {
        panic::set_hook(Box::new(move |panic| {
            let backtrace = Backtrace::capture();
            *latest() = match backtrace.status() {
                BacktraceStatus::Captured => format!("{panic}\n{backtrace}"),
                _ => panic.to_string(),
            };
        }));
    });
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    result.map_err(|_| format!("this is a bug in worldfan, which {}", latest()))
}
