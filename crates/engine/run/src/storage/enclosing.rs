//! Finding the run that a path belongs to, so that nothing else is written there.

use std::fs::{self, File};
use std::io::Read;
use std::path::{self, Component, Path, PathBuf};

use super::files::{MANIFEST_NAME, STAGING_NAME};
use super::lock::RUN_NAME;
use crate::{RunError, Shards};

/// As many as Linux follows. Beyond them is a loop, which no write gets through either.
const LINKS_MAX: u32 = 40;
const OPENING_BYTES: u64 = 4096;

/// The folder of the run that is `path` or holds it: a finished run, an interrupted one or a
/// shard. `path` need not exist. Links and `..` are resolved, and a link inside a run counts as
/// inside it wherever it leads.
pub fn enclosing_run(path: &Path) -> Option<PathBuf> {
    let path = path::absolute(Path::new(".").join(path)).ok()?;
    // What comes before a `..` may be a run that the path only passes through.
    let count = path.components().rev().take_while(|it| *it != Component::ParentDir).count();
    path.ancestors().take(count + 1).find_map(|prefix| {
        resolve(prefix, &mut 0).ancestors().find(|folder| is_run(folder)).map(PathBuf::from)
    })
}

/// Fails if a run in `output` would lie inside another, such as one of the shards that it merges.
pub(crate) fn refuse_inside_run(output: &Path, shards: Option<&Shards>) -> Result<(), RunError> {
    let Some(run) = enclosing_run(output) else { return Ok(()) };
    let is_the_run =
        |path: &Path| Path::new(".").join(path).canonicalize().ok() == run.canonicalize().ok();
    if is_the_run(output) {
        // Whether it may be resumed is decided under its lock.
        Ok(())
    } else if shards.is_some_and(|it| it.runs.iter().any(|shard| is_the_run(&shard.folder))) {
        Err(RunError::Unmergeable(format!("{} is inside one of them", output.display())))
    } else {
        Err(RunError::InsideRun { path: output.into(), run })
    }
}

/// Resolves the links and `..` of an absolute path whose end, or links' targets, may not exist.
fn resolve(path: &Path, links: &mut u32) -> PathBuf {
    let mut resolved = PathBuf::new();
    for component in path.components() {
        if component == Component::ParentDir {
            resolved.pop();
            continue;
        }
        let next = resolved.join(component);
        resolved = match fs::read_link(&next) {
            Ok(target) if *links < LINKS_MAX => {
                *links += 1;
                resolve(&resolved.join(target), links)
            }
            _ => next,
        };
    }
    resolved
}

/// Other programs use both names too, so the files' contents decide.
fn is_run(folder: &Path) -> bool {
    opens_with(&folder.join(MANIFEST_NAME), &["\"format_version\"", "\"simulation_version\""])
        || opens_with(&folder.join(STAGING_NAME).join(RUN_NAME), &["worldfan staging"])
}

fn opens_with(path: &Path, words: &[&str]) -> bool {
    let mut opening = Vec::new();
    // Looking first keeps a pipe or a device from being opened.
    path.is_file()
        && File::open(path).and_then(|it| it.take(OPENING_BYTES).read_to_end(&mut opening)).is_ok()
        && words.iter().all(|word| String::from_utf8_lossy(&opening).contains(word))
}
