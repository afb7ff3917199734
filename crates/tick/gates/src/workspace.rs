//! A Cargo workspace, as `cargo metadata` describes it.

use std::path::{Path, PathBuf};
use std::process::{self, Command};
use std::{env, fs, io, thread};

use serde_json::Value;

use crate::GateError;
use crate::command::{failure, output_of};

/// The tree that the review gates read and the legs are built from.
#[derive(Clone, Debug)]
pub struct Workspace {
    pub(crate) root: PathBuf,
    pub(crate) target_folder: PathBuf,
    pub(crate) packages: Vec<Package>,
}

#[derive(Clone, Debug)]
pub(crate) struct Package {
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) manifest_path: PathBuf,
    pub(crate) dependencies: Vec<Dependency>,
    pub(crate) targets: Vec<Target>,
}

#[derive(Clone, Debug)]
pub(crate) struct Dependency {
    pub(crate) name: String,
    is_for_tests: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Target {
    pub(crate) name: String,
    pub(crate) kind: Vec<String>,
    pub(crate) src_path: PathBuf,
    pub(crate) test: bool,
    pub(crate) doctest: bool,
}

impl Package {
    // Deriving this would add serde's macros to the build of every project's tests.
    fn from_json(json: &Value) -> Self {
        let dependency = |json: &Value| Dependency {
            name: text(&json["name"]),
            is_for_tests: json["kind"] == "dev",
        };
        let target = |json: &Value| Target {
            name: text(&json["name"]),
            kind: list(&json["kind"], text),
            src_path: text(&json["src_path"]).into(),
            test: json["test"] == true,
            doctest: json["doctest"] == true,
        };
        Self {
            id: text(&json["id"]),
            name: text(&json["name"]),
            manifest_path: text(&json["manifest_path"]).into(),
            dependencies: list(&json["dependencies"], dependency),
            targets: list(&json["targets"], target),
        }
    }

    pub(crate) fn library(&self) -> Option<&Target> {
        self.targets.iter().find(|target| target.is_library())
    }

    /// The names of its dependencies, without those of its tests.
    pub(crate) fn built_dependencies(&self) -> impl Iterator<Item = &str> {
        self.dependencies.iter().filter(|used| !used.is_for_tests).map(|used| used.name.as_str())
    }
}

impl Target {
    pub(crate) fn is_library(&self) -> bool {
        self.kind.iter().any(|kind| kind.ends_with("lib"))
    }
}

fn text(json: &Value) -> String {
    json.as_str().unwrap_or_default().into()
}

fn list<T>(json: &Value, item: impl Fn(&Value) -> T) -> Vec<T> {
    json.as_array().into_iter().flatten().map(item).collect()
}

impl Workspace {
    /// The workspace that `folder` is in.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, GateError> {
        let mut command = cargo_in(folder.as_ref());
        command.args(["metadata", "--no-deps", "--format-version=1"]);
        let metadata = serde_json::from_str(&output_of(&mut command)?);
        let metadata: Value = metadata.map_err(|error| failure(&command, error))?;
        Ok(Self {
            root: text(&metadata["workspace_root"]).into(),
            target_folder: text(&metadata["target_directory"]).into(),
            packages: list(&metadata["packages"], Package::from_json),
        })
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

    /// The member that a file or folder is in, and the example's name if it is the root of one.
    pub(crate) fn owner_of(&self, path: &Path) -> Result<(&Package, Option<&str>), GateError> {
        let path = self.root.join(path);
        let path = path.canonicalize().map_err(GateError::io(&path))?;
        let is_at = |ours: &Path, path: &Path| ours.canonicalize().is_ok_and(|ours| ours == path);
        for package in &self.packages {
            let mut examples = package.targets.iter().filter(|target| target.kind == ["example"]);
            if let Some(example) = examples.find(|target| is_at(&target.src_path, &path)) {
                return Ok((package, Some(&example.name)));
            }
        }
        let mut manifests = path.ancestors().map(|folder| folder.join("Cargo.toml"));
        let manifest = manifests.find(|file| file.is_file()).unwrap_or_default();
        let package = self.packages.iter().find(|ours| is_at(&ours.manifest_path, &manifest));
        let stray =
            || GateError::io(&path)(io::Error::other("it is in no member of the workspace"));
        package.map(|package| (package, None)).ok_or_else(stray)
    }

    /// Writes a file that a tool needs, under the target folder. An unchanged one keeps its
    /// date, so that Cargo's cache holds.
    pub(crate) fn support_file(&self, name: &str, text: &str) -> Result<PathBuf, GateError> {
        let path = self.target_folder.join("gates").join(name);
        let folder = path.with_file_name("");
        fs::create_dir_all(&folder).map_err(GateError::io(&folder))?;
        if !fs::read_to_string(&path).is_ok_and(|old| old == text) {
            // Another test's tool may be reading it, and must never see a part.
            let partial = folder.join(format!("{}-{:?}", process::id(), thread::current().id()));
            let written = fs::write(&partial, text).and_then(|()| fs::rename(&partial, &path));
            written.map_err(GateError::io(&path))?;
        }
        Ok(path)
    }
}

/// The Rust and Markdown files, outside hidden folders and caches such as Cargo's.
pub(crate) fn list_files(folder: &Path, files: &mut Vec<PathBuf>) -> Result<(), GateError> {
    for entry in fs::read_dir(folder).map_err(GateError::io(folder))? {
        let entry = entry.map_err(GateError::io(folder))?;
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
        let is_cache = path.join("CACHEDIR.TAG").exists()
            || name == "node_modules"
            || name == "target" && folder.join("Cargo.toml").exists();
        if name.starts_with('.') || is_cache {
            continue;
        }
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            list_files(&path, files)?;
        } else if name.ends_with(".rs") || name.ends_with(".md") {
            files.push(path);
        }
    }
    Ok(())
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
    let artifacts = messages.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    let is_wasm = |path: &PathBuf| path.extension().is_some_and(|ending| ending == "wasm");
    let products = artifacts.filter_map(|artifact| match product {
        Product::Binary => artifact["executable"].as_str().map(PathBuf::from),
        Product::WasmModule => {
            list(&artifact["filenames"], text).into_iter().map(PathBuf::from).find(is_wasm)
        }
    });
    match (<[_; 1]>::try_from(products.collect::<Vec<_>>()), product) {
        (Ok([path]), _) => Ok(path),
        (_, Product::Binary) => Err(failure(command, "the package must have exactly one binary")),
        (_, Product::WasmModule) => Err(failure(command, "the library must be a `cdylib`")),
    }
}
