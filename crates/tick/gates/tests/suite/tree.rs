//! A throwaway workspace.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;
use worldfan_gates::Workspace;

pub(crate) struct Tree(TempDir);

impl Tree {
    pub(crate) fn new() -> Self {
        let tree = Self(tempfile::tempdir().unwrap());
        tree.write("Cargo.toml", "[workspace]\nresolver = '3'\nmembers = ['crates/*']");
        tree
    }

    pub(crate) fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    pub(crate) fn write(&self, file: &str, text: &str) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), text).unwrap();
    }

    pub(crate) fn package(&self, name: &str, manifest: &str) {
        let heading = format!("[package]\nname = '{name}'\nversion = '0.1.0'\nedition = '2024'");
        self.write(&format!("crates/{name}/Cargo.toml"), &format!("{heading}\n{manifest}"));
        self.write(&format!("crates/{name}/src/lib.rs"), "");
    }

    pub(crate) fn open(&self) -> Workspace {
        Workspace::open(self.0.path()).unwrap().target_folder("target")
    }
}
