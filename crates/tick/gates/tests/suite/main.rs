//! Every gate is shown a sound model or tree, and then a faulty one.

mod fixtures;
mod floats;
mod hazards;
mod legs;
mod models;
mod outcomes;
mod programs;
mod protocol;
mod review;
mod state;
mod tree;
mod visits;
mod walk;

use worldfan_gates::Verdict;
use worldfan_probe::CountingAllocator;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

#[track_caller]
fn assert_green(verdict: &Verdict) {
    assert!(verdict.is_pass(), "{}", verdict.evidence());
}

#[track_caller]
fn assert_red(verdict: &Verdict, evidence: &str) {
    assert!(matches!(verdict, Verdict::Failed(_)), "{verdict:?}");
    assert!(verdict.evidence().contains(evidence), "no `{evidence}` in:\n{}", verdict.evidence());
}
