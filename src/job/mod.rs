//! Job files, and the stages that run a job.

mod extraction;
mod source;

pub use extraction::{Extraction, Request, extract};
pub use source::{Download, Source, Validators};
