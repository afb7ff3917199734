//! Tests that exist and do not run.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use crate::workspace::{Package, list_files};
use crate::{GateError, Verdict, Workspace};

impl Workspace {
    /// Passes if no test under the workspace's root is ignored, commented out, compiled out, left
    /// in a file that no `mod` names, or switched off in a manifest. Doctests and the examples in
    /// Markdown files count.
    pub fn no_muted_tests(&self) -> Verdict {
        self.scan_for_muted_tests().into()
    }

    fn scan_for_muted_tests(&self) -> Result<Verdict, GateError> {
        let mut faults: Vec<_> = self.packages.iter().flat_map(switched_off).collect();
        let mut files = Vec::new();
        list_files(&self.root, &mut files)?;
        files.sort();
        let mut scans = Vec::new();
        for path in files {
            let bytes = fs::read(&path).map_err(GateError::io(&path))?;
            let scan = Scan::of(&path, &String::from_utf8_lossy(&bytes));
            scans.push((path, scan));
        }
        for (path, scan) in &scans {
            let place = path.strip_prefix(&self.root).unwrap_or(path).display();
            faults
                .extend(scan.faults.iter().map(|(line, fault)| format!("{place}:{line}: {fault}")));
            if scan.tests > 0 && !self.is_compiled(path, &scans) {
                faults.push(format!("{place}: no `mod` names this file, so its tests never run"));
            }
        }
        let tests: usize = scans.iter().map(|(_, scan)| scan.tests).sum();
        Ok(Verdict::of_faults(&faults, format!("none of {tests} tests, and no doctest")))
    }

    fn is_compiled(&self, path: &Path, scans: &[(PathBuf, Scan)]) -> bool {
        let is_root = |path: &Path| {
            self.packages.iter().flat_map(|package| &package.targets).any(|t| t.src_path == path)
        };
        let manifest = path.ancestors().map(|up| up.join("Cargo.toml")).find(|file| file.is_file());
        // The targets of a package outside the workspace are not known.
        let is_member = self.packages.iter().any(|p| Some(&p.manifest_path) == manifest.as_ref());
        if !is_member || is_root(path) {
            return true;
        }
        let module_of = |path: &Path| match path.parent() {
            Some(folder) if is_root(path) || path.ends_with("mod.rs") => folder.to_owned(),
            _ => path.with_extension(""),
        };
        let module = module_of(path);
        scans.iter().filter(|(other, _)| other != path).any(|(other, scan)| {
            let folder = module_of(other);
            scan.module_paths.iter().any(|file| file.file_name() == path.file_name())
                || scan.modules.iter().any(|name| folder.join(name) == module)
                    && self.is_compiled(other, scans)
        })
    }
}

fn switched_off(package: &Package) -> Vec<String> {
    let mut faults = Vec::new();
    for target in &package.targets {
        let is = |kinds: &[&str]| target.kind.iter().any(|kind| kinds.contains(&kind.as_str()));
        let place = format!("{}: the target {}", package.name, target.name);
        if is(&["lib", "rlib", "bin", "test"]) && !target.test {
            faults.push(format!("{place} has `test = false`"));
        }
        if is(&["lib", "rlib"]) && !target.doctest {
            faults.push(format!("{place} has `doctest = false`"));
        }
    }
    faults
}

#[derive(Default)]
struct Scan {
    tests: usize,
    /// What `mod NAME;` declares, from the file's own module.
    modules: Vec<PathBuf>,
    /// What `#[path]` names.
    module_paths: Vec<PathBuf>,
    faults: BTreeSet<(usize, &'static str)>,
}

impl Scan {
    fn of(path: &Path, text: &str) -> Self {
        let mut scan = Self::default();
        if path.extension().is_some_and(|ending| ending == "md") {
            (1..).zip(text.lines()).for_each(|(line, text)| scan.prose(line, text));
            return scan;
        }
        for (line, text) in (1..).zip(text.lines()) {
            if text.trim().strip_prefix("//").is_some_and(|rest| rest.trim() == "#[test]") {
                scan.faults.insert((line, "a test is commented out"));
            }
        }
        match text.parse() {
            Ok(tokens) => scan.tokens(tokens, Path::new("")),
            Err(error) => {
                let error: proc_macro2::LexError = error;
                scan.faults.insert((error.span().start().line, "this is not Rust"));
            }
        }
        scan
    }

    fn prose(&mut self, line: usize, text: &str) {
        let text = text.trim_start_matches([' ', '*', '>']);
        let Some(tags) = text.strip_prefix("```").or(text.strip_prefix("~~~")) else { return };
        if tags.split([',', ' ', '`', '~']).any(|tag| tag == "ignore" || tag.starts_with("ignore-"))
        {
            self.faults.insert((line, "a doctest is ignored"));
        }
    }

    fn tokens(&mut self, tokens: TokenStream, module: &Path) {
        let tokens: Vec<_> = tokens.into_iter().collect();
        for (index, token) in tokens.iter().enumerate() {
            let is = |back: usize, text: &str| {
                let earlier = index.checked_sub(back).map(|index| &tokens[index]);
                earlier.is_some_and(|t| !matches!(t, TokenTree::Group(_)) && t.to_string() == text)
            };
            let named = || module.join(tokens[index - 1].to_string().trim_start_matches("r#"));
            match token {
                TokenTree::Group(group)
                    if group.delimiter() == Delimiter::Bracket
                        && (is(1, "#") || is(1, "!") && is(2, "#")) =>
                {
                    self.attribute(group.stream(), group.span().start().line);
                }
                TokenTree::Group(group) if is(2, "mod") => self.tokens(group.stream(), &named()),
                TokenTree::Group(group) => self.tokens(group.stream(), module),
                _ if is(0, ";") && is(2, "mod") => self.modules.push(named()),
                _ => {}
            }
        }
    }

    fn attribute(&mut self, tokens: TokenStream, line: usize) {
        let tokens: Vec<_> = tokens.into_iter().collect();
        let name = tokens.first().map(ToString::to_string).unwrap_or_default();
        let last = tokens.last().map(ToString::to_string).unwrap_or_default();
        let words = || last.split([' ', ',', '(', ')']);
        match name.as_str() {
            _ if last == "test" => self.tests += 1,
            "path" => self.module_paths.push(last.trim_matches('"').into()),
            "doc" => {
                let lines = (line..).zip(last.trim_matches('"').split("\\n"));
                lines.for_each(|(line, text)| self.prose(line, text));
            }
            "ignore" | "cfg_attr" if name == "ignore" || words().any(|word| word == "ignore") => {
                self.faults.insert((line, "a test is ignored"));
            }
            "cfg" if is_never(&last.replace(' ', "")) => {
                self.faults.insert((line, "code is compiled out"));
            }
            _ => {}
        }
    }
}

fn is_never(condition: &str) -> bool {
    condition.contains("any()")
        || condition.contains("not(all())")
        || condition.split(['(', ')', ',']).any(|word| word.eq_ignore_ascii_case("false"))
}
