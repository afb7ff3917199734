//! A job on threads of its own. Python polls it, so no worker ever needs the GIL, and signals are
//! handled between polls.

use std::ffi::OsString;
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyDict;
use worldfan_cli::{Answer, Caller};
use worldfan_nfl::{League, Progress, Recipe, Source};

use crate::batches::Batches;
use crate::error::{JobError, bad_input, exception, guarded};

/// That of a main thread, which is where the command does this work.
const STACK_BYTES: usize = 8 << 20;

#[pyclass(frozen, module = "worldfan._native")]
pub(crate) struct Job {
    shared: Arc<Shared>,
    is_cancelled: Arc<AtomicBool>,
}

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    ended: Condvar,
}

#[derive(Default)]
struct State {
    done: u64,
    total: Option<u64>,
    unit: String,
    warnings: Vec<String>,
    has_ended: bool,
    outcome: Option<PyResult<Answer>>,
}

#[pymethods]
impl Job {
    #[new]
    fn new(
        words: Vec<OsString>,
        frames: Vec<(PathBuf, PyRef<Batches>)>,
        fit_tables: Option<Vec<(String, PathBuf)>>,
        league: Option<PyBackedBytes>,
    ) -> PyResult<Self> {
        let frames = frames.iter().map(|(name, it)| Source::frame(name, it.all.clone())).collect();
        let league = league.map(|bytes| bytes.to_vec());
        Self::start(move |mut caller| {
            caller.frames = frames;
            let table = |(kind, name): (String, PathBuf)| (kind, caller.table(Path::new(&name)));
            caller.fit_tables = fit_tables.map(|tables| tables.into_iter().map(table).collect());
            caller.league =
                league.as_deref().map(League::from_bytes).transpose().map_err(bad_input)?;
            worldfan_cli::answer(words, &caller).map_err(exception)
        })
    }

    #[staticmethod]
    fn store(
        settings: String,
        leagues: Vec<PyBackedBytes>,
        folder: PathBuf,
        threads: Option<usize>,
    ) -> PyResult<Self> {
        let recipe = Recipe { settings, leagues: leagues.iter().map(|it| it.to_vec()).collect() };
        Self::start(move |caller| {
            let stored = caller.control(threads, |control| recipe.store(&folder, control));
            stored.map(|()| Answer::default()).map_err(exception)
        })
    }

    fn wait(&self, python: Python, milliseconds: u64) -> bool {
        python.detach(|| {
            let (state, most) = (self.shared.state(), Duration::from_millis(milliseconds));
            let waited = self.shared.ended.wait_timeout_while(state, most, |it| !it.has_ended);
            waited.unwrap_or_else(PoisonError::into_inner).0.has_ended
        })
    }

    fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    fn progress(&self) -> (u64, Option<u64>, String) {
        let state = self.shared.state();
        (state.done, state.total, state.unit.clone())
    }

    fn take_warnings(&self) -> Vec<String> {
        mem::take(&mut self.shared.state().warnings)
    }

    fn take_answer<'py>(&self, python: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let outcome = self.shared.state().outcome.take();
        let answer = outcome.ok_or_else(|| JobError::new_err("the job has no answer"))??;
        let fields = PyDict::new(python);
        fields.set_item("kind", answer.kind)?;
        fields.set_item("json", answer.json)?;
        fields.set_item("text", answer.text)?;
        fields.set_item("notices", answer.notices)?;
        fields.set_item("tables", answer.tables)?;
        fields.set_item("page", answer.page)?;
        fields.set_item("recipe", answer.recipe.map(|it| (it.settings, it.leagues)))?;
        fields.set_item("league", answer.league)?;
        Ok(fields)
    }
}

impl Job {
    fn start(work: impl FnOnce(Caller) -> PyResult<Answer> + Send + 'static) -> PyResult<Self> {
        let shared = Arc::new(Shared::default());
        let (told, ended) = (shared.clone(), shared.clone());
        let caller = Caller::new(move |progress| told.state().note(progress));
        let is_cancelled = caller.is_cancelled.clone();
        // Rayon's global pool would have no threads in a process that Python forks.
        let pool = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build();
        pool.map_err(|it| JobError::new_err(format!("cannot start a thread: {it}")))?.spawn(
            move || {
                let outcome = guarded(|| work(caller));
                let mut state = ended.state();
                (state.outcome, state.has_ended) = (Some(outcome), true);
                ended.ended.notify_all();
            },
        );
        Ok(Self { shared, is_cancelled })
    }
}

/// Ctrl-C can come before Python has a name for the job, and then nothing else would stop it.
impl Drop for Job {
    fn drop(&mut self) {
        self.cancel();
    }
}

impl Shared {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn note(&mut self, progress: Progress) {
        let mut begin = |total, unit| (self.done, self.total, self.unit) = (0, total, unit);
        match progress {
            Progress::Playing(steps, unit) => begin(Some(steps), unit.into()),
            Progress::Downloading(name, bytes) => begin(bytes, format!("bytes of {name}")),
            Progress::Advanced(steps) => self.done += steps,
            Progress::Retrying(cause) => self.warnings.push(format!("{cause}; trying again")),
            Progress::Notice(notice) => self.warnings.push(notice.into()),
            _ => {}
        }
    }
}
