//! What a probe's samples come to.

use std::cmp::Reverse;
use std::fmt;

use worldfan_core::percentile_rank;

use crate::{Sample, Samples};

/// A summary of every tick or game. It prints as a small table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Report {
    bytes: Statistics,
    allocations: Statistics,
    nanoseconds: Statistics,
    between_bytes: Statistics,
    between_allocations: Statistics,
    spikes: u64,
    commonest_spike_gap: Option<u64>,
}

/// One quantity over every tick or game. Percentiles are by nearest rank, so each was observed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Statistics {
    count: u64,
    total: u128,
    p95: u64,
    p99: u64,
    max: u64,
}

impl Samples {
    /// Summarises the samples.
    pub fn report(&self) -> Report {
        let samples = &self.0;
        let of = |value: fn(&Sample) -> u64| Statistics::new(samples.iter().map(value).collect());
        let is_spike = |&(sample, _): &(&Sample, u64)| sample.within.bytes() >= Report::SPIKE_BYTES;
        let spikes: Vec<u64> = samples.iter().zip(0..).filter(is_spike).map(|(_, at)| at).collect();
        let mut gaps: Vec<u64> = spikes.windows(2).map(|pair| pair[1] - pair[0]).collect();
        gaps.sort_unstable();
        let commonest = gaps.chunk_by(u64::eq).min_by_key(|equal| Reverse(equal.len()));
        Report {
            bytes: of(|sample| sample.within.bytes()),
            allocations: of(|sample| sample.within.count()),
            nanoseconds: of(|sample| sample.nanoseconds),
            between_bytes: of(|sample| sample.between.bytes()),
            between_allocations: of(|sample| sample.between.count()),
            spikes: spikes.len() as u64,
            commonest_spike_gap: commonest.map(|equal| equal[0]),
        }
    }
}

impl Report {
    /// A tick that allocates this many bytes or more is a spike: 32 KiB.
    pub const SPIKE_BYTES: u64 = 32 * 1024;

    /// How many ticks or games were measured.
    pub const fn ticks(&self) -> u64 {
        self.bytes.count
    }

    /// The bytes allocated in a tick.
    pub const fn bytes(&self) -> Statistics {
        self.bytes
    }

    /// The allocations made in a tick.
    pub const fn allocations(&self) -> Statistics {
        self.allocations
    }

    /// The time that a tick took.
    pub const fn nanoseconds(&self) -> Statistics {
        self.nanoseconds
    }

    /// The bytes allocated between ticks.
    pub const fn between_bytes(&self) -> Statistics {
        self.between_bytes
    }

    /// The allocations made between ticks.
    pub const fn between_allocations(&self) -> Statistics {
        self.between_allocations
    }

    /// How many ticks allocated [`SPIKE_BYTES`](Self::SPIKE_BYTES) or more.
    pub const fn spikes(&self) -> u64 {
        self.spikes
    }

    /// The commonest number of ticks from one spike to the next; the shortest, in a tie.
    pub const fn commonest_spike_gap(&self) -> Option<u64> {
        self.commonest_spike_gap
    }
}

impl Statistics {
    fn new(mut values: Vec<u64>) -> Self {
        values.sort_unstable();
        let count = values.len() as u64;
        let percentile = |percent| values[percentile_rank(count, percent) as usize - 1];
        let total = values.iter().copied().map(u128::from).sum();
        Self { count, total, p95: percentile(95), p99: percentile(99), max: percentile(100) }
    }

    /// The mean.
    #[allow(clippy::float_arithmetic, reason = "a report decides nothing")]
    pub fn mean(self) -> f64 {
        self.total as f64 / self.count as f64
    }

    /// The value that 95% of ticks do not exceed.
    pub const fn p95(self) -> u64 {
        self.p95
    }

    /// The value that 99% of ticks do not exceed.
    pub const fn p99(self) -> u64 {
        self.p99
    }

    /// The largest value.
    pub const fn max(self) -> u64 {
        self.max
    }

    /// The sum, or `u64::MAX` if it is larger.
    pub fn total(self) -> u64 {
        self.total.try_into().unwrap_or(u64::MAX)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:<20}", format!("{} samples", self.ticks()))?;
        for heading in ["mean", "P95", "p99", "max", "total"] {
            write!(formatter, " {heading:>11}")?;
        }
        for (name, row) in [
            ("bytes", self.bytes),
            ("allocations", self.allocations),
            ("nanoseconds", self.nanoseconds),
            ("bytes between", self.between_bytes),
            ("allocations between", self.between_allocations),
        ] {
            write!(formatter, "\n{name:<20} {:>11.1}", row.mean())?;
            for value in [row.p95, row.p99, row.max, row.total()] {
                write!(formatter, " {value:>11}")?;
            }
        }
        write!(formatter, "\nspikes of 32 KB or more: {}", self.spikes)?;
        self.commonest_spike_gap.map_or(Ok(()), |gap| write!(formatter, ", most often {gap} apart"))
    }
}
