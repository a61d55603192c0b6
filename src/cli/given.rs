//! The options of the commands that read a PDF with no job file.

use std::path::{Path, PathBuf};

use chrono_tz::Tz;
use letivo::job::{self, Extraction, Request, Source};
use letivo::locale::{AcademicYear, Locale, Term};
use letivo::model::{self, Draft, Programme};
use letivo::read::{DocumentType, Profile};

use super::Failure;

/// What the user states of a document.
#[derive(clap::Args, Default)]
#[command(next_help_heading = "About the document (found from it unless given)")]
pub struct Given {
    /// The kind of document
    #[arg(long = "type", value_enum, ignore_case = true, value_name = "TYPE")]
    document_type: Option<DocumentType>,
    /// Its language, such as pt-PT
    #[arg(long, value_name = "TAG", value_parser = Locale::for_tag)]
    locale: Option<&'static Locale>,
    /// The academic year, such as 2025-2026
    #[arg(long)]
    year: Option<AcademicYear>,
    /// The term, such as 2025-2026-1
    #[arg(long)]
    term: Option<Term>,
    /// The section of lessons that name none
    #[arg(long, value_name = "NAME")]
    section: Option<String>,
    /// A file with the grammar of the timetable's cells
    #[arg(long, value_name = "FILE")]
    profile: Option<PathBuf>,
    /// The password that opens the PDF
    #[arg(short = 's', long, env = "LETIVO_PDF_PASSWORD", hide_env_values = true)]
    password: Option<String>,
}

/// What only business objects need.
#[derive(clap::Args, Default)]
pub struct Whose {
    /// The programme; of an exam map for several, the one to use
    #[arg(long, value_name = "ACRONYM")]
    programme: Option<String>,
    /// The school's time zone, such as Europe/Lisbon; without it, times stay local
    #[arg(long, value_name = "ZONE")]
    pub timezone: Option<Tz>,
}

impl Given {
    /// Where a document is, and how to read it.
    pub fn request(&self, pdf: &str) -> Result<(Source, Request), Failure> {
        let source = Source::parse(pdf, Path::new("")).map_err(Failure::Usage)?;
        self.profile.as_deref().map(Profile::load).transpose().map_err(Failure::Usage)?;
        Ok((source, self.how()))
    }

    /// How to read any document.
    pub fn how(&self) -> Request {
        Request {
            document_type: self.document_type,
            locale: self.language(),
            year: self.year,
            term: self.term,
            // Unlike a job's, a flag was given for this very document.
            overrule_title: true,
            section: self.section.clone(),
            profile: self.profile.clone(),
            password: self.password.clone(),
            ocr: true,
            ..Request::default()
        }
    }

    /// Fetches and reads a document.
    pub fn extract(&self, pdf: &str) -> Result<(Source, Extraction), Failure> {
        let (source, request) = self.request(pdf)?;
        let extraction = job::extract(source.fetch()?.bytes, &request);
        let extraction = extraction.map_err(|error| error.in_file(&source))?;
        Ok((source, extraction))
    }

    /// Builds the business objects. What goes wrong joins the reading's diagnostics.
    pub fn drafts(&self, whose: &Whose, extraction: &mut Extraction) -> Vec<Draft> {
        let reading = &mut extraction.reading;
        let Some(document_type) = reading.document_type else { return Vec::new() };
        let programme = |acronym| Programme { acronym: Some(acronym), name: None };
        let programmes = whose.programme.clone().map(programme).into_iter().collect();
        let stated = self.how().stated(programmes, whose.timezone);
        let problems = &mut reading.diagnostics;
        model::build(document_type, &reading.records, &stated, problems).unwrap_or_else(|error| {
            problems.push(error);
            Vec::new()
        })
    }

    pub fn language(&self) -> Option<String> {
        self.locale.map(|locale| locale.tag().to_owned())
    }
}
