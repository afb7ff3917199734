//! Which code may use portable floats. All the rest is at the integer level.

use std::path::Path;

use super::modules::Code;
use crate::workspace::Package;

/// The engine's crates that compute in floats, which a project trusts and does not review.
const FLOAT_CRATES: [&str; 2] = ["worldfan-float", "worldfan-distributions"];

#[derive(Clone, Debug, Default)]
pub(super) struct Levels {
    /// Crates, files and folders.
    pub(super) portable: Vec<String>,
}

impl Levels {
    pub(super) fn is_portable(&self, package: &Package, file: &Path) -> bool {
        self.portable.iter().any(|place| covers(place, package, file))
    }

    pub(super) fn is_all_portable(&self, code: &Code) -> bool {
        code.sources.iter().all(|source| self.is_portable(code.package, &source.file))
    }

    /// The places that match nothing, and the integer crates that depend on a crate of floats.
    pub(super) fn faults(&self, codes: &[Code]) -> Vec<String> {
        let is_in = |place: &str, Code { package, sources, .. }: &Code| {
            sources.iter().any(|source| covers(place, package, &source.file))
        };
        let mut faults = Vec::new();
        for place in &self.portable {
            if !codes.iter().any(|code| is_in(place, code)) {
                faults.push(format!("`portable_floats` names {place}, which is not reviewed"));
            }
        }
        let is_of_floats = |name: &str| {
            FLOAT_CRATES.contains(&name)
                || codes.iter().any(|code| code.package.name == name && self.is_all_portable(code))
        };
        for code in codes.iter().filter(|code| !self.portable.iter().any(|at| is_in(at, code))) {
            for used in code.package.built_dependencies().filter(|used| is_of_floats(used)) {
                faults.push(format!(
                    "{} is at the integer level, but depends on {used}, which computes in floats",
                    code.package.name
                ));
            }
        }
        faults
    }
}

fn covers(place: &str, package: &Package, file: &Path) -> bool {
    let path = Path::new(place);
    place == package.name || file.starts_with(path.strip_prefix(".").unwrap_or(path))
}
