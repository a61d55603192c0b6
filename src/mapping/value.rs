//! JSON values that are cheap to make and to copy.
//!
//! A record's keys and most of its texts are short, so they are stored inline, and it has few
//! fields, so they are searched rather than hashed. Mapping a row then takes two allocations.

use std::borrow::Cow;
use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};

use itertools::Itertools;
use rustc_hash::FxBuildHasher;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Number;
use smol_str::SmolStr;

/// 2⁵³: a float holds every whole number below it exactly.
const EXACT_WHOLE_NUMBERS: f64 = 9_007_199_254_740_992.0;
/// With more fields than this, hashing their keys is quicker than comparing every pair.
const FEW_FIELDS: usize = 24;
/// Room for the fields of a usual record, which then never grows.
const USUAL_FIELDS: usize = 12;
/// How many characters of a value a message quotes.
const QUOTED_CHARS: usize = 80;

/// A JSON value.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(untagged)]
pub enum Value {
    /// To a field table, the same as no value.
    #[default]
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// A whole number is stored as an integer, so `1.0` equals `1`.
    Number(Number),
    /// A text.
    Text(SmolStr),
    /// An array.
    List(Vec<Value>),
    /// An object.
    Object(Fields),
}

/// A JSON object, which keeps the order of its fields but ignores it in comparisons.
#[derive(Clone, Debug, Default, Eq)]
pub struct Fields(Vec<(SmolStr, Value)>);

impl Value {
    /// The number, unless it is infinite or NaN.
    pub(super) fn number(number: f64) -> Option<Self> {
        let is_whole = number.fract() == 0.0 && number.abs() < EXACT_WHOLE_NUMBERS;
        if is_whole { Some((number as i64).into()) } else { Number::from_f64(number) }
            .map(Self::Number)
    }

    /// A text, number or boolean as text.
    pub(super) fn as_text(&self) -> Option<Cow<'_, str>> {
        match self {
            Self::Text(text) => Some(Cow::Borrowed(text)),
            Self::Number(_) | Self::Bool(_) => Some(Cow::Owned(self.to_string())),
            _ => None,
        }
    }

    /// Whether it is null, or has no characters, items or fields.
    pub(super) fn is_empty(&self) -> bool {
        match self {
            Self::Null => true,
            Self::Bool(_) | Self::Number(_) => false,
            Self::Text(text) => text.is_empty(),
            Self::List(items) => items.is_empty(),
            Self::Object(fields) => fields.is_empty(),
        }
    }

    /// JSONata's `$boolean`.
    pub(super) fn is_true(&self) -> bool {
        match self {
            Self::Bool(truth) => *truth,
            Self::Number(number) => number.as_f64() != Some(0.0),
            Self::List(items) => items.iter().any(Self::is_true),
            other => !other.is_empty(),
        }
    }

    /// A list's items, or else itself alone.
    pub(super) fn items(&self) -> &[Self] {
        match self {
            Self::List(items) => items,
            other => std::slice::from_ref(other),
        }
    }

    /// Changes the value or, of a list, each item.
    pub(super) fn map_items<E>(
        &self,
        change: impl Fn(&Self) -> Result<Self, E>,
    ) -> Result<Self, E> {
        match self {
            Self::List(items) => items.iter().map(change).try_collect().map(Self::List),
            other => change(other),
        }
    }

    /// As JSON that is short enough for a message.
    pub(super) fn quoted(&self) -> String {
        let json = self.to_string();
        match json.char_indices().nth(QUOTED_CHARS) {
            Some((end, _)) => format!("{}…", &json[..end]),
            None => json,
        }
    }
}

impl Fields {
    pub(super) fn with_capacity(capacity: usize) -> Self {
        Self(Vec::with_capacity(capacity))
    }

    /// For keys that are known to differ.
    pub(super) fn from_distinct(fields: impl IntoIterator<Item = (SmolStr, Value)>) -> Self {
        Self(fields.into_iter().collect())
    }

    /// Adds a field whose key is known to be new.
    pub(super) fn push(&mut self, key: SmolStr, value: Value) {
        self.0.push((key, value));
    }

    /// A field's value.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.position(key).map(|index| &self.0[index].1)
    }

    pub(super) fn get_mut(&mut self, key: &str) -> Option<&mut Value> {
        self.position(key).map(|index| &mut self.0[index].1)
    }

    /// A field's value, which is null if the field had to be added.
    pub(super) fn entry(&mut self, key: &SmolStr) -> &mut Value {
        let index = self.position(key).unwrap_or_else(|| {
            self.0.push((key.clone(), Value::Null));
            self.0.len() - 1
        });
        &mut self.0[index].1
    }

    /// Sets a field. A new one goes last.
    pub fn insert(&mut self, key: &str, value: Value) {
        *self.entry(&key.into()) = value;
    }

    /// Takes a field out.
    pub fn remove(&mut self, key: &str) -> Option<Value> {
        self.position(key).map(|index| self.0.remove(index).1)
    }

    /// The keys and values, in order.
    pub fn iter(&self) -> impl Iterator<Item = (&SmolStr, &Value)> {
        self.0.iter().map(|(key, value)| (key, value))
    }

    /// Whether there is no field.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn position(&self, key: &str) -> Option<usize> {
        self.0.iter().position(|field| field.0 == key)
    }

    fn repeated_key(&self) -> Option<&SmolStr> {
        let keys = self.0.iter().map(|field| &field.0);
        if self.0.len() > FEW_FIELDS {
            return keys.duplicates().next();
        }
        let is_repeat = |index, key: &str| self.0[..index].iter().any(|field| field.0 == key);
        keys.enumerate().find(|&(index, key)| is_repeat(index, key)).map(|(_, key)| key)
    }
}

impl IntoIterator for Fields {
    type Item = (SmolStr, Value);
    type IntoIter = std::vec::IntoIter<Self::Item>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl PartialEq for Fields {
    fn eq(&self, other: &Self) -> bool {
        self.0.len() == other.0.len()
            && (self.0.iter().zip(&other.0))
                .all(|(ours, theirs)| ours == theirs || other.get(&ours.0) == Some(&ours.1))
    }
}

impl Hash for Fields {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let hashes = self.0.iter().map(|field| FxBuildHasher.hash_one(field));
        state.write_u64(hashes.fold(0, u64::wrapping_add));
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl fmt::Display for Value {
    /// As JSON on one line.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

impl Serialize for Fields {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ValueVisitor)
    }
}

impl<'de> Deserialize<'de> for Fields {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Value::deserialize(deserializer)? {
            Value::Object(fields) => Ok(fields),
            other => Err(de::Error::custom(format!("{} is not an object", other.quoted()))),
        }
    }
}

struct ValueVisitor;

impl<'de> Visitor<'de> for ValueVisitor {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_none<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, truth: bool) -> Result<Value, E> {
        Ok(Value::Bool(truth))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(Value::Number(number.into()))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(Value::Number(number.into()))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Value, E> {
        Value::number(number).ok_or_else(|| E::custom(format!("{number} is not a JSON number")))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Value, A::Error> {
        std::iter::from_fn(|| list.next_element().transpose()).try_collect().map(Value::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Value, A::Error> {
        let mut fields = Fields::with_capacity(USUAL_FIELDS);
        while let Some(field) = object.next_entry()? {
            fields.0.push(field);
        }
        match fields.repeated_key() {
            Some(key) => Err(de::Error::custom(format!("the key `{key}` is there twice"))),
            None => Ok(Value::Object(fields)),
        }
    }
}

impl JsonSchema for Value {
    fn schema_name() -> Cow<'static, str> {
        "Value".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({})
    }
}

impl JsonSchema for Fields {
    fn schema_name() -> Cow<'static, str> {
        "Fields".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "object"})
    }
}
