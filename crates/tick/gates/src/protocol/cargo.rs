//! A project that Cargo builds.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::case::{Case, Count, Run};
use super::counter::Counter;
use super::error::Cause;
use super::project::{Instruments, Project, output};
use super::wire;
use crate::workspace::{Product, build};

/// A Cargo workspace with a binary that calls [`Suite::serve`](super::Suite::serve).
///
/// The binary is built with `--release --locked`, and every run is a process of its own.
/// Instructions are counted by `perf` or else by `valgrind`, if either works. Progress goes to
/// standard error.
#[must_use]
pub struct CargoProject<'a> {
    package: String,
    arguments: Vec<String>,
    target: PathBuf,
    verify: Box<dyn Fn() -> bool + 'a>,
}

struct Program {
    file: PathBuf,
    arguments: Vec<String>,
}

impl<'a> CargoProject<'a> {
    /// `package` has a binary of the same name. `target` keeps compiled dependencies between
    /// legs; no other build may use it, and Git must ignore it. `verify` runs the gates and says
    /// whether they are green.
    pub fn new(package: &str, target: impl Into<PathBuf>, verify: impl Fn() -> bool + 'a) -> Self {
        let (package, target) = (package.into(), target.into());
        Self { package, arguments: Vec::new(), target, verify: Box::new(verify) }
    }

    /// Sets the arguments that make the binary serve its suite. A case's name may follow them.
    pub fn arguments(self, arguments: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { arguments: arguments.into_iter().map(Into::into).collect(), ..self }
    }
}

impl Project for CargoProject<'_> {
    fn verify(&self) -> Result<(), Cause> {
        if (self.verify)() { Ok(()) } else { Err("see the gates that failed".into()) }
    }

    fn build(&self, source: &Path, folder: &Path) -> Result<Box<dyn Instruments>, Cause> {
        let mut cargo = Command::new("cargo");
        cargo.current_dir(source).stderr(Stdio::inherit());
        cargo.args(["build", "--release", "--locked"]);
        cargo.args(["--package", &self.package, "--bin", &self.package]);
        cargo.arg("--target-dir").arg(std::path::absolute(&self.target)?);
        let file = folder.join("instruments").with_extension(std::env::consts::EXE_EXTENSION);
        fs::copy(build(&mut cargo, Product::Binary)?, &file)?;
        Ok(Box::new(Program { file, arguments: self.arguments.clone() }))
    }

    fn compiler(&self) -> Result<String, Cause> {
        let rustc = std::env::var_os("RUSTC").unwrap_or_else(|| "rustc".into());
        output(Command::new(rustc).arg("--version"))
    }

    fn progress(&self, stage: &str) {
        let _ = writeln!(io::stderr(), "{stage}");
    }
}

impl Program {
    fn command(&self, case: Option<&str>) -> Command {
        let mut command = Command::new(&self.file);
        command.args(&self.arguments).args(case);
        command
    }

    /// The first counter that works, with the instructions of a process that only lists the cases.
    fn count_start_up(&self) -> Result<(Counter, u64), Cause> {
        let mut causes = Vec::new();
        for counter in Counter::ALL {
            match counter.count(&self.command(None)) {
                Ok((_, instructions)) => return Ok((counter, instructions)),
                Err(cause) => causes.push(cause.to_string()),
            }
        }
        Err(causes.join("; ").into())
    }
}

impl Instruments for Program {
    fn cases(&self) -> Result<Vec<Case>, Cause> {
        Ok(wire::read_cases(&output(&mut self.command(None))?)?)
    }

    fn run(&self, case: &str) -> Result<Run, Cause> {
        Ok(wire::read_run(&output(&mut self.command(Some(case)))?)?)
    }

    /// Every process builds all of the suite's models, which would hide a change to one case.
    fn count(&self, case: &str) -> Result<Count, Cause> {
        let (counter, start_up) = self.count_start_up()?;
        let (printed, all) = counter.count(&self.command(Some(case)))?;
        Ok(Count::new(counter.name(), all.saturating_sub(start_up), wire::read_run(&printed)?))
    }
}
