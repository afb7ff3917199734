//! Chances of winning from real snaps, beside what happened and beside nflfastR's.

mod calibration;
mod rival;

use crate::BacktestError;
use crate::report::Report;
use crate::trial::Trial;

pub(crate) fn score(trial: &Trial, report: &mut Report) -> Result<(), BacktestError> {
    rival::score(trial, report)?;
    calibration::score(trial, report)
}
