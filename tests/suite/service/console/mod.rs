//! The console: its part of the Web API, and its pages in a browser.

mod documents;
mod mappings;
mod pages;
mod rewriting;

use serde_json::{Value, json};

use super::rig::{Client, Reply, Server, job, job_file, school};
use crate::support::{Folder, sample};

const A: &str = "/integration/institutions/pt.a";

/// A mapping of the sample office hours, with all that a careless save would lose.
const HOURS: &str = "# Office hours.
id: teacher
phases:
  - transform:
      fields:
        - {to: teacher, from: Docente}   # as printed
        - {to: unit, from: Departamento, lookup: units.csv}
assemble: {group_by: teacher}
";

/// `pt.a` has the timetable `lei` and the table `hours`; `pt.b` has the timetable `mec`.
fn schools() -> (Folder, Server) {
    let hours = format!(
        "  # A plain table.\n  - {{name: hours, type: table, source: '{}', mapping: hours.yml}}\n",
        sample("rooms.pdf")
    );
    let folder = school("", &[job("lei", "a.pdf", ""), hours]);
    folder.write("hours.yml", HOURS);
    folder.write("units.csv", "code,name\nINF,Informática\nMAT,Matemática\nFIS,Física\n");
    folder.write("b.yml", job_file("pt.b", "", &[job("mec", "a.pdf", "")]));
    let server = Server::of(Server::command(&folder).arg("b.yml"));
    (folder, server)
}

fn send(api: &Client, method: &str, path: &str, body: Value) -> Reply {
    api.send_json(method, path, &body)
}

fn editor(api: &Client, name: &str, institution: &str) -> Client {
    let holder = json!({"name": name, "role": "editor", "institution": institution});
    api.with_token(api.post("/integration/tokens", &holder).json(201)["token"].as_str().unwrap())
}

fn upload(api: &Client, pdf: &[u8]) -> Reply {
    api.send("POST", "/integration/documents", &[("content-type", "application/octet-stream")], pdf)
}

/// Opens and reads a sample, and gives its id and what was found.
fn read_sample(api: &Client, name: &str, settings: Value) -> (String, Value) {
    let opened = upload(api, &std::fs::read(sample(name)).unwrap()).json(201);
    let id = opened["id"].as_str().unwrap().to_owned();
    let found = send(api, "PUT", &format!("/integration/documents/{id}/reading"), settings);
    (id, found.json(200))
}
