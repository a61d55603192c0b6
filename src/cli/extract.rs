//! `letivo extract`.

use std::io::{self, Write};

use letivo::dispatch::dto::{File, Stamps};
use letivo::format::Format;
use letivo::job::Extraction;
use letivo::model::{self, Content, Draft, Named};
use letivo::{Diagnostic, Result};

use super::Outcome;
use super::given::{Given, Whose};
use super::report::show_all;

/// Prints one document's data, with no job file
#[derive(clap::Args)]
#[command(after_help = "Examples:
  letivo extract timetable.pdf
  letivo extract exams.pdf --programme LEI --timezone Europe/Lisbon --format yaml
  letivo extract calendar.pdf --format csv")]
pub struct Args {
    /// A path, or an HTTP(S) URL
    pdf: String,
    /// How to print it; jsonl and csv are the flat records
    #[arg(short, long, value_enum, ignore_case = true, default_value = "json")]
    format: Format,
    #[command(flatten)]
    given: Given,
    #[command(flatten)]
    whose: Whose,
}

pub fn run(Args { pdf, format, given, whose }: Args) -> Outcome {
    let (source, mut extraction) = given.extract(&pdf)?;
    let text = match format {
        _ if extraction.reading.records.is_empty() => String::new(),
        Format::Jsonl | Format::Csv => format.render("records", &extraction.reading.records)?,
        _ => documents(&mut extraction, format, &given, &whose)?,
    };
    let written = io::stdout().write_all(text.as_bytes());
    show_all(extraction.reading.diagnostics.into_iter().map(|it| it.in_file(&source)))?;
    Ok(written?)
}

/// The file that a job would publish, or a list of them if there are several programmes.
fn documents(
    extraction: &mut Extraction,
    format: Format,
    given: &Given,
    whose: &Whose,
) -> Result<String> {
    let drafts = given.drafts(whose, extraction);
    let school = model::about(&extraction.reading.records).and_then(|it| it.school.as_deref());
    let school = school.map(Named::from_printed);
    let stamps = Stamps::now(extraction.created);
    let has_times = |draft: &Draft| matches!(&draft.content, Content::Exams(all) if all.iter().any(|it| it.begin.is_some()));
    if whose.timezone.is_none() && drafts.iter().any(has_times) {
        let local = Diagnostic::warning("the exams' times are local, since no time zone is known");
        extraction
            .reading
            .diagnostics
            .push(local.hint("for UTC, add `--timezone Europe/Lisbon` or your own"));
    }
    let files =
        drafts.iter().map(|draft| File::new(draft, school.as_ref(), whose.timezone, stamps));
    match files.collect::<Vec<_>>().as_slice() {
        [] => Ok(String::new()),
        [only] => only.render(format),
        several => format.render("documents", &several),
    }
}
