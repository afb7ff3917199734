//! Questions to Git. None of them changes the user's files, index or references.

use std::path::Path;
use std::process::Command;

use super::error::{ProtocolError, Result, failed};
use super::project::output;

/// A project's folder in a repository. Paths are relative to it.
#[derive(Clone, Copy)]
pub(super) struct Git<'a>(pub(super) &'a Path);

impl Git<'_> {
    /// The commit that is checked out, if the tree is exactly that.
    pub(super) fn clean_head(self) -> Result<String> {
        match self.status(":/")? {
            files if files.is_empty() => self.ask(&["rev-parse", "--verify", "HEAD"]),
            files => Err(ProtocolError::Dirty(files)),
        }
    }

    /// Fails unless the leg's `file_count` files were added right after `measured`, the commit
    /// that they describe, and left alone since.
    pub(super) fn require_committed_first(
        self,
        rounds: &str,
        leg: &str,
        file_count: usize,
        measured: &str,
    ) -> Result<()> {
        let refuse = |cause| Err(ProtocolError::NotCommitted(cause));
        let uncommitted = self.status(leg)?;
        if !uncommitted.is_empty() {
            return refuse(format!("these are not as committed:\n{uncommitted}"));
        }
        if self.ask(&["ls-files", "--", leg])?.lines().count() < file_count {
            return refuse(format!("Git ignores files of {leg}"));
        }
        if self.ask(&["merge-base", "--is-ancestor", measured, "HEAD"]).is_err() {
            return refuse(format!("it measured {measured}, which is not in this history"));
        }
        let since = format!("{measured}..HEAD");
        let commits = self.ask(&["rev-list", &since, "--", leg])?;
        let [added] = commits.lines().collect::<Vec<_>>()[..] else {
            return refuse(format!("{leg} must be in exactly one commit, and is in:\n{commits}"));
        };
        let elsewhere = format!(":(exclude){rounds}");
        match self.ask(&["diff", "--name-only", measured, added, "--", ":/", &elsewhere])? {
            files if files.is_empty() => Ok(()),
            files => refuse(format!("these changed before it was committed:\n{files}")),
        }
    }

    /// The files under `folder` that were changed or removed since `commit`.
    pub(super) fn moved_since(self, commit: &str, folder: &str) -> Result<String> {
        let filter = ["diff", "--name-only", "--no-renames", "--diff-filter=a"];
        self.ask(&[&filter[..], &[commit, "HEAD", "--", folder]].concat())
    }

    /// Where the project's folder is in the repository.
    pub(super) fn prefix(self) -> Result<String> {
        self.ask(&["rev-parse", "--show-prefix"])
    }

    /// Writes the repository's files at `commit` into `folder`, through an index of its own.
    /// They are dated now, unlike those of `git archive`, so Cargo takes none for already built.
    pub(super) fn export(self, commit: &str, folder: &Path) -> Result<()> {
        let top = self.ask(&["rev-parse", "--show-toplevel"])?;
        let prefix = format!("--prefix={}/", folder.display());
        for arguments in [&["read-tree", commit][..], &["checkout-index", "--all", &prefix]] {
            let mut command = Git(Path::new(&top)).command(arguments);
            command.env("GIT_INDEX_FILE", folder.with_extension("index"));
            output(&mut command).map_err(failed(format!("copy commit {commit}")))?;
        }
        Ok(())
    }

    fn status(self, path: &str) -> Result<String> {
        self.ask(&["status", "--porcelain", "--untracked-files=normal", "--", path])
    }

    fn ask(self, arguments: &[&str]) -> Result<String> {
        output(&mut self.command(arguments)).map_err(failed(format!("run git {}", arguments[0])))
    }

    fn command(self, arguments: &[&str]) -> Command {
        let mut command = Command::new("git");
        command.arg("--no-optional-locks").arg("-C").arg(self.0).args(arguments);
        command
    }
}
