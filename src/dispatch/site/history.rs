//! Recent changes, found by comparing the data of successive commits, whoever made them.

use chrono::{DateTime, Utc};

use crate::Result;
use crate::dispatch::changes::{self, Change};
use crate::dispatch::git::Repository;
use crate::dispatch::revisions;

/// How many commits count as recent.
const COMMITS: usize = 100;

pub struct Recorded {
    /// The institution's `id`.
    pub institution: String,
    pub time: DateTime<Utc>,
    pub change: Change,
}

/// The newest first. A commit with a broken file is passed over: its changes count with the next's.
pub fn recent(repository: &Repository) -> Result<Vec<Recorded>> {
    let mut recent = Vec::new();
    let mut new = repository.head()?;
    let mut old = new.parent()?;
    for _ in 0..COMMITS {
        let Some(commit) = new.commit() else { break };
        let older = old.parent()?;
        if let Ok(revisions) = revisions(&old, &new) {
            for (before, after) in &revisions {
                let Some(whose) = after.as_ref().or(before.as_ref()) else { continue };
                let [before, after] = [before, after].map(|it| it.as_ref().map(|it| &it.document));
                recent.extend(changes::between(before, after).into_iter().map(|change| Recorded {
                    institution: whose.institution.id.clone(),
                    time: commit.time,
                    change,
                }));
            }
            new = old;
        }
        old = older;
    }
    Ok(recent)
}
