//! The thread-count gates.

use std::panic::resume_unwind;
use std::process::Command;
use std::thread;

use serde_json::Value;
use worldfan_core::{Digest, Layout, Model, OutcomeHasher, WorldId, WorldRange};

use crate::command::{failure, output_of};
use crate::seed::seed_of;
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

/// Passes if the first `worlds` worlds have one digest on 1, 2 and 7 threads that share the model.
/// It needs no runner: each thread plays consecutive worlds in a context of its own.
pub fn threads_agree<M: Model>(model: &M, worlds: u64) -> Verdict {
    if worlds < 2 {
        return Verdict::Failed("it takes two worlds to use two threads".into());
    }
    let verdict = model.layout().map(|layout| {
        let run = |threads| digest_on_threads(model, &layout, worlds, threads as u64);
        let alone = run(1);
        thread_counts(&[1, 2, 7], alone, |threads| {
            Ok::<_, GateError>(if threads == 1 { alone } else { run(threads) })
        })
    });
    verdict.into()
}

fn digest_on_threads<M: Model>(model: &M, layout: &Layout, worlds: u64, threads: u64) -> Digest {
    let hasher = OutcomeHasher::new(model.matchup(), layout);
    let start =
        |thread: u64| WorldId::new(thread * (worlds / threads) + thread.min(worlds % threads));
    let play = |thread| {
        let (mut context, mut values) = (model.new_context(), vec![0; layout.value_count()]);
        let mut digest = Digest::default();
        for block in WorldRange::new(start(thread), start(thread + 1)).blocks() {
            // Other gates refuse values that do not fit.
            let mut add = |world, outcome: &[i32]| {
                digest += hasher.digest(world, layout.trim(outcome).unwrap_or_default());
            };
            model.play_block(&mut context, seed_of(model), block, &mut values, &mut add);
        }
        digest
    };
    thread::scope(|scope| {
        let running: Vec<_> = (0..threads).map(|it| scope.spawn(move || play(it))).collect();
        running.into_iter().map(|it| it.join().unwrap_or_else(|panic| resume_unwind(panic))).sum()
    })
}

/// Runs a program that prints a JSON object, and returns its `digest`.
pub fn printed_digest(command: &mut Command) -> Result<Digest, GateError> {
    let json: Value = serde_json::from_str(&output_of(command)?).unwrap_or_default();
    let digest = json["digest"].as_str().and_then(|text| text.parse().ok());
    digest.ok_or_else(|| failure(command, "it printed no JSON object with a `digest`"))
}
