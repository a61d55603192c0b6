//! What comes of a table's row for each way in which its steps turn out.

use serde_json::json;

use super::{assert_has, clean, map, refusal, table, try_map};

/// The ways to have no usable value, other than its being missing.
const BAD: [&str; 6] = [
    "compute: $error('x')",
    "from: a, type: number",
    "from: a, validate: $value = 'other'",
    "from: a, validate: $error('x')",
    "from: a, translate: $error('x')",
    "from: a, lookup: {other: 1}",
];

/// What a row writes to `r`, or its kind of error, and the number of warnings.
fn outcome(row: &str) -> (String, usize) {
    let Ok(mapped) = try_map(&table(&format!("{{{row}}}")), json!([{"a": "read"}])) else {
        return ("code error".into(), 0);
    };
    let written = mapped.items.first().map_or("data error".into(), |result| {
        json!(result)["r"].as_str().unwrap_or("nothing").to_owned()
    });
    (written, mapped.diagnostics.iter().filter(|it| !it.is_error()).count())
}

#[track_caller]
fn check(row: &str, written: &str, warnings: usize) {
    assert_eq!(outcome(row), (written.into(), warnings), "{row}");
}

#[test]
fn a_good_value_is_written_whatever_the_default() {
    for rest in ["", ", optional: true", ", default: d", ", default: null"] {
        check(&format!("to: r, from: a, validate: $value = 'read'{rest}"), "read", 0);
        check(&format!("to: r, from: a, translate: $uppercase($value){rest}"), "READ", 0);
    }
}

#[test]
fn a_bad_value_gives_way_to_the_default_or_to_nothing_or_fails_the_record() {
    for bad in BAD {
        check(&format!("to: r, {bad}, default: d"), "d", 1);
        check(&format!("to: r, {bad}, compute_default: a, optional: true"), "read", 1);
        check(&format!("to: r, {bad}, optional: true"), "nothing", 1);
        check(&format!("to: r, {bad}"), "data error", 0);
        check(&format!("to: r, {bad}, default: null"), "code error", 0);
        check(&format!("to: r, {bad}, compute_default: $error('x')"), "code error", 0);
    }
}

#[test]
fn a_missing_value_is_worth_a_word_only_if_mandatory() {
    check("to: r, from: b, optional: true", "nothing", 0);
    check("to: r, from: b, optional: true, default: d", "d", 0);
    check("to: r, from: b, default: d", "d", 1);
    check("to: r, from: b", "data error", 0);
    check("to: r, default: d", "d", 0);
    check("to: r, optional: true", "nothing", 0);
}

#[test]
fn only_an_optional_value_may_translate_to_nothing() {
    check("to: r, from: a, translate: b, optional: true, default: d", "nothing", 0);
    check("to: r, from: a, translate: b, default: d", "code error", 0);
}

#[test]
fn a_row_with_no_target_only_checks() {
    check("from: a, validate: $value = 'read'", "nothing", 0);
    check("from: a, validate: $value = 'other'", "data error", 0);
    check("compute: $error('x'), optional: true", "nothing", 0);
}

#[test]
fn rows_that_cannot_work_are_refused_at_load_with_their_line() {
    let rows =
        ["from: a", "to: r", "optional: true", "from: a, default: d", "to: r, default: null"];
    for row in rows.into_iter().chain(["to: r, translate: a", "to: r, validate: a, default: d"]) {
        let mapping = format!("phases:\n- transform:\n    fields:\n    - {{{row}}}");
        assert_has(&refusal(&mapping), "line 4: the row");
    }
    assert_eq!(
        refusal("phases:\n- transform:\n    fields:\n    - {to: r, form: a}"),
        "line 4: unknown key `form` (did you mean `from`?)"
    );
    assert_has(&refusal(&table("{to: r, from: $trim(a)}")), "write `compute`");
}

#[test]
fn a_target_that_cannot_be_written_is_a_code_error() {
    let error = try_map(&table("{to: r, from: a}, {to: r.s, from: a}"), json!([{"a": 1}]));
    assert_has(&error.unwrap_err().message, "`r` is 1, which cannot hold fields");
}

#[test]
fn a_data_error_names_line_identifier_field_and_value_and_the_batch_goes_on() {
    let rows = table("{to: code, from: UC}, {to: kind, from: Tipo, lookup: {T: LECTURE}}");
    let records = json!([{"UC": "PG", "Tipo": "X"}, {"UC": "AL", "Tipo": "T"}]);
    let (results, errors) = map(&format!("id: code\n{rows}"), records);
    assert_eq!(results, json!([{"code": "AL", "kind": "LECTURE"}]));
    assert_eq!(errors, [r#"line 1: record "PG": field `kind`: "X" is not in the lookup (T)"#]);
}

#[test]
fn types_read_values_as_people_write_them_and_refuse_what_is_ambiguous() {
    let row = |data_type| table(&format!("{{to: r, from: a, type: {data_type}}}"));
    for (data_type, text, value) in [
        ("number", "1.234,5", json!(1234.5)),
        ("number", "-1,234.5", json!(-1234.5)),
        ("number", "0,125", json!(0.125)),
        ("integer", "12 000", json!(12000)),
        ("boolean", "Não", json!(false)),
        ("date", "25/12/2024", json!("2024-12-25")),
        ("date", "2 Apr 2024", json!("2024-04-02")),
        ("time", "9h30", json!("09:30")),
        ("weekday", "Terça-feira", json!("TU")),
    ] {
        assert_eq!(clean(&row(data_type), json!([{"a": text}])), json!([{"r": value}]));
    }
    for (data_type, text, setting, value) in [
        ("number", "1.234", "input: {decimal: ','}", json!(1234)),
        ("date", "01/02/2024", "locale: pt-PT", json!("2024-02-01")),
    ] {
        assert_has(&map(&row(data_type), json!([{"a": text}])).1[0], "can mean");
        let settled = format!("{setting}\n{}", row(data_type));
        assert_eq!(clean(&settled, json!([{"a": text}])), json!([{"r": value}]));
    }
}
