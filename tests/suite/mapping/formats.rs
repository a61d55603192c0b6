//! The writers, and the reader of YAML.

use fastrand::Rng;
use letivo::format::{Batch, Format, ListWriter, load_yaml, parse_yaml, spreadsheet_safe};
use quick_xml::events::Event;
use serde_json::{Map, Value, json};

use super::assert_has;
use crate::support::Folder;

const PIECES: [&str; 32] = [
    "no",
    "y",
    "null",
    "~",
    "14:00",
    "09:30",
    "2021-03-22",
    "1e3",
    "007",
    "0x1F",
    " ",
    "\n",
    "\r",
    "\t",
    "#",
    ": ",
    "- ",
    "\"",
    "'",
    "\\",
    "<",
    "&amp;",
    "]]>",
    "{",
    "*",
    "<<",
    "é",
    "日",
    "\u{85}",
    "\u{2028}",
    "a",
    "value",
];

fn text(random: &mut Rng) -> String {
    (0..random.usize(..4)).map(|_| PIECES[random.usize(..PIECES.len())]).collect()
}

fn value(random: &mut Rng, depth: usize) -> Value {
    match random.usize(..if depth == 0 { 6 } else { 10 }) {
        0 => [Value::Null, json!(true), json!(false)][random.usize(..3)].clone(),
        1 => json!(random.i64(..)),
        2 => json!(f64::from(random.i32(..)) / 8.0 + 0.0625),
        3..=5 => json!(text(random)),
        6 | 7 => (0..random.usize(..4)).map(|_| value(random, depth - 1)).collect(),
        _ => {
            let fields = (0..random.usize(..4)).map(|_| (text(random), value(random, depth - 1)));
            Value::Object(fields.collect::<Map<_, _>>())
        }
    }
}

/// Seeded lists, each written an item at a time.
fn written(format: Format) -> impl Iterator<Item = (Value, String)> {
    (0..500).map(move |seed| {
        let mut random = Rng::with_seed(seed);
        let items: Vec<_> = (0..random.usize(..4)).map(|_| value(&mut random, 3)).collect();
        let mut list = ListWriter::new(format, Vec::new());
        for item in &items {
            let mut batch = Batch::new(format);
            batch.push(item).unwrap();
            list.append(batch).unwrap();
        }
        (json!(items), String::from_utf8(list.finish().unwrap()).unwrap())
    })
}

#[test]
fn json_round_trips() {
    for (items, text) in written(Format::Json) {
        assert_eq!(serde_json::from_str::<Value>(&text).unwrap(), items);
        assert_eq!(Format::Json.render("", &items).unwrap(), text);
    }
}

#[test]
fn yaml_round_trips_by_the_rules_of_both_versions() {
    for (items, text) in written(Format::Yaml) {
        assert_eq!(parse_yaml::<Value>(&text).unwrap(), items, "{text}");
        assert_eq!(serde_saphyr::from_str::<Value>(&text).unwrap(), items, "{text}");
    }
    let texts = ["14:00", "09:00", "no", "2021-03-22", "007"];
    let quoted = texts.map(|text| format!("- \"{text}\"\n")).concat();
    assert_eq!(Format::Yaml.render("", &texts).unwrap(), quoted);
}

/// All that XML keeps of a value: its keys, and its texts or children.
fn outline(key: &str, value: &Value) -> Value {
    let content = match value {
        Value::Array(items) if !items.is_empty() => {
            items.iter().map(|it| outline("value", it)).collect()
        }
        Value::Object(fields) if !fields.is_empty() => {
            fields.iter().map(|(k, v)| outline(k, v)).collect()
        }
        Value::String(_) => value.clone(),
        Value::Number(_) | Value::Bool(_) => json!(value.to_string()),
        _ => json!(""),
    };
    json!([key, content])
}

fn parse_outline(xml: &str) -> Value {
    let unescape = |raw: &str| quick_xml::escape::unescape(raw).unwrap().into_owned();
    let mut reader = quick_xml::Reader::from_str(xml);
    let mut open: Vec<(String, usize, Vec<Value>)> = Vec::new();
    loop {
        let before = reader.buffer_position() as usize;
        let event = reader.read_event().unwrap();
        let after = reader.buffer_position() as usize;
        match event {
            Event::Start(_) => {
                let tag = &xml[before + 1..after - 1];
                let named = tag.strip_prefix("field name=\"").and_then(|it| it.split('"').next());
                open.push((unescape(named.or(tag.split(' ').next()).unwrap()), after, Vec::new()));
            }
            Event::End(_) => {
                let (key, start, children) = open.pop().unwrap();
                let element = match children.is_empty() {
                    true => json!([key, unescape(&xml[start..before])]),
                    false => json!([key, children]),
                };
                match open.last_mut() {
                    Some(parent) => parent.2.push(element),
                    None => return element,
                }
            }
            event => assert_ne!(event, Event::Eof),
        }
    }
}

#[test]
fn xml_round_trips_keys_texts_and_nesting() {
    for (items, _) in written(Format::Xml) {
        let text = Format::Xml.render("root", &items).unwrap();
        assert_eq!(parse_outline(&text), outline("root", &items), "{text}");
    }
    assert_has(
        &Format::Xml.render("r", &"\u{1}").unwrap_err().message,
        "XML cannot hold the U+0001",
    );
}

#[test]
fn csv_has_a_column_for_every_field_and_no_formula() {
    let rows = json!([{"a": -1, "b": {"c": "@x"}}, {"d": [1, 2]}]);
    assert_eq!(Format::Csv.render("", &rows).unwrap(), "a,b.c,d\n-1,'@x,\n,,\"[1,2]\"\n");
    for cell in ["-", "+", "=", "--", "-3", "+1,5 %", "-1e-3", "a=b", "é", ""] {
        assert_eq!(spreadsheet_safe(cell), cell);
    }
    for cell in ["=1+1", "-2+3", "+A1", "@SUM(1)", "\t=1", "-cmd|x"] {
        assert_eq!(spreadsheet_safe(cell), format!("'{cell}"));
    }
}

#[test]
fn yaml_files_are_decoded_and_bounded() {
    let folder = Folder::new();
    let load = |bytes: Vec<u8>| load_yaml::<Value>(&folder.write("f.yml", bytes));
    let utf16 = "\u{feff}é: no".encode_utf16().flat_map(u16::to_be_bytes).collect();
    assert_eq!(load(utf16), Ok(json!({"é": "no"})));
    assert_has(
        &load(b"a: 1\nb: \xe9".into()).unwrap_err().to_string(),
        "line 2: the text is not UTF-8",
    );
    assert_eq!(load(b"a: 1\na: 2".into()).unwrap_err().place.line, Some(2));
    assert_has(&load(vec![b' '; 5 << 20]).unwrap_err().message, "over 4 MiB");
    let doubling = |n| format!("- &a{n} [*a{0}, *a{0}]\n", n - 1);
    let bomb = "- &a0 x\n".to_owned() + &(1..40).map(doubling).collect::<String>();
    assert!(load(bomb.into()).is_err());
}
