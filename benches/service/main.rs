//! Measures `letivo serve`, with a new history and with a long one. Needs Linux, for its memory.
//!
//! `cargo bench --bench service`

#[allow(dead_code, unused_imports)]
#[path = "../../tests/suite/service/rig/mod.rs"]
mod rig;
#[allow(dead_code, unused_imports)]
#[path = "../../tests/suite/support/mod.rs"]
mod support;

use std::thread;
use std::time::{Duration, Instant};

use chrono::{DateTime, Utc};
use itertools::Itertools;
use rig::{Client, Reply, Server, eventually, job, job_file, school, timetable};
use serde_json::{Value, json};
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, Connection};
use support::Folder;

const SOURCES: usize = 1000;
const LONG_HISTORY: i64 = 100_000;
const STARTS: usize = 11;
const ROUNDS: usize = 3;

/// Often enough for a short benchmark, and seldom enough that one round ends before the next.
const SCHEDULE: &str = "schedule: '*/10 * * * * *'";

const CHANGED: &str = "letivo_runs_total{result=\"changed\"}";

/// Each is timed with 1,000 jobs configured.
const ROUTES: [&str; 11] = [
    "/health",
    "/metrics",
    "/integration/jobs",
    "/integration/jobs/1",
    "/integration/history?limit=1000",
    "/integration/history?origin=retry",
    "/integration/history?until=2020-01-01T00:00:00Z",
    "/integration/job-files",
    "/integration/mappings",
    "/integration/connectors",
    "/integration/tokens",
];

/// Between status reads, so that the client leaves the jobs their processors.
const PAUSE: Duration = Duration::from_millis(5);

fn main() {
    let folder = school("", &[job("p0", "a.pdf", "")]);
    let first_start = time(|| Server::start(&folder));
    let short = measure(&folder, SOURCES, "A");
    copy_first_run(&folder, LONG_HISTORY);
    let long = measure(&folder, SOURCES / 5, "B");
    println!("| | new history | {LONG_HISTORY} runs |\n|---|---|---|");
    println!("| Ready, creating the database, ms | {first_start:.1} | |");
    for ((name, short), (_, long)) in short.iter().zip(&long) {
        println!("| {name} | {short:.1} | {long:.1} |");
    }
}

/// So many `changes` of sources, each to a room in `building`, are the jobs that run meanwhile.
fn measure(folder: &Folder, changes: usize, building: &str) -> Vec<(&'static str, f64)> {
    folder.write("jobs.yml", job_file("pt.a", "", &[job("p0", "a.pdf", "")]));
    let ready = quantile((0..STARTS).map(|_| time(|| Server::start(folder))), 0.5);
    let mut server = Server::start(folder);
    server.api.ended(server.api.start("p0"), "COMPLETED");
    thread::sleep(Duration::from_secs(3));
    let idle = server.process.mebibytes("VmRSS");
    let goal = server.api.metric(CHANGED) + changes as f64;
    server.process.stop();

    for number in 1..=changes {
        folder.write(format!("{number}.pdf"), timetable(&format!("{building}{number}")));
    }
    let jobs = (1..=SOURCES).map(|it| job(&format!("p{it}"), &format!("{it}.pdf"), SCHEDULE));
    folder.write("jobs.yml", job_file("pt.a", "", &jobs.collect_vec()));
    let server = Server::start(folder);
    let api = &server.api;
    let (mut statuses, mut pages) = (Vec::new(), Vec::new());
    eventually("the first round", || api.history("status=RUNNING&limit=1").pop());
    while api.metric(CHANGED) < goal {
        assert_eq!(api.metric("letivo_runs_total{result=\"failed\"}"), 0.0);
        for _ in 0..20 {
            statuses.push(time(|| api.run(1)));
            thread::sleep(PAUSE);
        }
        pages.push(time(|| api.get("/integration/history?job=p0&institution=pt.a")));
    }
    let rounds = unchanged_rounds(api);
    // A run left waiting would fail, for the next job file lacks its job.
    folder.write("jobs.yml", folder.read("jobs.yml").replace(SCHEDULE, ""));
    thread::sleep(Duration::from_secs(2));
    eventually("an empty queue", || (api.get("/integration/jobs").text == "[]").then_some(()));
    let mut figures = vec![
        ("Ready, median, ms", ready),
        ("Idle memory, MiB", idle),
        ("Status read while jobs run, median, ms", quantile(statuses.iter().copied(), 0.5)),
        ("Status read while jobs run, 99th percentile, ms", quantile(statuses, 0.99)),
        ("History page while jobs run, median, ms", quantile(pages, 0.5)),
        ("1,000 unchanged sources, from due to recorded, median, ms", quantile(rounds, 0.5)),
        ("Memory after that, MiB", server.process.mebibytes("VmRSS")),
    ];
    figures.extend(ROUTES.map(|path| (path, median(|| api.get(path)))));
    let by_type =
        json!({"institution": "pt.a", "type": "timetable", "programme": "p500", "format": "json"});
    let started = median(|| api.post("/integration/jobs", &by_type));
    figures.push(("POST /integration/jobs", started));
    eventually("an empty queue", || (api.get("/integration/jobs").text == "[]").then_some(()));
    figures
}

/// The milliseconds of a request that succeeds.
fn median(request: impl Fn() -> Reply) -> f64 {
    quantile((0..STARTS).map(|_| time(|| assert!(request().status < 300))), 0.5)
}

/// The milliseconds of some rounds in which every source was checked, and none had changed.
fn unchanged_rounds(api: &Client) -> Vec<f64> {
    let moment = |value: &Value| value.as_str()?.parse::<DateTime<Utc>>().ok();
    let mut rounds = std::collections::BTreeMap::new();
    while rounds.len() < ROUNDS {
        // Looks between rounds, so as not to slow them.
        thread::sleep(Duration::from_secs((17 - Utc::now().timestamp() % 10) as u64 % 10 + 1));
        let runs = api.history(&format!("limit={SOURCES}"));
        let due = runs.iter().map(|run| moment(&run["createdOn"])).all_equal_value();
        if let Ok(Some(due)) = due
            && runs.iter().all(|run| run["result"] == "unchanged")
        {
            let end = runs.iter().filter_map(|run| moment(&run["endedOn"])).max().unwrap();
            rounds.insert(due, (end.timestamp_millis() - due.timestamp() * 1000) as f64);
        }
    }
    rounds.into_values().collect()
}

fn copy_first_run(folder: &Folder, copies: i64) {
    let database = SqliteConnectOptions::new().filename(folder.join("data/.git/letivo/service.db"));
    let runs = "WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < $1)
        INSERT INTO runs (institution, job, job_type, parameters, origin, retries, status, created, started, ended, journal)
        SELECT institution, 'p' || (n % 10), job_type, parameters, origin, retries, status, created, started, ended, journal
        FROM runs, copies WHERE id = 1";
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        let mut connection = database.connect().await.unwrap();
        let copied = sqlx::query(runs).bind(copies).execute(&mut connection).await.unwrap();
        assert_eq!(copied.rows_affected(), copies as u64);
        connection.close().await.unwrap();
    });
}

/// In milliseconds, without the time to drop the result.
fn time<T>(work: impl FnOnce() -> T) -> f64 {
    let started = Instant::now();
    let _result = work();
    started.elapsed().as_secs_f64() * 1000.0
}

fn quantile(values: impl IntoIterator<Item = f64>, share: f64) -> f64 {
    let sorted = values.into_iter().sorted_by(f64::total_cmp).collect_vec();
    sorted[(sorted.len() as f64 * share).ceil() as usize - 1]
}
