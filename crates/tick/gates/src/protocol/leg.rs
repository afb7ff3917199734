//! A leg on disk: `leg.csv`, and a file of raw steps for each case.

use std::fs;
use std::path::{Path, PathBuf};

use worldfan_core::Digest;

use super::case::{Case, Run, Step, check_name, require_same_cases};
use super::error::{ProtocolError, Result, at, require_same};
use super::rows::{Rows, row, to_csv};
use super::statistics::REPEATS_MAX;

const FORMAT: &str = "worldfan-leg";
/// Version 1 has no counter, and so no instructions.
const VERSION: u32 = 2;
const NO_COUNTER: &str = "none";
const INDEX: &str = "leg.csv";
const CASE_COLUMNS: [&str; 6] = ["case", "unit", "seed", "steps", "digest", "checksum"];

/// The builds that a before leg runs.
pub(super) const BEFORE: &[&str] = &["before"];
/// The builds that an after leg runs.
pub(super) const BOTH: &[&str] = &["before", "after"];

pub(super) struct Leg {
    pub(super) builds: &'static [&'static str],
    /// One for each build.
    pub(super) commits: Vec<String>,
    pub(super) machine: String,
    pub(super) compiler: String,
    /// What counted the instructions, if anything did.
    pub(super) counter: Option<String>,
    pub(super) repeats: usize,
    pub(super) cases: Vec<Measured>,
}

pub(super) struct Measured {
    pub(super) case: Case,
    /// Repeat by repeat, and within each, build by build. All have the same digest and length.
    pub(super) runs: Vec<Run>,
    /// One count for each build, or none.
    pub(super) instructions: Vec<u64>,
}

impl Leg {
    pub(super) fn read(folder: &Path, builds: &'static [&'static str]) -> Result<Self> {
        if !folder.exists() {
            return Err(ProtocolError::NoLeg(folder.into()));
        }
        let mut rows = Rows::read(&folder.join(INDEX))?;
        let version = rows.version(FORMAT, VERSION)?;
        let commits = builds.iter().map(|build| read_commit(&mut rows, build));
        let commits = commits.collect::<Result<_>>()?;
        let (machine, compiler) = (rows.value("machine")?, rows.value("compiler")?);
        let counter: Option<String> = (version > 1).then(|| rows.value("counter")).transpose()?;
        let counter = counter.filter(|name| name != NO_COUNTER);
        let repeats = rows.value("repeats")?;
        if !(1..=REPEATS_MAX).contains(&repeats) {
            return Err(rows.error(format!("a leg has from 1 to {REPEATS_MAX} repeats")));
        }
        let case_count: std::num::NonZeroUsize = rows.value("cases")?;
        let mut leg =
            Self { builds, commits, machine, compiler, counter, repeats, cases: Vec::new() };
        rows.header(&leg.case_columns())?;
        for _ in 0..case_count.get() {
            leg.cases.push(leg.read_case(folder, &mut rows)?);
        }
        if !rows.is_finished() {
            rows.next("a case", leg.case_columns().len())?;
            return Err(rows.error(format!("only {case_count} cases were announced")));
        }
        Ok(leg)
    }

    /// The folder appears whole or not at all.
    pub(super) fn write(&self, folder: &Path) -> Result<()> {
        let round = folder.with_file_name("");
        let partial = fs::create_dir_all(&round).and_then(|()| tempfile::tempdir_in(&round));
        let partial = partial.map_err(at(&round))?;
        self.write_files(partial.path())?;
        fs::rename(&partial, folder).map_err(at(folder))
    }

    /// How many files the leg has.
    pub(super) fn file_count(&self) -> usize {
        self.cases.len() + 1
    }

    pub(super) fn require_setting(&self, machine: &str, compiler: &str) -> Result<()> {
        require_same("machine", &self.machine, machine.trim())?;
        require_same("compiler", &self.compiler, compiler.trim())
    }

    /// Fails unless `after` measured this leg's commit and cases on its machine.
    pub(super) fn require_continued_by(&self, after: &Self) -> Result<()> {
        require_same("before commit", &self.commits[0], &after.commits[0])?;
        self.require_setting(&after.machine, &after.compiler)?;
        require_same_cases(self.cases(), after.cases())?;
        self.cases.iter().zip(&after.cases).try_for_each(|(before, after)| {
            after.runs[0].require_like(&before.runs[0], &before.case, "the after leg")
        })
    }

    pub(super) fn cases(&self) -> impl Iterator<Item = &Case> {
        self.cases.iter().map(|measured| &measured.case)
    }

    fn write_files(&self, folder: &Path) -> Result<()> {
        fs::create_dir_all(folder.join("cases")).map_err(at(folder))?;
        let mut index = vec![row![FORMAT, VERSION]];
        index.extend(self.builds.iter().zip(&self.commits).map(|(build, hash)| row![build, hash]));
        index.extend([row!["machine", self.machine], row!["compiler", self.compiler]]);
        index.push(row!["counter", self.counter.as_deref().unwrap_or(NO_COUNTER)]);
        index.extend([row!["repeats", self.repeats], row!["cases", self.cases.len()]]);
        index.push(self.case_columns());
        for measured @ Measured { case, runs, instructions } in &self.cases {
            let (steps, digest) = (runs[0].steps.len(), runs[0].digest);
            let mut cells =
                row![case.name, case.unit, case.seed, steps, digest, checksum(measured)];
            cells.extend(instructions.iter().map(u64::to_string));
            index.push(cells);
            let lines = (0..steps).map(|number| {
                let steps = runs.iter().map(|run| run.steps[number]);
                let cells = steps.flat_map(|step| row![step.nanoseconds, step.bytes]);
                [number.to_string()].into_iter().chain(cells).collect()
            });
            let file = case_file(folder, case);
            fs::write(&file, to_csv([self.columns()].into_iter().chain(lines)))
                .map_err(at(&file))?;
        }
        fs::write(folder.join(INDEX), to_csv(index)).map_err(at(folder))
    }

    fn case_columns(&self) -> Vec<String> {
        let counted = self.builds.iter().filter(|_| self.counter.is_some());
        let counts = counted.map(|build| format!("{build}_instructions"));
        CASE_COLUMNS.map(String::from).into_iter().chain(counts).collect()
    }

    fn columns(&self) -> Vec<String> {
        let mut columns = row!["step"];
        for repeat in 1..=self.repeats {
            for build in self.builds {
                columns.extend(["ns", "bytes"].map(|unit| format!("{build}_{repeat}_{unit}")));
            }
        }
        columns
    }

    fn read_case(&self, folder: &Path, index: &mut Rows) -> Result<Measured> {
        let width = self.case_columns().len();
        index.next("a case", width)?;
        let (name, unit): (String, String) = (index.cell(0, "name")?, index.cell(1, "unit")?);
        check_name(&name).map_err(|error| index.error(error.to_string()))?;
        if self.cases().any(|case| case.name == name) {
            return Err(index.error(format!("{name} is listed twice")));
        }
        let case = Case::new(name, unit, index.cell(2, "seed")?);
        let steps: std::num::NonZeroUsize = index.cell(3, "number of steps")?;
        let (digest, expected) = (index.cell(4, "digest")?, index.cell::<Digest>(5, "checksum")?);
        let file = case_file(folder, &case);
        let runs = self.read_runs(&file, steps.get(), digest)?;
        let counts = (CASE_COLUMNS.len()..width).map(|at| index.cell(at, "number of instructions"));
        let measured = Measured { case, runs, instructions: counts.collect::<Result<_>>()? };
        if checksum(&measured) != expected {
            let file = file.display();
            let cause = format!("a number here or in {file} was altered: the checksum differs");
            return Err(index.error(cause));
        }
        Ok(measured)
    }

    fn read_runs(&self, file: &Path, steps: usize, digest: Digest) -> Result<Vec<Run>> {
        let (mut rows, columns) = (Rows::read(file)?, self.columns());
        rows.header(&columns)?;
        let mut runs = vec![Run::new(Vec::new(), digest); self.repeats * self.builds.len()];
        for number in 0..steps {
            rows.next(&format!("step {number}"), columns.len())?;
            let cell = |index| rows.cell::<u64>(index, "whole number");
            if cell(0)? != number as u64 {
                return Err(rows.error(format!("expected step {number}, not {}", cell(0)?)));
            }
            for (position, run) in runs.iter_mut().enumerate() {
                run.steps.push(Step::new(cell(2 * position + 1)?, cell(2 * position + 2)?));
            }
        }
        if !rows.is_finished() {
            rows.next("a step", columns.len())?;
            return Err(rows.error(format!("{INDEX} announces only {steps} steps")));
        }
        Ok(runs)
    }
}

/// The hash goes to Git as an argument, so it must be nothing else.
fn read_commit(rows: &mut Rows, build: &str) -> Result<String> {
    let hash: String = rows.value(build)?;
    if matches!(hash.len(), 40 | 64) && hash.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        return Ok(hash);
    }
    Err(rows.error(format!("{hash:?} is not a commit's full hash")))
}

fn case_file(folder: &Path, case: &Case) -> PathBuf {
    folder.join("cases").join(format!("{}.csv", case.name))
}

/// It covers the numbers and not the text, so that Git may convert line endings.
fn checksum(Measured { runs, instructions, .. }: &Measured) -> Digest {
    let steps = runs.iter().flat_map(|run| &run.steps);
    let numbers = steps.flat_map(|step| [step.nanoseconds, step.bytes]);
    let numbers = numbers.chain(instructions.iter().copied());
    Digest::of_bytes(&numbers.flat_map(u64::to_le_bytes).collect::<Vec<_>>())
}
