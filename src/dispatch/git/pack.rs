//! Packing loose objects, which git does by itself and libgit2 does not.
//!
//! Every loose object goes into the pack, whether or not a commit reaches it, and no pack is ever
//! removed. So nothing is lost, not even what a person has only staged.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use git2::Oid;

use super::{Repository, remove_if_present, unwritable};
use crate::Result;

/// How many loose objects are too many, unless `gc.auto` says otherwise. It is git's own default.
const MOST_LOOSE: i64 = 6700;

/// Objects are spread evenly over this many folders, so one of them tells how many there are.
const FOLDERS: usize = 256;

/// Replaces the loose objects with one pack, if there are too many.
pub fn when_due(repository: &Repository) -> Result<()> {
    let objects = repository.git.commondir().join("objects");
    let most = repository.git.config()?.get_i64("gc.auto").unwrap_or(MOST_LOOSE);
    let estimate = loose_in(&objects, 0).count() * FOLDERS;
    if most <= 0 || estimate as i64 <= most {
        return Ok(());
    }
    let loose: Vec<_> = (0..FOLDERS).flat_map(|folder| loose_in(&objects, folder)).collect();
    let (folder, mut pack) = (objects.join("pack"), repository.git.packbuilder()?);
    loose.iter().try_for_each(|(id, _)| pack.insert_object(*id, None))?;
    fs::create_dir_all(&folder).map_err(unwritable(&folder))?;
    // As many as there are cores.
    pack.set_threads(0);
    pack.write(&folder, 0)?;

    // The pack must be on the disk before the only other copy of the history goes.
    let stem = folder.join(format!("pack-{}", pack.name()?.unwrap_or_default()));
    for path in [stem.with_extension("pack"), stem.with_extension("idx"), folder] {
        File::open(&path).and_then(|file| file.sync_all()).map_err(unwritable(&path))?;
    }
    loose.iter().try_for_each(|(_, path)| remove_if_present(path))
}

/// The loose objects whose names start with the byte `folder`, and their files.
fn loose_in(objects: &Path, folder: usize) -> impl Iterator<Item = (Oid, PathBuf)> + use<> {
    let start = format!("{folder:02x}");
    fs::read_dir(objects.join(&start)).into_iter().flatten().flatten().filter_map(move |file| {
        Some((Oid::from_str(&format!("{start}{}", file.file_name().display())).ok()?, file.path()))
    })
}
