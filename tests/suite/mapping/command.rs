//! `letivo map`, and the worked example.

use std::path::Path;

use letivo::mapping::{Context, Mapping};
use serde_json::{Value, json};

use super::{assert_has, table};
use crate::support::{Folder, letivo, project_file, sample};

#[test]
fn the_worked_example_passes_its_examples_and_joins_both_pages() {
    let path = project_file("jobs/mappings/rooms.yml");
    let mapping = Mapping::load(Path::new(&path)).unwrap();
    assert_eq!((mapping.example_count(), mapping.files().len()), (2, 2));
    assert_eq!(mapping.check_examples(&Context::default()), []);

    let printed = letivo(["map", &path, &sample("rooms.pdf")]).success();
    let teachers: Vec<Value> = serde_json::from_str(&printed).unwrap();
    assert_eq!(teachers.len(), 10);
    assert_eq!(
        teachers[3],
        json!({"teacher": "Inês Valadão Quaresma", "department": "Informática", "office": "F.1.12",
            "hours": [{"weekday": "MO", "begin": "14:00", "end": "15:30"},
                      {"weekday": "TH", "begin": "11:00", "end": "12:30"}]})
    );
}

#[test]
fn a_data_error_exits_1_with_the_rest_printed_and_a_code_error_exits_2() {
    let folder = Folder::new();
    folder.write("in.csv", "a,b\n1,x\n,y\n");
    folder.write("m.yml", table("{to: r, from: a}, {to: p, compute: $params.p}"));
    let run = folder.letivo(["map", "m.yml", "in.csv", "-f", "csv", "-p", "p==1+1", "--report"]);
    assert_eq!(run.stdout, "r,p\n1,'=1+1\n");
    let errors = run.failure(1);
    assert_has(&errors, "error: in.csv, line 3: field `r`: `a` has no value");
    assert_has(&errors, "transform: 2 in, 1 out, 1 failed");

    folder.write("m.yml", table("{to: r, from: a, default: null}"));
    let errors = folder.letivo(["map", "m.yml", "in.csv"]).failure(2);
    assert_has(&errors, "warning: in.csv, line 3");
    assert_has(&errors, "error: m.yml, line 1: field `r`: its default has no value");
}

#[test]
fn lookups_come_from_files_beside_the_mapping() {
    let folder = Folder::new();
    folder.write("in.jsonl", r#"{"k": 7}"#);
    folder.write("maps/a.yml", "7: no");
    folder.write("maps/b.csv", "code;name;floor\n7;Lab;2\n");
    let rows = "{to: a, from: k, lookup: a.yml}, {merge: true, from: k, lookup: b.csv}";
    folder.write("maps/m.yml", table(rows));
    let printed = folder.letivo(["map", "maps/m.yml", "in.jsonl", "-f", "jsonl"]).success();
    assert_eq!(printed, "{\"a\":\"no\",\"name\":\"Lab\",\"floor\":\"2\"}\n");
    assert_has(&super::refusal(&table(rows)), "no file can be read here");
}

#[test]
fn a_lookups_columns_are_never_guessed() {
    let folder = Folder::new();
    folder.write("in.jsonl", r#"{"k": "A"}"#);
    let run = |file: &str, columns: &str| {
        folder.write("l.csv", file);
        folder.write("m.yml", table(&format!("{{to: v, from: k, lookup: l.csv{columns}}}")));
        folder.letivo(["map", "m.yml", "in.jsonl", "-f", "csv"])
    };
    assert_eq!(run("code,name,\nA,Lab,\n", "").success(), "v\nLab\n");
    assert_eq!(run("A,A\nB,C\n", "").success(), "v\nA\n");
    let wide = "Name,floor,code\nLab,2,A\n";
    assert_has(&run(wide, "").failure(2), "l.csv: the lookup has 3 columns");
    assert_eq!(run(wide, ", lookup_columns: [code, name]").success(), "v\nLab\n");
    assert_has(&run(wide, ", lookup_columns: [code, room]").failure(2), "no column `room`");
}
