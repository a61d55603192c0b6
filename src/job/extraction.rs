//! From a PDF's bytes to its records. Both ends are plain data, which can cross to another process.

use std::path::PathBuf;
use std::sync::Arc;

use chrono::{DateTime, Utc};
use chrono_tz::Tz;
use serde::{Deserialize, Serialize};

use super::isolation::{self, OCR_PATIENCE, Task};
use crate::Result;
use crate::locale::{AcademicYear, Locale, Term};
use crate::model::{Programme, Stated};
use crate::pdf::Document;
use crate::read::{self, DocumentType, Hints, Profile, Reading};
use crate::table::{Area, Layout};

/// How to read a PDF. What is left out comes from the document.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Request {
    /// Which reader to use.
    pub document_type: Option<DocumentType>,
    /// The BCP 47 tag of the document's language.
    pub locale: Option<String>,
    /// The academic year.
    pub year: Option<AcademicYear>,
    /// The term.
    pub term: Option<Term>,
    /// Whether those two win over a title that names others.
    pub overrule_title: bool,
    /// The section of lessons for which the document names none.
    pub section: Option<String>,
    /// The parts of the pages that hold tables.
    pub areas: Vec<Area>,
    /// The file of the grammar of a timetable's cells.
    pub profile: Option<PathBuf>,
    /// The password that opens the PDF.
    pub password: Option<String>,
    /// Whether to stop at the tables, and use no reader.
    pub tables_only: bool,
    /// Whether to put scanned pages through OCR. Otherwise they end the extraction early.
    pub ocr: bool,
}

/// What came of a [`Request`].
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Extraction {
    /// When the PDF says that it was made.
    pub created: Option<DateTime<Utc>>,
    /// The records, and all that went wrong.
    pub reading: Reading,
    /// The tables, if only they were asked for.
    pub layouts: Vec<Layout>,
    /// The pages that await OCR. If there are any, nothing was read.
    pub scans: Vec<u32>,
}

impl Request {
    /// What it states for [`model::build`](crate::model::build), with what only that needs.
    pub fn stated(&self, programmes: Vec<Programme>, timezone: Option<Tz>) -> Stated {
        let Self { year, term, ref section, ref locale, .. } = *self;
        let (section, language) = (section.clone(), locale.clone());
        Stated { programmes, year, term, section, language, timezone }
    }

    /// Opens the PDF, and gives what its readers are to be told.
    pub fn open(&self, pdf: Arc<Vec<u8>>) -> Result<(Document, Hints)> {
        let hints = Hints {
            document_type: self.document_type,
            locale: self.locale.as_deref().map(Locale::for_tag).transpose()?,
            year: self.year,
            term: self.term,
            overrule_title: self.overrule_title,
            section: self.section.clone(),
            areas: self.areas.clone(),
            profile: self.profile.as_deref().map(Profile::load).transpose()?,
        };
        Ok((Document::open(pdf, self.password.as_deref().unwrap_or_default())?, hints))
    }
}

/// Reads a PDF, within the limits of [`isolation`]. An error means that not even a part of it
/// could be read.
pub fn extract(pdf: Arc<Vec<u8>>, request: &Request) -> Result<Extraction> {
    // Only a document that turns out to be a scan gets OCR's longer time.
    let plain = isolation::run(&Request { ocr: false, ..request.clone() }, pdf.clone())?;
    if request.ocr && !plain.scans.is_empty() { isolation::run(request, pdf) } else { Ok(plain) }
}

impl Task for Request {
    const NAME: &str = "extract";
    type Output = Extraction;

    fn patience(&self) -> u32 {
        if self.ocr { OCR_PATIENCE } else { 1 }
    }

    fn perform(&self, pdf: Arc<Vec<u8>>) -> Result<Extraction> {
        let (document, hints) = self.open(pdf)?;
        let mut extraction = Extraction { created: document.created(), ..Extraction::default() };
        let mut pages = read::layouts(&document, &hints);
        if !pages.scans.is_empty() {
            if !self.ocr {
                return Ok(Extraction { scans: pages.scans, ..extraction });
            }
            pages.recognise(&document, &hints);
        }
        if self.tables_only {
            extraction.layouts = pages.layouts;
            extraction.reading.diagnostics = pages.diagnostics;
        } else {
            extraction.reading = pages.read(&hints);
        }
        Ok(extraction)
    }
}
