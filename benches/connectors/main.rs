//! Times MQTT messages on their way through a mapping, from mosquitto back to mosquitto.
//! Needs Linux, for memory, and mosquitto with its clients.
//!
//! `cargo bench --bench connectors`

#[allow(dead_code, unused_imports)]
#[path = "../../tests/suite/service/rig/mod.rs"]
mod rig;
#[allow(dead_code, unused_imports)]
#[path = "../../tests/suite/support/mod.rs"]
mod support;

use std::time::Instant;

use rig::mosquitto::Mosquitto;
use rig::{Server, eventually, job, school};

/// The larger is ten times the smaller, to show whether memory grows with a backlog.
const BACKLOGS: [usize; 2] = [30_000, 300_000];

/// mosquitto_pub holds all of its input in memory, and has only 65,535 packet ids.
const LINES_AT_ONCE: usize = 10_000;

const MAPPING: &str = "
phases:
  - transform:
      template: {version: 1}
      fields:
        - {to: building, compute: '$params.topic[1]'}
        - {to: room, from: sala, translate: $uppercase($value)}
        - {to: people, from: pessoas, type: integer, validate: $value >= 0}
        - {to: state, from: estado, lookup: {L: free, O: occupied}}
schema: {required: [building, room, people], properties: {room: {maxLength: 20}}}
";

const JSON: fn(usize) -> String =
    |n| format!("{{\"sala\": \"f.{}\", \"pessoas\": \"{n}\", \"estado\": \"O\"}}\n", n % 500);
const CSV: fn(usize) -> String = |n| format!("f.{};{n};O\n", n % 500);

fn main() {
    println!("| Payload | Backlog | Messages a second | Peak memory, MiB |\n|---|---|---|---|");
    for (payload, line) in [("json", JSON), ("csv", CSV)] {
        for backlog in BACKLOGS {
            let (rate, memory) = measure(payload, line, backlog);
            println!("| {payload} | {backlog} | {rate:.0} | {memory:.0} |");
        }
    }
}

/// From the service's start until a subscriber has every result, with QoS 1 throughout.
fn measure(payload: &str, line: fn(usize) -> String, backlog: usize) -> (f64, f64) {
    let mut broker = Mosquitto::start("");
    broker.subscribe("displays/#");
    let rule = format!(
        "{{topic: sensors/+, payload: {payload}, mapping: room.yml, publish: 'displays/{{room}}'}}"
    );
    let connector = format!("{{kind: mqtt, url: '{}', mappings: [{rule}]}}", broker.url());
    let folder = school(&format!("connectors: [{connector}]"), &[job("p0", "a.pdf", "")]);
    folder.write("room.yml", format!("input: {{columns: [sala, pessoas, estado]}}{MAPPING}"));
    // It subscribes, and the broker then keeps what comes while it is away.
    let mut server = Server::start(&folder);
    server.process.logged("receiving: ready");
    server.process.stop();
    for start in (0..backlog).step_by(LINES_AT_ONCE) {
        let lines: String = (start..start + LINES_AT_ONCE).map(line).collect();
        broker.publish("sensors/north", lines.as_bytes(), &["-l"]);
    }

    let started = Instant::now();
    let server = Server::start(&folder);
    eventually("every result", || (broker.heard_count() >= backlog).then_some(()));
    let rate = backlog as f64 / started.elapsed().as_secs_f64();
    let last = format!("\"people\":{},", backlog - 1);
    assert!(broker.heard().pop().is_some_and(|(_, result)| result.contains(&last)));
    (rate, server.process.mebibytes("VmHWM"))
}
