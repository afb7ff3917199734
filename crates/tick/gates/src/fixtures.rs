//! The committed digests, and the one way to move them.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::command::output_of;
use crate::digests::ModelDigests;
use crate::{Digests, GateError, Verdict};

/// A folder that holds `MODEL.txt` for each model, and nothing else.
#[derive(Clone, Debug)]
pub struct Fixtures {
    folder: PathBuf,
}

impl Fixtures {
    /// The fixtures in `folder`, which the first bless creates.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into() }
    }

    /// Reads every fixture. Any other file in the folder is an error.
    pub fn read(&self) -> Result<Digests, GateError> {
        let mut digests = Digests::new();
        let entries = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(digests),
            entries => entries.map_err(GateError::io(&self.folder))?,
        };
        for entry in entries {
            let path = entry.map_err(GateError::io(&self.folder))?.path();
            let place = path.display().to_string();
            let text = fs::read_to_string(&path).map_err(GateError::io(&path))?;
            let file = Digests::parse(&text, &place)?;
            if !file.models.keys().map(|model| self.path(model)).eq([path]) {
                let cause = "a stray file: MODEL.txt holds the digests of that one model".into();
                return Err(GateError::Syntax { place, line: 1, cause });
            }
            digests.models.extend(file.models);
        }
        Ok(digests)
    }

    /// Passes if the fixtures are exactly `digests`. A missing or stray one fails.
    pub fn check(&self, digests: &Digests) -> Verdict {
        self.read().map(|fixtures| digests.compare(&fixtures, "the fixtures")).into()
    }

    /// Passes if the fixtures keep every digest that any commit gave their simulation version,
    /// so that editing or deleting a file is no way around [`bless`](Self::bless). It does not
    /// run outside a Git repository or before a fixture is committed, nor pass in a shallow clone.
    pub fn check_history(&self) -> Verdict {
        let check = || {
            let (fixtures, mut faults, mut count) = (self.read()?, Vec::new(), 0);
            for (model, pinned) in &fixtures.models {
                let Some(history) = self.history(model)? else {
                    return Ok(Verdict::NotRun("there is no Git history to read".into()));
                };
                count += history.len();
                faults.extend(history.iter().find_map(|old| forbidden_move(model, old, pinned)));
            }
            if fixtures.models.is_empty() {
                faults.push("there are no fixtures".into());
            }
            if faults.is_empty() && count == 0 {
                return Ok(Verdict::NotRun("no fixture has been committed".into()));
            }
            if faults.is_empty() && self.is_shallow()? {
                return Ok(Verdict::NotRun("a shallow clone lacks the history".into()));
            }
            let held = format!("no digest moved within a version, over {count} committed files");
            Ok::<_, GateError>(Verdict::of_faults(&faults, held))
        };
        check().into()
    }

    /// Writes `digests` as the fixtures, and returns the files that changed.
    ///
    /// # Errors
    /// [`GateError::Refused`], with nothing written, if a digest in the folder or in its Git
    /// history would change or go without a higher simulation version. New cases need none.
    pub fn bless(&self, digests: &Digests) -> Result<Vec<PathBuf>, GateError> {
        let (fixtures, mut faults) = (self.read()?, Vec::new());
        for (model, pinned) in &digests.models {
            let history = self.history(model)?.unwrap_or_default();
            let mut earlier = fixtures.models.get(model).into_iter().chain(&history);
            faults.extend(earlier.find_map(|old| forbidden_move(model, old, pinned)));
        }
        for model in fixtures.models.keys().filter(|&model| !digests.models.contains_key(model)) {
            faults.push(format!("{model} has no cases: delete its file if the model is gone"));
        }
        if !faults.is_empty() {
            return Err(GateError::Refused(faults.join("\n")));
        }
        fs::create_dir_all(&self.folder).map_err(GateError::io(&self.folder))?;
        let mut written = Vec::new();
        for (model, pinned) in &digests.models {
            if fixtures.models.get(model) != Some(pinned) {
                let path = self.path(model);
                fs::write(&path, pinned.text(model)).map_err(GateError::io(&path))?;
                written.push(path);
            }
        }
        Ok(written)
    }

    fn path(&self, model: &str) -> PathBuf {
        self.folder.join(format!("{model}.txt"))
    }

    fn is_shallow(&self) -> Result<bool, GateError> {
        let mut git = Command::new("git");
        git.current_dir(&self.folder).args(["rev-parse", "--is-shallow-repository"]);
        Ok(output_of(&mut git)?.trim() == "true")
    }

    /// Every committed state of a model's file, newest first; `None` without commits to read.
    fn history(&self, model: &str) -> Result<Option<Vec<ModelDigests>>, GateError> {
        // The folder itself may have been deleted.
        let path = std::path::absolute(self.path(model)).map_err(GateError::io(&self.folder))?;
        let Some(base) = path.ancestors().find(|folder| folder.is_dir()) else { return Ok(None) };
        let git =
            |arguments: &[&str]| output_of(Command::new("git").current_dir(base).args(arguments));
        if git(&["rev-parse", "--verify", "HEAD"]).is_err() {
            return Ok(None);
        }
        let file = slashed(path.strip_prefix(base).unwrap_or(&path));
        let commits =
            git(&["log", "--format=%H", "--diff-filter=AM", "--no-renames", "--", &file])?;
        let mut history = Vec::new();
        for commit in commits.lines() {
            let text = git(&["show", &format!("{commit}:./{file}")])?;
            // A file that was committed broken promised nothing, and cannot be mended now.
            history.extend(
                Digests::parse(&text, commit).ok().and_then(|mut old| old.models.remove(model)),
            );
        }
        Ok(Some(history))
    }
}

impl Digests {
    /// Passes if `file` holds exactly these digests. It is a fixture that needs no folder or Git.
    pub fn check_file(&self, file: &Path) -> Verdict {
        read_file(file).map(|pinned| self.compare(&pinned, &file.display().to_string())).into()
    }

    /// Writes these digests to `file`.
    ///
    /// # Errors
    /// [`GateError::Refused`], with nothing written, if a digest in the file would change or go
    /// without a higher simulation version.
    pub fn bless_file(&self, file: &Path) -> Result<(), GateError> {
        for (model, old) in &read_file(file)?.models {
            let fault = match self.models.get(model) {
                Some(new) => forbidden_move(model, old, new),
                None => Some(format!("{} holds another model, {model}", file.display())),
            };
            fault.map_or(Ok(()), |fault| Err(GateError::Refused(fault)))?;
        }
        let folder = fs::create_dir_all(file.with_file_name(""));
        folder.and_then(|()| fs::write(file, self.to_string())).map_err(GateError::io(file))
    }
}

/// A missing file holds no digests.
fn read_file(file: &Path) -> Result<Digests, GateError> {
    match fs::read_to_string(file) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Digests::new()),
        text => Digests::parse(&text.map_err(GateError::io(file))?, &file.display().to_string()),
    }
}

fn slashed(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

fn forbidden_move(model: &str, old: &ModelDigests, new: &ModelDigests) -> Option<String> {
    let version = old.simulation_version;
    if new.simulation_version > version {
        return None;
    }
    if new.simulation_version < version {
        return Some(format!("{model} went back from simulation version {version}"));
    }
    let (case, _) = old.cases.iter().find(|&(case, pin)| new.cases.get(case) != Some(pin))?;
    Some(format!(
        "{model} {case} moved within simulation version {version}: if results were meant to \
         change, raise SIMULATION_VERSION"
    ))
}
