//! A run: chunks of records go through the phases on all threads, and come out in order.
//!
//! Only a few chunks exist at a time, unless an aggregate or an assembly needs the whole batch.

use std::io::{self, Read, Write};
use std::time::Instant;

use itertools::Itertools;
use rayon::prelude::*;

use super::assemble::Assembler;
use super::convert::Conventions;
use super::expression::{Engine, Environment, Expression, Fault};
use super::input::{self, Chunk, Chunks};
use super::path::FieldPath;
use super::phase::{Phase, Worker};
use super::{Context, Document, Mapped, Mapping, PhaseReport, Row, TextFormat, Value};
use crate::format::{Batch, Format, ListWriter, Located};
use crate::locale::Locale;
use crate::table::Layout;
use crate::{Diagnostic, Result};

/// Chunks in hand for each thread: enough that none waits long for the slowest.
const CHUNKS_PER_THREAD: usize = 4;
/// The field that identifies a record in messages, unless the mapping names another.
const DEFAULT_ID: &str = "id";

/// Phases, and the aggregates over what they give.
#[derive(Debug)]
pub struct Stage {
    pub phases: Vec<Phase>,
    pub aggregates: Vec<(String, Located<Expression>)>,
}

/// Why a stream was not mapped to its end.
#[derive(Debug, thiserror::Error)]
pub enum Halt {
    /// A code error.
    #[error(transparent)]
    Mapping(#[from] Diagnostic),
    /// The output failed.
    #[error(transparent)]
    Output(#[from] io::Error),
}

impl Mapping {
    /// Maps records that are in memory.
    pub fn map_rows(&self, rows: Vec<Row>, context: &Context) -> Result<Mapped<Document>> {
        self.collect(input::shares(rows.into_iter().map(Ok).collect()), context)
    }

    /// Maps the rows of a PDF's tables, keyed by their headers and joined across pages.
    pub fn map_tables(&self, pages: &[Layout], context: &Context) -> Result<Mapped<Document>> {
        let context = input::pdf::complete(context, pages);
        self.collect(input::shares(input::pdf::rows(pages, &self.input)), &context)
    }

    /// Maps CSV, JSON or JSON Lines to a list in any format, in constant memory if it can.
    ///
    /// Without a `text_format` the input's first character decides. Data errors and warnings go to
    /// `journal` as they come.
    pub fn map_stream(
        &self,
        (input, text_format): (impl Read, Option<TextFormat>),
        (output, format): (impl Write, Format),
        context: &Context,
        journal: &mut dyn FnMut(Diagnostic),
    ) -> Result<Vec<PhaseReport>, Halt> {
        let mut list = ListWriter::new(format, output);
        let encode = |rows: Vec<Row>, problems: &mut Vec<Diagnostic>| {
            let mut batch = Batch::new(format);
            let push = |row: &Row| batch.push(&row.fields).err().map(|error| row.locate(error));
            problems.extend(rows.iter().filter_map(push));
            batch
        };
        let write = |batch| list.append(batch).map_err(Halt::Output);
        let chunks = input::read(input, text_format, &self.input);
        let phases = Run::new(self, context, journal)?.all(chunks, encode, write)?;
        list.finish()?;
        Ok(phases)
    }

    fn collect(&self, chunks: Chunks, context: &Context) -> Result<Mapped<Document>> {
        let (mut items, mut diagnostics) = (Vec::new(), Vec::new());
        let keep = |rows: Vec<Row>| {
            items.extend(rows.into_iter().map(|row| self.document(row)));
            Ok::<_, Diagnostic>(())
        };
        let mut journal = |diagnostic| diagnostics.push(diagnostic);
        let phases = Run::new(self, context, &mut journal)?.all(chunks, |rows, _| rows, keep)?;
        Ok(Mapped { items, diagnostics, phases })
    }

    fn document(&self, Row { fields, place, id, .. }: Row) -> Document {
        let id = match &self.id {
            Some(path) => path.get(&fields).map(|id| id.into_owned()).or(id),
            None => id.filter(|_| self.assembly.is_some()),
        };
        let text = |id: Value| id.items().iter().filter_map(Value::as_text).join(" ");
        Document { id: id.map(text), fields, place }
    }
}

struct Run<'a> {
    mapping: &'a Mapping,
    environment: Environment,
    id: FieldPath,
    journal: &'a mut dyn FnMut(Diagnostic),
    reports: Vec<PhaseReport>,
}

impl<'a> Run<'a> {
    fn new(
        mapping: &'a Mapping,
        context: &Context,
        journal: &'a mut dyn FnMut(Diagnostic),
    ) -> Result<Self> {
        let mut parameters = mapping.parameters.clone();
        super::field::merge(&mut parameters, context.parameters.clone());
        let stated = context.locale.as_deref().map(Locale::for_tag).transpose()?;
        let conventions = Conventions {
            locale: mapping.locale.or(stated),
            year: context.year,
            decimal: mapping.input.decimal,
        };
        let grouped = mapping.assembly.as_ref().and_then(|assembly| assembly.group_by.first());
        let id = mapping.id.as_ref().or(grouped).cloned();
        let id = id.map_or_else(|| FieldPath::parse(DEFAULT_ID), Ok)?;
        let environment = Environment { parameters, conventions, ..Environment::default() };
        Ok(Self { mapping, environment, id, journal, reports: Vec::new() })
    }

    /// Runs the whole mapping. `pack` gets the results of each chunk on its thread, and `deliver`
    /// gets what `pack` gave, in order.
    fn all<T: Send, E: From<Diagnostic>>(
        mut self,
        mut chunks: Chunks,
        pack: impl Fn(Vec<Row>, &mut Vec<Diagnostic>) -> T + Sync,
        deliver: impl FnMut(T) -> Result<(), E>,
    ) -> Result<Vec<PhaseReport>, E> {
        let mapping = self.mapping;
        for stage in &mapping.stages {
            let mut all = Vec::new();
            self.gather(chunks, &stage.phases, |rows| all.extend(rows))?;
            self.aggregate(&stage.aggregates, &all)?;
            chunks = input::shares(all.into_iter().map(Ok).collect());
        }
        let mut phases = mapping.phases.as_slice();
        if let Some(assembly) = &mapping.assembly {
            let mut assembler = Assembler::new(assembly, self.environment.conventions);
            self.gather(chunks, std::mem::take(&mut phases), |rows| assembler.add(rows))?;
            let (documents, errors, report) = assembler.finish();
            errors.into_iter().for_each(&mut *self.journal);
            self.reports.push(report);
            chunks = input::shares(documents.into_iter().map(Ok).collect());
        }
        self.pass(chunks, phases, mapping.schema.as_ref(), pack, deliver)?;
        Ok(self.reports)
    }

    fn gather(
        &mut self,
        chunks: Chunks,
        phases: &[Phase],
        mut take: impl FnMut(Vec<Row>),
    ) -> Result<()> {
        let take = |rows| {
            take(rows);
            Ok(())
        };
        self.pass(chunks, phases, None, |rows, _| rows, take)
    }

    /// Takes every chunk through some phases, and adds their reports.
    fn pass<T: Send, E: From<Diagnostic>>(
        &mut self,
        chunks: Chunks,
        phases: &[Phase],
        schema: Option<&jsonschema::Validator>,
        pack: impl Fn(Vec<Row>, &mut Vec<Diagnostic>) -> T + Sync,
        mut deliver: impl FnMut(T) -> Result<(), E>,
    ) -> Result<(), E> {
        let (environment, id) = (&self.environment, &self.id);
        let work = |chunk: Chunk| {
            let mut journal = Vec::new();
            let (mut rows, mut reports) = open(chunk, &mut journal);
            let engine = Engine::new(environment);
            let mut worker = Worker { engine, id, size: rows.len(), journal: &mut journal };
            for phase in phases {
                let (started, input) = (Instant::now(), rows.len());
                let failed;
                (rows, failed) = (phase.run(rows, &mut worker))
                    .map_err(|error| (error, std::mem::take(worker.journal)))?;
                reports.push(PhaseReport::since(started, phase.name(), input, rows.len(), failed));
            }
            reports.extend(schema.map(|schema| validate(schema, &mut rows, id, &mut journal)));
            let packed = pack(rows, &mut journal);
            journal.sort_by_key(|problem| (problem.place.page, problem.place.line));
            Ok((packed, journal, reports))
        };
        // An empty chunk comes last, so that the phases are reported even of an empty input.
        let mut chunks = chunks.chain([Box::new(Vec::new) as Chunk]);
        let mut totals: Vec<PhaseReport> = Vec::new();
        loop {
            let wave = chunks.by_ref().take(CHUNKS_PER_THREAD * rayon::current_num_threads());
            let done: Result<Vec<_>, (Diagnostic, Vec<Diagnostic>)> =
                wave.collect_vec().into_par_iter().map(work).collect();
            let done = done.map_err(|(error, journal)| {
                journal.into_iter().for_each(&mut *self.journal);
                self.mapping.own(error)
            })?;
            if done.is_empty() {
                break;
            }
            for (packed, journal, reports) in done {
                journal.into_iter().for_each(&mut *self.journal);
                totals.resize_with(reports.len(), PhaseReport::default);
                totals.iter_mut().zip(reports).for_each(|(total, report)| total.add(report));
                deliver(packed)?;
            }
        }
        // Only the first pass reads anything.
        let rereading = usize::from(!self.reports.is_empty());
        self.reports.extend(totals.into_iter().skip(rereading));
        Ok(())
    }

    fn aggregate(
        &mut self,
        aggregates: &[(String, Located<Expression>)],
        rows: &[Row],
    ) -> Result<()> {
        let (started, mut failed) = (Instant::now(), 0);
        for (name, expression) in aggregates {
            let error = |cause| {
                let error = Diagnostic::error(format!("aggregate `{name}`: {cause}"));
                self.mapping.own(error.on_line(expression.line))
            };
            match Engine::new(&self.environment).aggregate(expression, rows) {
                Ok(Value::Null) => {}
                Ok(value) => self.environment.aggregates.insert(name, value),
                Err(Fault::Data(cause)) => {
                    failed += 1;
                    (self.journal)(error(cause));
                }
                Err(Fault::Code(cause)) => return Err(error(cause)),
            }
        }
        self.reports.push(PhaseReport::since(started, "aggregate", rows.len(), rows.len(), failed));
        Ok(())
    }
}

/// Parses a chunk, which is the first phase to report.
fn open(chunk: Chunk, journal: &mut Vec<Diagnostic>) -> (Vec<Row>, Vec<PhaseReport>) {
    let started = Instant::now();
    let read = chunk();
    let mut rows = Vec::with_capacity(read.len());
    for row in read {
        row.map_or_else(|problem| journal.push(problem), |row| rows.push(row));
    }
    let failed = journal.iter().filter(|problem| problem.is_error()).count();
    let report = PhaseReport::since(started, "read", rows.len() + failed, rows.len(), failed);
    (rows, vec![report])
}

/// Keeps the results that meet the schema.
fn validate(
    schema: &jsonschema::Validator,
    rows: &mut Vec<Row>,
    id: &FieldPath,
    journal: &mut Vec<Diagnostic>,
) -> PhaseReport {
    let (started, input) = (Instant::now(), rows.len());
    rows.retain_mut(|row| {
        row.identify(id);
        let json = serde_json::json!(row.fields);
        let known = journal.len();
        journal.extend(schema.iter_errors(&json).map(|error| {
            let subject = match error.instance_path().as_str().strip_prefix('/') {
                Some(path) => format!("field `{}`", path.replace('/', ".")),
                None => "the result".into(),
            };
            row.locate(Diagnostic::error(format!("{subject} breaks the schema: {error}")))
        }));
        journal.len() == known
    });
    PhaseReport::since(started, "schema", input, rows.len(), input - rows.len())
}

impl PhaseReport {
    pub(super) fn since(
        started: Instant,
        name: &str,
        input: usize,
        output: usize,
        failed: usize,
    ) -> Self {
        let [input, output, failed] = [input, output, failed].map(|count| count as u64);
        Self { name: name.to_owned(), input, output, failed, time: started.elapsed() }
    }

    pub(super) fn add(&mut self, part: Self) {
        self.name = part.name;
        self.input += part.input;
        self.output += part.output;
        self.failed += part.failed;
        self.time += part.time;
    }
}
