//! Mappings in jobs, and jobs of type `table`.

use serde_json::json;

use super::school::{School, TIMETABLE, assert_says, job, route};
use crate::support::canvas::{Canvas, Grid};

const MAPPED: &str = "    mapping: fixes.yml\n    parameters: {dropped: Desenho}\n";
const TABLE: &str = "  - {name: rooms, type: table, source: rooms.pdf, mapping: rooms.yml}\n";

#[test]
fn a_mapping_edits_the_records_and_a_changed_one_is_run_again() {
    let school = School::with("", &(job("lei", "LEI") + MAPPED));
    school.write("fixes.yml", "phases:\n  - filter: course != $params.dropped\n");
    let journal = &school.journals(&[])[0];
    assert_eq!(route(journal), ["fetch", "read", "map", "build", "verify", "commit"]);
    assert_eq!([&journal["phases"][1]["input"], &journal["phases"][1]["output"]], [4, 3]);
    assert!(!school.data().text(TIMETABLE).contains("Desenho"));

    school.write("fixes.yml", "phases:\n  - filter: course != 'Inglês'\n");
    school.run(&[]).success();
    assert_says(&school.data().text(TIMETABLE), "Desenho");
}

#[test]
fn a_bad_record_stops_the_job_unless_it_says_to_skip() {
    let school = School::with("", &(job("lei", "LEI") + MAPPED));
    let row = "{to: course, from: course, validate: '$value != \"Desenho\"'}";
    school.write("fixes.yml", format!("phases:\n  - transform: {{keep: true, fields: [{row}]}}\n"));
    assert_says(&school.run(&[]).failure(1), "error: timetable.pdf, page 1");
    assert!(!school.join("data").exists());

    school.configure("", &(job("lei", "LEI") + MAPPED + "    on_error: skip\n"));
    assert_says(&school.run(&[]).failure(0), "3 lessons, 1 skipped error");
}

#[test]
fn a_mapping_that_drops_everything_never_empties_the_data() {
    let school = School::with("", &(job("lei", "LEI") + MAPPED + "    on_error: skip\n"));
    school.write("fixes.yml", "phases:\n  - filter: course = 'none'\n");
    assert_says(&school.run(&[]).failure(1), "there is no lesson to publish");
}

fn rooms(school: &School, names: &[&str]) {
    let rows = names.iter().map(|&name| [name, "30"]);
    let mut page = Canvas::a4();
    page.table(40., 40., &Grid::new([["Sala", "Lugares"]].into_iter().chain(rows)));
    school.write("rooms.pdf", page.pdf());
}

#[test]
fn a_table_job_publishes_a_file_for_each_document_inside_its_folder() {
    let school = School::with("output: {formats: [json]}\n", TABLE);
    school.write("rooms.yml", "phases: []\nassemble: {group_by: Sala}\n");
    rooms(&school, &["A.1", "../../../up", "Calendar"]);
    school.run(&[]).success();
    let path = |name| format!("pt.test/tables/rooms/{name}.json");
    assert_eq!(school.data().files(), ["_calendar", "a.1", "up"].map(path));
    assert_eq!(school.data().json(&path("a.1")), json!({"Sala": "A.1", "Lugares": "30"}));

    rooms(&school, &["A.1", "B.2"]);
    school.run(&[]).success();
    assert_eq!(school.data().files(), ["a.1", "b.2"].map(path));

    rooms(&school, &["A 1", "a/1"]);
    assert_says(&school.run(&[]).failure(1), "two names in the data give one file");
}

#[test]
fn check_runs_a_mappings_examples() {
    let school = School::with("", &(job("lei", "LEI") + MAPPED));
    let mapping = |output| {
        let example = format!(
            "{{input: [{{course: Desenho}}, {{course: A}}], output: [{{course: {output}}}]}}"
        );
        school.write(
            "fixes.yml",
            format!("phases:\n  - filter: course != $params.dropped\nexamples:\n  - {example}\n"),
        );
        school.letivo(["check", "jobs.yml"])
    };
    assert_says(&mapping("A").failure(0), "mapping examples passed: 1");
    assert_says(&mapping("B").failure(2), "fixes.yml");
}
