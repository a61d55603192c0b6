//! Sources on an HTTP server.

use super::school::{School, assert_says, job, route, timetable};
use super::server::{Server, reply};

fn pdf(headers: &str) -> Vec<u8> {
    reply(200, headers, &timetable(&[("1A", "Álgebra")]))
}

fn school_at(url: &str, programmes: &[&str]) -> School {
    let jobs: String = programmes.iter().map(|it| job(it, it)).collect();
    School::with("", &jobs.replace("timetable.pdf", url))
}

#[test]
fn a_shared_source_is_fetched_once_and_then_only_if_it_changed() {
    const DATE: &str = "Wed, 21 Oct 2026 07:28:00 GMT";
    let server = Server::start(|request| match request.headers.get("if-none-match") {
        Some(tag) if tag == "\"1\"" => reply(304, "", b""),
        _ => pdf(&format!("ETag: \"1\"\r\nLast-Modified: {DATE}\r\n")),
    });
    let school = school_at(&format!("{}/a.pdf", server.url), &["a", "b"]);
    school.run(&[]).success();
    assert_eq!(server.requests().len(), 1);
    assert_eq!(school.journals(&[]).iter().map(route).collect::<Vec<_>>(), [["fetch"]; 2]);
    assert_eq!(server.requests().len(), 2);
    assert_eq!(server.requests()[1].headers["if-modified-since"], DATE);

    // With its data gone, "not modified" would leave a job nothing to read.
    std::fs::remove_dir_all(school.join("data/.git/refs/heads")).unwrap();
    assert_eq!(school.journals(&[])[1]["status"], "changed");
}

#[test]
fn redirects_are_followed_and_passing_failures_are_tried_again() {
    let mut replies =
        [reply(503, "", b""), reply(302, "Location: /new\r\n", b""), pdf("")].into_iter();
    let server = Server::start(move |_| replies.next().unwrap());
    school_at(&format!("{}/old", server.url), &["a"]).run(&[]).success();
    let targets: Vec<_> = server.requests().into_iter().map(|request| request.target).collect();
    assert_eq!(targets, ["/old", "/old", "/new"]);
}

#[test]
fn each_failure_is_named_and_only_some_are_worth_another_try() {
    let cut_short = pdf("")[..400].to_vec();
    let cases = [
        (reply(404, "", b""), "the server answered 404", 1),
        (reply(200, "Content-Type: text/html\r\n", b"Please log in"), "an HTML page", 1),
        (reply(200, "", b"\n<!DOCTYPE html>"), "an HTML page", 1),
        (b"HTTP/1.1 200 OK\r\nContent-Length: 999999999999\r\n\r\n".to_vec(), "is over 256 MiB", 1),
        (reply(500, "", b""), "the server answered 500", 3),
        (cut_short, "cannot download", 3),
    ];
    for (answer, cause, attempts) in cases {
        let server = Server::start(move |_| answer.clone());
        let url = format!("{}/a.pdf?key=secret", server.url).replace("//", "//me:secret@");
        let journal = &school_at(&url, &["a"]).journals(&[])[0];
        assert_says(journal["diagnostics"][0]["message"].as_str().unwrap(), cause);
        assert_eq!(
            (server.requests().len(), journal["may_pass"] == true),
            (attempts, attempts > 1)
        );
        assert!(!journal.to_string().contains("secret"));
    }
}
