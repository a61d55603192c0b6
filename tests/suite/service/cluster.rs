//! Several processes around one PostgreSQL.

use std::thread;
use std::time::Duration;

use itertools::Itertools;
use rustix::process::Signal;

use super::rig::postgres::Postgres;
use super::rig::web::Web;
use super::rig::{Process, Server, eventually, job, school, subjects, timetable};
use crate::support::Folder;

/// A worker with a repository of its own, as on another machine.
fn worker(folder: &Folder, postgres: &Postgres, repository: &str) -> Process {
    let arguments = ["worker", "jobs.yml", "--database", &postgres.url, "--output", repository];
    Process::start(folder.command().args(arguments))
}

fn serve_only(folder: &Folder, postgres: &Postgres) -> Server {
    Server::of(Server::command(folder).args(["--database", &postgres.url, "--concurrency", "0"]))
}

#[test]
#[ignore = "needs PostgreSQL"]
fn postgres_behaves_as_sqlite_does() {
    let checks = [
        super::access::check_institutions_are_apart,
        super::alerts::check_webhook,
        super::api::check_history_and_metrics,
        super::connectors::webhook::check_succession,
        super::queue::check_no_overlap,
    ];
    for check in checks {
        check(&["--database", &Postgres::start().url]);
    }
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_thousand_jobs_are_each_committed_once_though_a_worker_is_killed() {
    const JOBS: usize = 1000;
    let postgres = Postgres::start();
    let names = (0..JOBS).map(|number| format!("p{number}")).collect_vec();
    let jobs = names.iter().map(|name| job(name, "a.pdf", "")).collect_vec();
    let folder = school("output: {remote: remote.git, formats: [json]}", &jobs);
    git2::Repository::init_opts(
        folder.join("remote.git"),
        git2::RepositoryInitOptions::new().bare(true).initial_head("main").unwrap(),
    )
    .unwrap();
    let server = serve_only(&folder, &postgres);
    let ids = names.iter().map(|name| server.api.start(name)).collect_vec();

    let workers = ["one", "two", "three"].map(|name| worker(&folder, &postgres, name));
    let ended = |worker: &Process| {
        worker.log().iter().filter(|line| line["message"] == "run ended").count()
    };
    eventually("some work by each", || workers.iter().all(|it| ended(it) >= 20).then_some(()));
    workers[0].signal(Signal::KILL);
    let mut open = usize::MAX;
    while open > 0 {
        let count = || server.api.get("/integration/jobs").json(200).as_array().unwrap().len();
        thread::sleep(Duration::from_secs(2));
        open = eventually("progress", || Some(count()).filter(|now| *now < open));
    }

    let runs = ids.iter().map(|&id| server.api.ended(id, "COMPLETED")).collect_vec();
    assert!(runs.iter().any(|run| run["attempts"] == 2), "no run was taken over");
    let subjects = subjects(&folder.join("remote.git"));
    let committed = subjects.iter().map(|subject| subject.split(':').next().unwrap());
    assert_eq!(committed.sorted().collect_vec(), names.iter().sorted().collect_vec());
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_schedule_fires_once_among_several_services() {
    let postgres = Postgres::start();
    let folder = school("", &[job("lei", "a.pdf", "schedule: '* * * * * *'")]);
    let start = |output| {
        Server::of(Server::command(&folder).args(["--database", &postgres.url, "--output", output]))
    };
    let servers = ["one", "two", "three"].map(start);
    let before = servers[0].api.history("").len();
    let runs = eventually("runs", || {
        Some(servers[0].api.history("")).filter(|runs| runs.len() >= before + 5)
    });
    let mut seconds = runs.iter().map(|run| &run["createdOn"].as_str().unwrap()[..19]);
    assert!(seconds.all_unique(), "{runs:?}");
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_stopping_worker_keeps_its_job_however_long_it_takes() {
    let (postgres, web) = (Postgres::start(), Web::start(timetable("A1")));
    web.hold(true);
    let folder = school("", &[job("slow", &web.url, "")]);
    let (server, mut first) = (serve_only(&folder, &postgres), worker(&folder, &postgres, "one"));
    let id = server.api.start("slow");
    web.await_visits(1);
    let _second = worker(&folder, &postgres, "two");
    first.signal(Signal::TERM);
    // Longer than a dead worker keeps its runs.
    thread::sleep(Duration::from_secs(15));
    web.hold(false);
    first.end();
    assert_eq!(server.api.ended(id, "COMPLETED")["attempts"], 1);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn the_service_outlives_a_crash_of_its_database() {
    let (postgres, web) = (Postgres::start(), Web::start(timetable("A1")));
    web.hold(true);
    let folder = school("", &[job("slow", &web.url, "")]);
    let Server { api, process } =
        Server::of(Server::command(&folder).args(["--database", &postgres.url]));
    let id = api.start("slow");
    web.await_visits(1);
    postgres.crash();
    web.hold(false);
    api.get("/health").problem(503);
    process.logged("cannot record the end of runs yet");

    postgres.resume();
    assert_eq!(api.ended(id, "COMPLETED")["result"], "changed");
    assert_eq!(api.ended(api.start("slow"), "COMPLETED")["result"], "unchanged");
}
