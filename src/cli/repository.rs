//! The argument of the commands that work on a file repository.

use std::path::{Path, PathBuf};

use letivo::Result;
use letivo::dispatch::git::{Remote, Repository};
use letivo::job::JobFile;

use super::Failure;

/// A file repository, named by its folder or by a job file.
pub struct Target {
    pub repository: Repository,
    file: Option<JobFile>,
}

impl Target {
    pub fn open(path: &Path) -> Result<Self, Failure> {
        let file =
            path.is_file().then(|| JobFile::load(path)).transpose().map_err(Failure::Usage)?;
        let folder = file.as_ref().map_or(path, |file| &file.output.repository);
        Ok(Self { repository: Repository::open(folder).map_err(Failure::Usage)?, file })
    }

    /// The job file's remote or, with no job file, the repository's `origin`.
    pub fn remote(&self) -> Result<Option<Remote>> {
        match &self.file {
            Some(file) => Ok(file.output.remote.clone()),
            None => Remote::origin(&self.repository),
        }
    }

    /// The job file's folder for the site, or else one beside the repository.
    pub fn site(&self) -> PathBuf {
        self.file.as_ref().and_then(|file| file.output.site.clone()).unwrap_or_else(|| {
            let mut beside = self.repository.path().components().as_path().as_os_str().to_owned();
            beside.push("-site");
            beside.into()
        })
    }
}
