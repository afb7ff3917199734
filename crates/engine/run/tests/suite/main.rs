//! Whole runs of a toy model and of the tennis example.

mod claims;
mod coin;
mod contract;
mod determinism;
mod extend;
mod faults;
mod folders;
mod parameters;
mod precision;
mod program;
mod resume;
mod scan;
mod shards;
mod stored;
mod tennis;
mod toy;
mod wide;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use worldfan_run::{RunError, StoreKind};

const STORES: [StoreKind; 2] = [StoreKind::Shared, StoreKind::PerWorker];

/// Every file under `root`, by its path from there.
fn contents(root: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(root).unwrap().map(Result::unwrap) {
        let (name, path) = (entry.file_name().into_string().unwrap(), entry.path());
        if path.is_dir() {
            let within = contents(&path).into_iter();
            files.extend(within.map(|(inner, bytes)| (format!("{name}/{inner}"), bytes)));
        } else {
            files.insert(name, fs::read(path).unwrap());
        }
    }
    files
}

#[track_caller]
fn assert_refused<T>(result: Result<T, RunError>, words: &str) {
    assert_error(result, true, words);
}

#[track_caller]
fn assert_failed<T>(result: Result<T, RunError>, words: &str) {
    assert_error(result, false, words);
}

#[track_caller]
fn assert_error<T>(result: Result<T, RunError>, is_bad_input: bool, words: &str) {
    let Err(error) = result else { panic!("expected an error with {words:?}") };
    assert!(error.to_string().contains(words), "expected {words:?} in: {error}");
    assert_eq!(error.is_bad_input(), is_bad_input, "{error}");
}
