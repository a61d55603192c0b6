//! `letivo tables`.

use letivo::Diagnostic;

use super::{Failure, Outcome};

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> Outcome {
    Err(Failure::Usage(Diagnostic::error("`tables` is not built yet")))
}
