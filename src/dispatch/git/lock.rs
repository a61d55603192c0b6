//! The lock that lets one writer at a time into a repository.

use std::fs::{self, File};
use std::path::Path;
use std::thread;
use std::time::Duration;

use super::{remove_if_present, unwritable};
use crate::Result;

/// Git holds a branch's lock for milliseconds, so one that outlasts this has lost its process.
const LONGEST_BRANCH_LOCK: Duration = Duration::from_secs(2);

/// How often a branch's lock is looked at while it is waited for.
const POLL: Duration = Duration::from_millis(20);

/// Held by the operating system, which lets go when the process ends in any way.
pub struct Lock {
    _file: File,
}

impl Lock {
    /// Waits for the lock in `folder`.
    pub fn acquire(folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder)
            .and_then(|()| File::options().create(true).append(true).open(folder.join("lock")))
            .and_then(|file| file.lock().map(|()| Self { _file: file }))
            .map_err(unwritable(folder))
    }
}

/// Waits for git's own lock on a reference to go, and removes it if its owner is dead.
pub fn outwait(reference: &Path) -> Result<()> {
    let lock = reference.with_added_extension("lock");
    let mut waited = Duration::ZERO;
    while let Ok(modified) = fs::metadata(&lock).and_then(|it| it.modified()) {
        if modified.elapsed().unwrap_or(waited) > LONGEST_BRANCH_LOCK {
            return remove_if_present(&lock);
        }
        thread::sleep(POLL);
        waited += POLL;
    }
    Ok(())
}
