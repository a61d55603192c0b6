//! Cells for spreadsheets.

use std::borrow::Cow;

use serde_json::{Map, Value};

/// A cell that a spreadsheet will not run as a formula: such text gets an apostrophe before it.
///
/// Numbers (`-3`, `+1,5 %`) and lone signs, which tables use for "none", stay as they are.
pub fn spreadsheet_safe(cell: &str) -> Cow<'_, str> {
    let is_formula = match cell.trim_start().split_at_checked(1) {
        Some(("=" | "@", rest)) => !rest.trim().is_empty(),
        Some(("+" | "-", rest)) => !rest.chars().all(|c| c == '-') && !is_number(rest),
        _ => false,
    };
    if is_formula { Cow::Owned(format!("'{cell}")) } else { Cow::Borrowed(cell) }
}

/// Whether `text` is an unsigned number as tables print them, or blank.
fn is_number(text: &str) -> bool {
    let is_figure = |c: char| c.is_ascii_digit() || c.is_whitespace() || ".,%€$£".contains(c);
    text.chars().all(is_figure)
        || (text.starts_with(|c: char| c.is_ascii_digit()) && text.parse::<f64>().is_ok())
}

/// An item's cells by column. Nested fields are columns of their own, and lists are JSON.
pub(super) fn cells(item: Value) -> Vec<(String, String)> {
    let mut cells = Vec::new();
    match item {
        Value::Object(fields) => flatten(&mut cells, "", fields),
        other => flatten(&mut cells, "", Map::from_iter([("value".to_owned(), other)])),
    }
    cells
}

fn flatten(cells: &mut Vec<(String, String)>, prefix: &str, fields: Map<String, Value>) {
    for (key, value) in fields {
        let column = format!("{prefix}{key}");
        match value {
            Value::Object(nested) => flatten(cells, &format!("{column}."), nested),
            Value::Null => cells.push((column, String::new())),
            Value::String(text) => cells.push((column, text)),
            other => cells.push((column, other.to_string())),
        }
    }
}
