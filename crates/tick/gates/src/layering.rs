//! Which crate may use which.

use crate::{Verdict, Workspace};

impl Workspace {
    /// Passes if `layers` lists every member with all the members that it depends on, and each
    /// comes after those. Dev-dependencies are free.
    pub fn layering(&self, layers: &[(&str, &[&str])]) -> Verdict {
        let mut faults = Vec::new();
        for package in &self.packages {
            if !layers.iter().any(|&(name, _)| name == package.name) {
                faults.push(format!("{} is in no layer", package.name));
            }
        }
        for (index, &(name, allowed)) in layers.iter().enumerate() {
            for used in allowed {
                if !layers[..index].iter().any(|(lower, _)| lower == used) {
                    faults.push(format!("{name} must be listed after {used}"));
                }
            }
            let forbidden = |used: &str| self.package(used).is_some() && !allowed.contains(&used);
            faults.extend(self.forbidden_dependencies(name, forbidden));
        }
        Verdict::of_faults(&faults, format!("{} crates use only what they may", layers.len()))
    }

    pub(crate) fn forbidden_dependencies(
        &self,
        name: &str,
        is_forbidden: impl Fn(&str) -> bool,
    ) -> Vec<String> {
        let Some(package) = self.package(name) else {
            return vec![format!("{name} is not in the workspace")];
        };
        let forbidden = package.built_dependencies().filter(|used| is_forbidden(used));
        forbidden.map(|used| format!("{name} must not depend on {used}")).collect()
    }
}
