//! What a job's result changes in the repository, worked out before anything is written.

use std::collections::{BTreeMap, BTreeSet};

use chrono::{DateTime, Utc};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::catalogue::Catalogue;
use super::dto::{self, File, Stamps};
use super::git::{Edits, ObjectId, Snapshot};
use super::ledger::{self, Entry, Owner};
use super::paths;
use crate::format::Format;
use crate::model::{Document, Draft, Institution};
use crate::{Diagnostic, Result};

/// A kind of published file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum FileFormat {
    /// `.json`
    #[serde(alias = "JSON")]
    Json,
    /// `.yml`
    #[serde(alias = "yml", alias = "YAML")]
    Yaml,
    /// `.xml`
    #[serde(alias = "XML")]
    Xml,
}

/// What a job has made of its source.
#[derive(Clone, Debug)]
pub enum Data {
    /// Timetables, exam schedules or a calendar, all of one term or year.
    Documents(Vec<Document>),
}

/// A job's result, and all that decides how it is published.
pub struct Delivery<'a> {
    /// The result.
    pub data: &'a Data,
    /// When the source says that it was made.
    pub created: Option<DateTime<Utc>>,
    /// Whose it is.
    pub institution: &'a Institution,
    /// The job.
    pub owner: &'a Owner,
    /// Whether another job no longer claims the files that it wrote.
    pub is_retired: &'a dyn Fn(&Owner) -> bool,
    /// The kinds of file to write.
    pub formats: &'a [FileFormat],
}

/// The commit that a [`Delivery`] calls for.
#[derive(Debug, Default)]
pub struct Plan {
    /// None, if the repository has this data already.
    pub edits: Edits,
    /// What changes, in a student's words.
    pub changes: Vec<String>,
    /// What is worth a look.
    pub warnings: Vec<Diagnostic>,
    /// The paths whose contents the plan depends on. With none, it holds only for now.
    pub inputs: BTreeSet<String>,
}

/// The files of one job, by path. A feed that waits for a calendar has no text yet.
#[derive(Default)]
pub(super) struct Files(BTreeMap<String, Option<String>>);

impl FileFormat {
    fn data_format(&self) -> Option<Format> {
        match self {
            Self::Json => Some(Format::Json),
            Self::Yaml => Some(Format::Yaml),
            Self::Xml => Some(Format::Xml),
        }
    }
}

impl Files {
    pub fn add(&mut self, path: String, text: Option<String>) -> Result<()> {
        if self.0.contains_key(&path) {
            return Err(Diagnostic::error(format!("two names in the data give one file, {path}"))
                .hint(
                    "file names ignore case and punctuation; tell the two apart with a `mapping`",
                ));
        }
        self.0.insert(path, text);
        Ok(())
    }
}

impl Delivery<'_> {
    /// Compares the result with `head`.
    ///
    /// The job's earlier files for the same term or year go if it no longer makes them. Those of
    /// other terms stay, as does every file that no job wrote.
    pub fn plan(&self, head: &Snapshot) -> Result<Plan> {
        let period = match self.data {
            Data::Documents(all) => all.first().map(ledger::period),
        };
        let Some(period) = period else { return Ok(Plan::default()) };
        let folder = ledger::folder(&self.institution.id, &period);
        let own = self.owner.entry_in(&folder);
        let mut earlier = Vec::from_iter(Entry::read(head, &own)?.map(|it| (own.clone(), it)));

        let mut plan = Plan::default();
        let mut files = Files::default();
        let mut documents = Vec::new();
        match self.data {
            Data::Documents(all) => {
                let mut catalogue = Catalogue::new(head, self.institution);
                catalogue.limit_to(&period, earlier.iter().map(|(_, entry)| entry));
                for document in all {
                    let old = catalogue.take(&paths::stem(self.institution, document))?;
                    documents.push((self.render(document, old, &mut files)?, document.clone()));
                    if let Document::Calendar(calendar) = document {
                        plan.warnings.extend(dto::core_warnings(calendar));
                    }
                }
            }
        }
        let Files(files) = files;

        // Only a file that exists, and is not known as ours, can be another job's.
        let is_ours = |path| earlier.iter().any(|(_, entry)| entry.files.contains(path));
        if files.keys().any(|path| !is_ours(path) && head.id(path).is_some()) {
            for (path, entry) in Entry::all(head, &folder)? {
                if path != own && self.supersedes(&entry, &files)? {
                    earlier.push((path, entry));
                }
            }
        }

        let entry = Entry {
            owner: self.owner.clone(),
            institution: self.institution.clone(),
            files: files.keys().cloned().collect(),
            documents,
        };
        let stale = earlier.into_iter().flat_map(|(path, old)| old.files.into_iter().chain([path]));
        plan.edits.extend(stale.filter(|path| !files.contains_key(path)).map(|path| (path, None)));
        plan.edits.insert(own.clone(), Some(entry.text()?));
        if files.values().all(Option::is_some) {
            plan.inputs.extend(entry.files.into_iter().chain([own]));
        } else {
            plan.inputs.clear();
        }
        plan.edits.extend(files.into_iter().filter(|(_, text)| text.is_some()));
        plan.edits.retain(|path, text| {
            head.id(path) != text.as_ref().and_then(|text| ObjectId::of(text.as_bytes()).ok())
        });
        Ok(plan)
    }

    /// Adds a document's data files, and gives its stamps: the old ones, unless its data changed.
    fn render(
        &self,
        document: &Document,
        old: Option<super::Published>,
        files: &mut Files,
    ) -> Result<Stamps> {
        let Institution { school, timezone, .. } = self.institution;
        let file = |draft: &Draft, stamps| File::new(draft, Some(school), Some(*timezone), stamps);
        let draft = Draft::from(document.clone());
        let kept = old.and_then(|old| {
            (file(&old.document.into(), old.stamps) == file(&draft, old.stamps))
                .then_some(old.stamps)
        });
        let stamps = kept.unwrap_or_else(|| Stamps::now(self.created));
        let file = file(&draft, stamps);
        let stem = paths::stem(self.institution, document);
        self.add_formats(&stem, files, |format| file.render(format))?;
        Ok(stamps)
    }

    fn add_formats(
        &self,
        stem: &str,
        files: &mut Files,
        render: impl Fn(Format) -> Result<String>,
    ) -> Result<()> {
        let mut formats = self.formats.iter().filter_map(FileFormat::data_format);
        formats
            .try_for_each(|it| files.add(format!("{stem}.{}", it.extension()), Some(render(it)?)))
    }

    /// Whether this job takes the place of the one that wrote `other`. Two jobs cannot share a file.
    fn supersedes(&self, other: &Entry, files: &BTreeMap<String, Option<String>>) -> Result<bool> {
        let Owner { file, job } = &other.owner;
        match other.files.iter().find(|path| files.contains_key(*path)) {
            Some(path) if !(self.is_retired)(&other.owner) => {
                Err(Diagnostic::error(format!("the job `{job}` of `{file}` writes {path} too")).hint(
                    "give one of them another `programmes` or `term`; if that job is gone, run once with --force",
                ))
            }
            shared => Ok(shared.is_some()),
        }
    }
}
