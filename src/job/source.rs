//! Where documents come from: files, and HTTP(S) servers.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use ureq::http::{StatusCode, header};
use url::Url;

use crate::{Diagnostic, Result};

/// The size of the largest source, in bytes.
const MAX_SOURCE_BYTES: u64 = crate::pdf::limits::FILE_BYTES as u64;

/// How long a server may take to accept a connection, or stay silent on it.
const SILENCE: Duration = Duration::from_secs(30);

/// How long one download may take in all.
const DOWNLOAD_TIME: Duration = Duration::from_secs(600);

/// The pauses between attempts, after failures that may pass.
const BACK_OFF: [Duration; 2] = [Duration::from_millis(300), Duration::from_millis(1500)];

static AGENT: LazyLock<ureq::Agent> = LazyLock::new(|| {
    ureq::Agent::config_builder()
        .http_status_as_error(false)
        .user_agent(concat!("letivo/", env!("CARGO_PKG_VERSION")))
        .timeout_connect(Some(SILENCE))
        .timeout_per_read(Some(SILENCE))
        .timeout_global(Some(DOWNLOAD_TIME))
        .build()
        .into()
});

/// A document's place.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    /// A file.
    Path(PathBuf),
    /// An HTTP or HTTPS address.
    Url(Url),
}

/// What lets a server answer that a document has not changed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Validators {
    etag: Option<String>,
    last_modified: Option<String>,
}

/// A document's bytes.
#[derive(Clone, Debug, Default)]
pub struct Download {
    /// The whole file.
    pub bytes: Arc<Vec<u8>>,
    /// What to send when asking for it again.
    pub validators: Validators,
}

/// A source's last answer, for the jobs of one run that read it. It goes with the last of them.
#[derive(Clone, Default)]
pub struct SharedSource(Arc<Mutex<Option<Answer>>>);

/// The validators that were sent, and what came back.
type Answer = (Validators, Result<Option<Download>>);

/// Why one attempt failed, and whether another may succeed.
struct Setback {
    cause: Diagnostic,
    may_pass: bool,
}

impl Source {
    /// Reads a URL, or a path relative to `folder`.
    pub fn parse(text: &str, folder: &Path) -> Result<Self> {
        let text = text.trim();
        if !text.contains("://") {
            return Ok(Self::Path(folder.join(text)));
        }
        let url = Url::parse(text)
            .map_err(|error| Diagnostic::error(format!("the source is not a URL: {error}")))?;
        match (url.scheme(), url.to_file_path()) {
            ("http" | "https", _) => Ok(Self::Url(url)),
            ("file", Ok(path)) => Ok(Self::Path(path)),
            (scheme, _) => Err(Diagnostic::error(format!("cannot fetch `{scheme}://` sources"))
                .hint("a source is a path, or an http:// or https:// URL")),
        }
    }

    /// The document.
    pub fn fetch(&self) -> Result<Download> {
        self.fetch_if_changed(&Validators::default()).map(Option::unwrap_or_default)
    }

    /// The document, unless its server says that it is still the one that `known` came with.
    pub fn fetch_if_changed(&self, known: &Validators) -> Result<Option<Download>> {
        let download = match self {
            Self::Path(path) => read_file(path).map(Some),
            Self::Url(url) => download(url, known),
        };
        download.map_err(|error| error.in_file(self))
    }
}

impl SharedSource {
    /// As [`Source::fetch_if_changed`], but asks only if no earlier answer serves.
    pub fn fetch(self, source: &Source, known: &Validators) -> Result<Option<Download>> {
        let mut last = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        match &*last {
            Some((sent, answer)) if sent == known || !matches!(answer, Ok(None)) => answer.clone(),
            _ => last.insert((known.clone(), source.fetch_if_changed(known))).1.clone(),
        }
    }
}

impl fmt::Display for Source {
    /// Leaves out the parts of a URL that can hold a secret.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Path(path) => path.display().fmt(f),
            Self::Url(url) => {
                let query = if url.query().is_some() { "?…" } else { "" };
                write!(f, "{}{}{query}", url.origin().ascii_serialization(), url.path())
            }
        }
    }
}

fn read_file(path: &Path) -> Result<Download> {
    let unreadable = |error: io::Error| {
        Diagnostic::error(format!("cannot read the file: {error}"))
            .hint("check the path; in a job file it is relative to that file")
    };
    let file = File::open(path).map_err(unreadable)?;
    check_size(file.metadata().map_err(unreadable)?.len())?;
    let bytes = read_bounded(file).map_err(unreadable)?;
    check_size(bytes.len() as u64)?;
    Ok(Download { bytes: bytes.into(), validators: Validators::default() })
}

/// Stops one byte past the limit.
fn read_bounded(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(MAX_SOURCE_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn check_size(bytes: u64) -> Result<()> {
    if bytes > MAX_SOURCE_BYTES {
        return Err(Diagnostic::error(format!("the file is over {} MiB", MAX_SOURCE_BYTES >> 20))
            .hint("split it, or save it with smaller images"));
    }
    Ok(())
}

fn download(url: &Url, known: &Validators) -> Result<Option<Download>> {
    let mut pauses = BACK_OFF.into_iter();
    loop {
        match (attempt(url, known), pauses.next()) {
            (Err(Setback { may_pass: true, .. }), Some(pause)) => thread::sleep(pause),
            (outcome, _) => return outcome.map_err(|setback| setback.cause),
        }
    }
}

fn attempt(url: &Url, known: &Validators) -> Result<Option<Download>, Setback> {
    let mut request = AGENT.get(url.as_str());
    for (name, value) in
        [(header::IF_NONE_MATCH, &known.etag), (header::IF_MODIFIED_SINCE, &known.last_modified)]
    {
        if let Some(value) = value {
            request = request.header(name, value);
        }
    }
    let (head, body) = request.call()?.into_parts();
    match head.status {
        StatusCode::OK => {}
        StatusCode::NOT_MODIFIED if *known != Validators::default() => return Ok(None),
        status => {
            return Err(Setback {
                cause: Diagnostic::error(format!("the server answered {status}"))
                    .hint("open the address in a browser: the document may have moved"),
                may_pass: status.is_server_error()
                    || matches!(
                        status,
                        StatusCode::REQUEST_TIMEOUT | StatusCode::TOO_MANY_REQUESTS
                    ),
            });
        }
    }
    check_size(body.content_length().unwrap_or_default())?;
    let bytes = read_bounded(body.into_reader()).map_err(ureq::Error::from)?;
    check_size(bytes.len() as u64)?;

    let text = |name| Some(head.headers.get(name)?.to_str().ok()?.to_owned());
    let labelled_html = text(header::CONTENT_TYPE).is_some_and(|it| it.contains("html"));
    let start = bytes.trim_ascii_start();
    if start.starts_with(b"<") || (labelled_html && !start.starts_with(b"%PDF")) {
        let cause = Diagnostic::error("the server answered with an HTML page, not a PDF");
        return Err(cause
            .hint("use the address of the PDF itself; it may have moved, or need a login")
            .into());
    }
    let validators =
        Validators { etag: text(header::ETAG), last_modified: text(header::LAST_MODIFIED) };
    Ok(Some(Download { bytes: bytes.into(), validators }))
}

impl From<Diagnostic> for Setback {
    fn from(cause: Diagnostic) -> Self {
        Self { cause, may_pass: false }
    }
}

impl From<ureq::Error> for Setback {
    fn from(error: ureq::Error) -> Self {
        use ureq::Error::{ConnectionFailed, HostNotFound, Io, Timeout};
        Self {
            may_pass: matches!(error, Io(_) | Timeout(_) | HostNotFound | ConnectionFailed),
            cause: Diagnostic::error(format!("cannot download the file: {error}"))
                .hint("check the address and the network"),
        }
    }
}
