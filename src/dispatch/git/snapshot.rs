//! The files of one commit.

use std::fmt;
use std::path::Path;

use chrono::{DateTime, Utc};
use git2::{ObjectType, Oid};
use serde::{Deserialize, Serialize};

use crate::Result;

/// The name that git gives a commit, a folder or a file's contents.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ObjectId(String);

impl ObjectId {
    /// The name of a file with these contents.
    pub fn of(contents: &[u8]) -> Result<Self> {
        Ok(Oid::hash_object(ObjectType::Blob, contents)?.into())
    }
}

impl From<Oid> for ObjectId {
    fn from(id: Oid) -> Self {
        Self(id.to_string())
    }
}

impl fmt::Display for ObjectId {
    /// A precision, as in `{id:.7}`, shortens it.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// What a commit says of itself.
#[derive(Clone, Debug, PartialEq)]
pub struct Commit {
    /// Its name.
    pub id: ObjectId,
    /// When it was written.
    pub time: DateTime<Utc>,
}

/// The files of one commit. Paths are from the repository's top, with `/` between their parts.
/// The default has no files.
#[derive(Default)]
pub struct Snapshot<'r> {
    pub(super) found: Option<Found<'r>>,
}

pub(super) struct Found<'r> {
    git: &'r git2::Repository,
    pub commit: git2::Commit<'r>,
    pub tree: git2::Tree<'r>,
}

impl<'r> Snapshot<'r> {
    pub(super) fn of(git: &'r git2::Repository, commit: git2::Commit<'r>) -> Result<Self> {
        Ok(Self { found: Some(Found { git, tree: commit.tree()?, commit }) })
    }

    /// Its commit, unless the repository has none yet.
    pub fn commit(&self) -> Option<Commit> {
        let commit = &self.found.as_ref()?.commit;
        let time = DateTime::from_timestamp(commit.author().when().seconds(), 0);
        Some(Commit { id: commit.id().into(), time: time.unwrap_or_default() })
    }

    /// The files of the commit before. There are none before the first, or past a shallow clone.
    pub fn parent(&self) -> Result<Self> {
        let parent = self.found.as_ref().and_then(|it| Some((it.git, it.commit.parent(0).ok()?)));
        parent.map_or_else(|| Ok(Self::default()), |(git, commit)| Self::of(git, commit))
    }

    /// The name of what is at `path`, which changes whenever anything in it does.
    pub fn id(&self, path: &str) -> Option<ObjectId> {
        Some(self.entry(path)?.id().into())
    }

    /// The contents of the file at `path`, if there is one.
    pub fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        Ok(self.object(path)?.and_then(|object| Some(object.as_blob()?.content().to_vec())))
    }

    /// The names in `folder`, in order.
    pub fn list(&self, folder: &str) -> Result<Vec<String>> {
        let object = self.object(folder)?;
        let entries = object.iter().filter_map(git2::Object::as_tree).flatten();
        Ok(entries.filter_map(|entry| Some(entry.name().ok()?.to_owned())).collect())
    }

    /// Whether `path`, a file or a folder, differs from that in `other`.
    pub fn differs(&self, other: &Self, path: &str) -> bool {
        self.id(path) != other.id(path)
    }

    /// Writes all of its files into `folder`.
    pub fn copy_to(&self, folder: &Path) -> Result<()> {
        let Some(Found { git, tree, .. }) = &self.found else { return Ok(()) };
        let mut options = git2::build::CheckoutBuilder::new();
        options.force().update_index(false).target_dir(folder);
        Ok(git.checkout_tree(tree.as_object(), Some(&mut options))?)
    }

    pub(super) fn tree(&self) -> Option<&git2::Tree<'r>> {
        self.found.as_ref().map(|found| &found.tree)
    }

    pub(super) fn commit_id(&self) -> Option<Oid> {
        self.found.as_ref().map(|found| found.commit.id())
    }

    fn entry(&self, path: &str) -> Option<git2::TreeEntry<'static>> {
        self.tree()?.get_path(Path::new(path)).ok()
    }

    fn object(&self, path: &str) -> Result<Option<git2::Object<'r>>> {
        let entry = self.found.as_ref().zip(self.entry(path));
        Ok(entry.map(|(found, entry)| entry.to_object(found.git)).transpose()?)
    }
}
