//! A leg on disk: `leg.csv`, and a file of raw steps for each case.

use std::fs;
use std::path::{Path, PathBuf};

use worldfan_core::Digest;

use super::case::{Case, Run, Step, check_name, require_same_cases};
use super::error::{ProtocolError, Result, at, require_same};
use super::rows::{Rows, row, to_csv};
use super::statistics::REPEATS_MAX;

const FORMAT: &str = "worldfan-leg";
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
    pub(super) repeats: usize,
    pub(super) cases: Vec<Measured>,
}

pub(super) struct Measured {
    pub(super) case: Case,
    /// Repeat by repeat, and within each, build by build. All have the same digest and length.
    pub(super) runs: Vec<Run>,
}

impl Leg {
    pub(super) fn read(folder: &Path, builds: &'static [&'static str]) -> Result<Self> {
        if !folder.exists() {
            return Err(ProtocolError::NoLeg(folder.into()));
        }
        let mut rows = Rows::read(&folder.join(INDEX))?;
        rows.version(FORMAT)?;
        let commits = builds.iter().map(|build| read_commit(&mut rows, build));
        let commits = commits.collect::<Result<_>>()?;
        let (machine, compiler) = (rows.value("machine")?, rows.value("compiler")?);
        let repeats = rows.value("repeats")?;
        if !(1..=REPEATS_MAX).contains(&repeats) {
            return Err(rows.error(format!("a leg has from 1 to {REPEATS_MAX} repeats")));
        }
        let case_count: std::num::NonZeroUsize = rows.value("cases")?;
        let mut leg = Self { builds, commits, machine, compiler, repeats, cases: Vec::new() };
        rows.header(&CASE_COLUMNS)?;
        for _ in 0..case_count.get() {
            leg.cases.push(leg.read_case(folder, &mut rows)?);
        }
        if !rows.is_finished() {
            rows.next("a case", CASE_COLUMNS.len())?;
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
        let mut index = vec![row![FORMAT, 1]];
        index.extend(self.builds.iter().zip(&self.commits).map(|(build, hash)| row![build, hash]));
        index.extend([row!["machine", self.machine], row!["compiler", self.compiler]]);
        index.extend([row!["repeats", self.repeats], row!["cases", self.cases.len()]]);
        index.push(CASE_COLUMNS.map(String::from).into());
        for Measured { case, runs } in &self.cases {
            let (steps, digest) = (runs[0].steps.len(), runs[0].digest);
            index.push(row![case.name, case.unit, case.seed, steps, digest, checksum(runs)]);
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
        index.next("a case", CASE_COLUMNS.len())?;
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
        if checksum(&runs) != expected {
            let cause = format!("a number in {} was altered: its checksum differs", file.display());
            return Err(index.error(cause));
        }
        Ok(Measured { case, runs })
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
fn checksum(runs: &[Run]) -> Digest {
    let steps = runs.iter().flat_map(|run| &run.steps);
    let numbers = steps.flat_map(|step| [step.nanoseconds, step.bytes]);
    Digest::of_bytes(&numbers.flat_map(u64::to_le_bytes).collect::<Vec<_>>())
}
