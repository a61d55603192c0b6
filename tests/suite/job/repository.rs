//! The repository among people, crashes and rival runs.

use std::fs::{self, File};
use std::process::Stdio;
use std::time::{Duration, Instant, SystemTime};

use git2::Status;

use super::school::{History, School, TERM, TIMETABLE, assert_says, job, route};
use crate::support::Run;

#[test]
fn it_is_made_at_exactly_its_path_with_no_identity_and_no_git() {
    let school = School::new();
    let parent = History(git2::Repository::init(school.path()).unwrap());
    Run::of(school.command().env_clear().args(["run-job", "jobs.yml"])).success();
    assert!(school.join("data/.git").is_dir());
    assert_eq!((parent.messages().len(), school.data().messages().len()), (0, 1));
}

#[test]
fn uncommitted_work_is_neither_lost_nor_swept_in() {
    let school = School::new();
    school.run(&[]).success();
    let data = school.data();
    data.stage("staged.txt", "mine");
    school.write("data/untracked.txt", "mine");
    school.write(format!("data/{TIMETABLE}"), "mine");
    school.teach("Física");

    assert_says(&school.run(&[]).failure(0), "timetable.json: this file has edits");
    assert_eq!(data.files(), [TIMETABLE, &format!("{TERM}/timetable.yml")]);
    assert_says(&data.text(TIMETABLE), "Física");
    assert_says(&school.read(format!("data/{TERM}/timetable.yml")), "Física");
    assert_eq!(school.read(format!("data/{TIMETABLE}")), "mine");
    let expected = [
        (TIMETABLE, Status::WT_MODIFIED),
        ("staged.txt", Status::INDEX_NEW),
        ("untracked.txt", Status::WT_NEW),
    ];
    assert_eq!(data.uncommitted(), expected.map(|(path, status)| (path.to_owned(), status)));
}

#[test]
fn the_repository_is_the_truth_whatever_the_fingerprint_says() {
    let school = School::new();
    school.run(&[]).success();
    let data = school.data();
    data.commit(TIMETABLE, &data.text(TIMETABLE).replace("09:00", "08:00"));
    assert_says(&school.letivo(["diff", "data"]).success(), "08:00");
    assert_eq!(route(&school.journals(&[])[0]).last(), Some(&"commit"));
    assert!(!data.text(TIMETABLE).contains("08:00"));
}

#[test]
fn a_stale_lock_on_the_branch_is_removed_and_a_persons_lock_on_the_index_is_not() {
    let school = School::new();
    school.run(&[]).success();
    let stale = File::create(school.join("data/.git/refs/heads/main.lock")).unwrap();
    stale.set_modified(SystemTime::now() - Duration::from_secs(60)).unwrap();
    let held = school.write("data/.git/index.lock", "");
    school.teach("Física");
    assert_says(&school.run(&[]).failure(0), "the work tree is behind");
    assert_says(&school.data().text(TIMETABLE), "Física");

    fs::remove_file(held).unwrap();
    school.run(&[]).success();
    assert_eq!(school.data().uncommitted(), []);
}

#[test]
fn nothing_is_committed_on_a_detached_head() {
    let school = School::new();
    school.run(&[]).success();
    let data = school.data();
    data.0.set_head_detached(data.head()).unwrap();
    school.teach("Física");
    assert_says(&school.run(&[]).failure(1), "on no branch");
}

#[test]
fn runs_at_once_commit_each_change_once() {
    let school = School::with("", &["a", "b", "c"].map(|it| job(it, it)).concat());
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| school.run(&[]).success());
        }
    });
    assert_eq!(school.data().messages().len(), 3);
    assert_eq!(school.data().uncommitted(), []);
}

#[test]
fn a_run_killed_at_any_moment_leaves_whole_results_and_the_next_recovers() {
    let school = School::with("", &["a", "b", "c"].map(|it| job(it, it)).concat());
    let started = Instant::now();
    school.run(&[]).success();
    let whole_run = started.elapsed();
    let mut random = fastrand::Rng::with_seed(7);
    for round in 0..24 {
        if round % 4 == 0 {
            fs::remove_dir_all(school.join("data")).unwrap();
        }
        let course = ["Física", "Biologia"][round % 2];
        school.teach(course);
        let mut run =
            school.command().args(["run-job", "jobs.yml"]).stderr(Stdio::null()).spawn().unwrap();
        std::thread::sleep(whole_run.mul_f64(random.f64()));
        run.kill().unwrap();
        run.wait().unwrap();

        let said = school.run(&[]).failure(0);
        assert!(!said.contains("warning"), "{said}");
        let data = school.data();
        assert_eq!(data.messages().len(), 3 * (round % 4 + 1));
        data.files().iter().for_each(|path| assert_says(&data.text(path), course));
        assert_eq!(data.uncommitted(), []);
    }
}
