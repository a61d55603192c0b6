//! Records from CSV, JSON, JSON Lines and the tables of a PDF.

mod annotation;
mod csv;
mod header;
mod json;
pub mod pdf;
mod wanted;

use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;
use itertools::Itertools;

pub use wanted::Wanted;

use super::compile::optional;
use super::field::Lookup;
use super::file::{DecimalMark, InputSpec};
use super::{Fields, Row};
use crate::format::{load_yaml, read_text};
use crate::{Diagnostic, Result};

/// A chunk ends after this many bytes of input: little enough to stay in a core's cache.
const CHUNK_BYTES: usize = 64 << 10;
/// The start of the input, in bytes, that its format and its header are found from.
const SAMPLE_BYTES: usize = 256 << 10;
/// The size of the largest record, in bytes.
const MAX_RECORD_BYTES: usize = 64 << 20;
/// Fewer records than this are not worth another thread.
const MIN_SHARE: usize = 256;

/// Some records, yet to be parsed on whichever thread takes them. An `Err` may be just a warning.
pub type Chunk = Box<dyn FnOnce() -> Vec<Result<Row>> + Send>;
pub type Chunks<'a> = Box<dyn Iterator<Item = Chunk> + 'a>;

/// A kind of text that holds records.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum TextFormat {
    /// A table, with commas, semicolons, tabs or bars between its cells
    Csv,
    /// An array of objects, or objects one after another
    Json,
    /// An object on each line
    Jsonl,
}

impl TextFormat {
    /// The format that a file's name states.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "csv" | "tsv" => Some(Self::Csv),
            "json" => Some(Self::Json),
            "jsonl" | "ndjson" => Some(Self::Jsonl),
            _ => None,
        }
    }

    fn guess(sample: &[u8]) -> Self {
        let sample = sample.trim_ascii_start();
        let first_line = sample.split(|&byte| byte == b'\n').next().unwrap_or_default();
        match sample.first() {
            Some(b'{') if serde_json::from_slice::<Fields>(first_line).is_ok() => Self::Jsonl,
            Some(b'{' | b'[') => Self::Json,
            _ => Self::Csv,
        }
    }
}

/// How a mapping reads its input.
#[derive(Debug, Default)]
pub struct Options {
    encoding: Option<&'static Encoding>,
    separator: Option<u8>,
    /// The header of a table that has none.
    columns: Vec<String>,
    every_row: bool,
    wanted: Wanted,
    pub decimal: Option<DecimalMark>,
}

impl Options {
    pub fn compile(spec: InputSpec, wanted: Wanted) -> Result<Self> {
        let encoding = optional(&spec.encoding, |label| {
            Encoding::for_label(label.as_bytes()).ok_or_else(|| {
                Diagnostic::error(format!("`{label}` is not an encoding such as windows-1252"))
            })
        })?;
        let separator = optional(&spec.separator, |&mark| {
            (u8::try_from(mark).ok().filter(u8::is_ascii))
                .ok_or_else(|| Diagnostic::error(format!("the separator `{mark}` is not ASCII")))
        })?;
        let InputSpec { columns, decimal, every_row, .. } = spec;
        Ok(Self { encoding, separator, columns, every_row, wanted, decimal })
    }
}

/// Records in memory, shared among the threads.
pub fn shares(rows: Vec<Result<Row>>) -> Chunks<'static> {
    let size = rows.len().div_ceil(rayon::current_num_threads()).max(MIN_SHARE);
    let mut rows = rows.into_iter();
    Box::new(std::iter::from_fn(move || {
        let share = rows.by_ref().take(size).collect_vec();
        (!share.is_empty()).then(|| Box::new(|| share) as Chunk)
    }))
}

/// The records of a text. An error that ends the reading is the last of them.
pub fn read<'a>(
    input: impl Read + 'a,
    format: Option<TextFormat>,
    options: &Options,
) -> Chunks<'a> {
    let decoded = DecodeReaderBytesBuilder::new()
        .encoding(options.encoding)
        .bom_override(true)
        .utf8_passthru(true)
        .strip_bom(true)
        .build(input);
    let mut text = LineFeeds { inner: decoded, after_return: false };
    let mut sample = Vec::new();
    if let Err(error) = text.by_ref().take(SAMPLE_BYTES as u64).read_to_end(&mut sample) {
        return shares(vec![Err(unreadable(error))]);
    }
    if let Some(offset) = memchr::memchr(0, &sample) {
        let line = memchr::memchr_iter(b'\n', &sample[..offset]).count() as u64 + 1;
        let error = Diagnostic::error("the input has a NUL byte, so it is no CSV or JSON text");
        return shares(vec![Err(error.on_line(line).hint("save a spreadsheet as CSV, in UTF-8"))]);
    }
    // Only JSON Lines writes no records as nothing at all; otherwise an export has failed.
    if sample.trim_ascii().is_empty()
        && sample.len() < SAMPLE_BYTES
        && format != Some(TextFormat::Jsonl)
    {
        return shares(vec![Err(Diagnostic::error("the input is empty"))]);
    }
    let whole: Box<dyn BufRead> =
        Box::new(BufReader::with_capacity(CHUNK_BYTES, Cursor::new(sample.clone()).chain(text)));
    match format.unwrap_or_else(|| TextFormat::guess(&sample)) {
        TextFormat::Csv => csv::chunks(whole, &sample, options),
        TextFormat::Jsonl if !sample.trim_ascii_start().starts_with(b"[") => json::lines(whole),
        TextFormat::Json | TextFormat::Jsonl => json::values(whole),
    }
}

/// A lookup from a YAML or JSON object, or from a table whose first column has the keys.
pub fn load_lookup(path: &Path) -> Result<Lookup> {
    match TextFormat::of(path) {
        Some(TextFormat::Csv) => {
            csv::lookup(&read_text(path)?).map_err(|it| it.in_file(path.display()))
        }
        _ => Ok(load_yaml::<Fields>(path)?.into_iter().collect()),
    }
}

fn unreadable(cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("cannot read the input: {cause}"))
}

fn not_utf8() -> Diagnostic {
    Diagnostic::error("the text is not UTF-8")
        .hint("save it as UTF-8, or add `input: {encoding: windows-1252}` to the mapping")
}

fn too_long() -> Diagnostic {
    Diagnostic::error(format!("the record is over {} MiB", MAX_RECORD_BYTES >> 20))
}

/// Ends every line with a line feed alone, so that lines are counted alike in every file.
struct LineFeeds<R> {
    inner: R,
    after_return: bool,
}

impl<R: Read> Read for LineFeeds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let read = self.inner.read(buffer)?;
            if read == 0 || (!self.after_return && memchr::memchr(b'\r', &buffer[..read]).is_none())
            {
                return Ok(read);
            }
            let mut kept = 0;
            for index in 0..read {
                let byte = buffer[index];
                if !(std::mem::replace(&mut self.after_return, byte == b'\r') && byte == b'\n') {
                    buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                    kept += 1;
                }
            }
            if kept > 0 {
                return Ok(kept);
            }
        }
    }
}
