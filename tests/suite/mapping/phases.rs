//! Phases, and what tables do besides copying fields.

use letivo::mapping::{Context, Mapping};
use letivo::read::Record;
use serde_json::json;

use super::{assert_has, clean, map, refusal, table, try_map};

#[test]
fn phases_run_in_order_and_report_their_counts() {
    let mapping = "
phases:
  - filter: n > 0
  - transform:
      - {when: n = 1, fields: [{to: n, compute: n * 10}]}
      - {when: n < 4, keep: true, fields: [{to: m, from: x}]}
  - inject: {when: n = 10, template: {extra: true}}
  - aggregate: {total: $sum(n)}
  - transform: {when: $exists(n), keep: true, fields: [{to: of, compute: $total}]}";
    let records = json!([{"n": 0}, {"n": 1}, {"n": 2, "x": 7}, {"n": 3}, {"n": 4}]);
    let mapped = try_map(mapping, records).unwrap();
    assert_eq!(
        json!(mapped.items),
        json!([{"n": 10, "of": 16}, {"extra": true}, {"n": 2, "x": 7, "m": 7, "of": 16}, {"n": 4, "of": 16}])
    );
    let counts = mapped.phases.iter().map(|it| (it.name.as_str(), it.input, it.output, it.failed));
    assert_eq!(
        counts.collect::<Vec<_>>(),
        [
            ("read", 5, 5, 0),
            ("filter", 5, 4, 0),
            ("transform", 4, 3, 1),
            ("inject", 3, 4, 0),
            ("aggregate", 4, 4, 0),
            ("transform", 4, 4, 0)
        ]
    );
}

#[test]
fn a_record_that_only_an_absent_field_would_drop_is_a_data_error() {
    let records = json!([{"room": "A", "n": 1}, {"n": 1}, {"n": 0}]);
    let filtered = |filter: &str| map(&format!("phases:\n- filter: {filter}"), records.clone());
    let (results, errors) = filtered("room != 'A' and n > 0");
    assert_eq!((results, errors.len()), (json!([]), 1));
    assert_has(
        &errors[0],
        "line 2: `room != 'A' and n > 0` would drop the record only because `room`",
    );
    assert_eq!(filtered("$exists(room) and room != 'A'"), (json!([]), vec![]));
    assert_eq!(filtered("room != ''"), (json!([records[0]]), vec![]));
}

#[test]
fn a_cell_compared_with_the_number_that_it_spells_is_a_data_error() {
    for filter in ["n = 30", "30 != n", "n in [1, 30] or $count(*) = 0", "n > 3", "t = true"] {
        let (_, errors) =
            map(&format!("phases:\n- filter: {filter}"), json!([{"n": "30", "t": "TRUE"}]));
        assert_has(&errors[0], "compares a text with a number");
    }
    let records = json!([{"n": "30"}]);
    assert_eq!(clean("phases:\n- filter: $number(n) = 30", records.clone()), records);
}

#[test]
fn no_number_loses_digits() {
    let record = json!([{"n": 9_007_199_254_740_993_u64, "t": "123456789012345678901"}]);
    let rows = "{to: a, from: n, type: integer}, {to: b, compute: $string(n)}";
    assert_eq!(
        clean(&table(rows), record.clone()),
        json!([{"a": record[0]["n"], "b": "9007199254740993"}])
    );
    for (row, error) in [
        ("{to: a, from: t, type: number}", "more digits than a number can keep"),
        ("{to: a, compute: $number(t)}", "beyond 2^53"),
        ("{to: a, compute: n + 1}", "fails"),
    ] {
        assert_has(&map(&table(row), record.clone()).1[0], error);
    }
    assert_has(&refusal("phases: [{filter: n = 9007199254740993}]"), "beyond 2^53");
    assert_has(&refusal("parameters: {n: 123456789012345678901}"), "more digits");
}

#[test]
fn fields_nest_and_form_lists() {
    let rows = "{to: room.name, from: place.name}, {to: both, from: [a, N.º]},
        {to: 'tags[]', from: list, pick: last}, {to: 'tags[]', from: list, pick: first},
        {to: room, from: more, merge: true}, {to: again, compute: $out.room.name & $params.mark}";
    let record =
        json!({"place": {"name": "F"}, "a": 1, "N.º": 2, "list": [7, 8], "more": {"seats": 9}});
    assert_eq!(
        clean(
            &format!("parameters: {{mark: '!'}}\n{}", table(&rows.replace('\n', " "))),
            json!([record])
        ),
        json!([{"room": {"name": "F", "seats": 9}, "both": [1, 2], "tags": [8, 7], "again": "F!"}])
    );
}

#[test]
fn a_shorter_list_repeats_its_first_value_when_expanded() {
    let rows = "{to: day, from: days, expand: true}, {to: room, from: rooms, expand: true}";
    assert_eq!(
        clean(&table(rows), json!([{"days": [1, 2, 3], "rooms": ["A", "B"]}])),
        json!([{"day": 1, "room": "A"}, {"day": 2, "room": "B"}, {"day": 3, "room": "A"}])
    );
}

#[test]
fn a_templates_field_stays_unless_removed_when_missing() {
    let mapping = "
phases:
  - transform:
      template: {a: 1, b: 2}
      fields: [{to: a, from: x, optional: true}, {to: b, from: y, remove_if_missing: true}]";
    assert_eq!(clean(mapping, json!([{"y": null}, {"y": 3}])), json!([{"a": 1}, {"a": 1, "b": 3}]));
}

#[test]
fn a_result_that_breaks_the_schema_is_a_data_error() {
    let mapping = "schema: {properties: {n: {maximum: 5}}}";
    let (results, errors) = map(mapping, json!([{"n": 1}, {"id": "b", "n": 9}]));
    assert_eq!(results, json!([{"n": 1}]));
    assert_has(&errors[0], r#"line 2: record "b": field `n` breaks the schema"#);
}

#[test]
fn a_failing_example_names_its_line_and_the_difference() {
    let mapping = table("{to: b, from: a}")
        + "\nexamples:\n- {input: {a: 1}, output: {b: 1}}\n- {input: {a: 1}, output: {b: 2}}";
    let failures = Mapping::parse(&mapping, None).unwrap().check_examples(&Context::default());
    let failures: Vec<_> = failures.iter().map(ToString::to_string).collect();
    assert_eq!(failures, ["line 4: example 2: in result 1, `b` is 1, not 2"]);
}

#[test]
fn a_readers_records_stay_records_with_their_places() {
    let lesson = json!({"type": "lesson", "course": "PG", "weekday": "MO", "begin": "09:00",
        "end": "10:00", "page": 2, "box": [1, 2, 3, 4]});
    let about = json!({"type": "document", "school": "S", "page": 1, "box": [0, 0, 9, 9]});
    let records: Vec<Record> = serde_json::from_value(json!([about, lesson])).unwrap();
    let run = |to: &str| {
        let row = format!("{{to: {to}, compute: $params.document.school}}");
        let mapping = format!("phases: [{{transform: {{keep: true, fields: [{row}]}}}}]");
        Mapping::parse(&mapping, None)
            .unwrap()
            .map_records(records.clone(), &Context::default())
            .unwrap()
    };
    let mut expected = json!(records);
    expected[1]["room"] = json!("S");
    assert_eq!(json!(run("room").items), expected);
    assert_has(&run("begin").diagnostics[0].to_string(), "page 2, box 1,2,3,4: the mapping gives");
}
