//! Fields, constants and simple tests, evaluated on our own values.
//!
//! This is only a short cut: at anything unusual, such as a list or a type error, it gives up and
//! JSONata decides.

use std::borrow::Cow;

use jsonata_core::ast::{AstNode, BinaryOp, PathStep};
use smol_str::SmolStr;

use super::{OUT, PARAMS, Scope, VALUE};
use crate::mapping::{Fields, Value};

#[derive(Debug)]
pub enum Native {
    Constant(Value),
    Value,
    Field(Root, Vec<SmolStr>),
    Binary(BinaryOp, Box<[Native; 2]>),
    Exists(Box<Native>),
    Not(Box<Native>),
    Length(Box<Native>),
}

#[derive(Clone, Copy, Debug)]
pub enum Root {
    Record,
    Out,
    Params,
}

/// A value, or JSONata's "nothing".
type Found<'a> = Option<Cow<'a, Value>>;

impl Native {
    pub fn compile(node: &AstNode) -> Option<Self> {
        Some(match node {
            AstNode::Variable(name) if name == VALUE => Self::Value,
            AstNode::Name(name) => Self::Field(Root::Record, vec![name.into()]),
            AstNode::Path { steps } => Self::path(steps)?,
            AstNode::Block(inner) if inner.len() == 1 => Self::compile(&inner[0])?,
            AstNode::Array(items) => {
                Self::Constant(Value::List(items.iter().map(scalar).collect::<Option<_>>()?))
            }
            AstNode::Binary { op, lhs, rhs } => {
                Self::Binary(*op, Box::new([Self::compile(lhs)?, Self::compile(rhs)?]))
            }
            AstNode::Function { name, args, is_builtin: true } if args.len() == 1 => {
                let argument = Box::new(Self::compile(&args[0])?);
                match name.as_str() {
                    "exists" => Self::Exists(argument),
                    "not" => Self::Not(argument),
                    "length" => Self::Length(argument),
                    _ => return None,
                }
            }
            other => Self::Constant(scalar(other)?),
        })
    }

    fn path(steps: &[PathStep]) -> Option<Self> {
        let is_plain = |step: &PathStep| step.stages.is_empty() && !step.is_tuple;
        steps.iter().all(is_plain).then_some(())?;
        let (root, names) = match &steps.first()?.node {
            AstNode::Variable(name) if name == OUT => (Root::Out, &steps[1..]),
            AstNode::Variable(name) if name == PARAMS => (Root::Params, &steps[1..]),
            _ => (Root::Record, steps),
        };
        let key = |step: &PathStep| match &step.node {
            AstNode::Name(name) => Some(name.into()),
            _ => None,
        };
        Some(Self::Field(root, names.iter().map(key).collect::<Option<_>>()?))
    }

    /// `None` leaves it to JSONata.
    pub fn evaluate<'a>(&'a self, scope: Scope<'a>, parameters: &'a Fields) -> Option<Found<'a>> {
        let evaluate = |inner: &'a Self| inner.evaluate(scope, parameters);
        let result = match self {
            Self::Constant(value) => return Some(Some(Cow::Borrowed(value))),
            Self::Value => return unless_list(scope.value),
            Self::Field(root, keys) => {
                let fields = match root {
                    Root::Record => &scope.subject.row.fields,
                    Root::Out => scope.out?,
                    Root::Params => parameters,
                };
                let (first, rest) = keys.split_first()?;
                let mut found = fields.get(first);
                for key in rest {
                    found = match found {
                        Some(Value::Object(fields)) => fields.get(key),
                        Some(_) => return None,
                        None => None,
                    };
                }
                return unless_list(found);
            }
            Self::Binary(op, sides) => {
                let (left, right) = (evaluate(&sides[0])?, evaluate(&sides[1])?);
                binary(*op, left.as_deref(), right.as_deref())?
            }
            Self::Exists(inner) => Value::Bool(evaluate(inner)?.is_some()),
            Self::Not(inner) => Value::Bool(!evaluate(inner)??.is_true()),
            Self::Length(inner) => match &*evaluate(inner)?? {
                Value::Text(text) => Value::Number(text.chars().count().into()),
                _ => return None,
            },
        };
        Some(Some(Cow::Owned(result)))
    }
}

fn unless_list(found: Option<&Value>) -> Option<Found<'_>> {
    (!matches!(found, Some(Value::List(_)))).then(|| found.map(Cow::Borrowed))
}

fn scalar(node: &AstNode) -> Option<Value> {
    match node {
        AstNode::String(text) => Some(text.as_str().into()),
        AstNode::Number(number) => Value::number(*number),
        AstNode::Boolean(truth) => Some(Value::Bool(*truth)),
        _ => None,
    }
}

fn binary(op: BinaryOp, left: Option<&Value>, right: Option<&Value>) -> Option<Value> {
    let is_true = |side: Option<&Value>| side.is_some_and(Value::is_true);
    let both = left.zip(right);
    let order = || match both? {
        (Value::Number(left), Value::Number(right)) => left.as_f64()?.partial_cmp(&right.as_f64()?),
        (Value::Text(left), Value::Text(right)) => Some(left.cmp(right)),
        _ => None,
    };
    Some(Value::Bool(match op {
        BinaryOp::And => is_true(left) && is_true(right),
        BinaryOp::Or => is_true(left) || is_true(right),
        BinaryOp::Equal => both.is_some_and(|(left, right)| left == right),
        BinaryOp::NotEqual => both.is_some_and(|(left, right)| left != right),
        BinaryOp::LessThan => order()?.is_lt(),
        BinaryOp::LessThanOrEqual => order()?.is_le(),
        BinaryOp::GreaterThan => order()?.is_gt(),
        BinaryOp::GreaterThanOrEqual => order()?.is_ge(),
        BinaryOp::In => match both? {
            (Value::List(_) | Value::Object(_), _) => return None,
            (left, right) => right.items().contains(left),
        },
        _ => return None,
    }))
}
