//! Mappings: records reshaped by rules in YAML, and assembled into documents.
//!
//! ```
//! use letivo::mapping::{Context, Mapping, Row};
//!
//! let mapping = Mapping::parse("phases: [{transform: {fields: [{to: room, from: Sala}]}}]", None)?;
//! let row = Row::new(serde_json::from_str(r#"{"Sala": "F.1.12"}"#)?, Default::default());
//! let mapped = mapping.map_rows(vec![row], &Context::default())?;
//! assert_eq!(serde_json::to_string(&mapped.items)?, r#"[{"room":"F.1.12"}]"#);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A bad record is a data error: it becomes a diagnostic, and the batch goes on. A bad mapping is a
//! code error: it is refused at load where that shows, and otherwise it is the `Err` of a run.

mod assemble;
mod compile;
mod convert;
mod examples;
mod expression;
mod field;
mod file;
mod input;
mod path;
mod phase;
mod records;
mod row;
mod run;
mod value;

use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

pub use file::MappingFile;
pub use input::TextFormat;
pub use row::{Document, Row};
pub use run::Halt;
pub use value::{Fields, Value};

use crate::format::{Located, parse_yaml, read_text};
use crate::locale::{AcademicYear, Locale};
use crate::{Diagnostic, Result};

/// A mapping that has been checked, ready for any number of runs on any thread.
///
/// The default one passes every record through.
#[derive(Debug, Default)]
pub struct Mapping {
    /// Its own file, if it has one.
    path: Option<PathBuf>,
    files: Vec<PathBuf>,
    locale: Option<&'static Locale>,
    input: input::Options,
    parameters: Fields,
    /// The field that identifies a result, if the mapping names one.
    id: Option<path::FieldPath>,
    /// Runs of phases, each followed by the aggregates that need all of its records.
    stages: Vec<run::Stage>,
    /// The phases after the last aggregate.
    phases: Vec<phase::Phase>,
    assembly: Option<assemble::Assembly>,
    schema: Option<jsonschema::Validator>,
    examples: Vec<Located<file::Example>>,
}

/// What a job or the command line tells a mapping.
#[derive(Clone, Debug, Default)]
pub struct Context {
    /// What expressions see in `$params`, over the mapping's own `parameters`.
    pub parameters: Fields,
    /// The BCP 47 tag of the input's language, unless the mapping states one.
    pub locale: Option<String>,
    /// The academic year, which completes dates that have none.
    pub year: Option<AcademicYear>,
}

/// The result of a run.
#[derive(Clone, Debug, PartialEq)]
pub struct Mapped<T> {
    /// What came out.
    pub items: Vec<T>,
    /// Data errors and warnings, placed in the input. With an error, `items` lack something.
    pub diagnostics: Vec<Diagnostic>,
    /// In order.
    pub phases: Vec<PhaseReport>,
}

/// What a phase did.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PhaseReport {
    /// `read`, `filter`, `transform`, `inject`, `aggregate`, `assemble` or `schema`.
    pub name: String,
    /// The records that it took.
    pub input: u64,
    /// The records or documents that it gave.
    pub output: u64,
    /// The records that had a data error.
    pub failed: u64,
    /// Summed over the threads.
    pub time: Duration,
}

impl Mapping {
    /// Reads a mapping file. The paths in it are relative to the file.
    pub fn load(path: &Path) -> Result<Self> {
        let mut mapping = Self::parse(&read_text(path)?, path.parent())
            .map_err(|error| error.in_file(path.display()))?;
        mapping.files.insert(0, path.to_owned());
        mapping.path = Some(path.to_owned());
        Ok(mapping)
    }

    /// Reads a mapping whose paths are relative to `folder`. With none, it can name no file.
    pub fn parse(text: &str, folder: Option<&Path>) -> Result<Self> {
        Self::parse_within(text, folder, None)
    }

    /// Reads a mapping that may name only `allowed`, which are another's [`files`](Self::files).
    pub fn parse_confined(text: &str, folder: &Path, allowed: &[PathBuf]) -> Result<Self> {
        Self::parse_within(text, Some(folder), Some(allowed))
    }

    fn parse_within(
        text: &str,
        folder: Option<&Path>,
        allowed: Option<&[PathBuf]>,
    ) -> Result<Self> {
        let file: Option<MappingFile> = parse_yaml(text)?;
        let empty = || {
            Diagnostic::error("the mapping is empty")
                .hint("`phases: []` passes every record through")
        };
        compile::compile(file.ok_or_else(empty)?, folder, allowed)
    }

    /// The files that it was read from: its own, its lookups and its schema.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// Places an error in the mapping's own file.
    fn own(&self, error: Diagnostic) -> Diagnostic {
        match &self.path {
            Some(path) => error.in_file(path.display()),
            None => error,
        }
    }
}

impl fmt::Display for PhaseReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, input, output, failed, time } = self;
        write!(f, "{name}: {input} in, {output} out, {failed} failed, {time:.1?}")
    }
}
