//! One thread's JSONata evaluator, whose values cannot leave that thread.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use itertools::Itertools;
use jsonata_core::ast::{AstNode, BinaryOp};
use jsonata_core::evaluator::{Context, Evaluator, EvaluatorError};
use jsonata_core::value::JValue;

use super::limits::{self, Budget};
use super::{Expression, Fault, OUT, PARAMS, PER_RECORD, Uses, VALUE};
use crate::mapping::convert::Conventions;
use crate::mapping::{Fields, Row, Value};

/// Fetches a variable of [`PER_RECORD`], since an evaluator takes no bindings once it is made.
const FETCH: &str = "_fetch";

type Reader = fn(Conventions, &str) -> Result<Value, String>;

/// The functions that we add to JSONata's.
const READERS: [(&str, Reader); 7] = [
    ("date", Conventions::date),
    ("dateRange", Conventions::date_range),
    ("dates", Conventions::dates),
    ("time", Conventions::time),
    ("timeRange", Conventions::time_range),
    ("weekday", Conventions::weekday),
    ("minutes", Conventions::minutes),
];

/// What is the same for every record.
#[derive(Default)]
pub struct Environment {
    pub parameters: Fields,
    pub aggregates: Fields,
    pub conventions: Conventions,
}

/// A record, converted for JSONata at most once however many expressions read it.
pub struct Subject<'a> {
    pub row: &'a Row,
    converted: OnceCell<JValue>,
}

impl<'a> Subject<'a> {
    pub fn new(row: &'a Row) -> Self {
        Self { row, converted: OnceCell::new() }
    }

    /// The scope of an expression that stands outside a table's rows.
    pub fn scope(&'a self) -> Scope<'a> {
        Scope { subject: self, out: None, value: None }
    }
}

/// What one evaluation sees.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub subject: &'a Subject<'a>,
    pub out: Option<&'a Fields>,
    pub value: Option<&'a Value>,
}

/// Evaluates expressions on one thread. It costs nothing until one needs JSONata.
pub struct Engine<'a> {
    pub environment: &'a Environment,
    machine: RefCell<Option<Machine>>,
}

struct Machine {
    evaluator: Evaluator,
    budget: Budget,
    variables: Rc<RefCell<Vec<JValue>>>,
}

impl<'a> Engine<'a> {
    pub fn new(environment: &'a Environment) -> Self {
        Self { environment, machine: RefCell::new(None) }
    }

    pub(super) fn evaluate(&self, expression: &Expression, scope: Scope) -> Result<Value, Fault> {
        let Scope { subject, out, value } = scope;
        let record = match expression.uses.reads_record {
            true => subject.converted.get_or_init(|| object(&subject.row.fields)),
            false => &JValue::Undefined,
        };
        let variables = per_record(&expression.uses).map(|name| match name {
            VALUE => value.map_or(JValue::Undefined, to_jsonata),
            OUT => out.map_or(JValue::Undefined, object),
            _ => object(&subject.row.source()),
        });
        let mut machine = self.machine.borrow_mut();
        let machine = match &mut *machine {
            Some(machine) => machine,
            none => none.insert(Machine::new(self.environment, 1)?),
        };
        machine.variables.replace(variables.collect());
        machine.run(expression, record)
    }

    /// The values of expressions over the list of all records.
    pub fn aggregate(&self, expression: &Expression, rows: &[Row]) -> Result<Value, Fault> {
        let records = JValue::array(rows.iter().map(|row| object(&row.fields)).collect());
        Machine::new(self.environment, rows.len())?.run(expression, &records)
    }
}

impl Machine {
    fn new(environment: &Environment, records: usize) -> Result<Self, Fault> {
        let mut context = Context::new();
        context.bind(PARAMS.to_owned(), object(&environment.parameters));
        for (name, value) in environment.aggregates.iter() {
            context.bind(name.to_string(), to_jsonata(value));
        }
        let mut evaluator = Evaluator::with_options(context, limits::options(records));
        let variables = Rc::default();
        let budget = add_functions(&mut evaluator, environment.conventions, Rc::clone(&variables))
            .and_then(|()| Budget::install(&mut evaluator, records))
            .map_err(|error| Fault::Code(error.to_string()))?;
        Ok(Self { evaluator, budget, variables })
    }

    fn run(&mut self, expression: &Expression, input: &JValue) -> Result<Value, Fault> {
        self.budget.refill();
        let result = self.evaluator.evaluate(&expression.program, input).and_then(|result| {
            self.budget.refill();
            self.budget.charge(&result)?;
            from_jsonata(&result)
        });
        result.map_err(|error| match limits::exceeded(&error) {
            Some(limit) => Fault::Code(format!("{expression} was stopped: {limit}")),
            None if error.code() == Some("T2009") => Fault::Data(format!(
                "{expression} compares a text with a number: a cell is a text until `$number()` \
                 or `type: number` reads it"
            )),
            None => Fault::Data(format!("{expression} fails: {}", error.message())),
        })
    }
}

fn add_functions(
    evaluator: &mut Evaluator,
    conventions: Conventions,
    variables: Rc<RefCell<Vec<JValue>>>,
) -> Result<(), EvaluatorError> {
    evaluator.register_fn(FETCH, move |args: &[JValue]| {
        let index = args.first().and_then(JValue::as_f64).unwrap_or_default() as usize;
        Ok(variables.borrow().get(index).cloned().unwrap_or(JValue::Undefined))
    })?;
    READERS.into_iter().try_for_each(|(name, read)| {
        evaluator.register_fn(name, move |args: &[JValue]| {
            let value = match args {
                [JValue::Undefined] => return Ok(JValue::Undefined),
                [JValue::String(text)] => read(conventions, text),
                _ => Err(format!("`${name}` takes one text")),
            };
            value.map(|value| to_jsonata(&value)).map_err(EvaluatorError::EvaluationError)
        })
    })
}

pub fn own_functions<'a>() -> impl Iterator<Item = &'a str> {
    READERS.into_iter().map(|(name, _)| name)
}

/// Whether it is one of JSONata's functions or ours. `$eval` is none: its code would have no budget.
pub fn is_function(name: &str) -> bool {
    let is_built_in = Evaluator::new().register_fn(name, |_: &[JValue]| Ok(JValue::Null)).is_err();
    (is_built_in && name != "eval") || own_functions().contains(name)
}

fn per_record(uses: &Uses) -> impl Iterator<Item = &'static str> {
    PER_RECORD.into_iter().filter(|name| uses.variables.contains(*name))
}

/// The expression, metered, after the definitions of its variables and stand-in functions.
pub fn program(mut tree: AstNode, uses: &Uses) -> AstNode {
    limits::meter(&mut tree, uses);
    let bindings = per_record(uses).enumerate().map(|(index, name)| AstNode::Binary {
        op: BinaryOp::ColonEqual,
        lhs: Box::new(AstNode::variable(name)),
        rhs: Box::new(call(FETCH, AstNode::Number(index as f64))),
    });
    AstNode::Block(bindings.chain(limits::stand_ins(uses)).chain([tree]).collect())
}

pub fn call(name: &str, argument: AstNode) -> AstNode {
    AstNode::Function { name: name.to_owned(), args: vec![argument], is_builtin: true }
}

fn object(fields: &Fields) -> JValue {
    JValue::object(fields.iter().map(|(key, value)| (key.to_string(), to_jsonata(value))).collect())
}

fn to_jsonata(value: &Value) -> JValue {
    match value {
        Value::Null => JValue::Null,
        Value::Bool(truth) => JValue::Bool(*truth),
        Value::Number(number) => number.as_f64().map_or(JValue::Null, JValue::Number),
        Value::Text(text) => JValue::string(text.as_str()),
        Value::List(items) => JValue::array(items.iter().map(to_jsonata).collect()),
        Value::Object(fields) => object(fields),
    }
}

/// For values that the budget has passed, which bounds their depth.
pub fn from_jsonata(value: &JValue) -> Result<Value, EvaluatorError> {
    let no_data = |what| EvaluatorError::EvaluationError(format!("it gives {what}, not data"));
    Ok(match value {
        JValue::Null | JValue::Undefined => Value::Null,
        JValue::Bool(truth) => Value::Bool(*truth),
        JValue::Number(number) => Value::number(*number).ok_or_else(|| no_data("infinity"))?,
        JValue::String(text) => Value::from(&**text),
        JValue::Array(items) => Value::List(items.iter().map(from_jsonata).try_collect()?),
        JValue::Object(fields) => {
            let fields =
                fields.iter().map(|(key, value)| from_jsonata(value).map(|it| (key.into(), it)));
            fields.process_results(|fields| Value::Object(Fields::from_distinct(fields)))?
        }
        _ => return Err(no_data("a function")),
    })
}
