//! The site's files, and how it replaces the old one.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use regex::Regex;

use super::*;

fn files(folder: &Path) -> BTreeMap<PathBuf, String> {
    let mut found = BTreeMap::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        match path.is_dir() {
            true => found.extend(files(&path)),
            false => _ = found.insert(path.clone(), fs::read_to_string(path).unwrap()),
        }
    }
    found
}

fn edit_timetable(school: &Folder, extension: &str, old: &str, new: &str) {
    edit(school, &format!("{TERM}/timetable.{extension}"), |text| text.replace(old, new));
}

#[test]
fn every_link_is_relative_and_leads_to_a_file() {
    let school = sample_school();
    let link = Regex::new(r##"(?:href|src)="([^"#]+)""##).unwrap();
    let mut links = 0;
    for (path, text) in files(&school.join("site")) {
        let targets = link.captures_iter(&text).map(|it| it[1].to_owned());
        for target in targets.filter(|it| !it.starts_with("data:")) {
            assert!(
                target.starts_with('.') && path.with_file_name(&target).is_file(),
                "{target} in {path:?}"
            );
            links += 1;
        }
    }
    assert!(links > 50, "{links}");
}

#[test]
fn a_class_has_its_week_exams_days_off_and_the_committed_feed() {
    let school = sample_school();
    let page = school.read(format!("site/{TERM}/timetable/leir11d.html"));
    let shown = [
        r#"lang="pt-PT""#,
        "quinta-feira",
        "prática, grupo 2",
        "L_E2",
        "Leonor Açucena Prates",
        "7 nov 2026",
        "11 nov 2026",
        "Aulas: 21 set 2026 – 9 jan 2027",
    ];
    for text in shown {
        assert!(page.contains(text), "{text}");
    }
    assert!(!page.contains("EDA"), "another year's exam");
    let feed = |top| school.read(format!("{top}/{TERM}/feeds/leir11d.ics"));
    assert_eq!(feed("site"), feed("data"));
}

#[test]
fn with_its_address_subscribing_needs_no_script() {
    let school = sample_school();
    publish(&school, &["--url", "https://example.org/escola"]).success();
    let page = school.read(format!("site/{TERM}/timetable/leir11d.html"));
    let feed = format!("//example.org/escola/{TERM}/feeds/leir11d.ics");
    assert!(page.contains(&format!(r#"href="webcal:{feed}""#)));
    assert!(page.contains(&format!(r#"value="https:{feed}""#)));
    let refusal = publish(&school, &["--url", "https://ana:secret@example.org/"]).failure(1);
    assert!(refusal.contains("not a public") && !refusal.contains("secret"), "{refusal}");
}

#[test]
fn a_persons_edits_reach_the_page_the_feed_and_the_changes() {
    let school = sample_school();
    for (sequence, (old, new)) in (1..).zip([("L_R1", "L_X8"), ("L_X8", "L_X9")]) {
        edit_timetable(&school, "yml", old, new);
        publish(&school, &[]).success();
        let feed = school.read(format!("site/{TERM}/feeds/leir11d.ics"));
        assert!(
            feed.contains(&format!(
                "SEQUENCE:{sequence}\r\nSUMMARY:OFR (prática)\r\nLOCATION:{new}"
            )),
            "{feed}"
        );
        assert_eq!(feed.matches("SEQUENCE:0").count(), 10);
    }
    let page = school.read(format!("site/{TERM}/timetable/leir11d.html"));
    assert!(page.contains(r#"<span class="room">L_X9"#));
    let changes = school.read("site/pt.estvs/changes.html");
    assert!(changes.contains("OFR de quarta-feira às 08:00 passa a ser em L_X9"));
    assert!(!changes.contains("grupo"), "{changes}");
}

#[test]
fn a_broken_file_is_named_and_the_old_site_stays() {
    let school = sample_school();
    let before = files(&school.join("site"));
    edit_timetable(&school, "json", r#""WE""#, r#""quarta""#);
    let error = publish(&school, &[]).failure(1);
    assert!(error.contains("timetable.json") && error.contains("quarta"), "{error}");
    assert_eq!(files(&school.join("site")), before);

    edit_timetable(&school, "json", r#""quarta""#, r#""SU""#);
    publish(&school, &[]).success();
    let changes = school.read("site/pt.estvs/changes.html");
    assert!(changes.contains("OFR passa de quarta-feira às 08:00 para domingo às 08:00"));
}

#[test]
fn text_stays_text() {
    let school = sample_school();
    for name in ["LEIR11D", "OFR", "L_R1", "Leonor", "Licenciatura"] {
        edit_timetable(
            &school,
            "json",
            &format!("\"{name}"),
            &format!(r#""../\"><img src=x>{name}"#),
        );
    }
    publish(&school, &[]).success();
    let pages = files(&school.join("site"));
    let pages = pages.iter().filter(|(path, _)| path.extension().is_some_and(|it| it == "html"));
    assert!(pages.clone().all(|(_, text)| !text.contains("<img")));
    assert!(
        pages.clone().any(|(_, text)| text.contains("<h1>../&quot;&gt;&lt;img src=x&gt;LEIR11D"))
    );
}

#[test]
fn stale_pages_go_and_a_persons_files_stay() {
    let school = sample_school();
    let added = ["site/CNAME", "site/.git/HEAD", &format!("site/{TERM}/timetable/notes.txt")];
    added.iter().for_each(|path| _ = school.write(path, "mine"));
    edit_timetable(&school, "json", "LEIR51D", "LEIR52D");
    publish(&school, &[]).success();
    assert!(added.iter().all(|path| school.read(path) == "mine"));
    assert!(!school.join(format!("site/{TERM}/timetable/leir51d.html")).exists());
    assert!(school.join(format!("site/{TERM}/timetable/leir52d.html")).exists());
    assert_eq!(fs::read_dir(school.path()).unwrap().count(), 2, "only data and site");

    school.write(format!("site/{TERM}/timetable/leir53d.html"), "mine");
    edit_timetable(&school, "json", "LEIR52D", "LEIR53D");
    assert!(publish(&school, &[]).failure(1).contains("leir53d.html"));
    assert_eq!(school.read(format!("site/{TERM}/timetable/leir53d.html")), "mine");
}

#[test]
fn what_a_killed_build_left_is_cleared() {
    let school = sample_school();
    school.write(".site.letivo-spare/.letivo-site", "old/page.html");
    school.write(".site.letivo-spare/old/page.html", "half");
    school.write(".site.letivo-spare/CNAME", "mine");
    publish(&school, &[]).success();
    assert_eq!(school.read("site/CNAME"), "mine");
    assert!(!school.join("site/old").exists() && !school.join(".site.letivo-spare").exists());
}

#[test]
fn a_folder_that_is_not_ours_is_refused() {
    let school = sample_school();
    school.write("www/index.html", "mine");
    let refusal = |site| school.letivo(["publish", "data", "--site", site]).failure(1);
    for site in ["www", "www/index.html"] {
        assert!(refusal(site).contains("not a site that letivo built"));
    }
    assert_eq!(school.read("www/index.html"), "mine");
    for site in ["data/site", "new/../data/site", "data", "."] {
        assert!(refusal(site).contains("cannot be in one another"), "{site}");
    }
    assert!(!school.join("data/site").exists());
}

#[cfg(unix)]
#[test]
fn a_link_to_the_site_stays_a_link() {
    let school = sample_school();
    std::os::unix::fs::symlink("site", school.join("www")).unwrap();
    school.letivo(["publish", "data", "--site", "www"]).success();
    assert!(school.join("www").is_symlink() && school.join("www/index.html").is_file());
}

#[test]
fn each_school_of_a_repository_has_its_own_language() {
    let school = sample_school();
    let jobs = fs::read_to_string(project_file("jobs/sample.yml")).unwrap();
    let jobs = jobs.replace("../samples", &project_file("samples")).replace("pt.estvs", "pt.other");
    school.write("other.yml", jobs.replace("locale: pt-PT", "locale: pt-BR"));
    school.letivo(["run-job", "other.yml", "calendar", "--output", "data"]).success();
    publish(&school, &[]).success();
    let front = school.read("site/index.html");
    assert!(front.contains("./pt.estvs/index.html") && front.contains("./pt.other/index.html"));
    let other = school.read("site/pt.other/index.html");
    assert!(other.contains(r#"lang="pt-BR""#) && other.contains("Ainda não há horários"));
}
