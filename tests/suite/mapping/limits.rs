//! Files and mappings past the limits are refused, in 1 GiB of address space.
#![cfg(target_os = "linux")]

use std::process::Command;

use itertools::Itertools;

use super::{assert_has, table};
use crate::support::{Folder, Run};

const PASS: &str = "phases: []";

/// What `letivo map` says as it fails with `status`.
#[track_caller]
fn refusal(mapping: &str, (name, input): (&str, &str), status: i32) -> String {
    let folder = Folder::new();
    folder.write("m.yml", mapping);
    folder.write(name, input);
    let mut command = Command::new("sh");
    command.args(["-c", r#"ulimit -v 1048576 && exec "$@""#, "sh", env!("CARGO_BIN_EXE_letivo")]);
    // Each thread reserves address space, so their number must not depend on the machine.
    command.env("RAYON_NUM_THREADS", "2").current_dir(folder.path());
    Run::of(command.args(["map", "m.yml", name, "-f", "csv"])).failure(status)
}

fn repeated(count: usize, part: impl Fn(usize) -> String) -> String {
    (0..count).map(part).join("")
}

#[test]
fn a_mapping_past_a_limit_is_refused() {
    let nested = |depth| format!("parameters: {{a: {}{}}}", "[".repeat(depth), "]".repeat(depth));
    let doubling = repeated(40, |n| format!("  a{}: &a{0} [*a{n}, *a{n}]\n", n + 1));
    let entities = repeated(257, |n| format!("{{type: e{n}, fields: [a]}},"));
    for (mapping, cause) in [
        (" ".repeat(5 << 20), "the file is over 4 MiB"),
        (format!("parameters:\n  a0: &a0 x\n{doubling}"), "expand to over 200000 values"),
        (
            format!("parameters: {{a: &a {}, b: [{}]}}", "x".repeat(1 << 20), "*a,".repeat(20)),
            "over 16 MiB",
        ),
        (nested(100), "nest over 64 deep"),
        (nested(100_000), "nest over 64 deep"),
        (format!("phases: [{}]", "{filter: a},".repeat(65)), "at most 64 phases"),
        (table(&"{to: a, from: a},".repeat(2001)), "at most 2000 rows"),
        (format!("assemble: {{group_by: a, entities: [{entities}]}}"), "at most 256 entities"),
        (format!("phases: [{{filter: a{}}}]", "+1".repeat(9000)), "over 16 KiB"),
        (format!("phases: [{{filter: a{}}}]", "+1".repeat(2000)), "nesting depth"),
    ] {
        assert_has(&refusal(&mapping, ("in.jsonl", "{}"), 2), cause);
    }
}

#[test]
fn an_input_past_a_limit_is_refused() {
    let record = |value: String| format!("{{\"a\": {value}}}");
    for (name, input, cause) in [
        (
            "in.csv",
            format!("a,b\n1,2\n3,\"{}", "x".repeat(5 << 20)),
            "line 3: the row is over 4 MiB",
        ),
        ("in.csv", repeated(5000, |n| format!("c{n},")), "over 4096 columns"),
        ("in.jsonl", record(" ".repeat(65 << 20)), "the record is over 64 MiB"),
        ("in.jsonl", record(format!("[{}1]", "1,".repeat(2_000_000))), "over 2000000 values"),
        ("in.json", record("[".repeat(128) + &"]".repeat(128)), "nests over 127 deep"),
        ("in.jsonl", repeated(5000, |n| format!("{{\"k{n}\": 1}}\n")), "over 4096 columns"),
    ] {
        assert_has(&refusal(PASS, (name, &input), 1), cause);
    }
}

#[test]
fn phases_that_multiply_their_input_are_stopped() {
    let phases = |phase: &str, count| format!("phases: [{}]", phase.repeat(count));
    let items = |count| format!("[{}]", "1,".repeat(count));
    let long = format!("{{\"a\": \"{}\"}}\n", "x".repeat(100_000));
    let expanding = |count| {
        let row = format!("{{to: n, compute: '[1..{count}]', expand: true}}");
        format!("phases: [{{transform: {{keep: true, fields: [{row}]}}}}]")
    };
    let looking_up = format!(
        "{{to: b, compute: '{}', lookup: {{1: {}}}}}",
        items(999).replace(",]", "]"),
        "x".repeat(100_000)
    );
    for mapping in [
        phases("{transform: {fields: [{to: a, from: [a, a]}]}},", 60),
        phases("{inject: {keep: true}},", 60),
        phases("{transform: {fields: [{to: a.a.a.a.a.a.a.a, from: a}]}},", 60),
        table(&format!("{{to: b, from: [{}]}}", "a,".repeat(9999))),
        table(&looking_up),
        expanding(99_999),
    ] {
        assert_has(&refusal(&mapping, ("in.jsonl", &long), 2), "the phase makes records too");
    }
    let assembling = expanding(400) + "\nassemble: {group_by: n}";
    assert_has(&refusal(&assembling, ("in.jsonl", &long.repeat(5)), 2), "to hold in memory");
}
