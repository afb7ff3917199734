//! How a job is watched and stopped.

use std::num::NonZero;

use worldfan_run::{RunError, Runner};

/// The threads and the callbacks of a job. None of them changes its result.
#[derive(Clone, Copy, Default)]
pub struct Control<'a> {
    /// The most workers. By default there is one for each core.
    pub threads: Option<usize>,
    /// Called from any thread by the jobs that can be cancelled.
    pub progress: Option<&'a (dyn Fn(Progress) + Sync)>,
    /// Asked by `game`, `slate`, `season`, `live` and `merge` between blocks of worlds, by
    /// `clinch` between lists, by `fit` between its steps, and by `fetch` during downloads.
    /// Once it says yes the job fails, and can be resumed if it stores.
    pub cancel: Option<&'a (dyn Fn() -> bool + Sync)>,
}

/// News of a job that has not finished.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Progress<'a> {
    /// This many steps are to come, with their plural noun, such as `games`.
    Playing(u64, &'static str),
    /// A file's download has begun, with its bytes if they are known.
    Downloading(&'a str, Option<u64>),
    /// This many more steps or bytes are done.
    Advanced(u64),
    /// An attempt failed for this cause, and another will be made.
    Retrying(&'a str),
    /// One of the result's notices, early, since it holds even if the job fails later.
    Notice(&'a str),
}

impl Control<'_> {
    pub(crate) fn tell(&self, progress: Progress) {
        self.progress.iter().for_each(|callback| callback(progress));
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel.is_some_and(|is_cancelled| is_cancelled())
    }

    /// Gives `play` the runner with these threads and callbacks. Each world is one step.
    pub(crate) fn watch<T>(&self, runner: Runner, play: impl FnOnce(Runner) -> T) -> T {
        let advance = |worlds| self.tell(Progress::Advanced(worlds));
        let is_cancelled = || self.is_cancelled();
        let runner = runner.progress(&advance).cancel(&is_cancelled);
        play(self.threads.into_iter().fold(runner, Runner::threads))
    }

    /// The threads for reading stored worlds, where more than one a core would only take memory.
    pub(crate) fn workers(&self) -> usize {
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        self.threads.map_or(cores, |threads| threads.clamp(1, cores))
    }

    /// Does `work` in a pool of [`workers`](Self::workers).
    pub(crate) fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> Result<T, RunError> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.workers()).build();
        Ok(pool.map_err(|cause| RunError::Workers(cause.to_string()))?.install(work))
    }
}
