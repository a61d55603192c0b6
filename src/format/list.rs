//! Lists of any length, written as they are made.

use std::io::{self, BufRead, BufReader, Seek, Write};

use indexmap::IndexSet;
use itertools::Itertools;
use serde::Serialize;
use tempfile::SpooledTempFile;

use super::{Format, csv, spreadsheet_safe, to_value, unwritable, xml, yaml};
use crate::Result;

/// Bytes of CSV rows that wait in memory for their header; more go to a temporary file.
const SPOOL_BYTES: usize = 4 << 20;

/// Some items of a list as text, so that threads can share the encoding.
pub struct Batch {
    format: Format,
    text: Vec<u8>,
    columns: IndexSet<String>,
}

impl Batch {
    /// A batch with no items.
    pub fn new(format: Format) -> Self {
        Self { format, text: Vec::new(), columns: IndexSet::new() }
    }

    /// Adds an item, or nothing if the format cannot hold it.
    pub fn push(&mut self, item: &impl Serialize) -> Result<()> {
        let start = self.text.len();
        self.encode(item).inspect_err(|_| self.text.truncate(start))
    }

    fn encode(&mut self, item: &impl Serialize) -> Result<()> {
        match self.format {
            Format::Json => {
                // A list of one indents the item; its brackets give way to a leading comma.
                let start = self.text.len();
                serde_json::to_writer_pretty(&mut self.text, &[item]).map_err(unwritable)?;
                self.text[start] = b',';
                self.text.truncate(self.text.len() - "\n]".len());
            }
            Format::Yaml => self.text.extend(yaml(&[item].as_slice())?.bytes()),
            Format::Xml => {
                let mut text = String::new();
                xml::element(&mut text, "record", &to_value(item)?, 1)?;
                self.text.extend(text.bytes());
            }
            Format::Jsonl => self.push_line(item)?,
            Format::Csv => {
                let cells = csv::cells(to_value(item)?);
                if let Some(column) = cells.iter().map(|cell| &cell.0).duplicates().next() {
                    return Err(unwritable(format!("two fields would be the column `{column}`")));
                }
                self.push_line(&cells)?;
                self.columns.extend(cells.into_iter().map(|cell| cell.0));
            }
        }
        Ok(())
    }

    fn push_line(&mut self, item: &impl Serialize) -> Result<()> {
        serde_json::to_writer(&mut self.text, item).map_err(unwritable)?;
        self.text.push(b'\n');
        Ok(())
    }
}

/// Writes a list in constant memory. In XML it is `records`, with a `record` for each item.
pub struct ListWriter<W> {
    format: Format,
    out: W,
    is_empty: bool,
    /// CSV's header names the fields of all the items, so its rows wait until the end.
    rows: SpooledTempFile,
    columns: IndexSet<String>,
}

impl<W: Write> ListWriter<W> {
    /// A list with no items yet.
    pub fn new(format: Format, out: W) -> Self {
        let rows = SpooledTempFile::new(SPOOL_BYTES);
        Self { format, out, is_empty: true, rows, columns: IndexSet::new() }
    }

    /// Adds the items of a batch of the same format.
    pub fn append(&mut self, batch: Batch) -> io::Result<()> {
        let Some(after_comma) = batch.text.get(1..) else { return Ok(()) };
        let is_first = std::mem::take(&mut self.is_empty);
        match self.format {
            Format::Json if is_first => {
                self.out.write_all(b"[")?;
                self.out.write_all(after_comma)
            }
            Format::Xml if is_first => {
                writeln!(self.out, "{}<records>", xml::DECLARATION)?;
                self.out.write_all(&batch.text)
            }
            Format::Csv => {
                self.columns.extend(batch.columns);
                self.rows.write_all(&batch.text)
            }
            _ => self.out.write_all(&batch.text),
        }
    }

    /// Ends the list, and flushes it.
    pub fn finish(mut self) -> io::Result<W> {
        match (self.format, self.is_empty) {
            (Format::Json | Format::Yaml, true) => writeln!(self.out, "[]")?,
            (Format::Json, false) => writeln!(self.out, "\n]")?,
            (Format::Xml, true) => writeln!(self.out, "{}<records></records>", xml::DECLARATION)?,
            (Format::Xml, false) => writeln!(self.out, "</records>")?,
            (Format::Csv, false) => self.write_table()?,
            (Format::Yaml | Format::Jsonl | Format::Csv, _) => {}
        }
        self.out.flush()?;
        Ok(self.out)
    }

    fn write_table(&mut self) -> io::Result<()> {
        let mut table = ::csv::Writer::from_writer(&mut self.out);
        let mut write_row = |row: &[String]| {
            let cells = row.iter().map(|cell| spreadsheet_safe(cell).into_owned());
            table.write_record(cells).map_err(|error| match error.kind() {
                ::csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
                _ => error.into(),
            })
        };
        write_row(&self.columns.iter().cloned().collect_vec())?;
        self.rows.rewind()?;
        for line in BufReader::new(&mut self.rows).lines() {
            let mut row = vec![String::new(); self.columns.len()];
            for (column, cell) in serde_json::from_str::<Vec<(String, String)>>(&line?)? {
                if let Some(index) = self.columns.get_index_of(&column) {
                    row[index] = cell;
                }
            }
            write_row(&row)?;
        }
        table.flush()
    }
}
