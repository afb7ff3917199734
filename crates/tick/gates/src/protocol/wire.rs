//! What an instrument's process prints. It is versioned, since another commit reads it.

use std::path::Path;

use super::case::{Case, Run, Step};
use super::error::Result;
use super::rows::{Rows, row, to_csv};

const FORMAT: &str = "worldfan-instruments";
const CASE_COLUMNS: [&str; 3] = ["case", "unit", "seed"];
const STEP_COLUMNS: [&str; 2] = ["ns", "bytes"];

pub(super) fn write_cases(cases: &[Case]) -> Vec<u8> {
    let rows = cases.iter().map(|case| row![case.name, case.unit, case.seed]);
    to_csv([row![FORMAT, 1], CASE_COLUMNS.map(String::from).into()].into_iter().chain(rows))
}

pub(super) fn write_run(run: &Run) -> Vec<u8> {
    let heading =
        [row![FORMAT, 1], row!["digest", run.digest], STEP_COLUMNS.map(String::from).into()];
    let rows = run.steps.iter().map(|step| row![step.nanoseconds, step.bytes]);
    to_csv(heading.into_iter().chain(rows))
}

pub(super) fn read_cases(text: &str) -> Result<Vec<Case>> {
    let (mut rows, mut cases) = (open(text)?, Vec::new());
    rows.header(&CASE_COLUMNS)?;
    while !rows.is_finished() {
        rows.next("a case", CASE_COLUMNS.len())?;
        let (name, unit): (String, String) = (rows.cell(0, "name")?, rows.cell(1, "unit")?);
        cases.push(Case::new(name, unit, rows.cell(2, "seed")?));
    }
    Ok(cases)
}

pub(super) fn read_run(text: &str) -> Result<Run> {
    let mut rows = open(text)?;
    let mut run = Run::new(Vec::new(), rows.value("digest")?);
    rows.header(&STEP_COLUMNS)?;
    while !rows.is_finished() {
        rows.next("a step", STEP_COLUMNS.len())?;
        run.steps.push(Step::new(rows.cell(0, "whole number")?, rows.cell(1, "whole number")?));
    }
    Ok(run)
}

fn open(text: &str) -> Result<Rows> {
    let mut rows = Rows::parse(Path::new("the instrument's output"), text)?;
    rows.version(FORMAT, 1)?;
    Ok(rows)
}
