//! The example of a connector, a decoder and a stage of one's own.

#[expect(dead_code, reason = "its `main` is for the command line")]
#[path = "../../../../examples/extend.rs"]
mod example;

use std::fs;

use super::*;

#[test]
fn a_library_user_adds_a_connector_a_decoder_and_a_stage() {
    let connector =
        "{kind: folder, url: spool, events: done, mappings: [{topic: asked, payload: pairs}]}";
    let jobs = [job("lei", "a.pdf", ""), job("next", "draft.pdf", "")];
    let folder = school(&format!("connectors: [{connector}]"), &jobs);
    for job in ["lei", "next"] {
        folder.write(format!("spool/asked/{job}"), format!("institution=pt.a&job={job}\n"));
    }
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let service = runtime.block_on(example::open(folder.join("jobs.yml"))).unwrap();
    let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
    let events = std::thread::scope(|scope| {
        let _stop = service.stop.drop_guard_ref();
        scope.spawn(|| runtime.block_on(service.serve(listener)).unwrap());
        eventually("two events", || {
            let files = fs::read_dir(folder.join("spool/done")).ok()?;
            let read = |file: fs::DirEntry| fs::read_to_string(file.path()).ok()?.parse().ok();
            Some(files.flatten().filter_map(read).collect::<Vec<Value>>())
                .filter(|it| it.len() == 2)
        })
    });
    let event = |job| events.iter().find(|it| it["job"] == job).unwrap();
    assert_eq!(event("lei")["result"], "changed");
    assert!(text(&event("next")["cause"]).contains("a draft is not for students"));
    assert_eq!(fs::read_dir(folder.join("spool/asked")).unwrap().count(), 0);
}
