//! The benchmark protocol, on temporary repositories whose instruments only pretend to measure.

mod cargo;
mod files;
mod findings;
mod instructions;
mod refusals;

use std::cell::RefCell;
use std::fmt::Debug;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::rc::Rc;

use tempfile::TempDir;
use worldfan_core::Digest;
use worldfan_gates::protocol::*;

const CHANGES: &str = "benches/rounds/r/changes.txt";

/// A line for each case: its name, seed, results, steps, nanoseconds and bytes.
const GAME: &str = "walk 1 a 20 1000 64\nfight 2 b 20 5000 0\n";

/// A repository, and the project that it holds.
struct Repository {
    folder: TempDir,
    is_green: bool,
    machine: &'static str,
    compiler: &'static str,
    /// The percentage of its true time that the machine takes for its nth run.
    noise: fn(u64) -> u64,
    /// The name of the counter that can count a case.
    counter: fn(&str) -> Option<&'static str>,
    /// The game's line for each run so far.
    log: Rc<RefCell<Vec<String>>>,
}

struct Build {
    lines: Vec<Vec<String>>,
    noise: fn(u64) -> u64,
    counter: fn(&str) -> Option<&'static str>,
    log: Rc<RefCell<Vec<String>>>,
}

impl Repository {
    fn new() -> Self {
        let (folder, log) = (TempDir::new().unwrap(), Rc::default());
        let (machine, compiler) = ("an abacus", "rustc 1");
        let repository = Self {
            folder,
            is_green: true,
            machine,
            compiler,
            noise: |_| 100,
            counter: |_| None,
            log,
        };
        repository.git(&["init", "--quiet"]);
        repository.write("fixtures/digest", "1234");
        repository.commit("game", GAME);
        repository
    }

    /// With the manifest and lock file of a package, `toy`.
    fn of_a_package() -> Self {
        let (repository, package) = (Self::new(), "name = \"toy\"\nversion = \"0.1.0\"\n");
        repository
            .write("Cargo.toml", &format!("[package]\n{package}edition = \"2024\"\n[workspace]"));
        repository.write("Cargo.lock", &format!("version = 4\n\n[[package]]\n{package}"));
        repository
    }

    /// With a before leg and a list of changes, both committed.
    fn started() -> Self {
        Self::new().start()
    }

    fn start(self) -> Self {
        self.round().before(&self).unwrap();
        self.commit(CHANGES, "worldfan-changes 1\nno-risk: Walk faster\n");
        self
    }

    fn round(&self) -> Round {
        Round::new(self.folder.path(), "r").unwrap()
    }

    fn after(&self) -> Result<Comparison, ProtocolError> {
        self.round().after(self)
    }

    fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join(file)
    }

    fn write(&self, file: &str, text: &str) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), text).unwrap();
    }

    fn commit(&self, file: &str, text: &str) {
        self.write(file, text);
        self.commit_all();
    }

    fn commit_all(&self) {
        self.git(&["add", "--all"]);
        self.git(&["commit", "--quiet", "--message", "Change"]);
    }

    fn git(&self, arguments: &[&str]) -> String {
        let mut git = Command::new("git");
        git.current_dir(&self.folder);
        for setting in ["user.name=Test", "user.email=test@example.invalid", "commit.gpgsign=no"] {
            git.args(["-c", setting]);
        }
        let output = git.args(arguments).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }
}

impl Project for Repository {
    fn verify(&self) -> Result<(), Cause> {
        if self.is_green { Ok(()) } else { Err("a gate failed".into()) }
    }

    fn build(&self, source: &Path, _: &Path) -> Result<Box<dyn Instruments>, Cause> {
        let text = fs::read_to_string(source.join("game"))?;
        let lines = text.lines().map(|line| line.split(' ').map(String::from).collect()).collect();
        Ok(Box::new(Build {
            lines,
            noise: self.noise,
            counter: self.counter,
            log: self.log.clone(),
        }))
    }

    fn compiler(&self) -> Result<String, Cause> {
        Ok(self.compiler.into())
    }

    fn machine(&self) -> String {
        self.machine.into()
    }
}

impl Instruments for Build {
    fn cases(&self) -> Result<Vec<Case>, Cause> {
        self.lines.iter().map(|line| Ok(Case::new(&line[0], "tick", line[1].parse()?))).collect()
    }

    fn run(&self, case: &str) -> Result<Run, Cause> {
        let line = self.lines.iter().find(|line| line[0] == case).unwrap();
        let number = self.log.borrow().len() as u64;
        self.log.borrow_mut().push(line.join(" "));
        let nanoseconds = line[4].parse::<u64>()? * (self.noise)(number) / 100;
        let mut steps = vec![Step::new(nanoseconds, line[5].parse()?); line[3].parse()?];
        // A seventh word is the time of the first two steps.
        if let Some(spike) = line.get(6) {
            steps[..2].fill(Step::new(spike.parse()?, 0));
        }
        let results = if line[2] == "random" { number.to_string() } else { line[2].clone() };
        Ok(Run::new(steps, Digest::of_bytes(results.as_bytes())))
    }

    /// Three instructions for each true nanosecond.
    fn count(&self, case: &str) -> Result<Count, Cause> {
        let counter = (self.counter)(case).ok_or("no counter")?;
        let line = self.lines.iter().find(|line| line[0] == case).unwrap();
        let instructions = 3 * line[3].parse::<u64>()? * line[4].parse::<u64>()?;
        Ok(Count::new(counter, instructions, self.run(case)?))
    }
}

#[track_caller]
fn assert_error<T: Debug>(result: Result<T, ProtocolError>, expected: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(expected), "{message:?} lacks {expected:?}");
}
