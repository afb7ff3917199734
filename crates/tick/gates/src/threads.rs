//! The thread-count gate.

use std::process::Command;

use serde_json::Value;
use worldfan_core::Digest;

use crate::command::{failure, output_of};
use crate::{GateError, Verdict};

/// Passes if `run` gives `expected` for each of two or more thread counts.
///
/// A runner gives each worker whole blocks, so the run must span several to mean anything.
pub fn thread_counts<E: std::fmt::Display>(
    counts: &[usize],
    expected: Digest,
    mut run: impl FnMut(usize) -> Result<Digest, E>,
) -> Verdict {
    let mut faults = Vec::new();
    if counts.iter().min() == counts.iter().max() {
        faults.push("it takes two thread counts to compare".into());
    }
    for &count in counts {
        match run(count) {
            Ok(digest) if digest == expected => {}
            Ok(digest) => faults.push(format!("{count} threads gave {digest}, not {expected}")),
            Err(error) => faults.push(format!("{count} threads: {error}")),
        }
    }
    Verdict::of_faults(&faults, format!("{expected} on {counts:?} threads"))
}

/// Runs a program that prints a JSON object, and returns its `digest`.
pub fn printed_digest(command: &mut Command) -> Result<Digest, GateError> {
    let json: Value = serde_json::from_str(&output_of(command)?).unwrap_or_default();
    let digest = json["digest"].as_str().and_then(|text| text.parse().ok());
    digest.ok_or_else(|| failure(command, "it printed no JSON object with a `digest`"))
}
