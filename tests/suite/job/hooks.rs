//! Hooks: the repository's under our commits, and ours under the real `git`.
#![cfg(unix)]

use super::school::{History, School, TIMETABLE, assert_says, job};

/// The text of every page of the site.
fn site(school: &School) -> String {
    fn pages(folder: &std::path::Path) -> String {
        let read = |path: std::path::PathBuf| match path.extension() {
            _ if path.is_dir() => pages(&path),
            Some(extension) if extension == "html" => std::fs::read_to_string(path).unwrap(),
            _ => String::new(),
        };
        folder.read_dir().unwrap().map(|entry| read(entry.unwrap().path())).collect()
    }
    pages(&school.join("data-site"))
}

fn published() -> School {
    let school = School::new();
    school.run(&[]).success();
    school
}

#[test]
fn a_refusing_hook_stops_our_commit_and_another_can_edit_its_message() {
    let school = published();
    school.script("data/.git/hooks/pre-commit", "echo not on Fridays; exit 1");
    school.teach("Física");
    assert_says(&school.run(&[]).failure(1), "not on Fridays");
    assert_eq!((school.data().messages().len(), school.data().uncommitted()), (1, vec![]));

    school.script("data/.git/hooks/pre-commit", "exit 0");
    school.script("data/.git/hooks/commit-msg", "echo 'Ticket: 7' >> \"$1\"");
    school.run(&[]).success();
    assert!(school.data().messages()[1].ends_with("Ticket: 7\n"));
}

#[test]
#[ignore = "needs git"]
fn a_pre_commit_hook_sees_our_changes_staged_and_nobody_elses() {
    let school = published();
    school.data().stage("mine.txt", "mine");
    school.script("data/.git/hooks/pre-commit", "git diff --cached --name-only > ../staged");
    school.teach("Física");
    school.run(&[]).success();
    assert_says(&school.read("staged"), TIMETABLE);
    assert!(!school.read("staged").contains("mine.txt"));
}

#[test]
#[ignore = "needs git"]
fn every_commit_to_the_file_repository_is_published_ours_or_a_persons() {
    let school = published();
    school.git("", &["init", "--bare", "remote.git"]);
    school.git("data", &["remote", "add", "origin", "../remote.git"]);
    let remote = History::of(&school.join("remote.git"));
    school.letivo(["hook", "install", "data"]).success();

    school.teach("Física");
    assert!(!school.run(&[]).failure(0).contains("warning"));
    assert_says(&site(&school), "Física");
    assert_eq!(remote.head(), school.data().head());

    school.write(
        format!("data/{TIMETABLE}"),
        school.data().text(TIMETABLE).replace("Física", "Ótica"),
    );
    school.git("data", &["commit", "--all", "--message", "Correct a course"]);
    assert_says(&site(&school), "Ótica");
    assert_eq!(remote.head(), school.data().head());
}

#[test]
#[ignore = "needs git"]
fn an_existing_hook_in_hooks_path_keeps_running_and_uninstall_puts_it_back() {
    let school = published();
    school.git("data", &["config", "core.hooksPath", "../hooks"]);
    school.script("hooks/post-commit", "echo ran >> ../log");
    let original = school.read("hooks/post-commit");
    for _ in 0..2 {
        school.letivo(["hook", "install", "jobs.yml"]).success();
    }
    school.git("data", &["commit", "--allow-empty", "--message", "Nothing"]);
    assert_eq!(school.read("log"), "ran\n");
    assert_says(&site(&school), "Álgebra");

    school.letivo(["hook", "uninstall", "data"]).success();
    assert_eq!(school.read("hooks/post-commit"), original);
    assert_eq!(school.join("hooks").read_dir().unwrap().count(), 1);
}

#[test]
#[ignore = "needs git"]
fn a_commit_of_sources_runs_the_jobs_whose_files_changed_and_never_itself() {
    let other = job("other", "LX").replace("timetable.pdf", "other.pdf");
    // The data goes to the same repository, so each job's commit fires the hook again.
    let school = School::with("output: {repository: .}\n", &(job("lei", "LEI") + &other));
    std::fs::copy(school.join("timetable.pdf"), school.join("other.pdf")).unwrap();
    school.git("", &["init"]);
    school.letivo(["hook", "install", ".", "--jobs", "jobs.yml"]).success();
    school.git("", &["add", "."]);
    assert_eq!(
        school.git("", &["commit", "--message", "Start"]).stderr.matches(" changed ").count(),
        2
    );

    school.teach("Física");
    let said = school.git("", &["commit", "--all", "--message", "Update"]).stderr;
    assert!(said.starts_with("lei  changed") && !said.contains("other"), "{said}");
    let history = History::of(school.path());
    assert_eq!((history.messages().len(), history.uncommitted()), (5, vec![]));
}

#[test]
#[ignore = "needs git"]
fn a_commit_of_sources_does_not_publish_a_draft_beside_it() {
    let school = School::new();
    school.git("", &["init"]);
    school.letivo(["hook", "install", ".", "--jobs", "jobs.yml"]).success();
    school.git("", &["add", "."]);
    school.teach("Rascunho");
    let said = school.git("", &["commit", "--message", "Start"]).stderr;
    assert_says(&said, "timetable.pdf: it has uncommitted edits, so `lei` waits");
    assert!(!school.join("data").exists());
}

#[test]
#[ignore = "needs git"]
fn a_push_to_a_bare_repository_of_sources_runs_its_jobs() {
    let school = School::new();
    school.git("", &["init"]);
    school.git("", &["init", "--bare", "sources.git"]);
    school.script("sources.git/hooks/post-receive", "cat > ../pushed");
    let install = ["hook", "install", "sources.git", "--jobs", "jobs.yml", "--output", "data"];
    assert_says(&school.letivo(&install[..5]).failure(2), "--output");
    school.letivo(install).success();
    for course in ["Física", "Biologia"] {
        school.teach(course);
        school.git("", &["add", "jobs.yml", "timetable.pdf"]);
        school.git("", &["commit", "--message", course]);
        school.git("", &["push", "sources.git", "main"]);
        assert_says(&school.data().text(TIMETABLE), course);
    }
    assert_says(&school.read("pushed"), "refs/heads/main");
}
