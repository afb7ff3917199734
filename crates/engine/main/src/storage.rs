//! The options that need Parquet.

use std::env;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::Value as Json;
use worldfan_core::{Model, RunSeed, WorldId};
use worldfan_run::{Outline, Results, RunError, Runner, Shards, StoredRun};

use crate::world::Played;
use crate::{Error, program};

#[derive(Clone, Debug, clap::Args)]
pub(crate) struct Folders {
    /// Keep every world as Parquet in a new folder; with --world, check that one against the folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Finish the run in --out if it was interrupted; start it if it is missing
    #[arg(long, requires = "out", conflicts_with = "world")]
    resume: bool,

    /// Resume, and add to the run in --out if it finished with fewer worlds
    #[arg(long, requires_all = ["out", "length"], conflicts_with_all = ["world", "shard", "merge"])]
    extend: bool,

    /// Take the worlds from these shards' folders
    #[arg(long, value_name = "DIR", num_args = 1..)]
    #[arg(conflicts_with_all = ["worlds", "seed", "until", "shard", "world"])]
    merge: Vec<PathBuf>,

    /// Play again only a sample of the worlds that another build or other options stored, where
    /// the default is all of them
    #[arg(long)]
    sample_check: bool,
}

impl Folders {
    /// The run or the shard that this one builds on, which has its seed and its length.
    pub(crate) fn stored(&self, inputs: &Json) -> Result<Option<Outline>, Error> {
        let Some(shard) = self.merge.first() else {
            let folder = self.out.as_ref().filter(|_| self.resume || self.extend);
            return Ok(folder.and_then(Outline::of_folder));
        };
        Ok(Some(open(shard, inputs)?.outline()))
    }

    pub(crate) fn play<M: Model>(&self, runner: Runner, matchups: &[M]) -> Result<Results, Error> {
        if self.out.as_ref().is_some_and(|folder| folder.as_os_str() == "-") {
            return Err(Error::Request("--out -: a run is a folder, not standard output".into()));
        }
        let shards = (!self.merge.is_empty()).then(|| Shards::open(&self.merge)).transpose()?;
        let runner =
            shards.iter().fold(self.out.iter().fold(runner, Runner::output), Runner::merge);
        let runner = self.with_program(runner, M::SIMULATION_VERSION)?;
        let runner = if self.resume { runner.resume() } else { runner };
        let runner = if self.extend { runner.extend() } else { runner };
        let advise =
            |path: &PathBuf, advice| Err(Error::Request(format!("{} {advice}", path.display())));
        let finished = || Some(StoredRun::open(self.out.as_ref()?).ok()?.worlds().len());
        let extended = self.extend.then(finished).flatten();
        match runner.run(matchups) {
            Err(RunError::Interrupted(path)) => advise(
                &path,
                "holds an interrupted run: to finish it, give its options and --resume",
            ),
            Err(RunError::OutputInUse(path)) if StoredRun::open(&path).is_ok() => {
                advise(&path, "holds a run: add --resume to read it, or --extend to add worlds")
            }
            results => results.map_err(|cause| match extended {
                Some(worlds) if finished().is_none() => Error::Extension(cause, worlds),
                _ => cause.into(),
            }),
        }
    }

    fn with_program<'a>(&self, runner: Runner<'a>, version: u32) -> Result<Runner<'a>, RunError> {
        if self.out.is_none() && self.merge.is_empty() {
            return Ok(runner);
        }
        let program = program::with_own_arguments(env::args_os().skip(1))?;
        let continued = self.out.iter().filter(|_| self.resume || self.extend);
        let is_foreign = |folder: &&PathBuf| {
            Outline::of_folder(folder).is_some_and(|run| run.simulation_version() == version)
                && !program.has_played(folder)
        };
        if let Some(folder) = continued.chain(&self.merge).find(is_foreign) {
            if self.sample_check {
                return Ok(runner.sample_check());
            }
            let _ = writeln!(
                io::stderr(),
                "note: {} is not from this build with these options, so its worlds are played \
                 again to check them; --sample-check plays only some",
                folder.display()
            );
        }
        Ok(runner.program(program))
    }

    /// Plays one world. With a folder, the seed is its own and the outcome must be too.
    pub(crate) fn replay<M: Model>(
        &self,
        seed: Option<RunSeed>,
        world: WorldId,
        inputs: &Json,
        play: impl Fn(Option<RunSeed>) -> Result<Played, Error>,
    ) -> Result<Played, Error> {
        let Some(folder) = &self.out else { return play(seed) };
        let run = open(folder, inputs)?;
        let describe =
            |name, version, seed| format!("{name}, simulation version {version}, seed {seed}");
        let theirs = describe(run.model(), run.simulation_version(), run.seed());
        let ours = describe(M::NAME, M::SIMULATION_VERSION, seed.unwrap_or(run.seed()));
        if ours != theirs {
            return Err(Error::Request(format!("{} is of {theirs}, not {ours}", folder.display())));
        }
        let played = play(Some(run.seed()))?;
        for matchup in &played.matchups {
            if run.world(&matchup.name, world)? != matchup.values {
                return Err(Error::Changed(world, folder.clone()));
            }
        }
        Ok(played)
    }
}

fn open(folder: &Path, inputs: &Json) -> Result<StoredRun, Error> {
    let run = StoredRun::open(folder)?;
    if run.inputs() != inputs {
        let (folder, theirs) = (folder.display(), run.inputs());
        return Err(Error::Request(format!("{folder} has the inputs {theirs}, not {inputs}")));
    }
    Ok(run)
}
