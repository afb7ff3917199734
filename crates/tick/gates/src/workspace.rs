//! A Cargo workspace, as `cargo metadata` describes it.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde::Deserialize;

use crate::GateError;
use crate::command::{failure, output_of};

/// The tree that the review gates read and the legs are built from.
#[derive(Clone, Debug)]
pub struct Workspace {
    pub(crate) root: PathBuf,
    pub(crate) target_folder: PathBuf,
    pub(crate) packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Metadata {
    workspace_root: PathBuf,
    target_directory: PathBuf,
    packages: Vec<Package>,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Package {
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) manifest_path: PathBuf,
    pub(crate) dependencies: Vec<Dependency>,
    pub(crate) targets: Vec<Target>,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Dependency {
    pub(crate) name: String,
    pub(crate) kind: Option<String>,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Target {
    pub(crate) name: String,
    pub(crate) kind: Vec<String>,
    pub(crate) src_path: PathBuf,
    pub(crate) test: bool,
    pub(crate) doctest: bool,
}

impl Package {
    /// The library's root file.
    pub(crate) fn library(&self) -> Option<&Path> {
        let is_library = |target: &&Target| target.kind.iter().any(|kind| kind.ends_with("lib"));
        self.targets.iter().find(is_library).map(|target| target.src_path.as_path())
    }
}

#[derive(Deserialize)]
struct Artifact {
    filenames: Vec<PathBuf>,
    executable: Option<PathBuf>,
}

impl Workspace {
    /// The workspace that `folder` is in.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, GateError> {
        let mut command = cargo_in(folder.as_ref());
        command.args(["metadata", "--no-deps", "--format-version=1"]);
        let metadata = serde_json::from_str(&output_of(&mut command)?);
        let Metadata { workspace_root, target_directory, packages } =
            metadata.map_err(|error| failure(&command, error))?;
        Ok(Self { root: workspace_root, target_folder: target_directory, packages })
    }

    /// Builds in `folder`, and not in Cargo's usual target folder.
    #[must_use]
    pub fn target_folder(self, folder: impl AsRef<Path>) -> Self {
        Self { target_folder: self.root.join(folder), ..self }
    }

    /// Builds a package's one binary as `cargo run --release` would, and returns its path.
    pub fn release_binary(&self, package: &str) -> Result<PathBuf, GateError> {
        build(self.cargo().args(["build", "--release", "--package", package]), Product::Binary)
    }

    pub(crate) fn cargo(&self) -> Command {
        let mut command = cargo_in(&self.root);
        command.env("CARGO_TARGET_DIR", &self.target_folder);
        command
    }

    pub(crate) fn package(&self, name: &str) -> Option<&Package> {
        self.packages.iter().find(|package| package.name == name)
    }

    /// Writes a file that a tool needs, under the target folder. An unchanged one keeps its
    /// date, so that Cargo's cache holds.
    pub(crate) fn support_file(&self, name: &str, text: &str) -> Result<PathBuf, GateError> {
        let folder = self.target_folder.join("gates");
        fs::create_dir_all(&folder).map_err(GateError::io(&folder))?;
        let path = folder.join(name);
        if !fs::read_to_string(&path).is_ok_and(|old| old == text) {
            fs::write(&path, text).map_err(GateError::io(&path))?;
        }
        Ok(path)
    }
}

fn cargo_in(folder: &Path) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(folder);
    // `cargo run` describes this program's package in these. Some build scripts watch them, and
    // would be run again each time that a gate and a shell take turns to build.
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            command.env_remove(name);
        }
    }
    command
}

#[derive(Clone, Copy)]
pub(crate) enum Product {
    Binary,
    WasmModule,
}

/// Runs a `cargo build` and finds what it made.
pub(crate) fn build(command: &mut Command, product: Product) -> Result<PathBuf, GateError> {
    let messages =
        output_of(command.args(["--quiet", "--message-format=json-render-diagnostics"]))?;
    let artifacts = messages.lines().filter_map(|line| serde_json::from_str::<Artifact>(line).ok());
    let is_wasm = |path: &PathBuf| path.extension().is_some_and(|ending| ending == "wasm");
    let products = artifacts.filter_map(|artifact| match product {
        Product::Binary => artifact.executable,
        Product::WasmModule => artifact.filenames.into_iter().find(is_wasm),
    });
    match (<[_; 1]>::try_from(products.collect::<Vec<_>>()), product) {
        (Ok([path]), _) => Ok(path),
        (_, Product::Binary) => Err(failure(command, "the package must have exactly one binary")),
        (_, Product::WasmModule) => Err(failure(command, "the library must be a `cdylib`")),
    }
}
