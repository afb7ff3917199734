//! Intervals for the median of paired ratios, from the sign test.
//!
//! Ticks of one process share its luck, so a repeat gives one ratio however many ticks it has.
//! Nothing here draws at random or calls a maths library: a report is the same everywhere.

use std::fmt;

use worldfan_core::percentile_rank;

use super::error::{ProtocolError, Result};

pub(super) const REPEATS_MAX: usize = 200;

/// The chance that any interval of a report misses.
const RISK: f64 = 0.05;

/// Each case compares its mean time and its P95.
const INTERVALS_PER_CASE: usize = 2;

/// Where the linker puts code can move a time this much, in every repeat alike.
const RATIO_FLOOR: f64 = 0.01;

/// What the repeats show of one figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Finding {
    /// It fell: less time, or fewer bytes or instructions.
    Better,
    /// It rose.
    Worse,
    /// Noise could explain the difference.
    NoMeasurableChange,
}

/// One figure in both builds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Estimate {
    pub(super) before: f64,
    pub(super) after: f64,
    ratio: f64,
    low: f64,
    high: f64,
}

impl Estimate {
    /// Leaves out the `trim` lowest and `trim` highest ratios.
    pub(super) fn new(before: &[f64], after: &[f64], trim: usize) -> Self {
        // A coarse clock can read 0.
        let ratios =
            before.iter().zip(after).map(|(before, after)| after.max(1.0) / before.max(1.0));
        let ratios = sorted(ratios.collect());
        let (low, high) = (ratios[trim], ratios[ratios.len() - 1 - trim]);
        Self { before: median(before), after: median(after), ratio: median(&ratios), low, high }
    }

    pub(super) fn finding(self) -> Finding {
        if self.high < 1.0 - RATIO_FLOOR {
            Finding::Better
        } else if self.low > 1.0 + RATIO_FLOOR {
            Finding::Worse
        } else {
            Finding::NoMeasurableChange
        }
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [change, low, high] =
            [self.ratio, self.low, self.high].map(|ratio| 100.0 * (ratio - 1.0));
        match self.finding() {
            Finding::Better => write!(formatter, "faster, {change:+.1}%")?,
            Finding::Worse => write!(formatter, "SLOWER, {change:+.1}%")?,
            Finding::NoMeasurableChange => write!(formatter, "no measurable change")?,
        }
        write!(formatter, " ({low:+.1}% to {high:+.1}%)")
    }
}

/// How many ratios at each end an interval leaves out, when the risk is shared by all of them.
pub(super) fn trim(repeats: usize, cases: usize) -> Result<usize> {
    if repeats > REPEATS_MAX {
        return Err(ProtocolError::TooManyRepeats(repeats));
    }
    let tail = RISK / (2 * INTERVALS_PER_CASE * cases) as f64;
    unlikely_counts(repeats, tail).checked_sub(1).ok_or_else(|| {
        let needed = (1..REPEATS_MAX).find(|&repeats| unlikely_counts(repeats, tail) > 0);
        ProtocolError::TooFewRepeats { repeats, cases, needed: needed.unwrap_or(REPEATS_MAX) }
    })
}

/// How many of the counts 0, 1, 2… of heads in `tosses` have together a chance within `tail`.
fn unlikely_counts(tosses: usize, tail: f64) -> usize {
    let mut chance = (0..tosses).fold(1.0, |chance, _| chance / 2.0);
    let (mut heads, mut total) = (0, chance);
    while total <= tail {
        chance *= (tosses - heads) as f64 / (heads + 1) as f64;
        (heads, total) = (heads + 1, total + chance);
    }
    heads
}

pub(super) fn median(values: &[f64]) -> f64 {
    let values = sorted(values.into());
    (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
}

/// The least value that 95% of them do not exceed.
pub(super) fn p95(values: Vec<f64>) -> f64 {
    let rank = percentile_rank(values.len() as u64, 95) as usize;
    sorted(values)[rank - 1]
}

fn sorted(mut values: Vec<f64>) -> Vec<f64> {
    values.sort_by(f64::total_cmp);
    values
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Of 2^20 ways to toss 20 coins, 211 have at most 2 heads, 1,351 at most 3, 6,196 at most 4
    /// and 21,700 at most 5.
    #[test]
    fn more_cases_widen_every_interval() {
        assert_eq!([1, 8, 10].map(|cases| trim(20, cases).unwrap()), [4, 3, 2]);
        assert_eq!(trim(10, 8).unwrap(), 0);
        assert!(matches!(trim(9, 8), Err(ProtocolError::TooFewRepeats { needed: 10, .. })));
    }
}
