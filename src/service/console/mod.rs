//! The web console: its pages, and the part of the Web API that tries documents and edits mappings.
//!
//! No request holds a path. Documents have random ids, and mappings and jobs have plain names.

mod assets;
mod desk;
mod documents;
mod export;
mod jobs;
mod mappings;
mod picture;
mod preview;
mod sample;
mod shelf;
mod yaml;

use axum::extract::DefaultBodyLimit;
use axum::http::StatusCode;

pub(super) use desk::Desk;
pub(super) use picture::Draw;
pub(super) use preview::Trial;
pub(super) use sample::stage;

use super::api::{Problem, Routes};
use crate::dispatch::paths::file_name;
use crate::{Diagnostic, Result};

/// The size of the largest body that holds a mapping, in bytes.
const LARGEST_MAPPING_BODY: usize = 1 << 20;

/// The length of the longest name of a new job or mapping, in bytes.
const LONGEST_NAME: usize = 64;

pub(super) fn routes() -> Routes {
    let editing = mappings::routes().merge(preview::routes());
    (editing.layer(DefaultBodyLimit::max(LARGEST_MAPPING_BODY)))
        .merge(documents::routes())
        .merge(export::routes())
        .merge(jobs::routes())
        .merge(assets::routes())
}

/// Does work that blocks, and whose failure is the caller's to mend.
async fn attempt<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T, Problem> {
    super::blocking(|| Ok(work())).await?.map_err(Problem::bad_request)
}

fn conflict(detail: impl Into<String>) -> Problem {
    Problem::new(StatusCode::CONFLICT, detail)
}

/// Refuses a name that is not, as it stands, a file's name.
fn check_name(name: &str) -> Result<(), Problem> {
    if name.starts_with(char::is_alphanumeric)
        && name.len() <= LONGEST_NAME
        && file_name(name) == name
    {
        return Ok(());
    }
    let hint = format!("use up to {LONGEST_NAME} small letters, digits and hyphens");
    Err(Problem::bad_request(Diagnostic::error(format!("{name:?} cannot be a name")).hint(hint)))
}
