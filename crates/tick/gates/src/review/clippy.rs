//! What clippy finds in the code that this machine compiles.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::hazards::{ADDRESS, LINTS, clippy_toml};
use super::source::Finding;
use crate::command::output_of;
use crate::{GateError, Workspace};

/// Whether debug assertions are on, and the features: all of the code, and the code that ships.
const BUILDS: [(&str, &[&str]); 2] = [("true", &["--all-features"]), ("false", &[])];

#[derive(Default)]
pub(super) struct Lints {
    pub(super) findings: BTreeSet<Finding>,
    /// Where each package's build script wrote, by the package's id.
    pub(super) out_folders: BTreeMap<String, String>,
}

impl Lints {
    pub(super) fn of(workspace: &Workspace, crates: &[String]) -> Result<Self, GateError> {
        let mut configuration = workspace.support_file("clippy.toml", &clippy_toml())?;
        configuration.pop();
        let packages: Vec<_> = crates.iter().filter_map(|name| workspace.package(name)).collect();
        let mut lints = Self::default();
        for (debug_assertions, features) in BUILDS {
            let mut clippy = workspace.cargo();
            clippy.env("CLIPPY_CONF_DIR", &configuration);
            clippy.env("CARGO_PROFILE_DEV_DEBUG_ASSERTIONS", debug_assertions);
            clippy.args(["clippy", "--quiet", "--lib", "--message-format=json"]).args(features);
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
                lints.findings.extend(finding(&message["message"]));
                let folder = message["out_dir"].as_str();
                lints.out_folders.extend(folder.map(|folder| (package.id.clone(), folder.into())));
            }
        }
        Ok(lints)
    }
}

fn finding(diagnostic: &Value) -> Option<Finding> {
    let code = diagnostic["code"]["code"].as_str().filter(|code| LINTS.contains(code))?;
    let span = &diagnostic["spans"][0];
    let mut message = diagnostic["message"].as_str().unwrap_or_default().to_owned();
    let hazard = match code {
        "clippy::fn_to_numeric_cast_any" => Some(ADDRESS),
        // A list's reason comes as the first note.
        _ => diagnostic["children"][0]["message"].as_str().filter(|_| code.contains("disallowed")),
    };
    message.extend(hazard.map(|hazard| format!(" ({hazard})")));
    Some(Finding {
        file: span["file_name"].as_str().unwrap_or_default().into(),
        line: span["line_start"].as_u64().unwrap_or_default() as usize,
        message,
    })
}
