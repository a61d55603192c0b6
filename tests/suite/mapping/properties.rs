//! What holds of any records, tried on seeded ones.

use fastrand::Rng;
use itertools::Itertools;
use serde_json::{Value, json};

use super::seeded::{object, text};
use super::{clean, map, stream, table, try_map};

const KEYS: [&str; 4] = ["a", "b", "c", "d"];

fn seeds(count: u64) -> impl Iterator<Item = Rng> {
    (0..count).map(Rng::with_seed)
}

fn pick<T: Clone>(random: &mut Rng, items: &[T]) -> T {
    items[random.usize(..items.len())].clone()
}

/// Records with some of [`KEYS`], each of a few values of every type.
fn records(random: &mut Rng, count: usize) -> Vec<Value> {
    let values = [
        json!("x"),
        json!("7"),
        json!(""),
        json!(2),
        json!([1, "x"]),
        json!({"a": []}),
        json!(null),
    ];
    let mut record = |_| (0..3).map(|_| (pick(random, &KEYS), pick(random, &values))).collect();
    (0..count).map(&mut record).collect()
}

/// A mapping of any steps in any combination, which may well be a bad one.
fn any_mapping(random: &mut Rng) -> String {
    let steps = [
        "optional: true",
        "pick: last",
        "expand: true",
        "type: integer",
        "type: date",
        "merge: true",
        "validate: $value != 'x'",
        "translate: $value & $out.a",
        "translate: '[$value, b]'",
        "lookup: {x: 1, 7: {c: 2}}",
        "default: {d: 1}",
        "remove_if_missing: true",
    ];
    let row = |random: &mut Rng| {
        let to = pick(random, &["a", "b", "c.a", "'d[]'"]);
        let from = pick(random, &["a", "b", "c.a", "[a, d]"]);
        let steps = (0..random.usize(..3)).map(|_| format!(", {}", pick(random, &steps))).join("");
        format!("{{to: {to}, from: {from}{steps}}}")
    };
    let phase =
        |random: &mut Rng| match pick(random, &["filter", "transform", "transform", "inject"]) {
            "filter" => format!("{{filter: {}}}", pick(random, &["a", "b != 2", "c > 1"])),
            kind => {
                let rows = (0..random.usize(1..3)).map(|_| row(random)).join(", ");
                format!("{{{kind}: {{keep: {}, fields: [{rows}]}}}}", random.bool())
            }
        };
    format!("phases: [{}]", (0..random.usize(1..4)).map(|_| phase(random)).join(", "))
}

#[test]
fn a_record_maps_alike_alone_and_in_a_batch_and_every_loss_is_counted() {
    let mut runs = 0;
    for mut random in seeds(300) {
        let (mapping, records) = (any_mapping(&mut random), records(&mut random, 6));
        let alone: Result<Vec<_>, _> =
            records.iter().map(|it| try_map(&mapping, json!([it]))).collect();
        let (together, alone) = match (try_map(&mapping, json!(records)), alone) {
            (Ok(together), Ok(alone)) => (together, alone),
            (together, alone) => {
                assert!(together.is_err() && alone.is_err(), "{mapping}");
                continue;
            }
        };
        runs += 1;
        let items = alone.iter().flat_map(|it| &it.items).collect_vec();
        assert_eq!(json!(together.items), json!(items), "{mapping}");
        let errors = together.diagnostics.iter().filter(|it| it.is_error()).count();
        assert_eq!(together.phases.iter().map(|it| it.failed).sum::<u64>(), errors as u64);
        for (before, phase) in together.phases.iter().tuple_windows() {
            assert_eq!(before.output, phase.input);
            assert!(phase.name == "filter" || phase.output + phase.failed >= phase.input);
        }
    }
    assert!(runs > 100, "only {runs} mappings ran");
}

#[test]
fn a_filter_and_its_negation_share_out_the_records_in_order() {
    let records = records(&mut Rng::with_seed(1), 1500);
    let kept = |filter: &str| clean(&format!("phases:\n- filter: {filter}"), json!(records));
    let (equal, other): (Vec<_>, Vec<_>) = records.iter().partition(|it| it["a"] == "x");
    assert_eq!((kept("a = 'x'"), kept("$not(a = 'x')")), (json!(equal), json!(other)));
}

#[test]
fn keeping_nesting_and_merging_back_change_no_record() {
    let mapping = "
phases:
  - transform: {keep: true}
  - transform: {fields: [{to: a.b, from: record}]}
  - transform: {fields: [{merge: true, from: a.b}]}";
    for mut random in seeds(200) {
        let record = object(&mut random, 3);
        assert_eq!(clean(mapping, json!([{"record": record}])), json!([record]));
    }
}

#[test]
fn wide_objects_merge_and_compare_as_narrow_ones_do() {
    for mut random in seeds(50) {
        let mut wide = || -> serde_json::Map<_, _> {
            (0..random.usize(..60)).map(|it| (format!("k{}", random.u8(..80)), json!(it))).collect()
        };
        let (mut one, other) = (wide(), wide());
        let reversed: Value = other.clone().into_iter().rev().collect();
        let record = json!([{"a": one, "b": other, "c": reversed}]);
        let rows = "{merge: true, from: a}, {merge: true, from: b, validate: $value = c}";
        one.extend(other);
        assert_eq!(clean(&table(rows), record).to_string(), json!([one]).to_string());
    }
}

#[test]
fn assembling_keeps_every_distinct_value_whatever_the_order() {
    for mut random in seeds(100) {
        let mut pairs = (0..30).map(|_| (random.i8(-3..4), random.u8(..5))).collect_vec();
        random.shuffle(&mut pairs);
        let records = pairs.iter().map(|(id, n)| json!({"id": id, "n": n})).collect();
        let expected = pairs.iter().copied().unique().into_group_map().into_iter().sorted();
        let document = |(id, values): (i8, Vec<u8>)| match values[..] {
            [only] => json!({"id": id, "n": only}),
            _ => json!({"id": id, "n": values}),
        };
        let assembled = map("assemble: {group_by: id, sort: true}", records);
        assert_eq!(assembled, (expected.map(document).collect(), vec![]));
    }
}

#[test]
fn a_table_reads_back_with_any_separator_and_line_end() {
    for mut random in seeds(200) {
        let mut cell = || format!("<{}>", text(&mut random).replace(['\0', '\r'], ""));
        let rows = (0..4).map(|_| KEYS.map(|_| cell())).collect_vec();
        let mut file =
            csv::WriterBuilder::new().delimiter(pick(&mut random, b",;\t|")).from_writer(vec![]);
        file.write_record(KEYS).unwrap();
        rows.iter().for_each(|row| file.write_record(row).unwrap());
        let file = String::from_utf8(file.into_inner().unwrap()).unwrap();
        let file = file.replace('\n', pick(&mut random, &["\n", "\r\n", "\r"]));
        let expected = rows.into_iter().map(|row| KEYS.into_iter().zip(row).collect::<Value>());
        assert_eq!(stream("phases: []", file.as_bytes()), (expected.collect(), vec![]), "{file:?}");
    }
}

#[test]
fn a_damaged_text_gives_records_or_errors() {
    let texts =
        ["a;b\n\"x;\";1\ny;2\n", "[{\"a\": [1, \"]\"]},\n{\"b\": {}}]", "{\"a\":1}\n{\"a\":2}\n"];
    for mut random in seeds(600) {
        let mut bytes = pick(&mut random, &texts).as_bytes().to_vec();
        let at = random.usize(..bytes.len());
        bytes.splice(at..random.usize(at..=bytes.len()), text(&mut random).bytes());
        let (records, problems) = stream(&table("{to: r, compute: $count(*)}"), &bytes);
        let lines = bytes.trim_ascii().split(|byte| b"\r\n".contains(byte)).count();
        assert!(records != json!([]) || !problems.is_empty() || lines <= 2, "{bytes:?}");
    }
}
