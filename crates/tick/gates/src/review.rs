//! The review rules of simulation crates.

mod clippy;
mod fields;
mod hazards;
mod items;
mod modules;
mod parameters;
mod paths;
mod scan;
mod source;

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use self::clippy::Lints;
use self::items::Items;
use self::source::Finding;
use crate::{GateError, Verdict, Workspace};

/// No lock, atomic, mutable static, float, hash order, wall clock, ambient randomness, file or
/// address in some crates' libraries, and no state or parameter that a tick game's `visit_state` or
/// `settings` never name.
///
/// Clippy looks at what this machine compiles, with lists that apply to this run alone, and a scan
/// of the source looks under every `cfg` but `test`. An `#[allow]` or `#[expect]` in the source
/// excuses nothing: only [`except`](Self::except) does.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct SimulationRules {
    crates: Vec<String>,
    trusted: Vec<String>,
    exceptions: Vec<Exception>,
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

    /// Lets them depend on these crates as well as on each other. They are not reviewed.
    pub fn trust(mut self, dependencies: &[&str]) -> Self {
        self.trusted.extend(dependencies.iter().map(|&name| name.into()));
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
        self.findings(workspace).map(|findings| self.judge(workspace, findings)).into()
    }

    fn judge(&self, workspace: &Workspace, mut findings: BTreeSet<Finding>) -> Verdict {
        let mut faults = Vec::new();
        let mut held = format!("{} crates are clean", self.crates.len());
        for Exception { file, function, reason } in &self.exceptions {
            let source = fs::read_to_string(workspace.root.join(file)).unwrap_or_default();
            let (lines, before) = (lines_of_function(&source, function), findings.len());
            findings.retain(|found| found.file != *file || !lines.contains(&found.line));
            if findings.len() == before {
                faults.push(format!("{}: `{function}` needs no exception", file.display()));
            }
            held += &format!("; `{function}` is {reason}");
        }
        for Finding { file, line, message } in findings {
            faults.push(format!("{}:{line}: {message}", file.display()));
        }
        let is_unknown = |used: &str| !self.crates.iter().chain(&self.trusted).any(|ok| ok == used);
        for name in &self.crates {
            let unknown = workspace.forbidden_dependencies(name, is_unknown);
            faults.extend(unknown.into_iter().map(|fault| fault + ", which is not trusted"));
        }
        Verdict::of_faults(&faults, held)
    }

    fn findings(&self, workspace: &Workspace) -> Result<BTreeSet<Finding>, GateError> {
        let Lints { mut findings, out_folders } = Lints::of(workspace, &self.crates)?;
        let linted: BTreeSet<_> =
            findings.iter().map(|found| (found.file.clone(), found.line)).collect();
        for package in self.crates.iter().filter_map(|name| workspace.package(name)) {
            let out_folder = out_folders.get(&package.id).map(String::as_str);
            let sources =
                modules::read_library(&workspace.root, package, out_folder, &mut findings);
            let hazards = paths::banned(&sources, package).into_iter();
            let hazards = hazards.chain(sources.iter().flat_map(scan::hazards));
            findings.extend(hazards.filter(|new| !linted.contains(&(new.file.clone(), new.line))));
            let items = Items::of(&sources);
            findings.extend(fields::unvisited(&items));
            findings.extend(parameters::omitted(&items));
        }
        Ok(findings)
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
