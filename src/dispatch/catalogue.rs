//! The documents that a commit holds, read back as business objects.
//!
//! The published files are the truth, whoever wrote them. The ledger stands in for them where they
//! agree with it, since it also knows each lesson's group, and where no JSON or YAML is published.

use std::collections::{BTreeMap, BTreeSet};

use serde::de::DeserializeOwned;

use super::dto::{CalendarFile, ExamScheduleFile, File, Stamps, TimetableFile};
use super::git::Snapshot;
use super::ledger::{self, Entry};
use super::paths;
use crate::Result;
use crate::format::parse_yaml;
use crate::locale::AcademicYear;
use crate::model::{AcademicCalendar, Document, Institution};

/// A document in the repository.
#[derive(Clone, Debug, PartialEq)]
pub struct Published {
    /// Whose it is.
    pub institution: Institution,
    /// When it was made and fetched.
    pub stamps: Stamps,
    /// What it says.
    pub document: Document,
}

/// One document in two commits. At least one is there.
pub type Revision = (Option<Published>, Option<Published>);

/// Every document of each institution that a job has published for, in order of path.
pub fn published(snapshot: &Snapshot) -> Result<Vec<Published>> {
    let revisions = revisions(&Snapshot::default(), snapshot)?;
    Ok(revisions.into_iter().filter_map(|(_, new)| new).collect())
}

/// The documents that differ between two commits, in order of path.
pub fn revisions(old: &Snapshot, new: &Snapshot) -> Result<Vec<Revision>> {
    let names = |folder: &str| -> Result<BTreeSet<String>> {
        Ok(old.list(folder)?.into_iter().chain(new.list(folder)?).collect())
    };
    let differing = |folder: &str| -> Result<Vec<String>> {
        let paths = names(folder)?.into_iter().map(|name| format!("{folder}/{name}"));
        Ok(paths.filter(|path| old.differs(new, path)).collect())
    };
    let mut revisions = Vec::new();
    for id in names(ledger::FOLDER)? {
        let Some(institution) = institution(new, &id)?.or(institution(old, &id)?) else { continue };
        let mut stems = BTreeSet::new();
        for year in differing(&format!("{id}/academic_years"))? {
            stems.insert(format!("{year}/calendar"));
        }
        for programme in differing(&format!("{id}/programmes"))? {
            for term in differing(&programme)? {
                stems.extend([format!("{term}/timetable"), format!("{term}/exam_schedule")]);
            }
        }
        let (mut old, mut new) =
            (Catalogue::new(old, &institution), Catalogue::new(new, &institution));
        for stem in stems {
            let (old, new) = (old.take(&stem)?, new.take(&stem)?);
            if old.as_ref().map(|it| &it.document) != new.as_ref().map(|it| &it.document) {
                revisions.push((old, new));
            }
        }
    }
    Ok(revisions)
}

/// The institution as its latest period's jobs describe it.
fn institution(snapshot: &Snapshot, id: &str) -> Result<Option<Institution>> {
    let Some(period) = snapshot.list(&format!("{}/{id}", ledger::FOLDER))?.pop() else {
        return Ok(None);
    };
    let folder = ledger::folder(id, &period);
    let Some(name) = snapshot.list(&folder)?.pop() else { return Ok(None) };
    Ok(Entry::read(snapshot, &format!("{folder}/{name}"))?.map(|entry| entry.institution))
}

/// One institution's documents in one commit. Each period's entries are read once, when needed.
pub(super) struct Catalogue<'a> {
    snapshot: &'a Snapshot<'a>,
    institution: &'a Institution,
    recorded: BTreeMap<String, (Stamps, Document)>,
    periods: BTreeSet<String>,
}

impl<'a> Catalogue<'a> {
    pub fn new(snapshot: &'a Snapshot<'a>, institution: &'a Institution) -> Self {
        Self { snapshot, institution, recorded: BTreeMap::new(), periods: BTreeSet::new() }
    }

    /// Makes `entries` stand for all of `period`'s, which saves reading the others.
    pub fn limit_to<'e>(&mut self, period: &str, entries: impl IntoIterator<Item = &'e Entry>) {
        self.periods.insert(period.to_owned());
        for recorded in entries.into_iter().flat_map(|entry| &entry.documents) {
            self.recorded.insert(paths::stem(self.institution, &recorded.1), recorded.clone());
        }
    }

    pub fn take_calendar(&mut self, year: AcademicYear) -> Result<Option<AcademicCalendar>> {
        let stem = format!("{}/calendar", paths::year_folder(self.institution, year));
        Ok(match self.take(&stem)?.map(|published| published.document) {
            Some(Document::Calendar(calendar)) => Some(calendar),
            _ => None,
        })
    }

    /// The document whose files are at `stem`. Each can be taken once.
    pub fn take(&mut self, stem: &str) -> Result<Option<Published>> {
        let (folder, name) = stem.rsplit_once('/').unwrap_or_default();
        let period = folder.rsplit('/').next().unwrap_or_default();
        if !self.periods.contains(period) {
            let entries = Entry::all(self.snapshot, &ledger::folder(&self.institution.id, period))?;
            self.limit_to(period, entries.iter().map(|(_, entry)| entry));
        }
        let Institution { school, timezone, .. } = self.institution;
        let written = match name {
            "calendar" => self.parse(stem)?.and_then(|file: CalendarFile| {
                Some((
                    file.header.stamps,
                    Document::Calendar(file.to_model()?),
                    File::Calendar(file),
                ))
            }),
            "timetable" => self.parse(stem)?.and_then(|file: TimetableFile| {
                Some((
                    file.header.stamps,
                    Document::Timetable(file.to_model()?),
                    File::Timetable(file),
                ))
            }),
            _ => self.parse(stem)?.and_then(|file: ExamScheduleFile| {
                let exams = Document::Evaluations(file.to_model(*timezone)?);
                Some((file.header.stamps, exams, File::ExamSchedule(file)))
            }),
        };
        let found = match (self.recorded.remove(stem), written) {
            (Some((stamps, recorded)), Some((.., file)))
                if file
                    == File::new(
                        &recorded.clone().into(),
                        Some(school),
                        Some(*timezone),
                        stamps,
                    ) =>
            {
                Some((stamps, recorded))
            }
            (_, Some((stamps, document, _))) => Some((stamps, document)),
            (recorded, None) => recorded.filter(|_| self.snapshot.id(folder).is_some()),
        };
        let institution = self.institution.clone();
        Ok(found.map(|(stamps, document)| Published { institution, stamps, document }))
    }

    /// A file that is not in our form is a person's own, and counts as none.
    fn parse<T: DeserializeOwned>(&self, stem: &str) -> Result<Option<T>> {
        if let Some(json) = self.snapshot.read(&format!("{stem}.json"))? {
            return Ok(serde_json::from_slice(&json).ok());
        }
        let yaml = self.snapshot.read(&format!("{stem}.yml"))?;
        Ok(yaml.and_then(|yaml| parse_yaml(str::from_utf8(&yaml).ok()?).ok()))
    }
}
