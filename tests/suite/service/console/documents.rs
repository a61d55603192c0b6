//! Trying documents, and saving them as jobs.

use super::*;
use crate::support::canvas::{Canvas, Grid, Pen};

#[test]
fn each_kind_of_document_is_recognised_and_exported() {
    let (_folder, Server { api, process: _process }) = schools();
    for (name, kind, format, expected) in [
        ("timetable.pdf", "timetable", "ics", "RRULE:FREQ=WEEKLY"),
        ("calendar.pdf", "calendar", "xml", "<?xml"),
        ("exams.pdf", "evaluations", "jsonl", r#""type":"exam""#),
    ] {
        let (id, found) = read_sample(&api, name, json!({}));
        assert_eq!(found["type"], kind);
        assert_eq!(found["records"][0]["box"].as_array().unwrap().len(), 4);
        let request = json!({"format": format, "timezone": "Europe/Lisbon", "start": "2026-09-14", "end": "2026-12-18"});
        let file = api.post(&format!("/integration/documents/{id}/export"), &request).json(200);
        assert!(file["text"].as_str().unwrap().contains(expected), "{file}");
    }
}

#[test]
fn a_document_that_no_reader_knows_is_a_table() {
    let (_folder, Server { api, process: _process }) = schools();
    let mut page = Canvas::a4();
    let menu = Grid::parse("Prato | Preço\nSopa | 1,20\nBacalhau | 4,50");
    page.table(40.0, 80.0, &menu.pen(Pen::new(10.0)).widths(&[110.0; 2]));
    let opened = upload(&api, &page.pdf()).json(201);
    let document = format!("/integration/documents/{}", opened["id"].as_str().unwrap());
    let export = |format| {
        api.post(&format!("{document}/export"), &json!({"format": format, "timezone": "UTC"}))
    };
    export("csv").problem(409);
    let found = send(&api, "PUT", &format!("{document}/reading"), json!({})).json(200);
    assert_eq!(found["type"], "table");
    assert_eq!(found["records"][0]["fields"], json!({"Prato": "Sopa", "Preço": "1,20"}));
    assert!(export("csv").json(200)["text"].as_str().unwrap().contains("Prato,Preço"));
    export("ics").problem(400);
}

#[test]
fn bad_uploads_and_pages_are_refused_with_their_cause() {
    let (_folder, Server { api, process: _process }) = schools();
    assert!(upload(&api, b"<html>").problem(400).contains("PDF"));
    assert_eq!(upload(&api, &vec![0; (32 << 20) + 1]).problem(413), "an upload has at most 32 MiB");
    upload(&api.anonymous(), b"%PDF-").problem(401);
    let (id, _) = read_sample(&api, "rooms.pdf", json!({}));
    let page = |number| api.get(&format!("/integration/documents/{id}/pages/{number}"));
    assert_eq!(page(2).json(200)["pages"], 2);
    page(0).problem(400);
    page(3).problem(400);
    let settings = json!({"profile": "jobs.yml"});
    send(&api, "PUT", &format!("/integration/documents/{id}/reading"), settings).problem(400);
}

#[test]
fn a_document_becomes_a_job_and_the_job_file_keeps_its_text() {
    let (folder, Server { api, process: _process }) = schools();
    let before = folder.read("jobs.yml");
    let areas = json!([{"box": [90, 30, 400.125, 570], "method": "lattice", "columns": [569.9]}]);
    let (id, _) = read_sample(&api, "rooms.pdf", json!({"type": "table", "areas": areas}));
    let add = |name, schedule: Option<&str>| {
        let job = json!({"name": name, "document": id, "mapping": "hours", "schedule": schedule});
        api.post(&format!("{A}/jobs"), &job)
    };
    add("../up", None).problem(400);
    add("lei", None).problem(409);
    assert!(add("rooms", Some("often")).problem(400).contains("cron"));
    assert_eq!(folder.read("jobs.yml"), before);

    assert_eq!(add("rooms", None).status, 201);
    let after = folder.read("jobs.yml");
    assert!(after.starts_with(&before) && after.contains("method: lattice"), "{after}");
    assert!(!after.contains("569.90"), "{after}");
    assert_eq!(api.ended(api.start("rooms"), "COMPLETED")["result"], "changed");

    let change = json!({"areas": [], "previousAreas": areas});
    assert_eq!(send(&api, "PATCH", &format!("{A}/jobs/rooms"), change.clone()).status, 204);
    assert!(!folder.read("jobs.yml").contains("areas"));
    send(&api, "PATCH", &format!("{A}/jobs/rooms"), change).problem(409);
}

#[test]
fn an_editor_changes_no_job_and_reaches_nothing_of_another_institution() {
    let (_folder, Server { api, process: _process }) = schools();
    let (ana, rui) = (editor(&api, "ana", "pt.a"), editor(&api, "rui", "pt.b"));
    let (id, _) = read_sample(&ana, "rooms.pdf", json!({}));
    ana.post(&format!("{A}/jobs"), &json!({"name": "new", "document": id})).problem(403);
    let change = json!({"areas": [], "previousAreas": []});
    send(&ana, "PATCH", &format!("{A}/jobs/lei"), change).problem(403);
    assert_eq!(ana.post(&format!("{A}/jobs/lei/document"), &json!({})).status, 201);

    assert_eq!(rui.get("/integration/mappings").json(200), json!([]));
    let (document, own) =
        (format!("/integration/documents/{id}"), "/integration/institutions/pt.b");
    let text = json!({"text": "phases: []"});
    for (method, path, body) in [
        ("PUT", format!("{document}/reading"), json!({})),
        ("POST", format!("{document}/export"), json!({"format": "csv", "timezone": "UTC"})),
        ("POST", format!("{A}/jobs/lei/document"), json!({})),
        ("PUT", format!("{A}/mappings/hours/draft"), text.clone()),
        ("POST", format!("{A}/mappings/hours/preview"), text),
        ("POST", format!("{A}/mappings/hours/activation"), json!({"version": ""})),
        ("POST", format!("{own}/mappings/m/preview"), json!({"text": "", "document": id})),
        ("POST", format!("{own}/mappings/m/preview"), json!({"text": "", "job": "hours"})),
    ] {
        send(&rui, method, &path, body).problem(404);
    }
    for path in [
        format!("{document}/pages/1"),
        format!("{A}/mappings/hours"),
        format!("{own}/mappings/hours"),
    ] {
        rui.get(&path).problem(404);
    }
    rui.send("DELETE", &format!("{A}/mappings/hours/draft?version=1"), &[], b"").problem(404);
}
