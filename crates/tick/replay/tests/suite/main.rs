//! A sound game passes every check, and each check goes red, with evidence, on a faulty one.

mod checks;
mod digests;
mod files;
mod game;
mod replays;
mod state;
mod toy;
mod traces;

use worldfan_replay::{Mismatch, ReplayError};

#[global_allocator]
static ALLOCATOR: worldfan_probe::CountingAllocator = worldfan_probe::CountingAllocator;

fn mismatch(result: Result<(), ReplayError>) -> Mismatch {
    result.unwrap_err().mismatch().expect("the error is a mismatch").clone()
}

/// The tick, group, entity and field.
type Place<'a> = (u32, &'a str, u64, &'a str);

fn place(mismatch: &Mismatch) -> Place<'_> {
    let difference = mismatch.difference().expect("the mismatch is exact");
    (mismatch.tick().unwrap(), difference.group(), difference.entity(), difference.field())
}

fn values(mismatch: &Mismatch) -> (Option<i64>, Option<i64>) {
    let difference = mismatch.difference().expect("the mismatch is exact");
    (difference.left(), difference.right())
}
