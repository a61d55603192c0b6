//! JSONata expressions: checked at load, run natively where they are simple, and bounded.

mod engine;
mod limits;
mod native;
mod syntax;

use std::borrow::Cow;
use std::fmt;

use jsonata_core::ast::AstNode;

pub use engine::{Engine, Environment, Scope, Subject};
use native::Native;
pub use syntax::Uses;

use super::Value;
use crate::format::nearest;
use crate::{Diagnostic, Result};

/// The variables that change from one evaluation to the next.
const VALUE: &str = "value";
const OUT: &str = "out";
const SOURCE: &str = "source";
const PER_RECORD: [&str; 3] = [VALUE, OUT, SOURCE];
const PARAMS: &str = "params";

/// Why a step gave no value.
#[derive(Clone, Debug)]
pub enum Fault {
    /// The record is bad, and the batch goes on.
    Data(String),
    /// The mapping is bad, and the batch stops.
    Code(String),
}

impl Fault {
    pub fn reworded(self, reword: impl FnOnce(String) -> String) -> Self {
        match self {
            Self::Data(cause) => Self::Data(reword(cause)),
            Self::Code(cause) => Self::Code(reword(cause)),
        }
    }
}

/// Where an expression stands, which decides the variables that it can see.
#[derive(Clone, Copy)]
pub enum Position {
    /// Over all the records.
    Batch,
    /// Before a table has run.
    Record,
    /// In a row of a table, with `$out`.
    Row,
    /// In a row that has read its `$value`.
    Value,
}

/// An expression that has parsed, and names only what exists.
#[derive(Debug)]
pub struct Expression {
    text: String,
    native: Option<Native>,
    /// With its variables bound and its allocations counted.
    program: AstNode,
    pub uses: Uses,
}

impl Expression {
    /// `aggregates` are those of earlier phases.
    pub fn compile(text: &str, position: Position, aggregates: &[String]) -> Result<Self> {
        let text = text.trim();
        let tree = jsonata_core::parser::parse(text).map_err(|error| {
            Diagnostic::error(format!("`{text}` is not a JSONata expression: {error}"))
                .hint("a field's name goes in backquotes if it has spaces, and a text in quotes")
        })?;
        let uses = Uses::of(&mut tree.clone());
        let own: &[&str] = match position {
            Position::Batch => &[PARAMS],
            Position::Record => &[PARAMS, SOURCE],
            Position::Row => &[PARAMS, SOURCE, OUT],
            Position::Value => &[PARAMS, SOURCE, OUT, VALUE],
        };
        let known = own.iter().copied().chain(aggregates.iter().map(String::as_str));
        let is_known = |name: &str| known.clone().any(|it| it == name) || engine::is_function(name);
        if let Some(name) = uses.free_variables().find(|name| !is_known(name)) {
            let error =
                Diagnostic::error(format!("`{text}` uses `${name}`, which is unknown here"));
            return Err(match nearest(name, known.chain(engine::own_functions())) {
                Some(near) => error.hint(format!("did you mean `${near}`?")),
                None => error,
            });
        }
        if let Some(name) = &uses.call_without_dollar {
            return Err(Diagnostic::error(format!(
                "`{text}` calls `{name}`, which is no function"
            ))
            .hint(format!("a function's name starts with a dollar sign: `${name}`")));
        }
        let native = Native::compile(&tree);
        Ok(Self { text: text.to_owned(), native, program: engine::program(tree, &uses), uses })
    }

    /// Whether `name` is free to be an aggregate's.
    pub fn can_name_variable(name: &str) -> bool {
        name.starts_with(char::is_alphabetic)
            && name.chars().all(|c| c.is_alphanumeric() || c == '_')
            && !(PER_RECORD.contains(&name) || name == PARAMS || engine::is_function(name))
    }

    /// Whether it looks at `$source`.
    pub fn reads_source(&self) -> bool {
        self.uses.variables.contains(SOURCE)
    }

    /// Its value. JSONata's "nothing" is null.
    pub fn evaluate<'a, 'e: 'a>(
        &'a self,
        scope: Scope<'a>,
        engine: &Engine<'e>,
    ) -> Result<Cow<'a, Value>, Fault> {
        match self.native.as_ref().and_then(|it| it.evaluate(scope, &engine.environment.parameters))
        {
            Some(value) => Ok(value.unwrap_or_default()),
            None => engine.evaluate(self, scope).map(Cow::Owned),
        }
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}`", self.text)
    }
}
