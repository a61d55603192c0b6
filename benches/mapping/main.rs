//! `letivo map` against `jq`: ten-field rows through a filter and a ten-row table.
//!
//! `cargo bench --bench mapping -- [ROWS]`. It needs `jq` and GNU `time`, and checks that
//! both programs print the same bytes. It also times the library on one record at a time.

use std::error::Error;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use letivo::mapping::{Context, Mapping, TextFormat};
use serde_json::json;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const ROWS: usize = 1_000_000;

const MAPPING: &str = r#"
phases:
  - filter: Estado != "cancelada" and Lugares >= 10
  - transform:
      fields:
        - {to: id, from: Numero}
        - {to: course, from: UC COURSE}
        - {to: kind, from: Tipo, lookup: {T: LECTURE, P: PRACTICE, L: LAB}}
        - {to: section, from: Turma}
        - {to: teacher, from: Docente}
        - {to: room.name, from: Sala, validate: '$length($value) < 20'}
        - {to: room.seats, from: Lugares}
        - {to: begin, from: Inicio}
        - {to: language, from: Idioma, optional: true, default: pt}
        - {to: state, from: Estado}
"#;

const JQ: &str = r#"
select(.Estado != "cancelada" and .Lugares >= 10) | {
  id: .Numero,
  course: (.UC COURSE),
  kind: {T: "LECTURE", P: "PRACTICE", L: "LAB"}[.Tipo],
  section: .Turma,
  teacher: .Docente,
  room: {name: (.Sala | select(length < 20)), seats: .Lugares},
  begin: .Inicio,
  language: (.Idioma // "pt"),
  state: .Estado
}"#;

/// A name, and what stands for `COURSE` in the mapping and in the `jq` program.
const CASES: [(&str, &str, &str); 3] = [
    ("native rows", "", ""),
    ("one JSONata row", r#", translate: '$split($value, "-")[0]'"#, r#"| split("-")[0]"#),
    ("one pattern", r#", translate: '$replace($value, /-.$/, "")'"#, r#"| sub("-.$"; "")"#),
];

/// Seconds, and mebibytes.
struct Cost {
    wall: f64,
    cpu: f64,
    memory: f64,
}

fn main() -> Result<()> {
    let rows = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(ROWS);
    let folder = tempfile::tempdir()?;
    let folder = folder.path();
    println!("{:>9}  {:16} {:7} {:>7} {:>7} {:>7}", "rows", "case", "", "wall s", "CPU s", "MiB");
    // The smaller input shows that memory does not grow.
    for rows in [rows / 10, rows] {
        write_rows(&folder.join("rows.jsonl"), rows)?;
        for (case, translation, pipe) in CASES {
            fs::write(folder.join("mapping.yml"), MAPPING.replace(" COURSE", translation))?;
            let letivo = env!("CARGO_BIN_EXE_letivo");
            let ours = measure(folder, "ours", &[letivo, "map", "mapping.yml", "-f", "jsonl"])?;
            let theirs = measure(folder, "theirs", &["jq", "-c", &JQ.replace("COURSE", pipe)])?;
            if fs::read(folder.join("ours"))? != fs::read(folder.join("theirs"))? {
                return Err("letivo and jq disagree".into());
            }
            for (name, Cost { wall, cpu, memory }) in [("letivo", &ours), ("jq", &theirs)] {
                println!("{rows:9}  {case:16} {name:7} {wall:7.2} {cpu:7.2} {memory:7.1}");
            }
            let (wall, cpu) = (theirs.wall / ours.wall, theirs.cpu / ours.cpu);
            println!("{rows:9}  {case:16} {:7} {wall:6.1}x {cpu:6.1}x", "ratio");
        }
    }
    time_single_records(&fs::read_to_string(folder.join("rows.jsonl"))?)
}

/// The time of a whole run of a loaded mapping on one record, as for a message from a broker.
fn time_single_records(lines: &str) -> Result<()> {
    let context = Context::default();
    for (case, translation, _) in CASES {
        let mapping = Mapping::parse(&MAPPING.replace(" COURSE", translation), None)?;
        let (started, mut runs) = (Instant::now(), 0);
        for line in lines.lines().take(ROWS / 10) {
            let rows = mapping.read_text(line.as_bytes(), TextFormat::Json);
            mapping.map_rows(rows.into_iter().collect::<letivo::Result<_>>()?, &context)?;
            runs += 1;
        }
        println!("{:9}  {case:16} {:.1?} a run", 1, started.elapsed() / runs.max(1));
    }
    Ok(())
}

fn write_rows(path: &Path, rows: usize) -> Result<()> {
    let mut random = fastrand::Rng::with_seed(4);
    let mut file = BufWriter::new(File::create(path)?);
    for number in 0..rows {
        let row = json!({
            "Numero": number,
            "UC": format!("UC{}-{}", random.u32(..400), random.u32(1..7)),
            "Tipo": random.choice(["T", "P", "L"]),
            "Turma": format!("LEI{}D", random.u32(11..66)),
            "Docente": format!("Docente n.º {} de Vale Sereno", random.u32(..900)),
            "Sala": format!("F.{}.{:02}", random.u32(..4), random.u32(..30)),
            "Lugares": random.u32(5..200),
            "Inicio": format!("{:02}:30", random.u32(8..22)),
            "Idioma": random.choice([Some("en"), Some("fr"), None]),
            "Estado": if random.u32(..10) == 0 { "cancelada" } else { "ativa" },
        });
        writeln!(file, "{row}")?;
    }
    Ok(file.flush()?)
}

/// Runs a command on the rows, with its output in the file `output`.
fn measure(folder: &Path, output: &str, command: &[&str]) -> Result<Cost> {
    let status = Command::new("time")
        .args(["-o", "cost", "-f", "%e %U %S %M"])
        .args(command)
        .arg("rows.jsonl")
        .current_dir(folder)
        .stdout(File::create(folder.join(output))?)
        .status()
        .map_err(|error| format!("cannot run GNU time: {error}"))?;
    let cost = fs::read_to_string(folder.join("cost"))?;
    let figures: Vec<f64> = cost.split_whitespace().flat_map(str::parse).collect();
    match figures[..] {
        [wall, user, system, kibibytes] if status.success() => {
            Ok(Cost { wall, cpu: user + system, memory: kibibytes / 1024.0 })
        }
        _ => Err(format!("{} failed: {cost}", command[0]).into()),
    }
}
