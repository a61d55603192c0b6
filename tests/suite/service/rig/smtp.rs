//! A mail server that keeps what it gets. Its key is for tests on loopback, and guards nothing.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::{ServerConfig, ServerConnection, StreamOwned};

pub const CERTIFICATE: &[u8] = include_bytes!("loopback-certificate.pem");
const KEY: &[u8] = include_bytes!("loopback-key.pem");

#[derive(Clone, Copy, PartialEq)]
pub enum Security {
    Tls,
    StartTls,
    None,
}

pub struct Sink {
    pub url: String,
    dialogues: Arc<Mutex<Vec<String>>>,
}

impl Sink {
    pub fn start(security: Security) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let scheme = if security == Security::Tls { "smtps" } else { "smtp" };
        let url = format!("{scheme}://letivo:p%40ss@{}", listener.local_addr().unwrap());
        let dialogues = Arc::<Mutex<Vec<String>>>::default();
        let kept = dialogues.clone();
        thread::spawn(move || {
            for stream in listener.incoming().map_while(Result::ok) {
                let mut heard = String::new();
                let _ = attend(stream, security, &mut heard);
                kept.lock().unwrap().push(heard);
            }
        });
        Self { url, dialogues }
    }

    /// Waits for the end of connection number `index`, and gives all that the client said on it.
    #[track_caller]
    pub fn dialogue(&self, index: usize) -> String {
        super::eventually("a mail", || self.dialogues.lock().unwrap().get(index).cloned())
    }
}

#[expect(deprecated, reason = "the service uses this provider too")]
fn attend(mut stream: TcpStream, security: Security, heard: &mut String) -> io::Result<()> {
    const GREETING: &[u8] = b"220 sink\r\n";
    if security != Security::Tls {
        stream.write_all(GREETING)?;
        let offer = if security == Security::StartTls { "STARTTLS" } else { "AUTH PLAIN" };
        if !converse(&mut stream, offer, heard)? {
            return Ok(());
        }
    }
    let chain = vec![CertificateDer::from_pem_slice(CERTIFICATE).unwrap()];
    let config =
        ServerConfig::builder_with_provider(rustls::crypto::ring::default_provider().into());
    let config = config.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
    let config =
        config.with_single_cert(chain, PrivateKeyDer::from_pem_slice(KEY).unwrap()).unwrap();
    let mut stream = StreamOwned::new(ServerConnection::new(config.into()).unwrap(), stream);
    if security == Security::Tls {
        stream.write_all(GREETING)?;
    }
    converse(&mut stream, "AUTH PLAIN", heard).map(drop)
}

/// Tells whether the client goes on in TLS.
fn converse(stream: impl Read + Write, offer: &str, heard: &mut String) -> io::Result<bool> {
    let mut reader = BufReader::new(stream);
    let mut in_message = false;
    loop {
        let mut line = String::new();
        if reader.read_line(&mut line)? == 0 {
            return Ok(false);
        }
        heard.push_str(&line);
        let word = line.split_whitespace().next().unwrap_or_default();
        let reply = match word {
            _ if in_message && line != ".\r\n" => continue,
            "EHLO" => &format!("250-sink\r\n250 {offer}"),
            "STARTTLS" => "220 go on",
            "AUTH" => "235 welcome",
            "DATA" => "354 go on",
            "QUIT" => "221 bye",
            _ => "250 ok",
        };
        in_message = word == "DATA";
        reader.get_mut().write_all(format!("{reply}\r\n").as_bytes())?;
        if word == "STARTTLS" {
            return Ok(true);
        }
    }
}
