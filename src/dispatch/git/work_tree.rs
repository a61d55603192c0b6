//! Bringing the index and the work tree up to `HEAD` after the branch has moved.
//!
//! A note of the commit that they still show is written before the branch moves and removed once
//! they follow, so the next writer finishes what a killed one began.

use std::path::Path;
use std::{fs, io};

use git2::build::CheckoutBuilder;
use git2::{DiffDelta, DiffFile, IndexEntry, IndexTime, ObjectType, Oid, Tree};

use super::{Repository, remove_if_present, replace_file};
use crate::{Diagnostic, Result};

/// The note of the commit that the work tree shows; empty before the first.
const BEHIND: &str = "behind";

/// Exists while we hold git's lock on the index, which a person's `git commit` can hold for long.
const WRITING_INDEX: &str = "writing-index";

/// Whether files may have been left half written.
#[derive(Clone, Copy, PartialEq)]
pub enum Pass {
    First,
    Recovery,
}

/// Notes that the work tree shows `commit`, unless it is further behind already.
pub fn fall_behind(repository: &Repository, commit: Option<Oid>) -> Result<()> {
    let note = repository.private_folder().join(BEHIND);
    if repository.is_bare() || note.exists() {
        return Ok(());
    }
    replace_file(&note, commit.map(|id| id.to_string()).unwrap_or_default().as_bytes())
}

/// Updates every file that nobody has edited. The commit stands regardless, so all are warnings.
pub fn catch_up(repository: &Repository, pass: Pass) -> Vec<Diagnostic> {
    follow_head(repository, pass).unwrap_or_else(|error| {
        let cause = format!("the work tree is behind the last commit: {}", error.message);
        let warning = Diagnostic::warning(cause).in_file(repository.path().display());
        let hint = match repository.git.path().join("index.lock").exists() {
            true => "if no git command is at work there, remove .git/index.lock and run again",
            false => "the next run brings it up to date",
        };
        vec![warning.hint(hint)]
    })
}

fn follow_head(repository: &Repository, pass: Pass) -> Result<Vec<Diagnostic>> {
    let note = repository.private_folder().join(BEHIND);
    let Ok(shown) = fs::read_to_string(&note) else { return Ok(Vec::new()) };
    let git = &repository.git;
    let (old, new) = (repository.at(&shown).unwrap_or_default(), repository.head()?);
    let diff = git.diff_tree_to_tree(old.tree(), new.tree(), None)?;

    let (mut wanted, mut warnings) = (Vec::new(), Vec::new());
    for delta in diff.deltas() {
        let Some(path) = delta.new_file().path() else { continue };
        let file = repository.path().join(path);
        if is_edited(repository, &file, &delta, pass)? {
            let kept = Diagnostic::warning("this file has edits, so only its commit was updated");
            warnings.push(kept.in_file(file.display()).hint("`git restore` gives up the edits"));
        } else if delta.new_file().exists() {
            wanted.push(path);
        } else {
            remove_if_present(&file)?;
            let folders = path.ancestors().skip(1).filter(|it| !it.as_os_str().is_empty());
            // Stops at the first folder that still holds something.
            let _ =
                folders.into_iter().try_for_each(|it| fs::remove_dir(repository.path().join(it)));
        }
    }
    if let Some(tree) = new.tree().filter(|_| !wanted.is_empty()) {
        check_out(repository, tree, &wanted)?;
    }
    update_index(repository, diff.deltas())?;
    remove_if_present(&note)?;
    Ok(warnings)
}

/// Whether `file` holds something that neither commit does.
fn is_edited(repository: &Repository, file: &Path, delta: &DiffDelta, pass: Pass) -> Result<bool> {
    let contents = match fs::read(file) {
        Ok(contents) => contents,
        Err(error) => return Ok(error.kind() != io::ErrorKind::NotFound),
    };
    let (old, new) = (delta.old_file().id(), delta.new_file().id());
    if [old, new].contains(&Oid::hash_object(ObjectType::Blob, &contents)?) {
        return Ok(false);
    }
    let is_start_of =
        |id| repository.git.find_blob(id).is_ok_and(|it| it.content().starts_with(&contents));
    Ok(!(pass == Pass::Recovery && is_start_of(new)))
}

fn check_out(repository: &Repository, tree: &Tree, paths: &[&Path]) -> Result<()> {
    let mut options = CheckoutBuilder::new();
    // With no filters a file's bytes are its blob's, which is what `is_edited` compares.
    options.force().update_index(false).disable_pathspec_match(true).disable_filters(true);
    for path in paths {
        options.path(path)?;
    }
    Ok(repository.git.checkout_tree(tree.as_object(), Some(&mut options))?)
}

/// Updates each entry that nobody has staged a change to.
fn update_index<'d>(
    repository: &Repository,
    deltas: impl Iterator<Item = DiffDelta<'d>>,
) -> Result<()> {
    let mut index = repository.git.index()?;
    index.read(true)?;
    for delta in deltas {
        let (old, new) = (delta.old_file(), delta.new_file());
        let Some(path) = new.path() else { continue };
        if index.get_path(path, 0).map(|entry| entry.id) != old.exists().then(|| old.id()) {
            continue;
        }
        if new.exists() { index.add(&index_entry(&new))? } else { index.remove_path(path)? }
    }
    let mark = repository.private_folder().join(WRITING_INDEX);
    if mark.exists() {
        remove_if_present(&repository.git.path().join("index.lock"))?;
    }
    replace_file(&mark, b"")?;
    let written = index.write();
    remove_if_present(&mark)?;
    Ok(written?)
}

/// With no times or size, git compares the file's contents when it next looks.
fn index_entry(file: &DiffFile) -> IndexEntry {
    IndexEntry {
        ctime: IndexTime::new(0, 0),
        mtime: IndexTime::new(0, 0),
        dev: 0,
        ino: 0,
        mode: file.mode().into(),
        uid: 0,
        gid: 0,
        file_size: 0,
        id: file.id(),
        flags: 0,
        flags_extended: 0,
        path: file.path_bytes().unwrap_or_default().to_vec(),
    }
}
