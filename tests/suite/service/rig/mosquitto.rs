//! A mosquitto broker, and its own command-line clients.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::thread;

use rustix::process::{Pid, Signal, kill_process};

use super::{eventually, free_port};
use crate::support::{Folder, Run};

/// Debian keeps the broker off an ordinary user's `PATH`.
const BROKERS: [&str; 2] = ["mosquitto", "/usr/sbin/mosquitto"];

pub struct Mosquitto {
    pub port: u16,
    pub folder: Folder,
    broker: Option<Child>,
    subscriber: Option<Child>,
    /// The topic and payload of each message that the subscriber has had.
    heard: Arc<Mutex<Vec<(String, String)>>>,
}

impl Mosquitto {
    /// A broker that keeps its sessions across restarts, with further lines of `mosquitto.conf`.
    pub fn start(more: &str) -> Self {
        let (port, folder) = (free_port(), Folder::new());
        // Started by root, it would become a user who cannot write here.
        let settings = format!(
            "per_listener_settings true\nuser root\npersistence true\npersistence_location {}/\n\
            max_queued_messages 0\nset_tcp_nodelay true\nlog_dest file {0}/log\n\
            listener {port} 127.0.0.1\nallow_anonymous true\n{more}\n",
            folder.path().display()
        );
        folder.write("mosquitto.conf", settings);
        let mut broker =
            Self { port, folder, broker: None, subscriber: None, heard: Arc::default() };
        broker.resume();
        broker
    }

    pub fn url(&self) -> String {
        format!("mqtt://127.0.0.1:{}", self.port)
    }

    pub fn halt(&mut self) {
        let mut broker = self.broker.take().unwrap();
        kill_process(Pid::from_child(&broker), Signal::TERM).unwrap();
        broker.wait().unwrap();
    }

    pub fn resume(&mut self) {
        let settings = self.folder.join("mosquitto.conf");
        let start = |name: &&str| {
            Command::new(name).arg("-c").arg(&settings).stderr(Stdio::null()).spawn().ok()
        };
        let broker = self.broker.insert(BROKERS.iter().find_map(start).expect("mosquitto starts"));
        eventually("mosquitto", || {
            assert!(broker.try_wait().unwrap().is_none(), "{}", self.folder.read("log"));
            TcpStream::connect(("127.0.0.1", self.port)).ok()
        });
    }

    /// From its return on, every message on `filter` is [`heard`](Self::heard), restarts or not.
    pub fn subscribe(&mut self, filter: &str) {
        let command = || {
            let mut command = self.client("mosquitto_sub", filter);
            command.args(["-i", "tests", "-c", "-v"]);
            command
        };
        Run::of(command().arg("-E")).success();
        let mut subscriber = command().stdout(Stdio::piped()).spawn().unwrap();
        let (lines, heard) =
            (BufReader::new(subscriber.stdout.take().unwrap()), self.heard.clone());
        thread::spawn(move || {
            for line in lines.lines().map_while(Result::ok) {
                let (topic, payload) = line.split_once(" {").unwrap_or((&line, ""));
                heard.lock().unwrap().push((topic.to_owned(), format!("{{{payload}")));
            }
        });
        self.subscriber = Some(subscriber);
    }

    pub fn heard(&self) -> Vec<(String, String)> {
        self.heard.lock().unwrap().clone()
    }

    #[allow(dead_code, reason = "only benchmarks ask")]
    pub fn heard_count(&self) -> usize {
        self.heard.lock().unwrap().len()
    }

    /// Returns once the broker has it. `flags` are mosquitto_pub's.
    pub fn publish(&self, topic: &str, payload: &[u8], flags: &[&str]) {
        let mut command = self.client("mosquitto_pub", topic);
        let mut publisher = command.args(flags).stdin(Stdio::piped()).spawn().unwrap();
        publisher.stdin.take().unwrap().write_all(payload).unwrap();
        assert!(publisher.wait().unwrap().success());
    }

    fn client(&self, program: &str, topic: &str) -> Command {
        let mut command = Command::new(program);
        command.args(["-h", "127.0.0.1", "-p", &self.port.to_string(), "-q", "1", "-t", topic]);
        command
    }
}

impl Drop for Mosquitto {
    fn drop(&mut self) {
        for mut child in [self.subscriber.take(), self.broker.take()].into_iter().flatten() {
            let _ = child.kill();
            let _ = child.wait();
        }
    }
}
