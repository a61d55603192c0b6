//! Records into documents.

use serde_json::{Value, json};

use super::{assert_has, clean, map, refusal};

fn unsorted() -> Value {
    json!([{"c": "PG", "room": "A", "note": ""}, {"c": "Álg", "room": "B"},
        {"c": "PG", "room": "C"}, {"c": "PG", "room": "A"}])
}

#[test]
fn empty_values_go_equal_ones_collapse_and_different_ones_form_a_list() {
    assert_eq!(
        clean("assemble: {group_by: c}", unsorted()),
        json!([{"c": "PG", "room": ["A", "C"]}, {"c": "Álg", "room": "B"}])
    );
}

#[test]
fn options_sort_and_keep_everything_or_the_flat_rows() {
    assert_eq!(
        clean(
            "assemble: {group_by: c, sort: true, keep_empty: true, keep_duplicates: true}",
            unsorted()
        ),
        json!([{"c": "Álg", "room": "B"}, {"c": "PG", "room": ["A", "C", "A"], "note": ""}])
    );
    assert_eq!(
        clean("assemble: {group_by: c, rows: true}", unsorted())[0],
        json!({"c": "PG", "rows": [{"room": "A"}, {"room": "C"}, {"room": "A"}]})
    );
}

#[test]
fn declared_entities_nest_and_an_orphan_is_an_error() {
    let mapping = "
assemble:
  group_by: c
  types: {day: integer}
  entities:
    - {type: lessons, parent: sections, fields: [day]}
    - {type: sections, key: s, fields: [teacher]}";
    let (results, errors) = map(
        mapping,
        json!([{"c": 1, "s": "A", "day": "2", "teacher": "T"}, {"c": 1, "s": "B"},
            {"c": 1, "s": "A", "day": "3"}, {"c": 1, "day": "4"}, {"s": "A"}]),
    );
    let first = json!({"s": "A", "teacher": "T", "lessons": [{"day": 2}, {"day": 3}]});
    assert_eq!(results, json!([{"c": 1, "sections": [first, {"s": "B"}]}]));
    assert_has(&errors[0], "line 4: record 1: an entity of `lessons` has no parent");
    assert_has(&errors[1], "line 5: field `c` has no value");
}

#[test]
fn declared_cycles_and_missing_parents_are_refused() {
    let entities = "assemble:\n  group_by: c\n  entities:\n  - {type: a, parent: b, fields: [x]}\n";
    assert_has(&refusal(entities), "line 4: the parent `b` of `a` is no entity");
    assert_has(
        &refusal("assemble: {group_by: rows, rows: true}"),
        "both the identifier and a list",
    );
    let cycle = format!("{entities}  - {{type: b, parent: a, fields: [y]}}");
    assert_has(&refusal(&cycle), "line 5: the entities form a cycle: `a` in `b` in `a`");
}

#[test]
fn records_name_their_own_types_and_parents_in_any_order() {
    let (results, errors) = map(
        "assemble: {group_by: c}",
        json!([
            {"c": 1, "ENTITY_TYPE": "room", "PARENT_ENTITY": "f2", "name": "2.01"},
            {"c": 1, "ENTITY_TYPE": "floor", "ENTITY_ID": "f1", "PARENT_ENTITY": "wing", "n": 1},
            {"c": 1, "ENTITY_TYPE": "floor", "ENTITY_ID": "f2", "PARENT_ENTITY": "wing", "n": 2},
            {"c": 1, "ENTITY_TYPE": "wing", "name": "F"},
            {"c": 1, "ENTITY_TYPE": "room", "PARENT_ENTITY": "floor"},
            {"c": 1, "ENTITY_TYPE": "desk", "PARENT_ENTITY": "hall"},
            {"c": 1, "ENTITY_TYPE": "loop", "PARENT_ENTITY": "loop"},
        ]),
    );
    let floors = json!([{"n": 1}, {"n": 2, "room": [{"name": "2.01"}]}]);
    assert_eq!(results, json!([{"c": 1, "wing": [{"name": "F", "floor": floors}]}]));
    assert_has(&errors[0], "line 5: record 1: its parent `floor` could be any of 2");
    assert_has(&errors[1], "line 6: record 1: its parent `hall` is not in the document");
    assert_has(&errors[2], "line 7: record 1: its parents form a cycle");
}
