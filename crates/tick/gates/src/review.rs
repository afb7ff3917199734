//! The review rules of simulation crates.

mod clippy;
mod fields;
mod float_functions;
mod hazards;
mod items;
mod levels;
mod modules;
mod parameters;
mod paths;
mod platform;
mod program;
mod scan;
mod source;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use self::clippy::Lints;
use self::items::Items;
use self::levels::Levels;
use self::modules::Code;
use self::program::MainOnly;
use self::source::{Finding, Kind};
use crate::{GateError, Verdict, Workspace};

/// No lock, atomic, mutable static, float, hash order, wall clock, ambient randomness, file or
/// address in some crates' libraries, and no state or parameter that a tick game's `visit_state` or
/// `settings` never name. [`portable_floats`](Self::portable_floats) lets floats in.
///
/// Clippy looks at what this machine compiles, with lists that apply to this run alone, and a scan
/// of the source looks under every `cfg` but `test`. An `#[allow]` or `#[expect]` in the source
/// excuses nothing: only [`except`](Self::except) does.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct SimulationRules {
    crates: Vec<String>,
    scope: Scope,
    test_folder: Option<PathBuf>,
    trusted: Vec<String>,
    levels: Levels,
    exceptions: Vec<Exception>,
}

/// Which of a package's targets are reviewed.
#[derive(Clone, Debug, Default, PartialEq)]
enum Scope {
    #[default]
    Library,
    LibraryAndBinaries,
    Example(String),
}

#[derive(Clone, Debug)]
struct Exception {
    file: PathBuf,
    function: String,
    reason: String,
}

impl SimulationRules {
    /// The rules for these members of a workspace.
    pub fn new(crates: &[&str]) -> Self {
        Self { crates: crates.iter().map(|&name| name.into()).collect(), ..Self::default() }
    }

    /// The rules for a program that holds its own model: the example whose root file is `path`, or
    /// else the library and binaries of the package that `path` is in. It is given from the
    /// workspace's root.
    ///
    /// Every dependency is trusted. `main`, and the functions and types that only it leads to, may
    /// use anything but the platform's float functions. With portable floats, clippy runs only if the
    /// source has a call that takes types to judge, so that a test seldom waits for a build.
    ///
    /// # Errors
    /// [`GateError::Io`] if `path` does not exist, or is in no member of the workspace.
    pub fn of_program(workspace: &Workspace, path: impl AsRef<Path>) -> Result<Self, GateError> {
        let (package, example) = workspace.owner_of(path.as_ref())?;
        let scope = example.map_or(Scope::LibraryAndBinaries, |name| Scope::Example(name.into()));
        Ok(Self { scope, ..Self::new(&[&package.name]) })
    }

    /// For a program whose test is in another package: what the files of `folder` name is reviewed,
    /// even if in its own package only `main` leads to it.
    pub fn tested_in(self, folder: impl Into<PathBuf>) -> Self {
        Self { test_folder: Some(folder.into()), ..self }
    }

    /// Lets them depend on these crates as well as on each other. They are not reviewed.
    pub fn trust(mut self, dependencies: &[&str]) -> Self {
        self.trusted.extend(dependencies.iter().map(|&name| name.into()));
        self
    }

    /// Lets some code use the floats that are the same on every target: `f32` and `f64`, their
    /// arithmetic, `sqrt`, rounding, comparisons, casts and the functions of `worldfan-float`. The
    /// platform's own, such as `exp`, `powi` and `sin`, are still refused.
    ///
    /// Each place is a reviewed crate's name, or a file or folder from the workspace's root, which
    /// is `"."`. One that matches no reviewed file fails the gate. The remaining code may neither
    /// call these places' float functions nor depend on a crate that is wholly at this level.
    pub fn portable_floats(mut self, places: &[&str]) -> Self {
        self.levels.portable.extend(places.iter().map(|&place| place.into()));
        self
    }

    /// Excuses one function of a file, given from the workspace's root. An exception that
    /// excuses nothing fails the gate.
    pub fn except(mut self, file: impl Into<PathBuf>, function: &str, reason: &str) -> Self {
        let (file, function, reason) = (file.into(), function.into(), reason.into());
        self.exceptions.push(Exception { file, function, reason });
        self
    }

    /// Passes if the crates keep the rules.
    pub fn check(&self, workspace: &Workspace) -> Verdict {
        if self.crates.is_empty() {
            return Verdict::Failed("no crate is named".into());
        }
        self.review(workspace).into()
    }

    fn review(&self, workspace: &Workspace) -> Result<Verdict, GateError> {
        let mut lints = Lints::default();
        let mut codes = self.read(workspace, &lints);
        if self.needs_clippy(&codes) {
            lints = Lints::of(workspace, self, &float_functions::paths(&codes, &self.levels))?;
            // Only a build tells where build scripts write their code.
            if !lints.out_folders.is_empty() {
                codes = self.read(workspace, &lints);
            }
        }
        let mut findings = BTreeSet::new();
        for code in &codes {
            let linted = lints.findings.remove(&code.package.id).unwrap_or_default();
            findings.extend(self.findings(code, linted)?);
        }
        let mut faults = self.judge(workspace, findings);
        faults.extend(self.levels.faults(&codes));
        let is_unknown = |used: &str| !self.crates.iter().chain(&self.trusted).any(|ok| ok == used);
        for name in self.crates.iter().filter(|_| self.scope == Scope::Library) {
            let unknown = workspace.forbidden_dependencies(name, is_unknown);
            faults.extend(unknown.into_iter().map(|fault| fault + ", which is not trusted"));
        }
        Ok(Verdict::of_faults(&faults, self.held(&codes)))
    }

    fn read<'a>(&self, workspace: &'a Workspace, lints: &Lints) -> Vec<Code<'a>> {
        let packages = self.crates.iter().filter_map(|name| workspace.package(name));
        let codes = packages.map(|package| {
            let out_folder = lints.out_folders.get(&package.id).map(String::as_str);
            Code::read(&workspace.root, package, &self.scope, out_folder)
        });
        codes.collect()
    }

    fn needs_clippy(&self, codes: &[Code]) -> bool {
        self.scope == Scope::Library
            || codes.iter().any(|code| !self.levels.is_all_portable(code) || code.needs_types())
    }

    fn findings(&self, code: &Code, mut linted: Vec<Finding>) -> Result<Vec<Finding>, GateError> {
        let (Code { package, sources, unread }, items) = (code, Items::of(&code.sources));
        let mut scanned = paths::banned(sources, package);
        for source in sources {
            let is_portable = self.levels.is_portable(package, &source.file);
            let hazards =
                scan::hazards(source).chain(platform::calls(source, is_portable, sources, &items));
            scanned.extend(hazards.filter(|found| !is_portable || found.kind != Kind::Float));
        }
        if self.scope != Scope::Library {
            // Clippy also builds the library that an example uses.
            linted.retain(|found| sources.iter().any(|source| source.file == found.file));
            let main_only = MainOnly::of(code, &items, self.test_folder.as_deref())?;
            for findings in [&mut linted, &mut scanned] {
                findings.retain(|found| found.kind == Kind::Platform || !main_only.holds(found));
            }
        }
        scanned
            .retain(|new| !linted.iter().any(|old| old.file == new.file && old.line == new.line));
        let named = [fields::unvisited(&items), parameters::omitted(&items)];
        Ok([unread.clone(), linted, scanned].into_iter().chain(named).flatten().collect())
    }

    fn judge(&self, workspace: &Workspace, mut findings: BTreeSet<Finding>) -> Vec<String> {
        let mut faults = Vec::new();
        for Exception { file, function, .. } in &self.exceptions {
            let file = file.strip_prefix(&workspace.root).unwrap_or(file);
            let source = fs::read_to_string(workspace.root.join(file)).unwrap_or_default();
            let (lines, before) = (lines_of_function(&source, function), findings.len());
            findings.retain(|found| found.file != file || !lines.contains(&found.line));
            if findings.len() == before {
                faults.push(format!("{}: `{function}` needs no exception", file.display()));
            }
        }
        for Finding { file, line, message, .. } in findings {
            faults.push(format!("{}:{line}: {message}", file.display()));
        }
        faults
    }

    fn held(&self, codes: &[Code]) -> String {
        let mut held = match &self.scope {
            Scope::Library => format!("{} crates are clean", self.crates.len()),
            Scope::LibraryAndBinaries => format!("the package {} is clean", self.crates[0]),
            Scope::Example(name) => format!("the example {name} is clean"),
        };
        if codes.iter().all(|code| self.levels.is_all_portable(code)) {
            held += ", with portable floats";
        } else if !self.levels.portable.is_empty() {
            held += &format!(", with portable floats in {}", self.levels.portable.join(", "));
        }
        for Exception { function, reason, .. } in &self.exceptions {
            held += &format!("; `{function}` is {reason}");
        }
        held
    }
}

/// The lines, from 1, of the first function of that name, as rustfmt lays it out.
fn lines_of_function(source: &str, name: &str) -> std::ops::Range<usize> {
    let openings = [format!("fn {name}("), format!("fn {name}<")];
    let mut lines = (1..).zip(source.lines());
    let opens = |line: &str| {
        !line.trim_start().starts_with("//")
            && openings.iter().any(|opening| line.contains(opening))
    };
    let Some((first, opening)) = lines.find(|(_, line)| opens(line)) else { return 0..0 };
    if opening.ends_with('}') {
        return first..first + 1;
    }
    let closing = format!("{}}}", &opening[..opening.len() - opening.trim_start().len()]);
    first..1 + lines.find(|(_, line)| *line == closing).map_or(first, |(last, _)| last)
}
