//! The three commands.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::case::{Case, Count, Run, check_name, require_same_cases};
use super::changes::{Changes, TEMPLATE};
use super::comparison::Comparison;
use super::error::{ProtocolError, Result, at, failed};
use super::git::Git;
use super::leg::{BEFORE, BOTH, Leg, Measured};
use super::project::{Instruments, Project};
use super::statistics::trim;

const ROUNDS: &str = "benches/rounds";
const CHANGES: &str = "changes.txt";

/// The before leg shows that digests repeat and how the machine drifts. No interval rests on it.
const BEFORE_REPEATS: usize = 3;

/// One round of optimisation, archived in `benches/rounds/NAME`.
#[derive(Clone, Debug)]
#[must_use]
pub struct Round {
    root: PathBuf,
    name: String,
    fixtures: String,
    repeats: usize,
}

impl Round {
    /// How often [`after`](Self::after) runs each build unless told otherwise.
    pub const DEFAULT_REPEATS: usize = 20;

    /// The round called `name` of the project at `root`, a folder of a Git repository.
    pub fn new(root: impl Into<PathBuf>, name: &str) -> Result<Self> {
        check_name(name)?;
        let (root, name, fixtures) = (root.into(), name.into(), "fixtures".into());
        Ok(Self { root, name, fixtures, repeats: Self::DEFAULT_REPEATS })
    }

    /// Sets the folder, relative to the root, whose files may not change. It is `fixtures`.
    pub fn fixtures(self, folder: impl Into<String>) -> Self {
        Self { fixtures: folder.into(), ..self }
    }

    /// Sets how often [`after`](Self::after) runs each build. More give narrower intervals.
    pub fn repeats(self, repeats: usize) -> Self {
        Self { repeats, ..self }
    }

    /// Where the round is archived.
    pub fn folder(&self) -> PathBuf {
        self.root.join(ROUNDS).join(&self.name)
    }

    /// Measures the commit that is checked out, and writes the before leg and an empty list of
    /// changes. It refuses a dirty tree and a red `verify`.
    pub fn before(&self, project: &dyn Project) -> Result<()> {
        let folder = self.vacant_leg("before")?;
        self.vacant_leg("after")?;
        let commit = self.git().clean_head()?;
        let (machine, compiler) = setting(project)?;
        self.verify(project, &commit)?;
        let scratch = scratch()?;
        let build = self.build(project, &commit, &scratch.path().join("0"))?;
        let mut cases = Vec::new();
        for case in list_cases(&*build)? {
            project.progress(&format!("measuring {}", case.name));
            let mut runs = vec![run(&*build, &case)?];
            for _ in 1..BEFORE_REPEATS {
                let again = run(&*build, &case)?;
                again.require_like(&runs[0], &case, "another run of the same build")?;
                runs.push(again);
            }
            cases.push(Measured { case, runs, instructions: Vec::new() });
        }
        let counter = count_instructions(project, &[&*build], &mut cases)?;
        let (commits, repeats) = (vec![commit], BEFORE_REPEATS);
        Leg { builds: BEFORE, commits, machine, compiler, counter, repeats, cases }
            .write(&folder)?;
        let changes = self.folder().join(CHANGES);
        if changes.exists() { Ok(()) } else { fs::write(&changes, TEMPLATE).map_err(at(&changes)) }
    }

    /// Builds the before commit and the one that is checked out, runs them in turns, and writes
    /// the after leg. It refuses whatever would make the comparison unfair, and fails if a
    /// fixture or a digest moved.
    pub fn after(&self, project: &dyn Project) -> Result<Comparison> {
        let before = Leg::read(&self.folder().join("before"), BEFORE)?;
        let folder = self.vacant_leg("after")?;
        trim(self.repeats, before.cases.len())?;
        let commit = self.check_history(&before)?;
        let (machine, compiler) = setting(project)?;
        before.require_setting(&machine, &compiler)?;
        self.verify(project, &commit)?;
        let scratch = scratch()?;
        let build = |commit, output| {
            let build = self.build(project, commit, &scratch.path().join(output))?;
            require_same_cases(before.cases(), list_cases(&*build)?.iter())?;
            Ok::<_, ProtocolError>(build)
        };
        // The new commit goes first, as it is the one that may be refused.
        let (new, old) = (build(&commit, "1")?, build(&before.commits[0], "0")?);
        let mut cases = self.interleave(project, &before, [&*old, &*new])?;
        let counter = count_instructions(project, &[&*old, &*new], &mut cases)?;
        let (commits, repeats) = (vec![before.commits[0].clone(), commit], self.repeats);
        Leg { builds: BOTH, commits, machine, compiler, counter, repeats, cases }.write(&folder)?;
        self.report()
    }

    /// Recomputes the result from the round's files. It needs neither Git nor a build.
    pub fn report(&self) -> Result<Comparison> {
        let before = Leg::read(&self.folder().join("before"), BEFORE)?;
        let after = Leg::read(&self.folder().join("after"), BOTH)?;
        Comparison::new(&self.name, &before, &after, Changes::read(&self.folder().join(CHANGES))?)
    }

    /// Gives the commit to measure, if all since the before leg belongs in a round.
    fn check_history(&self, before: &Leg) -> Result<String> {
        let (leg, measured) = (format!("{ROUNDS}/{}/before", self.name), &before.commits[0]);
        self.git().require_committed_first(ROUNDS, &leg, before.file_count(), measured)?;
        Changes::read(&self.folder().join(CHANGES))?;
        let commit = self.git().clean_head()?;
        match self.git().moved_since(measured, &self.fixtures)? {
            files if files.is_empty() => Ok(commit),
            files => Err(ProtocolError::FixtureMoved(files)),
        }
    }

    /// A case's two runs are neighbours in time, and the builds take turns to go first. Its
    /// repeats are spread over the whole leg, so that one busy spell spoils few of them.
    fn interleave(
        &self,
        project: &dyn Project,
        before: &Leg,
        builds: [&dyn Instruments; 2],
    ) -> Result<Vec<Measured>> {
        let unmeasured = |case: &Case| Measured {
            case: case.clone(),
            runs: Vec::new(),
            instructions: Vec::new(),
        };
        let mut cases: Vec<_> = before.cases().map(unmeasured).collect();
        for repeat in 0..self.repeats {
            project.progress(&format!("repeat {} of {}", repeat + 1, self.repeats));
            for (Measured { case, runs, .. }, archived) in cases.iter_mut().zip(&before.cases) {
                let play = |build: usize| {
                    let run = run(builds[build], case)?;
                    let name = ["the rebuilt before commit", "the new commit"][build];
                    run.require_like(&archived.runs[0], case, name).map(|()| run)
                };
                let first = repeat % 2;
                let mut pair = [play(first)?, play(1 - first)?];
                pair.rotate_left(first);
                runs.extend(pair);
            }
        }
        Ok(cases)
    }

    fn verify(&self, project: &dyn Project, commit: &str) -> Result<()> {
        project.progress("verifying");
        project.verify().map_err(ProtocolError::Red)?;
        // The gates ran on the checkout, so they vouch for the commit only if it stayed put.
        match self.git().clean_head()? {
            head if head == commit => Ok(()),
            head => Err(ProtocolError::Red(format!("HEAD moved to {head} while it ran").into())),
        }
    }

    /// Every commit is built at the same path, so that paths do not shift its code.
    fn build(
        &self,
        project: &dyn Project,
        commit: &str,
        output: &Path,
    ) -> Result<Box<dyn Instruments>> {
        project.progress(&format!("building {commit:.12}"));
        let source = output.with_file_name("source");
        self.git().export(commit, &source)?;
        fs::create_dir(output).map_err(at(output))?;
        let build = project.build(&source.join(self.git().prefix()?), output);
        let build = build.map_err(failed(format!("build {commit:.12}")))?;
        fs::remove_dir_all(&source).map_err(at(&source))?;
        Ok(build)
    }

    fn vacant_leg(&self, leg: &str) -> Result<PathBuf> {
        let folder = self.folder().join(leg);
        if folder.exists() { Err(ProtocolError::LegExists(folder)) } else { Ok(folder) }
    }

    fn git(&self) -> Git<'_> {
        Git(&self.root)
    }
}

/// Gives every case a count for each build, and returns the counter's name. If one counter cannot
/// count them all, as when valgrind lacks an instruction, no case gets any.
fn count_instructions(
    project: &dyn Project,
    builds: &[&dyn Instruments],
    cases: &mut [Measured],
) -> Result<Option<String>> {
    let (mut counter, mut all) = (None, Vec::new());
    for Measured { case, runs, .. } in &*cases {
        project.progress(&format!("counting the instructions of {}", case.name));
        for build in builds {
            let count = build.count(&case.name).and_then(|count| {
                let is_same =
                    *counter.get_or_insert_with(|| count.counter.clone()) == count.counter;
                if is_same { Ok(count) } else { Err("the counter changed".into()) }
            });
            match count {
                Ok(Count { instructions, run, .. }) => {
                    run.require_like(&runs[0], case, "the counted run")?;
                    all.push(instructions);
                }
                Err(cause) => {
                    project.progress(&format!("no instructions are recorded: {cause}"));
                    return Ok(None);
                }
            }
        }
    }
    for (measured, counts) in cases.iter_mut().zip(all.chunks(builds.len())) {
        measured.instructions = counts.into();
    }
    Ok(counter)
}

fn setting(project: &dyn Project) -> Result<(String, String)> {
    Ok((project.machine(), project.compiler().map_err(failed("name the compiler"))?))
}

/// It is outside the checkout, whose Cargo configuration must not reach another commit's build.
fn scratch() -> Result<TempDir> {
    TempDir::with_prefix("worldfan-round-").map_err(at(&std::env::temp_dir()))
}

fn list_cases(build: &dyn Instruments) -> Result<Vec<Case>> {
    let refuse = || failed("list the cases");
    let cases = build.cases().map_err(refuse())?;
    for (position, case) in cases.iter().enumerate() {
        check_name(&case.name)?;
        if cases[..position].iter().any(|other| other.name.eq_ignore_ascii_case(&case.name)) {
            return Err(refuse()(format!("two are called {}", case.name).into()));
        }
    }
    if cases.is_empty() { Err(refuse()("there are none".into())) } else { Ok(cases) }
}

fn run(build: &dyn Instruments, case: &Case) -> Result<Run> {
    let worked =
        |run: Run| if run.steps.is_empty() { Err("it took no step".into()) } else { Ok(run) };
    build.run(&case.name).and_then(worked).map_err(failed(format!("measure {}", case.name)))
}
