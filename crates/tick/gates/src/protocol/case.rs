//! What is measured, and what one run of it gives.

use std::hint::black_box;
use std::time::Instant;

use worldfan_core::Digest;
use worldfan_probe::{ProbeError, measure};

use super::error::{ProtocolError, Result, require_same};

/// One scenario with one seed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    pub(super) name: String,
    pub(super) unit: String,
    pub(super) seed: u64,
}

/// The cost of one tick, block or other unit of work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub(super) nanoseconds: u64,
    pub(super) bytes: u64,
}

/// A case played once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    pub(super) steps: Vec<Step>,
    pub(super) digest: Digest,
}

/// A case played once under a counter of instructions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Count {
    pub(super) counter: String,
    pub(super) instructions: u64,
    pub(super) run: Run,
}

impl Count {
    /// `counter` names the tool, such as `"valgrind"`. The times of `run` are not kept.
    pub fn new(counter: impl Into<String>, instructions: u64, run: Run) -> Self {
        Self { counter: counter.into(), instructions, run }
    }
}

impl Case {
    /// `name` will name a file. `unit` says what one step is, such as `"tick"`.
    pub fn new(name: impl Into<String>, unit: impl Into<String>, seed: u64) -> Self {
        Self { name: name.into(), unit: unit.into(), seed }
    }

    /// The case's name.
    pub fn name(&self) -> &str {
        &self.name
    }
}

impl Step {
    /// A step that was measured by other means.
    pub const fn new(nanoseconds: u64, bytes: u64) -> Self {
        Self { nanoseconds, bytes }
    }

    /// Times `work` and counts what it allocates. The binary needs the counting allocator.
    pub fn measure<T>(work: impl FnOnce() -> T) -> Result<(T, Self), ProbeError> {
        let ((result, time), allocations) = measure(|| {
            let start = Instant::now();
            (black_box(work()), start.elapsed())
        })?;
        let nanoseconds = time.as_nanos().try_into().unwrap_or(u64::MAX);
        Ok((result, Self::new(nanoseconds, allocations.bytes())))
    }

    /// The wall-clock time that it took.
    pub const fn nanoseconds(self) -> u64 {
        self.nanoseconds
    }

    /// The bytes that it allocated.
    pub const fn bytes(self) -> u64 {
        self.bytes
    }
}

impl Run {
    /// `digest` is that of the results, which no change in a round may move.
    pub fn new(steps: Vec<Step>, digest: Digest) -> Self {
        Self { steps, digest }
    }

    /// The steps, in order.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The digest of the results.
    pub fn digest(&self) -> Digest {
        self.digest
    }

    /// Fails unless this run did the same work as `first`.
    pub(super) fn require_like(&self, first: &Self, case: &Case, build: &str) -> Result<()> {
        if self.digest != first.digest {
            let evidence = format!("it was {}, and {build} gave {}", first.digest, self.digest);
            return Err(ProtocolError::DigestMoved { case: case.name.clone(), evidence });
        }
        let [before, after] = [first, self].map(|run| run.steps.len().to_string());
        require_same(&format!("number of steps of {}", case.name), &before, &after)
    }
}

/// Names become folders and files, on any system.
pub(super) fn check_name(name: &str) -> Result<()> {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric();
    let is_usable = name.len() <= 64
        && name.starts_with(is_plain)
        && name.ends_with(is_plain)
        && name.chars().all(|letter| is_plain(letter) || "-_.".contains(letter));
    if is_usable { Ok(()) } else { Err(ProtocolError::Name(name.into())) }
}

pub(super) fn require_same_cases<'a>(
    before: impl Iterator<Item = &'a Case>,
    after: impl Iterator<Item = &'a Case>,
) -> Result<()> {
    let (before, after): (Vec<_>, Vec<_>) = (before.collect(), after.collect());
    let names =
        |cases: &[&Case]| cases.iter().map(|case| case.name()).collect::<Vec<_>>().join(" ");
    require_same("cases or their order", &names(&before), &names(&after))?;
    for (before, after) in before.into_iter().zip(after) {
        let name = before.name();
        let seeds = [before, after].map(|case| case.seed.to_string());
        require_same(&format!("seed of {name}"), &seeds[0], &seeds[1])?;
        require_same(&format!("unit of {name}"), before.unit.trim(), after.unit.trim())?;
    }
    Ok(())
}
