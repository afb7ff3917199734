//! Each gate goes red on a faulty model, and a project needs nothing but the call.

mod games;
mod models;
mod project;

use std::fs;

use tempfile::TempDir;
use worldfan_test::{Checks, Report};

/// A package whose one binary is `source`.
fn package(source: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    let manifest = "[package]\nname = 'toy'\nversion = '0.1.0'\nedition = '2024'\n[workspace]";
    fs::write(folder.path().join("Cargo.toml"), manifest).unwrap();
    fs::create_dir(folder.path().join("src")).unwrap();
    fs::write(folder.path().join("src/main.rs"), source).unwrap();
    folder
}

/// What `run` reports with a clean package under review: this one starts processes.
fn with_clean_source(run: impl FnOnce(Checks) -> Report) -> Report {
    let folder = package("fn main() {}");
    run(Checks::new().source(folder.path()))
}

#[track_caller]
fn assert_fails(report: &Report, gates: &[&str], evidence: &str) {
    let failed = report.gates().filter(|(_, verdict)| !verdict.is_pass()).map(|(gate, _)| gate);
    assert_eq!(failed.collect::<Vec<_>>(), gates, "{report}");
    assert!(report.to_string().contains(evidence), "no `{evidence}` in:\n{report}");
}
