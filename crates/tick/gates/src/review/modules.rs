//! Every file of a package, under any `cfg`: by `mod`, `#[path]` and `include!`.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::Scope;
use super::source::{Finding, Kind, Source};
use crate::workspace::{Package, Target};

/// The reviewed files of one package.
pub(super) struct Code<'a> {
    pub(super) package: &'a Package,
    pub(super) sources: Vec<Source>,
    /// Code that cannot be read must not pass.
    pub(super) unread: Vec<Finding>,
}

struct File {
    path: PathBuf,
    /// Where the files of its modules are.
    folder: PathBuf,
    module: String,
    is_conditional: bool,
}

impl File {
    /// A file whose modules lie beside it, like a `mod.rs`.
    fn like_root(path: PathBuf, module: &str, is_conditional: bool) -> Self {
        Self { folder: path.with_file_name(""), path, module: module.into(), is_conditional }
    }
}

impl Scope {
    pub(super) fn holds(&self, target: &Target) -> bool {
        match self {
            Self::Library => target.is_library(),
            Self::LibraryAndBinaries => target.is_library() || target.kind == ["bin"],
            Self::Example(name) => target.kind == ["example"] && target.name == *name,
        }
    }
}

impl<'a> Code<'a> {
    pub(super) fn read(
        root: &Path,
        package: &'a Package,
        scope: &Scope,
        out_folder: Option<&str>,
    ) -> Self {
        let manifest_folder = package.manifest_path.with_file_name("");
        let variable = |name: &str| match name {
            "OUT_DIR" => out_folder,
            "CARGO_MANIFEST_DIR" => manifest_folder.to_str(),
            _ => None,
        };
        let place = |path: &Path| path.strip_prefix(root).unwrap_or(path).to_owned();
        let unread = |path: &Path, cause: &str| Finding {
            file: place(path),
            line: 1,
            message: cause.into(),
            kind: Kind::Other,
        };
        let (mut sources, mut seen) = (Vec::new(), BTreeSet::new());
        let roots = package.targets.iter().filter(|target| scope.holds(target));
        let mut files =
            Vec::from_iter(roots.map(|it| File::like_root(it.src_path.clone(), "", false)));
        let mut findings = Vec::new();
        if files.is_empty() {
            findings.push(unread(&package.manifest_path, "there is no library to review"));
        }
        while let Some(file) = files.pop() {
            if !seen.insert(file.path.canonicalize().ok()) {
                continue;
            }
            let text = fs::read_to_string(&file.path).ok();
            let Some(tokens) = text.and_then(|text| text.parse().ok()) else {
                findings.push(unread(&file.path, "this cannot be read as Rust"));
                continue;
            };
            let source =
                Source::new(place(&file.path), file.module.clone(), tokens, file.is_conditional);
            for at in source.all() {
                let mut named = match source.three(at) {
                    ["mod", _, ";"] => module_files(&source, at, &file),
                    ["include", "!", _] => Vec::from_iter(included(&source, at, &file, variable)),
                    _ => continue,
                };
                named.retain(|file| file.path.is_file());
                if named.is_empty() && !source.is_conditional(at) {
                    findings.push(source.finding(at, "the review cannot find this file".into()));
                }
                files.extend(named);
            }
            sources.push(source);
        }
        Self { package, sources, unread: findings }
    }
}

/// The files that the `mod NAME;` at `at` may stand for.
fn module_files(source: &Source, at: usize, file: &File) -> Vec<File> {
    let name = |at| source.text(at).trim_start_matches("r#");
    let inline: Vec<_> =
        source.parents(at).filter(|&open| source.before(open, 2) == "mod").collect();
    let folder = inline.iter().rev().fold(file.folder.clone(), |folder, &open| {
        folder
            .join(path_attributes(source, open - 2).next().map_or(name(open - 1), |(_, path)| path))
    });
    let base = if inline.is_empty() { file.path.with_file_name("") } else { folder.clone() };
    let names = inline.iter().rev().map(|&open| name(open - 1)).chain([name(at + 1)]);
    let module = names.fold(file.module.clone(), |module, name| format!("{module}::{name}"));
    let (is_conditional, mut files) = (source.is_conditional(at), Vec::new());
    for (is_certain, path) in path_attributes(source, at) {
        files.push(File::like_root(base.join(path), &module, is_conditional || !is_certain));
        if is_certain {
            return files;
        }
    }
    let (folder, is_conditional) = (folder.join(name(at + 1)), is_conditional || !files.is_empty());
    for path in [folder.with_extension("rs"), folder.join("mod.rs")] {
        files.push(File { path, folder: folder.clone(), module: module.clone(), is_conditional });
    }
    files
}

/// Each `path = "..."` on the `mod` at `at`, and whether it is outside a `cfg_attr`.
fn path_attributes(source: &Source, at: usize) -> impl Iterator<Item = (bool, &str)> {
    let attributes =
        (0..at).rev().take_while(|&at| !matches!(source.text(at), "" | ";" | "{" | "}"));
    let paths = attributes.filter(|&at| matches!(source.three(at), ["path", "=", _]));
    let paths = Vec::from_iter(paths).into_iter().rev();
    paths.filter_map(|at| Some((source.before(at, 1) == "[", source.string(at + 2)?)))
}

/// The file of the `include!` at `at`, which may be named through `concat!` and `env!`.
fn included<'a>(
    source: &Source,
    at: usize,
    file: &File,
    variable: impl Fn(&str) -> Option<&'a str>,
) -> Option<File> {
    let mut path = String::new();
    for at in source.inside(at + 2) {
        let Some(text) = source.string(at) else { continue };
        path += if source.before(at, 3) == "env" { variable(text)? } else { text };
    }
    Some(File::like_root(
        file.path.with_file_name("").join(path),
        &file.module,
        source.is_conditional(at),
    ))
}
