//! Making commits and moving the branch.

use std::collections::BTreeMap;

use git2::build::TreeUpdateBuilder;
use git2::{FileMode, Oid, RepositoryState, Signature};

use super::lock::{self, Lock};
use super::{ObjectId, Repository, Snapshot, hooks, work_tree};
use crate::{Diagnostic, Result};

/// New contents by path. `None` removes a file.
pub type Edits = BTreeMap<String, Option<String>>;

/// The last line of each commit that a job made, and can make again.
pub(super) const TRAILER: &str = "Generated-by: letivo";

/// The sole right to change a repository, until it is dropped.
pub struct Writer<'r> {
    pub(super) repository: &'r Repository,
    /// The full name of the branch that is checked out.
    pub(super) branch: String,
    /// What went wrong without stopping a commit.
    pub warnings: Vec<Diagnostic>,
    _lock: Lock,
}

impl<'r> Writer<'r> {
    pub(super) fn new(repository: &'r Repository) -> Result<Self> {
        let _lock = Lock::acquire(&repository.private_folder())?;
        let branch = match (repository.git.state(), repository.branch()?) {
            (RepositoryState::Clean, Some(branch)) => branch,
            _ => {
                return Err(Diagnostic::error("the repository is on no branch, or amid a merge")
                    .in_file(repository.path().display())
                    .hint("see `git status` there, and finish or abort what was started"));
            }
        };
        let warnings = work_tree::catch_up(repository, work_tree::Pass::Recovery);
        Ok(Self { repository, branch, warnings, _lock })
    }

    /// Commits `edits` on top of `base`, which must still be `HEAD`, unless a hook refuses.
    ///
    /// The `post-commit` hook is left for [`hooks::after_commit`], since it may need the lock.
    pub fn commit(
        &mut self,
        base: &Snapshot<'_>,
        edits: &Edits,
        message: &str,
    ) -> Result<ObjectId> {
        let git = &self.repository.git;
        let mut update = TreeUpdateBuilder::new();
        for (path, contents) in edits {
            match contents {
                Some(text) => update.upsert(path, git.blob(text.as_bytes())?, FileMode::Blob),
                None => update.remove(path),
            }?;
        }
        let tree = match base.tree() {
            Some(tree) => update.create_updated(git, tree)?,
            None => update.create_updated(git, &git.find_tree(git.treebuilder(None)?.write()?)?)?,
        };
        let tree = git.find_tree(tree)?;
        let message = format!("{}\n\n{TRAILER}\n", message.trim_end());
        let message = hooks::before_commit(self.repository, &tree, message)?;
        let parents: Vec<_> = base.found.iter().map(|found| &found.commit).collect();
        let author = self.signature()?;
        let commit = git.commit(None, &author, &author, &message, &tree, &parents)?;
        self.advance(base.commit_id(), commit, "commit")?;
        Ok(commit.into())
    }

    /// Moves the branch, if nobody else has, and brings the index and the work tree along.
    pub(super) fn advance(&mut self, from: Option<Oid>, to: Oid, reason: &str) -> Result<()> {
        let git = &self.repository.git;
        let reason = format!("letivo: {reason}");
        work_tree::fall_behind(self.repository, from)?;
        lock::outwait(&git.commondir().join(&self.branch))?;
        match from {
            Some(from) => git.reference_matching(&self.branch, to, true, from, &reason)?,
            None => git.reference(&self.branch, to, false, &reason)?,
        };
        self.warnings.extend(work_tree::catch_up(self.repository, work_tree::Pass::First));
        Ok(())
    }

    /// The user's git identity if there is one, else ours.
    pub(super) fn signature(&self) -> Result<Signature<'static>> {
        let configured = self.repository.git.signature();
        Ok(configured.or_else(|_| Signature::now("letivo", "letivo@localhost"))?)
    }
}
