//! What a command is given besides its arguments.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use worldfan_nfl::{Control, FootballRun, League, Progress, Source, Storage};

use crate::error::Error;
use crate::progress::explain_interruption;

/// The terminal, or a program that takes a command's [`Answer`](crate::Answer).
pub struct Caller {
    /// Data frames. An option that names one of them reads it, and no file.
    pub frames: Vec<Source>,
    /// The kind and the name of each table that `fit` reads in place of its folder.
    pub fit_tables: Option<Vec<(String, Source)>>,
    /// A league in place of `--league`.
    pub league: Option<League>,
    /// Once it is set, the command soon fails.
    pub is_cancelled: Arc<AtomicBool>,
    pub(crate) progress: Arc<dyn Fn(Progress) + Send + Sync>,
    pub(crate) is_terminal: bool,
}

impl Caller {
    /// A program that is told of `progress`, from any thread.
    pub fn new(progress: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        let (frames, fit_tables, league, is_cancelled) = Default::default();
        let progress = Arc::new(progress);
        Self { frames, fit_tables, league, is_cancelled, progress, is_terminal: false }
    }

    /// Does `job` with its callbacks, on at most `threads`.
    pub fn control<T>(&self, threads: Option<usize>, job: impl FnOnce(Control) -> T) -> T {
        let cancel = || self.is_cancelled.load(Ordering::Relaxed);
        job(Control { threads, progress: Some(&*self.progress), cancel: Some(&cancel) })
    }

    /// The frame of this name, or else the file.
    pub fn table(&self, path: &Path) -> Source {
        let frame = self.frames.iter().find(|frame| frame.as_os_str() == path.as_os_str());
        frame.cloned().unwrap_or_else(|| path.into())
    }

    pub(crate) fn optional(&self, path: Option<&Path>) -> Option<Source> {
        path.map(|path| self.table(path))
    }

    pub(crate) fn open(&self, folder: &Path) -> Result<FootballRun, Error> {
        Ok(FootballRun::open(folder)?.cancel_on(self.is_cancelled.clone()))
    }

    /// The storage of a run that is about to start. A program may want its worlds afterwards.
    pub(crate) fn storage(&self, storage: Storage) -> Storage {
        if self.is_terminal {
            explain_interruption(&storage);
        }
        Storage { recipe: !self.is_terminal, ..storage }
    }
}
