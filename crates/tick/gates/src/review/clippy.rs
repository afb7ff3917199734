//! What clippy finds in the code that this machine compiles.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::successors;
use std::path::Path;

use serde_json::Value;
use worldfan_core::Digest;

use super::hazards::{ADDRESS, FLOAT, LINTS, clippy_toml};
use super::platform::PLATFORM;
use super::source::{Finding, Kind};
use super::{Scope, SimulationRules};
use crate::command::output_of;
use crate::{GateError, Workspace};

/// Whether debug assertions are on, and the features: all of the code, and the code that ships.
const BUILDS: [(&str, &[&str]); 2] = [("true", &["--all-features"]), ("false", &[])];
/// What `cargo check` builds, so that a program's dependencies may be checked already. The second
/// is only for a binary that the first skips because of its `required-features`.
const PROGRAM_BUILDS: [(&str, &[&str]); 2] = [("true", &[]), ("true", &["--all-features"])];

/// Both are by the package's id.
#[derive(Default)]
pub(super) struct Lints {
    pub(super) findings: BTreeMap<String, Vec<Finding>>,
    /// Where each build script wrote.
    pub(super) out_folders: BTreeMap<String, String>,
}

impl Lints {
    pub(super) fn of(
        workspace: &Workspace,
        rules: &SimulationRules,
        float_functions: &BTreeSet<String>,
    ) -> Result<Self, GateError> {
        // Reviews with other lists may run at the same time.
        let lists = clippy_toml(float_functions);
        let file = format!("{}/clippy.toml", Digest::of_bytes(lists.as_bytes()));
        let configuration = workspace.support_file(&file, &lists)?.with_file_name("");
        let crates = &rules.crates;
        let packages: Vec<_> = crates.iter().filter_map(|name| workspace.package(name)).collect();
        let has_library = packages.iter().all(|package| package.library().is_some());
        let (targets, builds): (&[&str], &[_]) = match &rules.scope {
            Scope::Library => (&["--lib"], &BUILDS),
            Scope::LibraryAndBinaries if has_library => (&["--lib", "--bins"], &PROGRAM_BUILDS),
            Scope::LibraryAndBinaries => (&["--bins"], &PROGRAM_BUILDS),
            Scope::Example(name) => (&["--example", name], &PROGRAM_BUILDS),
        };
        let mut lints = Self::default();
        let mut unbuilt: Vec<_> = packages.iter().flat_map(|package| &package.targets).collect();
        unbuilt.retain(|target| rules.scope.holds(target));
        for &(debug_assertions, features) in builds {
            if rules.scope != Scope::Library && unbuilt.is_empty() {
                break;
            }
            let mut clippy = workspace.cargo();
            clippy.env("CLIPPY_CONF_DIR", &configuration);
            clippy.env("CARGO_PROFILE_DEV_DEBUG_ASSERTIONS", debug_assertions);
            clippy.args(["clippy", "--quiet", "--message-format=json"]);
            clippy.args(targets).args(features);
            clippy.args(crates.iter().flat_map(|name| ["--package", name]));
            // Only these lints are this gate's business, whatever else a crate denies.
            clippy.args(["--", "--cap-lints=warn"]);
            clippy.args(LINTS.map(|lint| format!("--force-warn={lint}")));
            for line in output_of(&mut clippy)?.lines() {
                let message: Value = serde_json::from_str(line).unwrap_or_default();
                let Some(package) = packages.iter().find(|ours| message["package_id"] == ours.id)
                else {
                    continue;
                };
                let built = message["target"]["src_path"].as_str();
                unbuilt.retain(|target| target.src_path.to_str() != built);
                let is_portable = |file: &Path| rules.levels.is_portable(package, file);
                let found = finding(&message["message"], &workspace.root, is_portable);
                lints.findings.entry(package.id.clone()).or_default().extend(found);
                let folder = message["out_dir"].as_str();
                lints.out_folders.extend(folder.map(|folder| (package.id.clone(), folder.into())));
            }
        }
        Ok(lints)
    }
}

fn finding(
    diagnostic: &Value,
    root: &Path,
    is_portable: impl Fn(&Path) -> bool,
) -> Option<Finding> {
    let code = diagnostic["code"]["code"].as_str().filter(|code| LINTS.contains(code))?;
    let mut message = diagnostic["message"].as_str().unwrap_or_default().to_owned();
    let hazard = match code {
        "clippy::fn_to_numeric_cast_any" => Some(ADDRESS),
        "clippy::cast_possible_truncation" if message.starts_with("casting `f") => Some(FLOAT),
        "clippy::cast_possible_truncation" => return None,
        // A list's reason comes as the first note.
        _ => diagnostic["children"][0]["message"].as_str().filter(|_| code.contains("disallowed")),
    };
    let kind = match hazard {
        Some(hazard) if hazard.starts_with(PLATFORM) => Kind::Platform,
        Some(hazard) if hazard.starts_with(FLOAT) => Kind::Float,
        _ if code.contains("float") => Kind::Float,
        _ => Kind::Other,
    };
    message.extend(hazard.map(|hazard| format!(" ({hazard})")));
    // A portable file's macro is no excuse for the integer code that calls it.
    let spans = successors(Some(&diagnostic["spans"][0]), |span| span["expansion"].get("span"));
    let mut places = spans.map(|span| {
        let file = Path::new(span["file_name"].as_str().unwrap_or_default());
        (file.strip_prefix(root).unwrap_or(file), span["line_start"].as_u64().unwrap_or_default())
    });
    let innermost = places.clone().next()?;
    let (file, line) = if kind == Kind::Float && is_portable(innermost.0) {
        places.find(|(file, _)| !is_portable(file))?
    } else {
        innermost
    };
    Some(Finding { file: file.into(), line: line as usize, message, kind })
}
