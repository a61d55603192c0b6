//! The phases that take one record at a time: filter, transform and inject.

use std::borrow::Cow;

use itertools::Itertools;

use super::expression::{Engine, Expression, Fault, Scope, Subject};
use super::field::{Field, Setter, merge};
use super::path::FieldPath;
use super::{Fields, Row, Value};
use crate::format::Located;
use crate::{Diagnostic, Result};

/// Phases that multiply records could fill any memory. One may give this many for a chunk of input,
/// beyond what [`GROWTH`] allows.
const MAX_RECORDS: usize = 1_000_000;
/// How many times its size a chunk may always become.
const GROWTH: usize = 16;

#[derive(Debug)]
pub enum Phase {
    Filter(Box<Located<Expression>>),
    Transform(Vec<Table>),
    Inject(Vec<Table>),
}

#[derive(Debug)]
pub struct Table {
    pub when: Option<Located<Expression>>,
    pub keep: bool,
    pub template: Fields,
    pub fields: Vec<Field>,
}

/// What the phases share while they work through a chunk of records.
pub struct Worker<'a> {
    pub engine: Engine<'a>,
    /// The field that identifies a record.
    pub id: &'a FieldPath,
    /// The records that the chunk began with.
    pub size: usize,
    pub journal: &'a mut Vec<Diagnostic>,
}

/// Why a record gave no result.
enum Rejection {
    Data(Diagnostic),
    Code(Diagnostic),
}

impl Phase {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Filter(_) => "filter",
            Self::Transform(_) => "transform",
            Self::Inject(_) => "inject",
        }
    }

    /// Gives the records that come out, and how many failed. An error is the mapping's own.
    pub fn run(&self, rows: Vec<Row>, worker: &mut Worker) -> Result<(Vec<Row>, usize)> {
        let mut output = Vec::with_capacity(rows.len());
        let mut failed = 0;
        let mut made = Vec::new();
        for mut row in rows {
            row.identify(worker.id);
            match self.apply(&row, &mut made, worker) {
                Ok(stays) => {
                    let first = output.len();
                    output.extend(made.drain(..).map(|fields| row.with_fields(fields)));
                    if stays {
                        output.insert(first, row);
                    }
                }
                Err(Rejection::Data(error)) => {
                    made.clear();
                    failed += 1;
                    worker.journal.push(error);
                }
                Err(Rejection::Code(error)) => return Err(error),
            }
            if output.len() > MAX_RECORDS + worker.size * GROWTH {
                let message = format!("the phases multiply records to over {MAX_RECORDS} at once");
                return Err(Diagnostic::error(message));
            }
        }
        Ok((output, failed))
    }

    /// Adds the records made from `row` to `made`, and tells whether `row` itself stays.
    fn apply(
        &self,
        row: &Row,
        made: &mut Vec<Fields>,
        worker: &mut Worker,
    ) -> Result<bool, Rejection> {
        let subject = Subject::new(row);
        let tables = match self {
            Self::Filter(condition) => {
                let stays = holds(condition, &subject, worker)?;
                if !stays {
                    worker.journal.extend(dropped_for_absence(condition, row));
                }
                return Ok(stays);
            }
            Self::Transform(tables) | Self::Inject(tables) => tables,
        };
        for table in tables {
            if table.when.as_ref().map_or(Ok(true), |when| holds(when, &subject, worker))? {
                table.apply(&subject, made, worker)?;
                return Ok(matches!(self, Self::Inject(_)));
            }
        }
        Ok(true)
    }
}

fn holds(
    condition: &Located<Expression>,
    subject: &Subject,
    worker: &Worker,
) -> Result<bool, Rejection> {
    let value = condition.evaluate(subject.scope(), &worker.engine);
    value.map(|value| value.is_true()).map_err(|fault| reject(fault, subject.row, condition.line))
}

/// `room != "A"` is false of a record with no room, which few who write it expect.
fn dropped_for_absence(condition: &Expression, row: &Row) -> Option<Diagnostic> {
    let uses = &condition.uses;
    let name = uses.unequal.difference(&uses.tested).find(|name| row.fields.get(name).is_none())?;
    let warning = format!("dropped by {condition}, as `!=` is false when `{name}` has no value");
    Some(
        row.locate(Diagnostic::warning(warning)).hint(
            "to keep such records write `$not(a = b)`; to drop them quietly add `$exists(a)`",
        ),
    )
}

/// A data error is placed in the input, and a code error on its `line` of the mapping.
fn reject(fault: Fault, row: &Row, line: u64) -> Rejection {
    match fault {
        Fault::Data(cause) => Rejection::Data(row.locate(Diagnostic::error(cause))),
        Fault::Code(cause) => {
            let error = row.locate(Diagnostic::error(cause));
            let message = format!("{} (at {} of the input)", error.message, error.place);
            Rejection::Code(Diagnostic::error(message).on_line(line))
        }
    }
}

impl Table {
    /// Makes one record, or one for each item of the longest list to expand.
    fn apply(
        &self,
        subject: &Subject,
        made: &mut Vec<Fields>,
        worker: &mut Worker,
    ) -> Result<(), Rejection> {
        let Worker { engine, journal, id, .. } = worker;
        let row = subject.row;
        let expanded = self.fields.iter().filter(|field| field.expand);
        let lists = expanded.map(|field| field.read(subject.scope(), engine)).collect_vec();
        let count = lists.iter().flatten().map(|list| list.items().len()).fold(1, usize::max);
        for (index, mut out) in std::iter::repeat_n(self.start(row), count).enumerate() {
            let mut lists = lists.iter();
            for field in &self.fields {
                let scope = Scope { out: Some(&out), ..subject.scope() };
                let read = match field.expand.then(|| lists.next()).flatten() {
                    Some(Ok(list)) => {
                        let item = list.items().get(index).or(list.items().first());
                        Ok(item.map(Cow::Borrowed).unwrap_or_default())
                    }
                    Some(Err(fault)) => Err(fault.clone()),
                    None => field.read(scope, engine),
                };
                // An earlier row of the table may have just written the record's identifier.
                let named = |out: &Fields| {
                    let mut named = row.with_fields(out.clone());
                    named.identify(id);
                    named
                };
                let about = |cause| format!("field `{}`: {cause}", field.name);
                let mut warn =
                    |cause| journal.push(named(&out).locate(Diagnostic::warning(about(cause))));
                let decided = field.decide(read, scope, engine, &mut warn);
                if let Err(fault) = decided.and_then(|value| field.write(value, &mut out)) {
                    return Err(reject(fault.reworded(about), &named(&out), field.line));
                }
            }
            made.push(out);
        }
        Ok(())
    }

    /// What the result holds before any row has run.
    fn start(&self, row: &Row) -> Fields {
        let mut start = Fields::with_capacity(self.fields.len());
        merge(&mut start, self.template.clone());
        if self.keep {
            match start.is_empty() {
                true => start = row.fields.clone(),
                false => merge(&mut start, row.fields.clone()),
            }
            // A list that its own items replace is not copied once for each of them.
            for field in self.fields.iter().filter(|field| field.expand) {
                if let Some(Setter::Set(path)) = &field.setter
                    && let Some(list @ Value::List(_)) = start.get_mut(&path.name)
                {
                    *list = Value::List(Vec::new());
                }
            }
        }
        start
    }
}
