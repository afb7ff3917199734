//! A probe's raw measurements, and their CSV form.

use std::fmt::Write;

use crate::{Allocations, ProbeError};

/// The first line names the format: other columns would be another version.
const HEADER: &str = "tick,bytes,allocations,nanoseconds,between_bytes,between_allocations";

/// The measurement of one tick or game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample {
    pub(crate) within: Allocations,
    pub(crate) nanoseconds: u64,
    pub(crate) between: Allocations,
}

/// One [`Sample`] for each tick or game, in order. There is at least one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Samples(pub(crate) Vec<Sample>);

impl Sample {
    /// What the tick allocated.
    pub const fn allocations(self) -> Allocations {
        self.within
    }

    /// How long the tick took.
    pub const fn nanoseconds(self) -> u64 {
        self.nanoseconds
    }

    /// What was allocated between the previous tick and this one.
    pub const fn between_ticks(self) -> Allocations {
        self.between
    }
}

impl Samples {
    /// The samples, starting with tick 1.
    pub fn as_slice(&self) -> &[Sample] {
        &self.0
    }

    /// The samples as CSV, with the columns `tick` (from 1), `bytes`, `allocations`,
    /// `nanoseconds`, `between_bytes` and `between_allocations`.
    pub fn to_csv(&self) -> String {
        let mut text = format!("{HEADER}\n");
        for (Sample { within, nanoseconds, between }, tick) in self.0.iter().zip(1_u64..) {
            // Writing to a `String` cannot fail.
            let _ = write!(text, "{tick},{},{},{nanoseconds},", within.bytes(), within.count());
            let _ = writeln!(text, "{},{}", between.bytes(), between.count());
        }
        text
    }

    /// Reads what [`to_csv`](Self::to_csv) wrote.
    ///
    /// # Errors
    /// [`ProbeError::Csv`] with the line and the cause, or [`ProbeError::NoSamples`].
    pub fn from_csv(text: &str) -> Result<Self, ProbeError> {
        let mut lines = text.lines();
        if lines.next() != Some(HEADER) {
            return Err(ProbeError::Csv { line: 1, reason: format!("expected `{HEADER}`") });
        }
        let samples = lines.zip(1..).map(|(row, tick)| {
            parse_row(row, tick).map_err(|reason| ProbeError::Csv { line: tick + 1, reason })
        });
        let samples: Vec<Sample> = samples.collect::<Result<_, _>>()?;
        if samples.is_empty() { Err(ProbeError::NoSamples) } else { Ok(Self(samples)) }
    }
}

fn parse_row(row: &str, expected_tick: u64) -> Result<Sample, String> {
    let mut cells = row.split(',');
    let mut numbers = [0_u64; 6];
    for (number, column) in numbers.iter_mut().zip(HEADER.split(',')) {
        let cell = cells.next().ok_or_else(|| format!("`{column}` is missing"))?;
        *number = cell.parse().map_err(|_| format!("`{column}` is {cell:?}, not a count"))?;
    }
    if cells.next().is_some() {
        return Err("there are more than 6 columns".to_owned());
    }
    let [tick, bytes, count, nanoseconds, between_bytes, between_count] = numbers;
    if tick != expected_tick {
        return Err(format!("expected tick {expected_tick}, found {tick}"));
    }
    let between = Allocations::new(between_bytes, between_count);
    Ok(Sample { within: Allocations::new(bytes, count), nanoseconds, between })
}
