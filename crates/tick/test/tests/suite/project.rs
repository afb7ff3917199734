//! A one-package project, as a user writes it.
//!
//! It is compiled by `rustc` against the libraries of this build. So it has debug information
//! whether or not this build does, and no dependency is built twice.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use tempfile::TempDir;

use crate::package;

const SOURCE: &str = r#"use worldfan_core::{FnModel, Model, Outcome};

#[derive(Outcome)]
struct Year { total: f64 }

#[inline(never)]
fn claims(count: u32) -> usize {
    let mut sizes = Vec::new();
    for size in 0..count { sizes.push(size); }
    std::hint::black_box(sizes).len()
}

fn model(scale: f64, count: u32) -> impl Model {
    FnModel::new(move |stream| {
        let claims = claims(count);
        Year { total: scale * f64::from(stream.below(9)).sqrt() + claims as f64 }
    })
}

fn main() {
    let scale = std::env::args().nth(1).map_or(1.0, |text| text.parse().unwrap());
    println!("{}", model(scale, 0).matchup());
}

#[test] fn sound() { worldfan_test::check_model(&model(1.0, 0)); }
#[test] fn allocates() { worldfan_test::check_model(&model(1.0, 3)); }
#[test] fn pinned() { worldfan_test::Checks::new().pin("pins/year.txt").check_model(&model(1.0, 0)); }
#[test] fn moved() { worldfan_test::Checks::new().pin("pins/year.txt").check_model(&model(2.0, 0)); }
#[test] fn bytes() {
    worldfan_test::Checks::new().worlds(2).check_model(&FnModel::new(|_| Year { total: std::hint::black_box(vec![1_u8; 224]).len() as f64 }));
}
#[test] fn captures() {
    worldfan_test::Checks::new().worlds(2).check_model(&FnModel::new(|_| {
        std::hint::black_box(std::backtrace::Backtrace::capture());
        Year { total: 0.0 }
    }));
}
"#;

struct Project(TempDir);

/// Each build of a library that lies beside this test, newest first.
fn libraries(folder: &Path, name: &str) -> Vec<PathBuf> {
    let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let is_ours = |file: &PathBuf| {
        let file = file.file_name().unwrap().to_string_lossy();
        file.starts_with(&format!("lib{name}-")) && file.ends_with(".rlib")
    };
    let mut files: Vec<_> = files.filter(is_ours).collect();
    files.sort_by_key(|file| Reverse(fs::metadata(file).unwrap().modified().unwrap()));
    files
}

impl Project {
    fn build(options: &[&str]) -> Self {
        let (project, mut errors) = (Self(package(SOURCE)), Vec::new());
        let folder = env::current_exe().unwrap().with_file_name("");
        // Only the core that a build of this crate was made with will do.
        for test in libraries(&folder, "worldfan_test") {
            for core in libraries(&folder, "worldfan_core") {
                let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
                rustc.current_dir(&project.0).args(options).arg("-L").arg(&folder);
                rustc.args(["--test", "--edition=2024", "--crate-name=toy", "src/main.rs"]);
                rustc.arg(format!("--extern=worldfan_test={}", test.display()));
                rustc.arg(format!("--extern=worldfan_core={}", core.display()));
                let output = rustc.output().unwrap();
                if output.status.success() {
                    return project;
                }
                errors.extend(output.stderr);
            }
        }
        panic!("{}", String::from_utf8_lossy(&errors));
    }

    /// Runs one test, which must end as `passes` says, and print `text`.
    #[track_caller]
    fn check(&self, test: &str, variables: &[(&str, &str)], passes: bool, text: &str) {
        let mut command = Command::new(self.0.path().join("toy"));
        command.current_dir(&self.0).args([test, "--exact", "--show-output"]);
        for name in ["WORLDFAN_BLESS", "RUST_BACKTRACE", "RUST_LIB_BACKTRACE"] {
            command.env_remove(name);
        }
        command.env("CARGO_MANIFEST_DIR", self.0.path()).envs(variables.iter().copied());
        let output = command.output().unwrap();
        let printed = String::from_utf8_lossy(&output.stdout);
        assert!(output.status.success() == passes && printed.contains(text), "{printed}");
    }
}

#[test]
fn a_project_is_checked_pinned_and_told_which_line_allocated() {
    let project = Project::build(&["-Cdebuginfo=2"]);
    project.check("sound", &[], true, "5 passed, 0 failed, 0 not run");
    project.check("allocates", &[], false, "at src/main.rs:9:34, called from src/main.rs:15:22\n");
    // A second capture within the model's own would wait for ever.
    project.check("captures", &[("RUST_BACKTRACE", "1")], false, "FAILED  allocation");
    // It has the size of a capture's first allocation.
    project.check("bytes", &[("RUST_BACKTRACE", "1")], false, "\n          at src/main.rs:30:");

    let bless = [("WORLDFAN_BLESS", "1")];
    project.check("pinned", &[], false, "year.txt: run `WORLDFAN_BLESS=1 cargo test`");
    project.check("pinned", &bless, true, "equal: 1 of year v1");
    project.check("moved", &[], false, "FAILED  digests     year 1024-worlds is ");
    project.check("moved", &bless, false, "moved within simulation version 1");
    project.check("pinned", &[], true, "6 passed");

    let file = project.0.path().join("pins/year.txt");
    let earlier = fs::read_to_string(&file).unwrap().replace("version 1", "version 0");
    fs::write(&file, earlier).unwrap();
    project.check("moved", &bless, true, "equal: 1 of year v1");
}

#[test]
fn an_optimised_build_names_the_line_too() {
    let project = Project::build(&["-Cdebuginfo=line-tables-only", "-Copt-level=1"]);
    project.check(
        "allocates",
        &[],
        false,
        "\n          at src/main.rs:9:34, called from src/main.rs:15",
    );
}

#[test]
fn without_debug_information_it_names_the_function_and_the_remedy() {
    let project = Project::build(&["-Cdebuginfo=0", "-Cstrip=debuginfo"]);
    let text = "in `toy::claims` or a function inlined there; for the line, build with debug \
        information: set CARGO_PROFILE_DEV_DEBUG=line-tables-only";
    project.check("allocates", &[], false, text);
}
