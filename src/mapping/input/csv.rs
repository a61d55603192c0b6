//! CSV as spreadsheets save it: with any usual separator, titles above the header and empty rows.

use std::io::{BufRead, Read};
use std::sync::Arc;

use csv::{ByteRecord, Reader, ReaderBuilder, StringRecord};
use itertools::Itertools;

use super::header::{self, Header, SAMPLE_ROWS};
use super::{CHUNK_BYTES, Chunk, Chunks, Options, annotation, not_utf8, shares, unreadable};
use crate::mapping::field::Lookup;
use crate::mapping::{Row, Value};
use crate::{Diagnostic, Result};

/// In order of preference.
const SEPARATORS: [u8; 4] = *b",;\t|";
/// Follows the input. The parser ends an open quote silently; then this is within the last cell.
const END: &[u8] = b"\n\0\n";

/// What the start of a file shows.
struct Dialect {
    separator: u8,
    header: Vec<String>,
    /// The records up to the first of the data.
    skip: usize,
    /// Whether the row after those holds the columns' units.
    has_units: bool,
}

pub fn chunks<'a>(input: impl BufRead + 'a, sample: &[u8], options: &Options) -> Chunks<'a> {
    let Some(dialect) = Dialect::of(sample, options) else { return shares(Vec::new()) };
    let mut records = records(input, dialect.separator).peekable();
    let header = Arc::new(Header::new(&dialect.header, &options.wanted));
    let mut line = 1;
    let above = records.by_ref().take(dialect.skip).try_for_each(|record| {
        let (record, start) = record?;
        line = start;
        str::from_utf8(record.as_slice()).map(drop).map_err(|_| not_utf8().on_line(line))
    });
    if let Err(error) =
        above.and_then(|()| header.check(&options.wanted).map_err(|it| it.on_line(line)))
    {
        return shares(vec![Err(error)]);
    }
    let (every_row, mut has_units) = (options.every_row, dialect.has_units);
    let mut records = std::iter::from_fn(move || {
        Some(records.next()?.and_then(|(record, line)| {
            if !every_row && std::mem::take(&mut has_units) {
                return Err(annotation::skipped("units", line));
            }
            if !every_row && annotation::is_total(&record) {
                while records.next_if(|it| it.as_ref().is_ok_and(|it| is_blank(&it.0))).is_some() {}
                if records.peek().is_none() {
                    return Err(annotation::skipped("a total", line));
                }
            }
            Ok((record, line))
        }))
    });
    Box::new(std::iter::from_fn(move || {
        let mut bytes = 0;
        let has_room = |record: &Result<(ByteRecord, u64)>| {
            bytes += record.as_ref().map_or(0, |(it, _)| it.as_slice().len() + it.len());
            bytes < CHUNK_BYTES
        };
        let chunk = records.by_ref().take_while_inclusive(has_room).collect_vec();
        let header = Arc::clone(&header);
        (!chunk.is_empty()).then(|| Box::new(move || rows(chunk, &header)) as Chunk)
    }))
}

/// With two columns, a key's value is the second cell. With more, it is an object of them.
pub fn lookup(text: &str) -> Result<Lookup> {
    let options = Options { every_row: true, ..Options::default() };
    let header = Dialect::of(text.as_bytes(), &options).map(|dialect| dialect.header);
    let names = Header::new(&header.unwrap_or_default(), &options.wanted).names;
    let mut lookup = Lookup::default();
    match names.as_slice() {
        // Two columns may well have no header; if they do, one more entry does no harm.
        [key, value] => drop(lookup.insert(key.clone(), Value::Text(value.clone()))),
        [_, _, ..] => {}
        _ => return Err(Diagnostic::error("a lookup needs a column of keys and one of values")),
    }
    for row in
        super::read(text.as_bytes(), Some(super::TextFormat::Csv), &options).flat_map(|it| it())
    {
        let mut row = row?;
        let Some(Value::Text(key)) = row.fields.remove(&names[0]) else {
            return Err(row.locate(Diagnostic::error("the row has no key")));
        };
        let value = match names.as_slice() {
            [_, name] => row.fields.remove(name).unwrap_or_default(),
            _ => Value::Object(std::mem::take(&mut row.fields)),
        };
        if lookup.insert(key.clone(), value.clone()).is_some_and(|earlier| earlier != value) {
            return Err(row.locate(Diagnostic::error(format!("`{key}` has another value above"))));
        }
    }
    Ok(lookup)
}

fn rows(records: Vec<Result<(ByteRecord, u64)>>, header: &Header) -> Vec<Result<Row>> {
    let mut rows = Vec::with_capacity(records.len());
    for record in records {
        let row = record.and_then(|(record, line)| {
            let record =
                StringRecord::from_byte_record(record).map_err(|_| not_utf8().on_line(line))?;
            let fields = header.record(record.iter()).map_err(|error| error.on_line(line))?;
            let (cells, columns) = (record.len(), header.names.len());
            if fields.is_some() && cells < columns {
                let warning =
                    format!("the row has {cells} of {columns} cells, as a note or a cut row would");
                rows.push(Err(Diagnostic::warning(warning).on_line(line)));
            }
            Ok(fields.map(|fields| Row::on_line(fields, line)))
        });
        rows.extend(row.transpose());
    }
    rows
}

fn is_blank(record: &ByteRecord) -> bool {
    record.as_slice().trim_ascii().is_empty()
}

fn reader<R: Read>(input: R, separator: u8) -> Reader<R> {
    ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(input)
}

/// Each record, with the line that it starts on.
fn records(input: impl Read, separator: u8) -> impl Iterator<Item = Result<(ByteRecord, u64)>> {
    let mut reader = reader(input.chain(END), separator);
    let mut record = ByteRecord::new();
    let read = move || {
        match reader.read_byte_record(&mut record) {
            Ok(true) if record.as_slice() != b"\0" => {}
            Ok(_) => return None,
            Err(error) => return Some(Err(unreadable(error))),
        }
        // The record's own position is before any empty lines above it.
        let breaks = memchr::memchr_iter(b'\n', record.as_slice()).count() as u64;
        let line = reader.position().line().saturating_sub(breaks);
        Some(match record.as_slice().ends_with(END) {
            true => {
                Err(Diagnostic::error("a quote opens a cell, and none closes it").on_line(line))
            }
            false => Ok((record.clone(), line.saturating_sub(1))),
        })
    };
    std::iter::from_fn(read).take_while_inclusive(Result::is_ok)
}

impl Dialect {
    /// The separator is the one that finds the most wanted columns, or else the most regular table.
    fn of(sample: &[u8], options: &Options) -> Option<Self> {
        // Excel's way to state the separator.
        let stated = match sample {
            [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', separator, b'\n', ..] => Some(*separator),
            _ => None,
        };
        let separators = options.separator.or(stated).map_or(SEPARATORS.to_vec(), |it| vec![it]);
        let preamble = usize::from(stated.is_some());
        let scored = separators.into_iter().rev().filter_map(|separator| {
            let records = reader(sample, separator).into_byte_records().flatten().skip(preamble);
            let text = |cell| String::from_utf8_lossy(cell).into_owned();
            let records = records.take(SAMPLE_ROWS).collect_vec();
            let rows =
                records.iter().map(|record| record.iter().map(text).collect_vec()).collect_vec();
            let (header, skip, found) = match options.columns.is_empty() {
                true => header::find(&rows, &options.wanted)
                    .map(|(index, found)| (rows[index].clone(), index + 1, found))?,
                false => (options.columns.clone(), 0, 0),
            };
            let regular = rows[skip..].iter().filter(|row| row.len() == header.len()).count();
            let score = (found, header.len() > 1, regular, header.len());
            let has_units = annotation::starts_with_units(&rows[skip..]);
            Some((score, Self { separator, header, skip: preamble + skip, has_units }))
        });
        scored.max_by_key(|(score, _)| *score).map(|(_, dialect)| dialect)
    }
}
